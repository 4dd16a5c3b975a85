"""Ways that the unseen cards may lie, the likelier ones drawn more often."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Final, TypeAlias

from euchre.actions import Pass
from euchre.cards import Card, Rank
from euchre.dealing import HAND_SIZE, Shuffle
from euchre.game import Game
from euchre.hand import Hand
from euchre.legality import legal_actions
from euchre.players.forecast import Outlook
from euchre.players.masks import BEATS, BIT, CARD, SUIT, TRUMPS, bits, mask_of
from euchre.players.sight import Manner, Sight
from euchre.refusal import Refusal
from euchre.seats import Seat
from euchre.views import Phase, SeatView

# What each seat holds now, and last the cards that are buried or discarded.
Layout: TypeAlias = list[int]

_LEAST_CHANCE: Final = 0.01  # nothing that the rules allow is thought impossible
_WASTEFUL: Final = 0.03  # how likely a player is to waste a card, or a trick that is theirs to take
_PATIENT: Final = 0.25  # and to let an opponent stay ahead while others have yet to play
_ATTEMPTS: Final = 2000
_ODD_PASS: Final = 0.3  # the points that a pass must cost to be taken as unlikely


def layouts(outlook: Outlook, rng: Random) -> Iterator[Layout]:
    """Endless layouts that fit what the seat knows, by the network's odds of who holds what."""
    view, sight = outlook.view, outlook.sight
    room, plan = _room(outlook), _plan(outlook)
    hidden_swap = view.hand.went_under not in (None, view.seat)
    low = sight.unseen & mask_of((c for c in view.variant.cards if c.rank <= Rank.TEN), sight.trump)
    must_hold = _must_hold(outlook)
    failures = 0
    while failures < _ATTEMPTS:
        layout, left = [0] * len(room), room.copy()
        layout[view.seat] = sight.hand
        if hidden_swap:
            layout[-1] = sum(rng.sample(bits(low), min(3, low.bit_count())))
            left[-1] -= layout[-1].bit_count()
        if _fill(layout, left, plan, rng) and all(layout[s] & cards for s, cards in must_hold):
            failures = 0
            yield layout
        else:
            failures += 1
    raise Refusal("No deal of the unseen cards fits the bids and cards played so far.")


def imagined_games(view: SeatView, seed: int) -> Iterator[Game]:
    """Endless games at this decision that look the same to the seat, to be played on from."""
    outlook, rng, public = Outlook(view), Random(seed), view.hand
    shuffle = Shuffle(view.variant.cards)  # how they were dealt is not imagined
    under = view.put_away[: 3 * (public.went_under == view.seat)]
    discards = view.put_away[len(under) :]
    for layout in layouts(outlook, rng):
        *held, rest = (tuple(CARD[outlook.sight.trump][c] for c in bits(pile)) for pile in layout)
        if public.bidding and _passed_oddly(view, held) and rng.random() > _LEAST_CHANCE:
            continue
        hand = Hand(public, shuffle, tuple(held), (*under, *rng.sample(rest, len(rest))))
        if public.phase is Phase.BLIND_CALL:
            held[view.seat], face_down = (), held[view.seat]
            hand = replace(hand, held=tuple(held), face_down=face_down)
        if discards and view.seat == public.dealer and public.picked_up:
            hand, later = replace(hand, discard=discards[0]), discards[1:]
        else:
            later = discards
        hand = replace(hand, given=view.given, makers_discard=later[0] if later else None)
        yield Game(public.rules, public.dealer, view.score, (hand,))


def _room(outlook: Outlook) -> list[int]:
    """How many unseen cards each seat holds, and how many are out of play."""
    view, hand, sight = outlook.view, outlook.view.hand, outlook.sight
    played = Counter(seat for seat, _, _ in sight.plays)
    room = [HAND_SIZE - played[seat] for seat in view.variant.seats]
    if (contract := hand.contract) and contract.alone and hand.rules.partners_best:
        (giver,) = view.variant.partners_of(contract.maker)
        room[giver] += (giver == hand.dealer and hand.picked_up) - hand.partner_gave
    room[view.seat] = HAND_SIZE * (hand.phase is Phase.BLIND_CALL)
    return [*room, sight.unseen.bit_count() - sum(room)]


