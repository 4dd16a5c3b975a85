"""A table's first message, and each player's private view of it: who sits where, on what terms."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Colour, Screen, Style, button_id
from bot.tables.arranging import fits_smaller, terms_digest
from bot.tables.deadlines import expires_at
from bot.tables.model import Reason, Sitter, Status, TableFacts
from bot.tables.pictures.table.scene import compass_side
from bot.tables.screens import status
from bot.tables.screens.closing import queue_line, series_line
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import COMPUTER, escaped_seat_names
from bot.tables.seating import free_seats, takes_anyone
from bot.tables.terms import HANDED, duration
from euchre.house_rules import STANDARD
from euchre.narration import counted
from euchre.seats import Seat

PLAY = Button("Play in this channel", button_id("play"), Style.GOOD)


def lobby_page(table: PublicTable, faces: Faces) -> Screen:
    if not (table.live or table.view):
        return _closed(table)
    if table.status is not Status.LOBBY:
        told = ["**The game is on.**", *lineup_lines(table), f"-# {status.footer(table)}"]
        return Screen(text="\n".join(told))
    lines = [
        f"🃏 **{'Next game' if table.follows else 'Euchre'}: {_waiting_for(table)}.**",
        *lineup_lines(table),
        series_line(table),
        queue_line(table),
        *status.motion_lines(table, status.narrator(table, faces)),
        f"-# {' · '.join(terms_in_words(table))}",
    ]
    join = (Button("Join", button_id("join", table.id), Style.GOOD),)
    rules = Button("Rules…", button_id("terms", table.id))
    return Screen(
        text="\n".join(filter(None, lines)),
        body=_how_to_join(table),
        rows=(
            (*(join if _has_room(table) else ()), *invite_button(table), rules),
            deal_buttons(table),
            (*ok_buttons(table), *status.table_buttons(table)),
        ),
    )


def seat_page(table: PublicTable, sitter: Sitter) -> Screen:
    """What a player sees in place of their hand, until the deal."""
    if not table.live:
        return _closed(table)
    lines = [f"**{where_you_sit(table, sitter)}**"]
    if not sitter.agreed:
        lines.append(f"The rules are now: {'; '.join(terms_in_words(table))}.")
    return Screen(
        text="\n".join([*lines, "-# Your cards will appear here, and only you will see them."]),
        rows=(_own_buttons(table) if sitter.agreed else ok_buttons(table),),
    )


def partners_question(seat: Screen, table: TableFacts, user_id: int) -> Screen:
    """Ask one of two people whether they are partners, before computers take the other seats."""
    [friend] = (s for s in table.sitters if s.user_id != user_id)
    buttons = (
        Button("Partners", button_id("pair", table.id, 1), Style.GOOD),
        Button("Opponents", button_id("pair", table.id, 0), Style.PRIMARY),
        Button("Wait for more", button_id("game-hand", table.id)),
    )
    words = f"**Are you and {escaped_seat_names(table)[friend.seat]} partners or opponents?**"
    return replace(seat, text=f"{words}\nComputers take the other seats.", rows=(buttons,))


def where_you_sit(table: TableFacts, sitter: Sitter) -> str:
    names, dealt = escaped_seat_names(table), table.status is not Status.LOBBY
    seats = table.variant.partners_of(sitter.seat)
    partners = [names[seat] for seat in seats if dealt or table.holder(seat)]
    words = f"You sit {table.variant.seat_names[sitter.seat]}"
    if partners:
        words += f", with {' and '.join(partners)} as your partner{'s' * (len(partners) > 1)}"
    return f"{words}."


def seated_page(table: PublicTable, sitter: Sitter, *, here: bool) -> Screen:
    """Tell someone that they are seated, when their hand will not follow in the same message."""
    words = [where_you_sit(table, sitter)]
    if not here:
        words.append(f"The table is in <#{table.channel_id}>.")
    if table.status is not Status.LOBBY:
        words.append("Your cards are in our DM, and `/hand` shows them here.")
    else:
        words.append(f"{_waiting_for(table, 'Waiting for')}.")
        if deal_buttons(table) and not table.follows:
            words.append("**Fill with computers** deals sooner.")
    if table.slow:
        words.append(f"It is a slow game, with {duration(table.terms.turn_seconds)} a turn.")
    buttons = _own_buttons(table) if table.status is Status.LOBBY else ()
    return Screen(text=" ".join(filter(None, words)), rows=(buttons,))


def terms_in_words(table: PublicTable) -> list[str]:
    terms = status.terms(table) or ["Standard: first to 10"]
    return [*terms, "Casual"] if table.terms.casual else terms


def ok_buttons(table: PublicTable) -> tuple[Button, ...]:
    """The answers to new terms, while anyone has yet to agree."""
    if all(sitter.agreed for sitter in table.sitters):
        return ()
    agree = button_id("agree", table.id, terms_digest(table.setup))
    return Button("OK", agree, Style.GOOD), _leave_button(table)


def _closed(table: PublicTable) -> Screen:
    if table.reason is Reason.MOVED:
        return Screen(text="This table has moved to a thread of its own.")
    return Screen(
        text=f"**This table has closed.** {status.interruption(table)}",
        body="`/euchre` or `/join` opens a new table.",
        colour=Colour.QUIET,
        rows=((PLAY,),) if table.in_chat else (),
    )


def _how_to_join(table: PublicTable) -> str:
    words = []
    if table.held and not takes_anyone(table):
        words.append("Tap **Join** if a seat is held for you ⏳.")
    if table.computer_seats or table.terms.casual:
        words.append("A casual game.")
    else:
        words.append("Ranked, unless computers play.")
    if fits_smaller(table):
        words.append(f"{HANDED[len(table.sitters)].capitalize()} has no partners.")
    if replace(table.rules, players=STANDARD.players) != STANDARD and not table.follows:
        words.append("A channel keeps its last table's rules, until **Rules…** changes them.")
    elif table.variant.players == STANDARD.players and takes_anyone(table):
        words.append("For six, use **Rules…** first.")
    return " ".join([*words, f"Closes {status.moment(expires_at(table))}."])


def _has_room(table: PublicTable) -> bool:
    return len(table.sitters) < table.variant.players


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
    for side in variant.sides:
        seats = variant.seats_of(side)
        names = [variant.seat_names[seat] for seat in seats]
        places = " & ".join(names) if len(names) < 3 else f"{compass_side(variant, side)}'s side"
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
    return seats_button(table), _leave_button(table)


def seats_button(table: PublicTable) -> Button:
    return Button("Seats…", button_id("seats", table.id))


def _leave_button(table: PublicTable) -> Button:
    return Button("Leave", button_id("leave", table.id))


def invite_button(table: PublicTable) -> tuple[Button, ...]:
    """The **Invite** button, unless no seat is free or, as in a chat, everyone sees the lobby."""
    invite = Button("Invite", button_id("invite", table.id), Style.PRIMARY)
    return (invite,) if free_seats(table) and not table.in_chat else ()


def deal_buttons(table: PublicTable) -> tuple[Button, ...]:
    """The ways to deal to those who have come, without waiting for more."""
    if not (_has_room(table) and all(sitter.agreed for sitter in table.sitters)):
        return ()
    fill = Button("Fill with computers", button_id("start", table.id), emoji=COMPUTER)
    if not fits_smaller(table):
        return (fill,)
    people = len(table.sitters)
    return Button(f"Deal {HANDED[people]}", button_id("deal-to", table.id, people)), fill
