"""A seat's view as the networks take it: the numbers of the features that are present.

benchmarks/training/table.h numbers them in the same way, and a test holds the two together.
"""

from collections.abc import Iterable, Iterator
from typing import Final, TypeAlias

from euchre.actions import Action, Call, Discard, Order, Pass, Play
from euchre.cards import SUITS, Suit
from euchre.players.masks import BIT, SIDE_SUITS, SUIT, TRUMPS, bits, plain, ranked
from euchre.players.position import history
from euchre.players.thrift import Sight
from euchre.views import Phase, SeatView

_SUITS: Final = (*SIDE_SUITS, TRUMPS)
_LOWEST_TRUMP: Final = 17

# How many features a group has, and which of them are present.
_Group: TypeAlias = tuple[int, Iterable[int]]


def encode(view: SeatView) -> tuple[list[int], dict[Action, int]]:
    """The features present, and the network's number for each legal bid or card."""
    bidding = view.hand.bidding
    features: list[int] = []
    base = 0
    for size, present in _bidding_groups(view) if bidding else _card_groups(view):
        features += [base + number for number in present]
        base += size
    return features, _bid_numbers(view) if bidding else _card_numbers(view)


def _place(card: int) -> int:
    return card.bit_length() - 1


def _places(cards: int) -> list[int]:
    return [_place(card) for card in bits(cards)]


def _nameable(view: SeatView) -> list[Suit]:
    assert view.hand.upcard
    up = view.hand.upcard.suit
    return [up, up.next, *(suit for suit in SUITS if suit not in (up, up.next))]


def _bid_numbers(view: SeatView) -> dict[Action, int]:
    numbers: dict[Action, int] = {Pass(): 0, Order(): 1, Order(alone=True): 2}
    for nth, suit in enumerate(_nameable(view)):
        numbers |= {Call(suit): 1 + 2 * nth, Call(suit, alone=True): 2 + 2 * nth}
    return {action: numbers[action] for action in view.legal if action in numbers}


def _bidding_groups(view: SeatView) -> Iterator[_Group]:
    upcard, rules, turn = view.hand.upcard, view.hand.rules, len(view.hand.bids)
    assert upcard
    cards = plain(view.cards)
    held = _places(ranked(cards, upcard.suit))
    yield 24, held
    yield 8 * 24, [turn * 24 + place for place in held]
    yield 8, [turn]
    yield 8 * 7, [turn * 7 + _place(BIT[upcard.suit][upcard]) - _LOWEST_TRUMP]
    for suit in _nameable(view):
        yield 6, [(ranked(cards, suit) & TRUMPS).bit_count()]
    yield 1, [0] * (not rules.stick_the_dealer)
    yield 1, [0] * rules.canadian_loner
    yield 1, [0] * (rules.loner_lead == "left of loner")


def _standings(view: SeatView, sight: Sight) -> dict[int, int]:
    """Each card in play by its place, moved up past the higher cards of its suit that have gone."""
    assert view.hand.trump
    on_table = ranked(plain(card for _, card in view.hand.trick), view.hand.trump)
    in_play = sight.hand | sight.unseen | on_table
    return {
        card: _place(card) + (~in_play & SUIT[card] & -card).bit_count() for card in bits(in_play)
    }


def _card_numbers(view: SeatView) -> dict[Action, int]:
    assert view.hand.trump
    standing, bit = _standings(view, Sight.of(view)), BIT[view.hand.trump]
    return {
        move: standing[bit[move.card]] for move in view.legal if isinstance(move, Play | Discard)
    }


def _card_groups(view: SeatView) -> Iterator[_Group]:
    hand, seat, sight = view.hand, view.seat, Sight.of(view)
    assert hand.contract and hand.upcard
    contract, position, standing = hand.contract, sight.position, _standings(view, sight)
    bit, held = BIT[contract.trump], sum(1 << standing[card] for card in bits(sight.hand))
    yield 24, _places(sight.hand)
    yield 24, _places(held)
    for suit in _SUITS:
        yield 1 << suit.bit_count(), [(held & suit) // (suit & -suit)]
        yield 8, [(sight.unseen & suit).bit_count()]

    # By seat, counted from this one: the cards that it has led, followed with and thrown.
    played, voids = [[0, 0, 0] for _ in range(4)], [0] * 4
    for before, card in history(hand)[0]:
        nth, how = (before.turn - seat) % 4, 0 if not before.led else 1 if card & before.led else 2
        played[nth][how] |= card
        voids[nth] |= before.led if how == 2 else 0
    yield from ((24, _places(cards)) for each in played for cards in each)
    for nth in range(1, 4):
        yield 24, [standing[bit[card]] for by, card in hand.trick if by == (seat + nth) % 4]
        yield 4, [number for number, suit in enumerate(_SUITS) if voids[nth] & suit]

    yield 2 * 24, [(not sight.ours) * 24 + standing[position.best]] if position.led else []
    waiting = position.waiting if hand.phase is Phase.PLAY else 0
    yield 5 * 5, [waiting * 5 + (*_SUITS, 0).index(position.led)]
    role = (seat - contract.maker) % 4 * 2 + contract.alone
    yield 8 * 15, [role * 15 + position.made * 3 + position.lost]
    yield 8 * 8, [role * 8 + len(hand.bids) - 1]
    upcard = bit[hand.upcard]
    yield 24, [] if hand.picked_up else [_place(upcard)]
    kept = hand.picked_up and upcard & (sight.hand | sight.unseen)
    yield 4 * 7, [(hand.dealer - seat) % 4 * 7 + standing[upcard] - _LOWEST_TRUMP] if kept else []
    yield 1, [0] * (contract.alone and hand.rules.loner_lead == "left of loner")
