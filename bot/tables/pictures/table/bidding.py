"""The middle of the table before play: the pack or the upcard, and what each seat has said."""

from collections.abc import Iterator

from bot.core.drawing.shapes import BRIGHT, GOLD, GROUND, Area, Box, Drawing, Polygon, Shape, Text
from bot.tables.pictures.table.positions import CENTRE, Edge
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.seats import is_out
from bot.tables.pictures.table.sprites import (
    DARK_FELT,
    LIT_FELT,
    PALE,
    Placed,
    Sprite,
    sprite,
    two_lines,
)
from bot.tables.pictures.table.trick import dots, face_down, face_up
from euchre.actions import Order, Pass
from euchre.seats import Seat
from euchre.views import Phase, PublicHand

_TAIL = 8
_BUBBLE = Area(_TAIL, _TAIL, 70, 48)
_SIZE = (86, 64)


def bidding(scene: TableScene) -> Iterator[Placed]:
    """The card in the middle, and a speech bubble from each seat that has spoken or is to."""
    hand = scene.view.hand
    shown = hand.upcard if upcard_is_on_the_table(hand) else None
    yield Placed(face_up(shown) if shown else face_down(), *CENTRE)
    for seat, position in scene.positions().items():
        if bubble := _bubble(scene, seat, position.edge):
            yield Placed(bubble, *position.bubble)


def upcard_is_on_the_table(hand: PublicHand) -> bool:
    """Whether the upcard is shown: until it is turned down, or the dealer has discarded."""
    in_question = hand.phase in (Phase.ROUND_ONE, Phase.BLIND_CALL, Phase.ALONE, Phase.DISCARD)
    return in_question and not hand.partner_gave


def _bubble(scene: TableScene, seat: Seat, edge: Edge) -> Sprite | None:
    hand = scene.view.hand
    if seat == hand.turn:
        return deciding(edge, seat == scene.viewer)
    if is_out(hand, seat):
        return sitting_out()
    words = _last_said(hand, seat)
    return said(edge, words) if words else None


def _last_said(hand: PublicHand, seat: Seat) -> str | None:
    """A seat's word in the round under way. A card turned down stands for the first passes."""
    if hand.phase is Phase.DEFEND:
        return "Pass" if seat in hand.declined_defence else None
    first, second = hand.rounds
    match dict(second if hand.turned_down else first).get(seat):
        case Pass():
            return "Pass"
        case Order():
            return "Pick it up"
    return None


def _outline(edge: Edge, colour: str) -> list[Shape]:
    """A bubble whose tail points at this edge of the picture."""
    across, down = edge.value
    base, way = complex(*_BUBBLE.at(0.5 + across / 2, 0.5 + down / 2)), complex(across, down)
    tail = (base + way * corner for corner in (-1 + 9j, -1 - 9j, _TAIL))
    return [Box(_BUBBLE, colour, 14), Polygon(tuple((p.real, p.imag) for p in tail), colour)]


@sprite
def said(edge: Edge, words: str) -> Drawing:
    """A bubble that points at its speaker. Words after the first go on a second line."""
    first, _, rest = words.partition(" ")
    one_line: list[Shape] = [Text(_BUBBLE, first, 25, GROUND, "centre")]
    text = two_lines(first, rest, _BUBBLE, 22, GROUND) if rest else one_line
    return Drawing(*_SIZE, LIT_FELT, [*_outline(edge, BRIGHT), *text])


@sprite
def deciding(edge: Edge, is_viewer: bool) -> Drawing:
    """The bubble of the player whose turn it is."""
    waiting = [Box(_BUBBLE.inset(3), DARK_FELT, 11), *dots(_BUBBLE)]
    inside = two_lines("Your", "turn", _BUBBLE, 22, GROUND) if is_viewer else waiting
    return Drawing(*_SIZE, LIT_FELT, [*_outline(edge, GOLD), *inside])


@sprite
def sitting_out() -> Drawing:
    return Drawing(*_SIZE, LIT_FELT, two_lines("Sits", "out", _BUBBLE, 24, PALE))
