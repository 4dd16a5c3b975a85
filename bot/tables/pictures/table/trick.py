"""The middle of the table in play: each card in front of whoever played it."""

from collections.abc import Iterator

from bot.core.drawing import card_art
from bot.core.drawing.shapes import FELT, GOLD, GROUND, Area, Box, Drawing, Shape
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.sprites import DARK_FELT, LIT_FELT, PALE, Placed, sprite, two_lines
from euchre.cards import Card, Suit, suit_of
from euchre.tricks import Trick, winning
from euchre.views import PublicHand

_CARD = Area(4, 4, 68, 90)


def on_the_table(hand: PublicHand) -> Trick:
    """The trick in play. A finished one stays until the next is led."""
    return hand.trick or (hand.tricks[-1] if hand.tricks else ())


def trick(scene: TableScene) -> Iterator[Placed]:
    """The cards on the table, and an empty place for each seat without one."""
    hand, positions = scene.view.hand, scene.positions()
    assert hand.trump
    cards = dict(on_the_table(hand))
    best = winning(on_the_table(hand), hand.trump).seat if cards else None
    for seat in sorted(positions, key=lambda seat: seat == best):
        x, y = positions[seat].card
        if seat == best:
            yield Placed(winning_edge(), x, y)
        if card := cards.get(seat):
            yield Placed(face_up(card), x, y)
            if suit_of(card, hand.trump) is not card.suit:
                yield Placed(trump_mark(hand.trump), x + 23, y + 33)
        elif seat == hand.turn:
            yield Placed(awaited(seat == scene.viewer), x, y)
        else:
            yield Placed(empty_place(hand.sits_out(seat)), x, y)
        if seat == best:
            yield Placed(winning_mark(), x - 25, y + 35)


def _card_sized(*shapes: Shape) -> Drawing:
    return Drawing(76, 98, LIT_FELT, list(shapes))


@sprite
def face_up(card: Card) -> Drawing:
    return _card_sized(*card_art.face(card, _CARD))


@sprite
def face_down() -> Drawing:
    return _card_sized(*card_art.back(_CARD))


@sprite
def empty_place(sits_out: bool) -> Drawing:
    """The outline of a card still to come, or word that none will."""
    if sits_out:
        return _card_sized(*two_lines("Sits", "out", _CARD, 24, PALE))
    return _card_sized(Box(_CARD, FELT, 9))


@sprite
def awaited(from_viewer: bool) -> Drawing:
    """The place of the card that the table is waiting for."""
    if from_viewer:
        return _card_sized(Box(_CARD, GOLD, 9), *two_lines("Your", "turn", _CARD, 25, GROUND))
    return _card_sized(Box(_CARD, GOLD, 9), Box(_CARD.inset(3), DARK_FELT, 6), *dots(_CARD))


def dots(area: Area) -> list[Shape]:
    """Three dots in the middle of the area, for a player who is deciding."""
    x, y = area.at(0.5, 0.5)
    return [Box(Area.around(x + step, y, 5), GOLD, 5) for step in (-16, 0, 16)]


@sprite
def winning_edge() -> Drawing:
    return _card_sized(Box(_CARD.inset(-4), GOLD, 12))


@sprite
def winning_mark() -> Drawing:
    """A crown on a disc, for the corner of the winning card."""
    crown = card_art.crown(Area(5, 6, 20, 16), GROUND)
    return Drawing(30, 30, GOLD, [Box(Area(0, 0, 30, 30), GOLD, 15), crown])


@sprite
def trump_mark(trump: Suit) -> Drawing:
    """Trump's pip, for the corner of a trump that does not bear it: the left bower or the Benny."""
    return Drawing(30, 30, GROUND, card_art.token(trump, Area(0, 0, 30, 30)))
