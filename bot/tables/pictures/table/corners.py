"""The four corner panels: trump, the score, the tricks taken and the last trick."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.core.drawing import card_art
from bot.core.drawing.shapes import BRIGHT, FELT, GOLD, Area, Box, Drawing, Shape, Text
from bot.tables.pictures.table.bidding import upcard_is_on_the_table
from bot.tables.pictures.table.positions import CENTRE, HEIGHT
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.sprites import (
    DARK_FELT,
    PALE,
    Placed,
    label,
    side_plate,
    sprite,
    two_lines,
)
from euchre.cards import NO_TRUMP, SUITS, Card, Suit
from euchre.scoring import TRICKS_TO_MAKE
from euchre.tricks import winning
from euchre.views import Phase, PublicHand

_LEFT, _RIGHT = 96, 504  # the panels' centres
_MARGIN, _PANEL_WIDTH, _TITLE, _ROW = 8, 176, 28, 31

_STAGES = {
    Phase.CUT: ("Cut or", "knock"),
    Phase.ROUND_ONE: ("Bidding", "round 1"),
    Phase.ROUND_TWO: ("Bidding", "round 2"),
    Phase.BLIND_CALL: ("Dealer", "calls blind"),
    Phase.ALONE: ("Going", "alone?"),
    Phase.DISCARD: ("Dealer", "discards"),
    Phase.DEFEND: ("Defend", "alone?"),
    Phase.GIVE: ("Partner's", "best"),
}


class _Panel(NamedTuple):
    """A corner's panel, which has a title and then so many rows."""

    x: int
    at_top: bool
    rows: int = 2

    @property
    def height(self) -> int:
        return _TITLE + _ROW * self.rows + 2

    def row(self, number: float) -> int:
        """The middle of a row, counting from 0."""
        top = _MARGIN if self.at_top else HEIGHT - _MARGIN - self.height
        return top + _TITLE + int(_ROW * (number + 0.5))

    @property
    def middle(self) -> tuple[int, int]:
        """The middle of the room below the title."""
        return self.x, self.row((self.rows - 1) / 2)

    def titled(self, title: str) -> Placed:
        y = _MARGIN + self.height // 2
        return Placed(panel(title, self.height), self.x, y if self.at_top else HEIGHT - y)


def corners(scene: TableScene) -> Iterator[Placed]:
    """Every panel that has something to show."""
    sides = len(scene.view.variant.sides)
    yield from _trump(scene.view.hand, _Panel(_LEFT, at_top=True))
    yield from _score(scene, _Panel(_RIGHT, at_top=True, rows=sides))
    if scene.view.hand.phase in _STAGES:
        yield from _stage(scene, _Panel(_LEFT, at_top=False))
    else:
        yield from _tricks(scene, _Panel(_LEFT, at_top=False, rows=sides))
    if scene.view.hand.tricks:
        yield from _last_trick(scene, _Panel(_RIGHT, at_top=False))
    else:
        yield from _upcard(scene.view.hand, _Panel(_RIGHT, at_top=False))


def _trump(hand: PublicHand, corner: _Panel) -> Iterator[Placed]:
    if hand.trump:
        shown = trump_suit(hand.trump)
    elif hand.upcard is None or hand.result:
        return
    elif hand.phase is Phase.ROUND_ONE:
        shown = proposed_suit(hand.upcard.suit)
    else:
        suits = (*SUITS, NO_TRUMP) if hand.rules.no_trump else SUITS
        shown = suits_to_call(tuple(suit for suit in suits if suit is not hand.upcard.suit))
    yield corner.titled("Trump" if hand.trump else "Trump?")
    yield Placed(shown, *corner.middle)


def _score(scene: TableScene, corner: _Panel) -> Iterator[Placed]:
    view, rules = scene.view, scene.view.hand.rules
    title = f"Hand {view.number} of {rules.hands}" if rules.hands else f"Game to {rules.points}"
    yield corner.titled(title)
    for row, (side, livery) in enumerate(scene.liveries().items()):
        y = corner.row(row)
        yield Placed(side_plate(livery, scene.side_label(side), 108, 28), corner.x - 28, y)
        yield Placed(label(str(view.score[side]), 56, 31, BRIGHT, DARK_FELT), corner.x + 56, y)


def _stage(scene: TableScene, corner: _Panel) -> Iterator[Placed]:
    hand = scene.view.hand
    first, second = _STAGES[hand.phase]
    yield corner.titled(f"Hand {scene.view.number}")
    yield Placed(note("Maker" if hand.partner_gave else first, second), *corner.middle)


