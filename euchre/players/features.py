"""A seat's view as the networks take it. `benchmarks/training/features.h` is the same in C.

Suits are put in slots by what they are to this seat, and a card is known by its standing: how many
live cards of its suit beat it. So positions that differ only in names look alike, in any pack.
"""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple, TypeAlias

from euchre.actions import Action, Call, DefendAlone, GoAlone, GoUnder, Order, Pass, Redeal
from euchre.cards import BENNY, NO_TRUMP, Rank, Suit
from euchre.house_rules import HouseRules
from euchre.players.masks import (
    ABOVE,
    BEATS,
    BIT,
    EVERY_SUIT,
    LOWEST_TRUMP,
    SIDE_SUITS,
    SUIT,
    SUIT_NUMBER,
    TRUMPS,
    bits,
    lowest,
    mask_of,
)
from euchre.players.sight import Manner, Sight
from euchre.seats import Seat
from euchre.views import Phase, SeatView

SEATS: Final = 6  # at the largest table
_TURNS: Final = 2 * SEATS
_SLOTS, _STANDINGS = 5, 10
PLACES: Final = _SLOTS * _STANDINGS
CARD_ROWS: Final = PLACES + 42
_SUITS: Final = tuple(SUIT_NUMBER)
_PHASES: Final = {Phase.ALONE: 4, Phase.DISCARD: 5, Phase.DEFEND: 6, Phase.GIVE: 7, Phase.PLAY: 9}
_MAKERS_DISCARD: Final = 8

# How many features of one kind there are, and which of them are present.
_Group: TypeAlias = tuple[int, Iterable[int]]


class Encoding(NamedTuple):
    """The features present, and for each distinct move the two rows of outputs that it adds up."""

    features: list[int]
    rows: dict[Action, tuple[int, int]]
    places: dict[int, int]  # of the unseen cards, once trump is named


def encode_bid(sight: Sight) -> Encoding:
    view, upcard = sight.view, sight.view.hand.upcard
    assert upcard
    up = SUIT_NUMBER[upcard.suit] % 4
    cross = ~up & 2
    cross += sight.hand >> 8 * (cross + 1) & 0xFF > sight.hand >> 8 * cross & 0xFF
    suits = [_SUITS[number] for number in (up, up ^ 1, cross, cross ^ 1)] + [NO_TRUMP]

    def rows(move: Action) -> tuple[int, int]:
        if not isinstance(move, Order | Call):
            return 12 if move == Redeal() else 13 if isinstance(move, GoUnder) else 0, 14
        slot = suits.index(move.suit) if isinstance(move, Call) else 0
        return 1 + slot + _SLOTS * move.alone, 15 + move.alone

    features = _numbered([*_rules(view.hand.rules), *_bidding(sight, suits[:4])])
    return Encoding(features, {move: rows(move) for move in view.legal}, {})


def encode_card(sight: Sight) -> Encoding:
    """For every decision after trump is named."""
    view, live = sight.view, sight.hand | sight.unseen | sight.best
    standings = {card: (live & above).bit_count() for card, above in ABOVE.items()}
    patterns = dict.fromkeys(EVERY_SUIT, 0)
    for card in bits(sight.hand):
        patterns[SUIT[card]] |= 512 >> standings[card]
    slots = _slots(sight, patterns)
    places = {card: slots[SUIT[card]] * _STANDINGS + each for card, each in standings.items()}

    rows: dict[Action, tuple[int, int]] = {}
    for card in sight.runs():
        effect = int(view.hand.phase is Phase.PLAY)
        if sight.led:
            effect = 2 if not card & BEATS[sight.best] else 4 if sight.secures(card) else 3
        kind = 4 * (sight.ours or view.hand.phase is Phase.GIVE) + 2 * bool(card & TRUMPS)
        kind += card == lowest(sight.hand & SUIT[card])
        rows[sight.moves[card]] = places[card], PLACES + 8 * effect + kind
    for move in view.legal:
        if isinstance(move, Pass | GoAlone | DefendAlone):
            row = CARD_ROWS - 1 - (move == Pass())
            rows[move] = row, row
    groups = [
        *_rules(view.hand.rules),
        (_SLOTS * 304, _suits(sight, slots, patterns)),
        *_cards(sight, slots, places),
        *_contract(sight, standings),
    ]
    return Encoding(_numbered(groups), rows, {card: places[card] for card in bits(sight.unseen)})


def seats_to(view: SeatView, seat: Seat) -> int:
    """How many places to the viewer's left a seat is."""
    return (seat - view.seat) % view.variant.players


def _numbered(groups: Iterable[_Group]) -> list[int]:
    features, start = [], 0
    for size, present in groups:
        for number in present:
            features.append(start + number)
        start += size
    return features


