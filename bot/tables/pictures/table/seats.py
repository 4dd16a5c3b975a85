"""The name plates, with whose turn it is, who deals and who made trump."""

from collections.abc import Iterator

from bot.core.drawing.shapes import BRIGHT, FELT, GOLD, GROUND, Area, Box, Drawing, HexColour, Text
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.sprites import (
    ANY_PLATE,
    DARK_FELT,
    PALE,
    Livery,
    Placed,
    side_shape,
    sprite,
)
from euchre.seats import Seat
from euchre.views import PublicHand

_TAG_STEP = 82


def seats(scene: TableScene) -> Iterator[Placed]:
    """Each seat's plate, name and tags."""
    hand, variant, liveries = scene.view.hand, scene.view.variant, scene.liveries()
    for seat, position in scene.positions().items():
        livery = liveries[variant.side_of(seat)]
        yield Placed(plate(livery, seat == hand.turn, is_out(hand, seat)), *position.plate)
        yield Placed(name(scene.seat_label(seat), variant.seat_names[seat]), *position.plate)
        tags, (x, y) = [*_tags(hand, seat)], position.tags
        for number, (words, colour) in enumerate(tags):
            yield Placed(tag(words, colour), x + _TAG_STEP * (2 * number + 1 - len(tags)) // 2, y)


def is_out(hand: PublicHand, seat: Seat) -> bool:
    """Whether a seat has nothing more to do in this hand, since its partner is alone."""
    return hand.sits_out(seat) and not hand.owes_best(seat) and seat != hand.turn


def _tags(hand: PublicHand, seat: Seat) -> Iterator[tuple[str, HexColour]]:
    contract = hand.contract
    if seat == hand.dealer:
        yield "Dealer", BRIGHT
    if contract and seat == contract.maker:
        yield "Alone" if contract.alone else "Maker", GOLD
    if contract and seat == contract.lone_defender:
        yield "Alone", PALE


@sprite
def plate(livery: Livery, on_turn: bool, sits_out: bool) -> Drawing:
    """An empty name plate: ringed in gold on its player's turn, and hollow if they sit out."""
    area = Area(0, 0, 172, 48)
    if on_turn:
        layers = [(0, GOLD), (4, DARK_FELT), (6, livery.colour)]
    elif sits_out:
        layers = [(0, livery.colour), (3, DARK_FELT)]
    else:
        layers = [(0, DARK_FELT), (2, livery.colour)]
    shapes = [side_shape(livery, area.inset(inset), colour) for inset, colour in layers]
    return Drawing(172, 48, FELT, shapes)


@sprite
def name(words: str, stand_in: str) -> Drawing:
    """A name for its plate. It is apart from the plate so that one sprite serves every turn."""
    text = Text(Area(0, 0, 150, 38), words, 27, BRIGHT, "centre", stand_in)
    return Drawing(150, 38, ANY_PLATE, [text])


@sprite
def tag(words: str, colour: HexColour) -> Drawing:
    """A word beside a plate."""
    area = Area(0, 0, 78, 24)
    return Drawing(78, 24, FELT, [Box(area, colour, 8), Text(area, words, 22, GROUND, "centre")])
