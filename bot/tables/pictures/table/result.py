"""The middle of the table once a hand is over: how it ended, and who scored or won the game."""

from collections.abc import Iterator

from bot.core.drawing import faces
from bot.core.drawing.shapes import BRIGHT, GOLD, Area, Box, Drawing
from bot.tables.pictures.outcomes import HEADLINES, REASONS
from bot.tables.pictures.table.scene import TableScene
from bot.tables.pictures.table.sprites import (
    DARK_FELT,
    LIT_FELT,
    PALE,
    Placed,
    label,
    side_plate,
    sprite,
)
from euchre.narration import counted
from euchre.scoring import Outcome, Result
from euchre.seats import Side, side_of
from euchre.views import PublicHand, PublicView


def winner(view: PublicView) -> Side | None:
    """The side that has won the game, if it is over and not tied."""
    first, second = view.score
    return int(second > first) if view.game_over and first != second else None


def is_notable(hand: PublicHand) -> bool:
    """Whether the hand ended in a march or a euchre."""
    return hand.result is not None and hand.result.outcome in (Outcome.MARCH, Outcome.EUCHRE)


def result(scene: TableScene) -> Iterator[Placed]:
    """A banner for the game if it is over, or else for the hand."""
    view, hand = scene.view, scene.view.hand
    assert hand.result
    yield Placed(banner(view.game_over or is_notable(hand)), 300, 180)
    yield from _game(scene, hand.result) if view.game_over else _hand(scene, hand.result)


def _hand(scene: TableScene, ending: Result) -> Iterator[Placed]:
    hand, side = scene.view.hand, ending.side
    y = 166 if side is None else 136
    colour = GOLD if is_notable(hand) else BRIGHT
    yield Placed(label(_headline(hand, ending), 220, 46, colour, DARK_FELT), 300, y)
    yield Placed(label(_reason(hand, ending), 224, 24, PALE, DARK_FELT), 300, y + 40)
    if side is not None:
        points = f"{scene.side_label(side)} +{ending.points}"
        yield Placed(side_plate(side, points, 184, 50), 300, 222)


def _game(scene: TableScene, ending: Result) -> Iterator[Placed]:
    view, side = scene.view, winner(scene.view)
    if side is None:
        headline = "Tied game"
    else:
        who = scene.side_label(side)
        headline = {"Us": "We win!", "Them": "They win"}.get(who, f"{who} win!")
    score = f"{max(view.score)}–{min(view.score)}"
    if side is not None:
        yield Placed(crown(), 300, 102)
    yield Placed(label(headline, 220, 46, GOLD, DARK_FELT), 300, 148)
    if side is None:
        yield Placed(label(score, 184, 35, BRIGHT, DARK_FELT), 300, 198)
    else:
        yield Placed(side_plate(side, score, 160, 46), 300, 198)
    last = _headline(view.hand, ending) + (f" +{ending.points}" if ending.points else "")
    yield Placed(label(last, 224, 24, PALE, DARK_FELT), 300, 239)


def _headline(hand: PublicHand, ending: Result) -> str:
    alone = hand.contract is not None and hand.contract.alone
    return "Loner!" if alone and ending.outcome is Outcome.MARCH else HEADLINES[ending.outcome]


def _reason(hand: PublicHand, ending: Result) -> str:
    if ending.outcome in REASONS:
        return REASONS[ending.outcome]
    assert hand.contract
    if ending.outcome is Outcome.MARCH:
        return "All five, alone" if hand.contract.alone else "All five tricks"
    taken = hand.tricks_won(side_of(hand.contract.maker))
    if ending.outcome is Outcome.MADE:
        return f"{counted(taken, 'trick')} of 5"
    return f"{'Loner' if hand.contract.alone else 'Makers'} took {taken} of 5"


@sprite
def banner(notable: bool) -> Drawing:
    area = Area(0, 0, 240, 164)
    edge = GOLD if notable else PALE
    return Drawing(240, 164, LIT_FELT, [Box(area, edge, 20), Box(area.inset(4), DARK_FELT, 16)])


@sprite
def crown() -> Drawing:
    area = Area(0, 0, 76, 52)
    shapes = [Box(area, DARK_FELT, 16), faces.crown(Area(10, 6, 56, 38), GOLD)]
    return Drawing(76, 52, DARK_FELT, shapes)
