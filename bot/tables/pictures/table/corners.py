"""The four corner panels: trump, the score, the tricks taken and the last trick."""

from collections.abc import Iterator

from bot.core.drawing import faces
from bot.core.drawing.shapes import BRIGHT, FELT, GOLD, Area, Box, Drawing, Shape, Text
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.sprites import DARK_FELT, PALE, Placed, label, side_plate, sprite
from bot.tables.pictures.table.trick import two_lines
from euchre.cards import SUITS, Card, Suit
from euchre.scoring import TRICKS_TO_MAKE
from euchre.seats import side_of
from euchre.tricks import winning
from euchre.views import Phase, PublicHand

# The centres of the panels.
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 510, 65, 295
_ROWS = (-4, 33)  # below a panel's centre
_LAST_TRICK = ((0, 33), (-52, 14), (0, -4), (52, 14))  # by position, from the panel's centre

_STAGES = {
    Phase.CUT: ("Cut or", "knock"),
    Phase.ROUND_ONE: ("Bidding", "round 1"),
    Phase.ROUND_TWO: ("Bidding", "round 2"),
    Phase.DISCARD: ("Dealer", "discards"),
    Phase.DEFEND: ("Defend", "alone?"),
}


def corners(scene: TableScene) -> Iterator[Placed]:
    """Every panel that has something to show."""
    yield from _trump(scene.view.hand)
    yield from _score(scene)
    yield from _tricks(scene)
    yield from _last_trick(scene)


def _titled(title: str, x: int, y: int) -> Iterator[Placed]:
    yield Placed(panel(), x, y)
    yield Placed(label(title, 156, 22, PALE, DARK_FELT), x, y - 38)


def _trump(hand: PublicHand) -> Iterator[Placed]:
    if hand.trump:
        title, shown = "Trump", trump_suit(hand.trump)
    elif hand.upcard and hand.phase is Phase.ROUND_ONE:
        title, shown = "Trump?", proposed_suit(hand.upcard.suit)
    elif hand.upcard and hand.phase is Phase.ROUND_TWO:
        title, shown = "Trump?", other_suits(hand.upcard.suit)
    else:
        return
    yield from _titled(title, _LEFT, _TOP)
    yield Placed(shown, _LEFT, _TOP + 14)


def _score(scene: TableScene) -> Iterator[Placed]:
    view, rules = scene.view, scene.view.hand.rules
    title = f"Hand {view.number} of {rules.hands}" if rules.hands else f"Game to {rules.points}"
    yield from _titled(title, _RIGHT, _TOP)
    for side, down in zip(scene.sides, _ROWS, strict=True):
        yield Placed(side_plate(side, scene.side_label(side), 92, 33), _RIGHT - 28, _TOP + down)
        points = label(str(view.score[side]), 56, 36, BRIGHT, DARK_FELT)
        yield Placed(points, _RIGHT + 48, _TOP + down)


def _tricks(scene: TableScene) -> Iterator[Placed]:
    hand = scene.view.hand
    if hand.phase in _STAGES:
        yield from _titled(f"Hand {scene.view.number}", _LEFT, _BOTTOM)
        yield Placed(note(*_STAGES[hand.phase]), _LEFT, _BOTTOM + 14)
    elif hand.contract:
        yield from _titled("Tricks", _LEFT, _BOTTOM)
        for side, down in zip(scene.sides, _ROWS, strict=True):
            y = _BOTTOM + down
            yield Placed(side_plate(side, scene.side_label(side), 76, 33), _LEFT - 38, y)
            yield Placed(tricks_taken(hand.tricks_won(side)), _LEFT + 40, y)


def _last_trick(scene: TableScene) -> Iterator[Placed]:
    """The last trick once it has left the table, or before any what became of the upcard."""
    hand = scene.view.hand
    if not (hand.tricks and hand.trump):
        yield from _upcard(hand)
        return
    best = winning(hand.tricks[-1], hand.trump)
    if hand.trick or hand.result:
        yield from _titled("Last trick", _RIGHT, _BOTTOM)
        for seat, card in hand.tricks[-1]:
            across, down = _LAST_TRICK[scene.position(seat)]
            yield Placed(small_card(card, seat == best.seat), _RIGHT + across, _BOTTOM + down)
    else:
        side = side_of(best.seat)
        yield from _titled(f"Trick {len(hand.tricks)} to", _RIGHT, _BOTTOM)
        yield Placed(side_plate(side, scene.side_label(side), 132, 50), _RIGHT, _BOTTOM + 14)


def _upcard(hand: PublicHand) -> Iterator[Placed]:
    if hand.upcard is None or not (hand.contract or len(hand.bids) >= 4):
        return
    down = hand.trump is not hand.upcard.suit
    title = "Turned down" if down else "Picked up" if hand.picked_up else "Upcard"
    yield from _titled(title, _RIGHT, _BOTTOM)
    yield Placed(upcard(hand.upcard), _RIGHT, _BOTTOM + 14)


@sprite
def panel() -> Drawing:
    return Drawing(160, 110, FELT, [Box(Area(0, 0, 160, 110), DARK_FELT, 14)])


@sprite
def note(first: str, second: str) -> Drawing:
    return Drawing(150, 70, DARK_FELT, two_lines(first, second, Area(0, 0, 150, 70), 28, BRIGHT))


@sprite
def trump_suit(suit: Suit) -> Drawing:
    """A suit's pip on a disc."""
    return Drawing(72, 72, DARK_FELT, faces.token(suit, Area(0, 0, 72, 72)))


@sprite
def proposed_suit(suit: Suit) -> Drawing:
    """The upcard's suit with a question mark, so that it is not taken for trump."""
    question = Text(Area(52, 0, 40, 56), "?", 50, BRIGHT, "centre")
    return Drawing(92, 56, DARK_FELT, [*faces.token(suit, Area(0, 4, 48, 48)), question])


@sprite
def other_suits(turned_down: Suit) -> Drawing:
    """The three suits that may be called in the second round."""
    suits = (suit for suit in SUITS if suit is not turned_down)
    tokens = (faces.token(suit, Area(51 * n, 0, 48, 48)) for n, suit in enumerate(suits))
    return Drawing(150, 48, DARK_FELT, [shape for token in tokens for shape in token])


@sprite
def tricks_taken(count: int) -> Drawing:
    """A small card for each trick, and the outlines of those still needed to make three."""
    places = max(count, TRICKS_TO_MAKE)
    step = 72 / places
    shapes: list[Shape] = []
    for place in range(places):
        area = Area(place * step + 1, 0, step - 4, 28)
        shapes.append(Box(area, BRIGHT if place < count else FELT, 4))
    return Drawing(72, 28, DARK_FELT, shapes)


def _side_by_side(card: Card, area: Area, paper: str) -> list[Shape]:
    return [
        Box(area, paper, area.height / 6),
        *faces.index(card, area.part(0.1, 0.17, 0.36, 0.66)),
        *faces.pip(card.suit, area.part(0.52, 0.17, 0.43, 0.66)),
    ]


@sprite
def small_card(card: Card, won: bool) -> Drawing:
    """A card of the last trick. The one that took it is gold."""
    shapes = _side_by_side(card, Area(0, 0, 50, 34), GOLD if won else faces.PAPER)
    return Drawing(50, 34, DARK_FELT, shapes)


@sprite
def upcard(card: Card) -> Drawing:
    return Drawing(84, 56, DARK_FELT, _side_by_side(card, Area(0, 0, 84, 56), faces.PAPER))
