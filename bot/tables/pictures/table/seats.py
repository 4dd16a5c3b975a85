"""The four name plates, with whose turn it is, who deals and who made trump."""

from collections.abc import Iterator
from unicodedata import east_asian_width

from bot.core.drawing.shapes import BRIGHT, FELT, GOLD, GROUND, Area, Box, Drawing, HexColour, Text
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.sprites import (
    DARK_FELT,
    PALE,
    SIDE_COLOURS,
    Placed,
    side_shape,
    sprite,
)
from euchre.seats import SEAT_NAMES, SEATS, Seat, Side, partner_of, side_of
from euchre.user_text import short_name
from euchre.views import PublicHand

# By position: bottom, left, top, right.
_PLATES = ((300, 326), (92, 166), (300, 34), (508, 166))
_DEALER_TAGS = ((216, 282), (50, 213), (216, 78), (468, 213))
_MAKER_TAGS = ((384, 282), (132, 213), (384, 78), (550, 213))

_LONGEST_NAME, _LONGEST_WIDE_NAME = 20, 7


def seats(scene: TableScene) -> Iterator[Placed]:
    """Each seat's plate, name and tags."""
    hand = scene.view.hand
    for seat in SEATS:
        position, side, out = scene.position(seat), side_of(seat), hand.sits_out(seat)
        words = "You" if seat == scene.viewer else _short(scene.names[seat], scene.names)
        yield Placed(plate(side, seat == hand.turn, out), *_PLATES[position])
        yield Placed(name(words, seat), *_PLATES[position])
        if seat == hand.dealer:
            yield Placed(tag("Dealer", BRIGHT), *_DEALER_TAGS[position])
        if role := _role(hand, seat):
            yield Placed(tag(*role), *_MAKER_TAGS[position])


def _short(whole: str, among: tuple[str, ...]) -> str:
    """About as much of a name as a plate holds, so that what is kept tells it from the others."""
    wide = sum(east_asian_width(character) == "W" for character in whole) > _LONGEST_WIDE_NAME
    return short_name(whole, _LONGEST_WIDE_NAME if wide else _LONGEST_NAME, among)


def _role(hand: PublicHand, seat: Seat) -> tuple[str, HexColour] | None:
    alone = hand.sits_out(partner_of(seat))
    if hand.contract and hand.contract.maker == seat:
        return "Alone" if alone else "Maker", GOLD
    return ("Alone", PALE) if alone else None


@sprite
def plate(side: Side, on_turn: bool, sits_out: bool) -> Drawing:
    """An empty name plate, ringed in gold for the player whose turn it is."""
    area = Area(0, 0, 172, 62)
    edge = side_shape(side, area, GOLD if on_turn else DARK_FELT)
    fill = side_shape(side, area.inset(4), DARK_FELT if sits_out else None)
    return Drawing(172, 62, FELT, [edge, fill])


@sprite
def name(words: str, seat: Seat) -> Drawing:
    """A name for its plate. It is apart from the plate so that one sprite serves every turn."""
    text = Text(Area(0, 0, 146, 54), words, 28, BRIGHT, "centre", SEAT_NAMES[seat])
    return Drawing(146, 54, SIDE_COLOURS[side_of(seat)], [text])


@sprite
def tag(words: str, colour: HexColour) -> Drawing:
    """A word beside a plate."""
    area = Area(0, 0, 80, 28)
    return Drawing(80, 28, FELT, [Box(area, colour, 8), Text(area, words, 22, GROUND, "centre")])
