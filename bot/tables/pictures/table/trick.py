"""The middle of the table in play: each card in front of whoever played it."""

from collections.abc import Iterator

from bot.core.drawing import faces
from bot.core.drawing.shapes import FELT, GOLD, GROUND, Area, Box, Drawing, HexColour, Shape, Text
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.sprites import DARK_FELT, LIT_FELT, PALE, Placed, sprite
from euchre.cards import Card, Suit, left_bower
from euchre.seats import SEATS
from euchre.tricks import Trick, winning
from euchre.views import PublicHand

_PLACES = ((300, 237), (218, 180), (300, 123), (382, 180))  # by position
_CARD = Area(5, 5, 74, 102)


def on_the_table(hand: PublicHand) -> Trick:
    """The trick in play. A finished one stays until the next is led."""
    return hand.trick or (hand.tricks[-1] if hand.tricks else ())


def trick(scene: TableScene) -> Iterator[Placed]:
    """The cards on the table, and an empty place for each seat without one."""
    hand = scene.view.hand
    assert hand.trump
    cards = dict(on_the_table(hand))
    best = winning(on_the_table(hand), hand.trump).seat if cards else None
    for seat in sorted(SEATS, key=lambda seat: seat == best):
        x, y = _PLACES[scene.position(seat)]
        if seat == best:
            yield Placed(winning_edge(), x, y)
        if seat in cards:
            yield Placed(face_up(cards[seat]), x, y)
            if cards[seat] == left_bower(hand.trump):
                yield Placed(bower_mark(hand.trump), x + 27, y + 40)
        elif seat == hand.turn:
            yield Placed(awaited(seat == scene.viewer), x, y)
        else:
            yield Placed(empty_place(hand.sits_out(seat)), x, y)
        if seat == best:
            yield Placed(winning_mark(), x - 27, y + 40)


def _card_sized(*shapes: Shape) -> Drawing:
    return Drawing(84, 112, LIT_FELT, list(shapes))


def two_lines(first: str, second: str, area: Area, size: int, colour: HexColour) -> list[Shape]:
    """Two centred lines in the middle of the area."""
    upper = area._replace(y=area.at(0, 0.5)[1] - size - 3, height=size + 6)
    lower = upper._replace(y=upper.y + size)
    return [Text(upper, first, size, colour, "centre"), Text(lower, second, size, colour, "centre")]


@sprite
def face_up(card: Card) -> Drawing:
    return _card_sized(*faces.face(card, _CARD))


@sprite
def face_down() -> Drawing:
    return _card_sized(*faces.back(_CARD))


@sprite
def empty_place(sits_out: bool) -> Drawing:
    """The outline of a card still to come, or word that none will."""
    if sits_out:
        return _card_sized(*two_lines("Sits", "out", _CARD, 26, PALE))
    return _card_sized(Box(_CARD, FELT, 10))


@sprite
def awaited(from_viewer: bool) -> Drawing:
    """The place of the card that the table is waiting for."""
    if from_viewer:
        return _card_sized(Box(_CARD, GOLD, 10), *two_lines("Your", "turn", _CARD, 27, GROUND))
    return _card_sized(Box(_CARD, GOLD, 10), Box(_CARD.inset(3), DARK_FELT, 7), *dots(_CARD))


def dots(area: Area) -> list[Shape]:
    """Three dots in the middle of the area, for a player who is deciding."""
    x, y = area.at(0.5, 0.5)
    return [Box(Area.around(x + step, y, 5), GOLD, 5) for step in (-17, 0, 17)]


@sprite
def winning_edge() -> Drawing:
    return _card_sized(Box(_CARD.inset(-5), GOLD, 14))


@sprite
def winning_mark() -> Drawing:
    """A crown on a disc, for the corner of the winning card."""
    crown = faces.crown(Area(6, 7, 22, 18), GROUND)
    return Drawing(34, 34, GOLD, [Box(Area(0, 0, 34, 34), GOLD, 17), crown])


@sprite
def bower_mark(trump: Suit) -> Drawing:
    """Trump's pip, for the corner of the left bower."""
    return Drawing(34, 34, GROUND, faces.token(trump, Area(0, 0, 34, 34)))
