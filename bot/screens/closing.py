"""A table's last message: how the game came out."""

from bot.screens import status
from bot.screens.faces import Faces
from bot.screens.pages import PublicTable
from bot.screens.screen import Colour, Screen
from bot.screens.skill.report import with_report
from euchre.narration import counted
from euchre.seats import SEATS, SIDES
from euchre.views import PublicView
from storage.model import Status


def closing_page(table: PublicTable, view: PublicView, faces: Faces) -> Screen:
    narrator, score = status.narrator(table, faces), view.score
    finished = table.status is Status.FINISHED
    lines = [f"**{score[side]}** {narrator.side(side)}" for side in SIDES]
    if not finished:
        lines.insert(0, f"{status.interruption(table)}")
    elif not any(map(table.present, SEATS)):
        lines.append("Stand-ins finished the game.")
    screen = Screen(
        text=f"🏆 **{status.verdict(table, narrator)}**" if finished else "",
        title=f"Game over after {counted(table.hands_played, 'hand')}",
        body="\n".join(lines),
        footer=status.footer(table),
        colour=Colour.YOUR_TURN if finished else Colour.QUIET,
        rows=(status.after_game_buttons(table),),
    )
    return with_report(screen, table, faces)