def _tricks(scene: TableScene, corner: _Panel) -> Iterator[Placed]:
    hand, variant = scene.view.hand, scene.view.variant
    if hand.contract is None:
        return
    takers = [variant.side_of(seat) for seat in hand.takers]
    makers = hand.contract.makers_side
    yield corner.titled("Tricks")
    for row, (side, livery) in enumerate(scene.liveries().items()):
        # With three players, the two defenders' tricks count together.
        together = sum((taker == makers) == (side == makers) for taker in takers)
        needed, y = max(0, TRICKS_TO_MAKE - together), corner.row(row)
        yield Placed(side_plate(livery, scene.side_label(side), 92, 28), corner.x - 36, y)
        yield Placed(tricks_taken(takers.count(side), needed), corner.x + 49, y)


def _last_trick(scene: TableScene, corner: _Panel) -> Iterator[Placed]:
    """The last trick in small, laid out as it was, or while it is still out who took it."""
    hand, (x, y) = scene.view.hand, corner.middle
    assert hand.trump
    taker = winning(hand.tricks[-1], hand.trump).seat
    if hand.trick or hand.result:
        yield corner.titled("Last trick")
        positions = scene.positions()
        for seat, card in hand.tricks[-1]:
            across, down = (a - b for a, b in zip(positions[seat].card, CENTRE, strict=True))
            yield Placed(small_card(card, seat == taker), x + int(across * 0.73), y + down // 3)
    else:
        side = hand.variant.side_of(taker)
        yield corner.titled(f"Trick {len(hand.tricks)} to")
        yield Placed(side_plate(scene.liveries()[side], scene.side_label(side), 156, 44), x, y)


def _upcard(hand: PublicHand, corner: _Panel) -> Iterator[Placed]:
    """What became of the upcard, once it has left the middle of the table."""
    if hand.upcard and not upcard_is_on_the_table(hand):
        taken = "Picked up" if hand.picked_up else "Upcard"
        yield corner.titled("Turned down" if hand.turned_down else taken)
        yield Placed(upcard(hand.upcard), *corner.middle)


@sprite
def panel(title: str, height: int) -> Drawing:
    area = Area(0, 0, _PANEL_WIDTH, height)
    heading = Text(Area(6, 1, _PANEL_WIDTH - 12, _TITLE), title, 22, PALE, "centre")
    return Drawing(_PANEL_WIDTH, height, FELT, [Box(area, DARK_FELT, 14), heading])


@sprite
def note(first: str, second: str) -> Drawing:
    return Drawing(164, 64, DARK_FELT, two_lines(first, second, Area(0, 0, 164, 62), 26, BRIGHT))


@sprite
def trump_suit(suit: Suit) -> Drawing:
    """A suit's pip on a disc, and its name."""
    name = Text(Area(48, 0, 122, 48), suit.word.capitalize(), 26, BRIGHT, "centre")
    return Drawing(170, 48, DARK_FELT, [*card_art.token(suit, Area(0, 0, 48, 48)), name])


@sprite
def proposed_suit(suit: Suit) -> Drawing:
    """The upcard's suit with a question mark, so that it is not taken for trump."""
    question = Text(Area(52, 0, 40, 56), "?", 48, BRIGHT, "centre")
    return Drawing(92, 56, DARK_FELT, [*card_art.token(suit, Area(0, 4, 48, 48)), question])


@sprite
def suits_to_call(suits: tuple[Suit, ...]) -> Drawing:
    step = min(52, 168 // len(suits))
    discs = (Area(step * place + 1, 0, step - 2, step - 2) for place in range(len(suits)))
    shapes = [shape for token in map(card_art.token, suits, discs) for shape in token]
    return Drawing(step * len(suits), step, DARK_FELT, shapes)


@sprite
def tricks_taken(count: int, needed: int) -> Drawing:
    """A small card for each trick, and the outlines of those still needed to make three."""
    step = 69 / max(count + needed, TRICKS_TO_MAKE)
    shapes: list[Shape] = [
        Box(Area(round(place * step) + 1, 0, int(step) - 4, 26), BRIGHT if won else FELT, 4)
        for place, won in enumerate([True] * count + [False] * needed)
    ]
    return Drawing(70, 26, DARK_FELT, shapes)


def _side_by_side(card: Card, area: Area, paper: str) -> list[Shape]:
    return [
        Box(area, paper, area.height / 6),
        *card_art.index(card, area.part(0.11, 0.13, 0.35, 0.74)),
        *card_art.pip(card.suit, area.part(0.53, 0.13, 0.42, 0.74)),
    ]


@sprite
def small_card(card: Card, won: bool) -> Drawing:
    """A card of the last trick. The one that took it is gold."""
    shapes = _side_by_side(card, Area(0, 0, 52, 29), GOLD if won else card_art.PAPER)
    return Drawing(52, 29, DARK_FELT, shapes)


@sprite
def upcard(card: Card) -> Drawing:
    return Drawing(88, 50, DARK_FELT, _side_by_side(card, Area(0, 0, 88, 50), card_art.PAPER))
