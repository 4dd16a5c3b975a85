"""How a hand ends when every card is face up and both sides play perfectly."""

from euchre.players.masks import BEATS, SUIT, touching
from euchre.players.position import EUCHRED, MADE, MARCHED, Position
from euchre.scoring import TRICKS, TRICKS_TO_MAKE


class Solver:
    """Solves positions of one deal, remembering what it finds between them."""

    def __init__(self, position: Position, deal: list[int]) -> None:
        self._maker = position.maker
        self._players = position.players
        self._following = position.following
        self._position = position
        # A hand that sits out is as good as buried.
        self._hands = [hand if position.possible[seat] else 0 for seat, hand in enumerate(deal)]
        self._known: dict[tuple[int, int, int], bool] = {}

    def ending(self, card: int) -> int:
        """EUCHRED, MADE or MARCHED, once the seat whose turn it is has played this card."""
        seat = self._position.turn
        position = self._position.after(card)
        self._hands[seat] ^= card
        if not self._takes(position, TRICKS_TO_MAKE):
            ending = EUCHRED
        else:
            ending = MARCHED if self._takes(position, TRICKS) else MADE
        self._hands[seat] ^= card
        return ending

    def _takes(self, at: Position, tricks: int) -> bool:
        need, spare = tricks - at.made, TRICKS - tricks - at.lost
        if need <= 0 or spare < 0:
            return need <= 0
        held = sum(self._hands)
        return self._search(held, at.turn, at.waiting, at.led, at.best, at.winner, need, spare)

    def _search(
        self, held: int, seat: int, waiting: int, led: int, best: int, winner: int, need: int,
        spare: int,
    ) -> bool:  # fmt: skip
        """Whether the makers take `need` more tricks, losing no more than `spare` on the way."""
        hand = self._hands[seat]
        making = not (seat ^ self._maker) & 1
        cards = hand & led or hand
        runs = touching(cards, (held ^ hand) | best) if cards & (cards - 1) else [cards]
        if not led or ((winner ^ seat) & 1 and cards & BEATS[best]):
            runs.reverse()
        for run in runs:
            card = run & -run
            self._hands[seat] = hand ^ card
            top, taker = (card, seat) if not led or card & BEATS[best] else (best, winner)
            if waiting > 1:
                suit, turn = led or SUIT[card], self._following[seat]
                takes = self._search(held ^ card, turn, waiting - 1, suit, top, taker, need, spare)
            elif (taker ^ self._maker) & 1:
                takes = spare > 0 and self._lead(held ^ card, taker, need, spare - 1)
            else:
                takes = need == 1 or self._lead(held ^ card, taker, need - 1, spare)
            self._hands[seat] = hand
            if takes == making:
                return making
        return not making

    def _lead(self, held: int, seat: int, need: int, spare: int) -> bool:
        key = held, seat, need
        takes = self._known.get(key)
        if takes is None:
            takes = self._search(held, seat, self._players, 0, 0, seat, need, spare)
            self._known[key] = takes
        return takes
