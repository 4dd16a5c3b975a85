"""What the channel sees. It is given only public state."""

from bot.screens import status
from bot.screens.faces import Faces
from bot.screens.names import COMPUTER, escaped_seat_names
from bot.screens.pages import LOBBY, PublicTable
from bot.screens.screen import Button, Colour, Field, Screen, Style, button_id
from bot.tables.deadlines import expires_at
from euchre.narration import Narrator, counted
from euchre.seats import SEAT_NAMES, SEATS, SIDES, seats_of
from euchre.views import PublicView
from storage.model import Status


def board_page(table: PublicTable, faces: Faces) -> Screen:
    if table.page == LOBBY or table.view is None:
        return _lobby(table, faces)
    return (_close if table.closing else _hand)(table, table.view, faces)


def _lobby(table: PublicTable, faces: Faces) -> Screen:
    if not (table.live or table.view):
        body = f"{status.interruption(table)} `/join` opens a new table."
        return Screen(title="Euchre", body=body, colour=Colour.QUIET)
    waiting = table.status is Status.LOBBY
    names = escaped_seat_names(table)
    sitting = [names[seat] if table.holder(seat) or not waiting else "*free*" for seat in SEATS]
    sides = tuple(
        Field(
            " & ".join(SEAT_NAMES[seat] for seat in seats_of(side)),
            " & ".join(sitting[seat] for seat in seats_of(side)),
        )
        for side in SIDES
    )
    rules = Field("House rules", "\n".join(status.terms(table)) or "Standard: first to 10")
    if not waiting:
        return Screen(title="Euchre: the game is on", fields=(*sides, rules), footer=_footer(table))
    ranked = "A casual game." if table.casual else "Ranked if four people play."
    lines = [
        f"Tap **Join**, or choose a seat to choose your partner. {ranked}",
        *status.motion_lines(table, status.narrator(table, faces)),
        f"New to euchre? See `/rules`. Closes {status.moment(expires_at(table))}.",
    ]
    return Screen(
        title=f"Euchre: {counted(4 - len(table.sitters), 'more player')} needed",
        body="\n".join(lines),
        fields=(*sides, rules),
        rows=(*_lobby_buttons(table), status.table_buttons(table)),
    )


def _lobby_buttons(table: PublicTable) -> tuple[tuple[Button, ...], ...]:
    seats = tuple(
        Button(name, button_id("seat", table.id, seat), disabled=bool(table.holder(seat)))
        for seat, name in enumerate(SEAT_NAMES)
    )
    join = Button("Join", button_id("join", table.id), Style.GOOD)
    start = Button("Fill with computers", button_id("start", table.id), emoji=COMPUTER)
    return (join, Button("Leave", button_id("leave", table.id))), seats, (start,)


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
        footer=_footer(table),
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


def _close(table: PublicTable, view: PublicView, faces: Faces) -> Screen:
    narrator, score = status.narrator(table, faces), view.score
    finished = table.status is Status.FINISHED
    lines = [f"**{score[side]}** {narrator.side(side)}" for side in SIDES]
    if not finished:
        lines.insert(0, f"{status.interruption(table)}")
    elif not any(map(table.present, SEATS)):
        lines.append("Stand-ins finished the game.")
    return Screen(
        text=f"🏆 **{status.verdict(table, narrator)}**" if finished else "",
        title=f"Game over after {counted(table.hands_played, 'hand')}",
        body="\n".join(lines),
        footer=_footer(table),
        colour=Colour.YOUR_TURN if finished else Colour.QUIET,
        rows=(status.after_game_buttons(table),),
    )


def _footer(table: PublicTable) -> str:
    computers = [] if all(map(table.holder, SEATS)) else [f"{table.level} computers"]
    parts = [f"Game {table.id}", status.standing(table), *computers, *status.terms(table)]
    return " · ".join(parts)
