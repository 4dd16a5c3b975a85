"""How a hand ends when every card is face up and both sides play perfectly."""

from euchre.players.masks import BEATS, SUIT
from euchre.players.position import EUCHRED, MADE, MARCHED, Position
from euchre.scoring import TRICKS, TRICKS_TO_MAKE
from euchre.seats import Seat


def solve(position: Position, deal: list[int], card: int = 0) -> int:
    """EUCHRED, MADE or MARCHED, starting with `card` if one is given."""
    maker, players, following = position.maker, position.players, position.following
    # A hand that sits out is as good as buried.
    hands = [hand if position.possible[seat] else 0 for seat, hand in enumerate(deal)]
    known: dict[tuple[int, Seat, int], bool] = {}

    def search(
        held: int, seat: Seat, cards: int, waiting: int, led: int, best: int, winner: Seat,
        need: int, spare: int,
    ) -> bool:  # fmt: skip
        """Whether the makers take `need` more tricks, losing no more than `spare` on the way."""
        making, after = not (seat ^ maker) & 1, following[seat]
        others, last = held & ~hands[seat] | best, 0
        while cards:
            card = 1 << (cards.bit_length() - 1)
            cards ^= card
            equal = last & SUIT[card] and not others & (last - card)
            last = card
            if equal:
                continue
            rest = held ^ card
            top, taker = (card, seat) if not led or card & BEATS[best] else (best, winner)
            if waiting > 1:
                suit, hand = led or SUIT[card], hands[after] & held
                takes = search(
                    rest, after, hand & suit or hand, waiting - 1, suit, top, taker, need, spare
                )
            elif (taker ^ maker) & 1:
                takes = spare > 0 and lead(rest, taker, need, spare - 1)
            else:
                takes = need == 1 or lead(rest, taker, need - 1, spare)
            if takes == making:
                return making
        return not making

    def lead(held: int, seat: Seat, need: int, spare: int) -> bool:
        key = held, seat, need
        if key not in known:
            known[key] = search(held, seat, hands[seat] & held, players, 0, 0, seat, need, spare)
        return known[key]

    def take(tricks: int) -> bool:
        _, _, _, seat, waiting, led, best, winner, _, _, made, lost = position
        need, spare = tricks - made, TRICKS - tricks - lost
        if need <= 0 or spare < 0:
            return need <= 0
        known.clear()
        cards = card or position.playable(hands[seat])
        return search(sum(hands), seat, cards, waiting, led, best, winner, need, spare)

    if not take(TRICKS_TO_MAKE):
        return EUCHRED
    return MARCHED if take(TRICKS) else MADE
