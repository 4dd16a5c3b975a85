"""A table's first message, and each player's private view of it: who sits where, on what terms."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Colour, Screen, Style, button_id
from bot.tables.arranging import terms_digest
from bot.tables.deadlines import expires_at
from bot.tables.model import Reason, Sitter, Status, TableFacts
from bot.tables.screens import status
from bot.tables.screens.closing import queue_line, series_line
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import COMPUTER, escaped_seat_names
from bot.tables.seating import free_seats
from bot.tables.terms import duration
from euchre.narration import counted
from euchre.seats import Seat

PLAY = Button("Play in this channel", button_id("play"), Style.GOOD)


def lobby_page(table: PublicTable, faces: Faces) -> Screen:
    if not (table.live or table.view):
        return _closed(table)
    terms = " · ".join(terms_in_words(table))
    if table.status is not Status.LOBBY:
        text = "\n".join(["**The game is on.**", *lineup_lines(table)])
        return Screen(text=text, body=terms, footer=status.footer(table))
    lines = [
        f"🃏 **{'Next game' if table.follows else 'Euchre'}: {_waiting_for(table)}.**",
        *lineup_lines(table),
        series_line(table),
        queue_line(table),
        *status.motion_lines(table, status.narrator(table, faces)),
        f"-# {terms}",
    ]
    free = free_seats(table)
    seats = tuple(
        Button(name, button_id("seat", table.id, seat), disabled=seat not in free)
        for seat, name in enumerate(table.variant.seat_names)
    )
    join = Button("Join", button_id("join", table.id), Style.GOOD)
    return Screen(
        text="\n".join(filter(None, lines)),
        body=_how_to_join(table),
        rows=(
            (join, *_own_buttons(table)),
            seats if free else (),
            filling_buttons(table),
            (*ok_button(table), *status.table_buttons(table)),
        ),
    )


def seat_page(table: PublicTable, sitter: Sitter) -> Screen:
    """What a player sees in place of their hand, until the deal."""
    if not table.live:
        return _closed(table)
    lines = [f"**{where_you_sit(table, sitter)}**", f"{_waiting_for(table, 'Waiting for')}."]
    if not sitter.agreed:
        lines.append(f"The rules are now: {'; '.join(terms_in_words(table))}.")
    return Screen(
        text="\n".join([*lines, "-# Your cards will appear here, and only you will see them."]),
        rows=(
            () if sitter.agreed else ok_button(table),
            filling_buttons(table),
            _own_buttons(table),
        ),
    )


def partners_question(seat: Screen, table: TableFacts, user_id: int) -> Screen:
    """Asked of one of two people, before computers take the other seats."""
    [friend] = (s for s in table.sitters if s.user_id != user_id)
    buttons = (
        Button("Partners", button_id("pair", table.id, 1), Style.GOOD),
        Button("Opponents", button_id("pair", table.id, 0), Style.PRIMARY),
        Button("Wait for more", button_id("game-hand", table.id)),
    )
    words = f"**Are you and {escaped_seat_names(table)[friend.seat]} partners or opponents?**"
    return replace(seat, text=f"{words}\nComputers take the other two seats.", rows=(buttons,))


def where_you_sit(table: TableFacts, sitter: Sitter) -> str:
    names, dealt = escaped_seat_names(table), table.status is not Status.LOBBY
    seats = table.variant.partners_of(sitter.seat)
    partners = [names[seat] for seat in seats if dealt or table.holder(seat)]
    words = f"You sit {table.variant.seat_names[sitter.seat]}"
    if partners:
        words += f", with {' and '.join(partners)} as your partner{'s' * (len(partners) > 1)}"
    return f"{words}."


def seated_words(table: PublicTable, sitter: Sitter, *, here: bool) -> str:
    """For someone whose hand will not follow in the same message."""
    words = [where_you_sit(table, sitter)]
    if not here:
        words.append(f"The table is in <#{table.channel_id}>.")
    if table.status is not Status.LOBBY:
        words.append("Your cards are in our DM, and `/hand` shows them here.")
    else:
        words.append(f"{_waiting_for(table, 'Waiting for')}.")
        words.append("" if table.follows else "**Fill with computers** deals sooner.")
    if table.slow:
        words.append(f"It is a slow game, with {duration(table.terms.turn_seconds)} a turn.")
    return " ".join(filter(None, words))


def terms_in_words(table: PublicTable) -> list[str]:
    terms = status.terms(table) or ["Standard: first to 10"]
    return [*terms, "Casual"] if table.terms.casual else terms


def ok_button(table: PublicTable) -> tuple[Button, ...]:
    if all(sitter.agreed for sitter in table.sitters):
        return ()
    return (
        Button("OK", button_id("agree", table.id, terms_digest(table, table.rules)), Style.GOOD),
    )


def _closed(table: PublicTable) -> Screen:
    if table.reason is Reason.MOVED:
        return Screen(text="This table has moved to a thread of its own.")
    return Screen(
        text=f"**This table has closed.** {status.interruption(table)}",
        body="`/euchre` or `/join` opens a new table.",
        colour=Colour.QUIET,
    )


def _how_to_join(table: PublicTable) -> str:
    four_people = not table.computer_seats
    if free_seats(table) and four_people:
        how = "Tap **Join**, or a seat to choose your partner."
    else:
        how = "Tap **Join** if a seat is held for you ⏳." if table.held else ""
    ranked = (
        "Ranked if four people play."
        if four_people and not table.terms.casual
        else "A casual game."
    )
    return f"{how} {ranked} Closes {status.moment(expires_at(table))}.".lstrip()


def _waiting_for(table: PublicTable, opening: str = "waiting for") -> str:
    names = escaped_seat_names(table)
    awaited = [names[each.seat] for each in table.held]
    if needed := table.deals_at - len(table.sitters) - len(table.held):
        awaited.append(counted(needed, "more player"))
    awaited += [f"{names[sitter.seat]}'s OK" for sitter in table.sitters if not sitter.agreed]
    *most, last = awaited
    return f"{opening} {', '.join(most)} and {last}" if most else f"{opening} {last}"


def lineup_lines(table: PublicTable) -> list[str]:
    """A line for each side: `North & South: Ann & free`."""
    variant, lines = table.variant, []
    for seats in map(variant.seats_of, variant.sides):
        places = " & ".join(variant.seat_names[seat] for seat in seats)
        lines.append(f"{places}: {' & '.join(_in_seats(table, seats))}")
    return lines


def _in_seats(table: PublicTable, seats: tuple[Seat, ...]) -> Iterator[str]:
    names, waiting = escaped_seat_names(table), table.status is Status.LOBBY
    held = {each.seat for each in table.held}
    for seat in seats:
        if seat in held:
            yield f"⏳ {names[seat]}"
        elif not (waiting and (sitter := table.holder(seat))):
            yield "*free*" if waiting and not table.computer_seats else names[seat]
        else:
            yield f"✅ {names[seat]}" if table.held and sitter.agreed else names[seat]


def _own_buttons(table: PublicTable) -> tuple[Button, ...]:
    labels = {"seats": "Seats…", "terms": "Rules…", "leave": "Leave"}
    return tuple(Button(label, button_id(verb, table.id)) for verb, label in labels.items())


def filling_buttons(table: PublicTable) -> tuple[Button, ...]:
    """The ways to fill a table. With no seat free, there is nobody more to ask."""
    asking = (
        Button("Invite", button_id("invite", table.id), Style.PRIMARY),
        Button("Call for players", button_id("call", table.id)),
    )
    fill = Button("Fill with computers", button_id("start", table.id), emoji=COMPUTER)
    return (*asking, fill) if free_seats(table) else (fill,)
