"""The middle of the table before play: the pack or the upcard, and what each seat has said."""

from collections.abc import Iterator

from bot.core.drawing.shapes import BRIGHT, GOLD, GROUND, Area, Box, Drawing, Polygon, Shape, Text
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.sprites import DARK_FELT, LIT_FELT, PALE, Placed, Sprite, sprite
from bot.tables.pictures.table.trick import dots, face_down, face_up, two_lines
from euchre.actions import Order, Pass
from euchre.seats import SEATS, Seat
from euchre.views import Phase, PublicHand

_BUBBLES = ((300, 263), (217, 172), (300, 97), (383, 172))  # by position
_BUBBLE = Area(9, 9, 72, 50)
_TAILS = (
    ((36, 58), (54, 58), (45, 68)),
    ((10, 25), (10, 43), (0, 34)),
    ((36, 10), (54, 10), (45, 0)),
    ((80, 25), (80, 43), (90, 34)),
)


def bidding(scene: TableScene) -> Iterator[Placed]:
    """The card in the middle, and a speech bubble from each seat that has spoken or is to."""
    hand = scene.view.hand
    shown = hand.upcard if hand.phase in (Phase.ROUND_ONE, Phase.DISCARD) else None
    yield Placed(face_up(shown) if shown else face_down(), 300, 180)
    for seat in SEATS:
        if bubble := _bubble(scene, seat):
            yield Placed(bubble, *_BUBBLES[scene.position(seat)])


def _bubble(scene: TableScene, seat: Seat) -> Sprite | None:
    hand, position = scene.view.hand, scene.position(seat)
    if seat == hand.turn:
        return deciding(position, seat == scene.viewer)
    if hand.sits_out(seat):
        return sitting_out()
    words = _last_said(hand, seat)
    return said(position, words) if words else None


def _last_said(hand: PublicHand, seat: Seat) -> str | None:
    """A seat's word in the round under way. A card turned down stands for the first four passes."""
    if hand.phase is Phase.DEFEND:
        return "Pass" if seat in hand.declined_defence else None
    match dict(hand.bids[4:] if hand.phase is Phase.ROUND_TWO else hand.bids).get(seat):
        case Pass():
            return "Pass"
        case Order():
            return "Pick it up"
    return None


def _outline(position: int, colour: str) -> list[Shape]:
    return [Box(_BUBBLE, colour, 14), Polygon(_TAILS[position], colour)]


@sprite
def said(position: int, words: str) -> Drawing:
    """A bubble that points at its speaker. Words after the first go on a second line."""
    first, _, rest = words.partition(" ")
    one_line: list[Shape] = [Text(_BUBBLE, first, 26, GROUND, "centre")]
    text = two_lines(first, rest, _BUBBLE, 22, GROUND) if rest else one_line
    return Drawing(90, 68, LIT_FELT, [*_outline(position, BRIGHT), *text])


@sprite
def deciding(position: int, is_viewer: bool) -> Drawing:
    """The bubble of the player whose turn it is."""
    waiting = [Box(_BUBBLE.inset(3), DARK_FELT, 11), *dots(_BUBBLE)]
    inside = two_lines("Your", "turn", _BUBBLE, 22, GROUND) if is_viewer else waiting
    return Drawing(90, 68, LIT_FELT, [*_outline(position, GOLD), *inside])


@sprite
def sitting_out() -> Drawing:
    return Drawing(90, 68, LIT_FELT, two_lines("Sits", "out", _BUBBLE, 24, PALE))
