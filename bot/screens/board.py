"""What the channel sees. It is given only public state."""

from bot.screens import status
from bot.screens.closing import closing_page
from bot.screens.faces import Faces
from bot.screens.lobby import lobby_page
from bot.screens.pages import LOBBY, PublicTable
from bot.screens.screen import Button, Colour, Field, Screen, Style, button_id
from euchre.narration import Narrator, counted
from euchre.seats import SIDES
from euchre.views import PublicView


def board_page(table: PublicTable, faces: Faces) -> Screen:
    if table.page == LOBBY or table.view is None:
        return lobby_page(table, faces)
    return (closing_page if table.closing else _hand)(table, table.view, faces)


def _hand(table: PublicTable, view: PublicView, faces: Faces) -> Screen:
    hand, narrator = view.hand, status.narrator(table, faces)
    story = [narrator.deal(hand), *narrator.bidding(hand)]
    if hand.contract:
        story.append(narrator.trumps(hand))
    for number, trick in enumerate((*hand.tricks, hand.trick), 1):
        if trick:
            story.append(f"**{number}.** {narrator.cards(trick)}")
        if number <= len(hand.tricks):
            story.append(f"↳ {narrator.taker(hand, trick)}")
    mine = button_id("hand", table.id, table.decision)
    buttons = [Button("My hand", mine, Style.PRIMARY, faces.emojis.get("back"))]
    if hand.result:
        buttons.append(Button("Review", button_id("review", table.id, table.page)))
    heading = f"{status.hand_number(view)} · {status.trump_heading(view, faces)}"
    return Screen(
        title=heading,
        body="\n".join(story),
        # Last, because the foot of a growing message is the part that stays on a phone's screen.
        fields=(_score(view, narrator), _state(table, view, narrator, faces)),
        footer=status.footer(table),
        colour=Colour.QUIET if hand.result else Colour.FELT,
        rows=(tuple(buttons), status.table_buttons(table)),
    )


def _score(view: PublicView, narrator: Narrator) -> Field:
    hand = view.hand
    lines = []
    for side in SIDES:
        tricks = f" · {counted(hand.tricks_won(side), 'trick')}" if hand.contract else ""
        crown = " 👑" if view.score[side] > view.score[1 - side] else ""
        lines.append(f"**{view.score[side]}** {narrator.side(side)}{crown}{tricks}")
    return Field(f"Score ({status.goal(hand.rules)})", "\n".join(lines))


def _state(table: PublicTable, view: PublicView, narrator: Narrator, faces: Faces) -> Field:
    hand = view.hand
    notes = status.motion_lines(table, narrator)
    if table.live and (interruption := status.interruption(table)):
        notes.insert(0, f"⏸️ {interruption}")
    if hand.result:
        return Field("Result", "\n".join([narrator.result(hand), *notes]))
    assert hand.turn is not None
    if not table.live:
        return Field("Stopped", "This hand was not finished.")
    task = "call a suit" if hand.dealer_stuck else status.TASKS[hand.phase]
    trump = f" · {status.trump_heading(view, faces)}" if hand.contract else ""
    turn = f"👉 **{narrator.names[hand.turn]}** to {task}{trump}"
    return Field("Now", "\n".join([turn, *status.absences(table, narrator), *notes]))
