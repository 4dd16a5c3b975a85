"""The middle of the table once a hand is over: how it ended, and who scored or won the game."""

from collections.abc import Iterator

from bot.core.drawing import card_art
from bot.core.drawing.shapes import BRIGHT, GOLD, Area, Box, Drawing, HexColour
from bot.tables.pictures.outcomes import HEADLINES, REASONS, makers_word
from bot.tables.pictures.table.positions import CENTRE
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
from euchre.seats import Side
from euchre.views import PublicHand, PublicView

_X, _Y = CENTRE


def winner(view: PublicView) -> Side | None:
    """The side that has won the game, if it is over and the top score is not shared."""
    best = max(view.score)
    return view.score.index(best) if view.game_over and view.score.count(best) == 1 else None


def is_notable(hand: PublicHand) -> bool:
    """Whether the hand ended in a march or a euchre."""
    return hand.result is not None and hand.result.outcome in (Outcome.MARCH, Outcome.EUCHRE)


def result(scene: TableScene) -> Iterator[Placed]:
    """A banner for the game if it is over, or else for the hand."""
    view, hand = scene.view, scene.view.hand
    assert hand.result
    yield Placed(banner(view.game_over or is_notable(hand)), _X, _Y)
    yield from _game(scene, hand.result) if view.game_over else _hand(scene, hand.result)


def _hand(scene: TableScene, ending: Result) -> Iterator[Placed]:
    hand, scorers = scene.view.hand, len(ending.sides)
    top = (-14, -46, -54)[scorers]
    colour = GOLD if is_notable(hand) else BRIGHT
    yield _line(_headline(hand, ending), 42, colour, top)
    yield _line(_reason(hand, ending), 23, PALE, top + 36)
    height = 46 if scorers == 1 else 34
    for row, side in enumerate(side for side in scene.sides if side in ending.sides):
        y = _Y + top + (81 if scorers == 1 else 71) + row * (height + 3)
        plate = side_plate(scene.liveries()[side], scene.side_label(side), 136, height)
        yield Placed(plate, _X - 32, y)
        yield Placed(label(f"+{ending.points}", 60, height - 4, BRIGHT, DARK_FELT), _X + 70, y)


def _game(scene: TableScene, ending: Result) -> Iterator[Placed]:
    view, side = scene.view, winner(scene.view)
    score = "–".join(map(str, sorted(view.score, reverse=True)))
    if side is None:
        yield _line("Tied game", 42, GOLD, -36)
        yield _line(score, 34, BRIGHT, 14)
    else:
        who = scene.side_label(side)
        yield Placed(crown(), _X, _Y - 60)
        if view.variant.has_partners or who == "You":
            words = {"Us": "We win!", "Them": "They win"}.get(who, f"{who} win!")
            yield _line(words, 42, GOLD, -22)
        else:
            yield _line(f"{who} wins", 34, GOLD, -22)
        yield Placed(side_plate(scene.liveries()[side], score, 170, 40), _X, _Y + 24)
    last = _headline(view.hand, ending) + (f" +{ending.points}" if ending.points else "")
    yield _line(last, 23, PALE, 62)


def _line(words: str, size: int, colour: HexColour, below_centre: int) -> Placed:
    return Placed(label(words, 208, size, colour, DARK_FELT), _X, _Y + below_centre)


def _headline(hand: PublicHand, ending: Result) -> str:
    alone = hand.contract is not None and hand.contract.alone
    return "Loner!" if alone and ending.outcome is Outcome.MARCH else HEADLINES[ending.outcome]


def _reason(hand: PublicHand, ending: Result) -> str:
    if ending.outcome in REASONS:
        return REASONS[ending.outcome]
    assert hand.contract
    if ending.outcome is Outcome.MARCH:
        return "All five, alone" if hand.contract.alone else "All five tricks"
    taken = hand.makers_tricks
    if ending.outcome is Outcome.MADE:
        return f"{counted(taken, 'trick')} of 5"
    return f"{makers_word(hand.contract).title()} took {taken} of 5"


@sprite
def banner(notable: bool) -> Drawing:
    area = Area(0, 0, 224, 172)
    edge = GOLD if notable else PALE
    return Drawing(224, 172, LIT_FELT, [Box(area, edge, 20), Box(area.inset(4), DARK_FELT, 16)])


@sprite
def crown() -> Drawing:
    return Drawing(44, 30, DARK_FELT, [card_art.crown(Area(0, 0, 44, 30), GOLD)])