def _rules(rules: HouseRules) -> Iterator[_Group]:
    flags = (
        rules.no_trump,
        not rules.stick_the_dealer,
        rules.must_hold_trump,
        rules.canadian_loner,
        rules.loner_lead == "left of loner",
        rules.euchred_loner > 2,
        rules.euchred_loner > 3,
        rules.defend_alone or rules.defend_any,
        rules.defend_any,
        rules.partners_best,
    )
    yield 6, [(rules.variant.pack - 24) // 2 + rules.joker]
    yield len(flags), [number for number, flag in enumerate(flags) if flag]


def _bidding(sight: Sight, suits: list[Suit]) -> Iterator[_Group]:
    view, hand = sight.view, sight.view.hand
    assert hand.upcard
    turn = (view.seat - hand.eldest) % view.variant.players + SEATS * hand.turned_down
    yield _TURNS, [turn]
    yield _TURNS * 9, [turn * 9 + hand.upcard.rank - Rank.SEVEN]
    yield SEATS, [] if hand.went_under is None else [seats_to(view, hand.went_under)]
    yield _TURNS, [turn] * (BENNY in view.cards)
    for suit in suits:
        ranks = [card.rank - Rank.SEVEN for card in view.cards if card.suit is suit]
        trumps = mask_of(view.cards, suit) >> LOWEST_TRUMP
        yield 8, ranks
        yield _TURNS * 8, [turn * 8 + rank for rank in ranks]
        # As trumps, the top four and how many others. As a side suit, the ace and its length.
        yield 16 * 6, [(trumps >> 6) * 6 + (trumps & 63).bit_count()]
        ace, jack = (rank - Rank.SEVEN in ranks for rank in (Rank.ACE, Rank.JACK))
        yield 2 * 6, [ace * 6 + len(ranks) - jack]


def _slots(sight: Sight, patterns: dict[int, int]) -> dict[int, int]:
    """Trumps first, then the suit led, then the others by length and strength."""
    trump = SUIT_NUMBER[sight.trump]

    def weight(number: int) -> tuple[int, ...]:
        suit = SIDE_SUITS[number]
        held, unseen = (sight.hand & suit).bit_count(), (sight.unseen & suit).bit_count()
        is_next = number == trump ^ 1
        return number != trump, suit == sight.led, held, patterns[suit], unseen, is_next, number

    order = sorted(range(4), key=weight, reverse=True)
    return {TRUMPS: 0} | {SIDE_SUITS[number]: slot for slot, number in enumerate(order, 1)}


def _suits(sight: Sight, slots: dict[int, int], patterns: dict[int, int]) -> Iterator[int]:
    """Which of each suit's top seven live cards are held, its lengths, and what it is to trump."""
    upcard, trump = sight.view.hand.upcard, SUIT_NUMBER[sight.trump]
    assert upcard
    for number, suit in enumerate(EVERY_SUIT):
        if number == trump:
            continue
        held, unseen = (sight.hand & suit).bit_count(), (sight.unseen & suit).bit_count()
        start, shown = slots[suit] * 304, min(held + unseen + bool(sight.best & suit), 7)
        yield start + ((1024 | patterns[suit]) >> 10 - shown)
        yield start + 256 + min(held, 3) * 11 + unseen
        kind = (number == trump ^ 1) + 2 * (number == SUIT_NUMBER[upcard.suit])
        if kind and suit != TRUMPS:
            yield start + 300 + kind


def _cards(sight: Sight, slots: dict[int, int], places: dict[int, int]) -> Iterator[_Group]:
    """The cards held, those that the others have played, the suits they lack, and this trick."""
    view, hand = sight.view, sight.view.hand
    yield PLACES, [places[card] for card in bits(sight.hand)]
    plays = [
        ((seats_to(view, seat) * len(Manner) + manner) * _SLOTS + slots[SUIT[card]]) * 6
        + min(places[card] % _STANDINGS, 5)
        for seat, card, manner in sight.plays
        if seat != view.seat
    ]
    yield SEATS * len(Manner) * _SLOTS * 6, plays
    voids = [
        seats_to(view, seat) * _SLOTS + slots[suit]
        for seat, lacks in enumerate(sight.lacks)
        if lacks and seat != view.seat
        for suit in EVERY_SUIT
        if lacks & suit
    ]
    yield SEATS * _SLOTS, voids
    yield 2 * PLACES, [sight.ours * PLACES + places[sight.best]] if sight.led else []
    trick = (len(hand.trick) * SEATS + seats_to(view, sight.winner)) * 2 + (sight.led == TRUMPS)
    yield SEATS * SEATS * 2, [trick] if sight.led else []
    second_discard = hand.phase is Phase.DISCARD and hand.partner_gave
    yield 10, [] if sight.led else [_MAKERS_DISCARD if second_discard else _PHASES[hand.phase]]


def _contract(sight: Sight, standings: dict[int, int]) -> Iterator[_Group]:
    view, hand, contract = sight.view, sight.view.hand, sight.view.hand.contract
    assert contract and hand.upcard
    role, dealer = seats_to(view, contract.maker) * 2 + contract.alone, seats_to(view, hand.dealer)
    defender, upcard = contract.lone_defender, BIT[sight.trump][hand.upcard]
    yield 12 * 15, [role * 15 + sight.made * 3 + sight.lost]
    yield 12 * 12, [role * 12 + dealer * 2 + hand.turned_down]
    yield 12 * 3, [] if defender is None else [role * 3 + 1 + contract.defenders.index(defender)]
    yield 2 * 9, [hand.picked_up * 9 + hand.upcard.rank - Rank.SEVEN]
    yield (
        SEATS * _STANDINGS,
        [dealer * _STANDINGS + standings[upcard]] * bool(sight.unseen & upcard),
    )
