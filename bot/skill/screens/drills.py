"""A drill's question, and what is said once it has been answered."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Menu, MenuOption, Screen, Style, button_id
from bot.skill.model import OwnDrill
from bot.tables.model import Sitter, Status, Table
from bot.tables.pictures.table import TablePicture, TableScene
from bot.tables.screens import hand_summary, sides, status
from bot.tables.screens.advice import move_words
from bot.tables.screens.controls import Controls
from bot.tables.screens.pages import PublicTable, public_page
from bot.tables.screens.prompts import task
from bot.tables.screens.seat_names import seat_names
from euchre.actions import Action
from euchre.coach.drills import Drill, Theme
from euchre.views import SeatView

_THEMES = Menu(
    "Or choose a theme",
    button_id("drill-theme"),
    tuple(MenuOption(theme.capitalize(), theme.value) for theme in Theme),
)
_NEXT = Button("Next drill", button_id("drills"), Style.GOOD)
_COMES_BACK = {2: "It comes back tomorrow.", 1: "It comes back once more, in a few days."}


def question_page(own: OwnDrill, drill: Drill, faces: Faces, *, pictured: bool) -> Screen:
    """The position as its player sees it, with a button for every legal move."""
    view, table = drill.view, _table_for(drill)
    names = seat_names(table)
    controls = Controls(view, own.id, own.answers, names[view.hand.dealer], faces, "drill-move")
    lines = [
        f"-# 🎯 {_source(own, drill)}",
        f"👉 **Your turn: {task(view)}.**",
        *_position(table, view, faces),
    ]
    return Screen(
        text="\n".join(lines),
        rows=(*controls.main(enabled=True), *controls.menu("alone")[:-1]),
        picture=TablePicture(TableScene(view, names)) if pictured else None,
    )


def answer_page(
    question: Screen, own: OwnDrill, drill: Drill, wrong: Action | None, why: str, faces: Faces
) -> Screen:
    """The question again, under the best move and its reasons. `own` is as the answer left it."""
    best = move_words(drill.answer, faces)
    verdict = f"✅ **Right: {best}.**"
    if wrong:
        verdict = f"❌ You chose to {move_words(wrong, faces)}. **Better: {best}.**"
    later = f"\n-# {_COMES_BACK[own.owed]}" if own.owed else ""
    position = question.text.split("\n")[2:]
    return replace(
        question,
        text="\n".join([f"{verdict} {why}{later}", *position]),
        rows=((_NEXT,), (_THEMES,)),
    )


def _source(own: OwnDrill, drill: Drill) -> str:
    if own.answers and own.owed:
        return "One that you missed before, in other suits"
    if own.table_id:
        return f"From your game {own.table_id}, in other suits"
    return f"Drill: {drill.theme}"


def _table_for(drill: Drill) -> PublicTable:
    """Computers take the other seats, so that a drill names nobody."""
    you = Sitter(0, "You", drill.view.seat)
    return public_page(Table(game=drill.game, sitters=(you,), status=Status.PLAYING))


def _position(table: PublicTable, view: SeatView, faces: Faces) -> Iterator[str]:
    """All that has happened in the hand, since its player has not sat through it."""
    hand, narrator = view.hand, status.narrator(table, faces, view.seat)
    yield from hand_summary.cards_and_trump(view, narrator, faces)
    if hand.contract:
        turned_down = [hand_summary.upcard_line(view, narrator, faces)] * hand.turned_down
        yield f"-# {' '.join([*turned_down, *hand_summary.contract_lines(view, narrator, faces)])}"
    else:
        yield from (f"-# {line}" for line in narrator.bidding(hand))
    for number, trick in enumerate(filter(None, (*hand.tricks, hand.trick)), 1):
        yield f"-# Trick {number}: {hand_summary.trick_line(table, view, trick, faces)}"
    house = "".join(f" · {rule}" for rule in hand.rules.differences() if "Hands" not in rule)
    if house or any(view.score):
        yield f"-# {sides.score(view, narrator)}{house}"