def _plan(outlook: Outlook) -> list[tuple[int, list[tuple[int, float]]]]:
    """Each unseen card, with the piles that may hold it and its share of what they still await."""
    hand, sight, room = outlook.view.hand, outlook.sight, _room(outlook)
    assert hand.upcard
    *seats, buried = range(len(room))
    holders = outlook.holders() if hand.contract and not sight.settled else {}
    takers = {hand.dealer, *sight.makers * hand.partner_gave}
    odds = {}
    for card in bits(sight.unseen):
        chances = holders.get(card) or {s: room[s] / sum(room) for s in seats}
        allowed = takers if card == BIT[sight.trump][hand.upcard] else seats
        held = {s: chances[s] for s in allowed if room[s] and not sight.lacks[s] & card}
        odds[card] = held | {buried: 1 - sum(held.values())}
    # The cards with fewest homes go first, so that a layout seldom runs out of room.
    plan, awaited, doubts = [], [0.0] * len(room), _doubts(sight)
    for card in sorted(odds, key=lambda card: -len(odds[card])):
        shares = []
        for pile, chance in odds[card].items():
            awaited[pile] += (weight := max(chance, _LEAST_CHANCE) * doubts.get((pile, card), 1))
            shares.append((pile, weight / awaited[pile]))
        plan.append((card, shares))
    return plan[::-1]


def _doubts(sight: Sight) -> dict[tuple[Seat, int], float]:
    """The cards that a seat would sooner have played, each with how much less likely that makes it.

    The network sees which cards were played, but not what they were played against.
    """
    doubts: dict[tuple[Seat, int], float] = {}
    best, winner = 0, sight.view.seat
    for number, (seat, card, manner) in enumerate(sight.plays, 1):
        lower, last = SUIT[card] & (card - 1), number % len(sight.playing) == 0
        if manner in (Manner.LED, Manner.WENT_AHEAD):
            passed_over = {lower & BEATS[best]: _WASTEFUL} if last else {}
            best, winner = card, seat
        else:
            takers = BEATS[best] & (SUIT[card] if manner is Manner.FOLLOWED else TRUMPS)
            declined = 0 if sight.allied(seat, winner) else takers
            passed_over = {declined: _WASTEFUL if last else _PATIENT, lower: _WASTEFUL}
        for cards, doubt in passed_over.items():
            for each in bits(cards & sight.unseen):
                doubts[seat, each] = min(doubt, doubts.get((seat, each), 1))
    return doubts


def _fill(
    layout: Layout, room: list[int], plan: list[tuple[int, list[tuple[int, float]]]], rng: Random
) -> bool:
    """Place each card by its share of each pile's remaining room. False if one has no home."""
    placed = layout[-1]
    for card, shares in plan:
        if card & placed:
            continue
        total = 0.0
        for pile, share in shares:
            total += share * room[pile]
        mark = total * rng.random()
        for pile, share in shares:
            if (mark := mark - share * room[pile]) < 0:
                layout[pile] |= card
                room[pile] -= 1
                break
        else:
            return False
    return True


def _must_hold(outlook: Outlook) -> list[tuple[int, int]]:
    """The maker and the cards of which they hold one, where `must_hold_trump` shows that."""
    hand, sight, contract = outlook.view.hand, outlook.sight, outlook.view.hand.contract
    if not (contract and hand.rules.must_hold_trump) or hand.partner_gave:
        return []
    natural = mask_of((c for c in hand.variant.cards if c.suit is sight.trump), sight.trump)
    shown = any(seat == contract.maker and card & natural for seat, card, _ in sight.plays)
    exempt = contract.maker in (hand.dealer, outlook.view.seat) or not natural
    return [] if shown or exempt else [(contract.maker, natural)]


def _passed_oddly(view: SeatView, held: list[tuple[Card, ...]]) -> bool:
    """Whether another seat, holding these cards, passed a hand that was well worth a bid."""
    for turn, (seat, _) in enumerate(view.hand.bids):
        phase = Phase.ROUND_ONE if turn < view.variant.players else Phase.ROUND_TWO
        then = replace(view.hand, phase=phase, turn=seat, bids=view.hand.bids[:turn])
        if seat != view.seat:
            legal = legal_actions(then, seat, held[seat])
            theirs = replace(view, hand=then, seat=seat, cards=held[seat], put_away=(), legal=legal)
            outlook = Outlook(theirs)
            if max(map(outlook.worth, legal)) - outlook.worth(Pass()) > _ODD_PASS:
                return True
    return False
