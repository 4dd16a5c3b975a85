"""A table's first message: who is sitting where, and on what terms."""

from bot.screens import status
from bot.screens.faces import Faces
from bot.screens.names import COMPUTER, escaped_seat_names
from bot.screens.pages import PublicTable
from bot.screens.screen import Button, Colour, Field, Screen, Style, button_id
from bot.tables.deadlines import expires_at
from euchre.narration import counted
from euchre.seats import SEAT_NAMES, SEATS, SIDES, seats_of
from storage.model import Status


def lobby_page(table: PublicTable, faces: Faces) -> Screen:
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
        return Screen(
            title="Euchre: the game is on", fields=(*sides, rules), footer=status.footer(table)
        )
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
