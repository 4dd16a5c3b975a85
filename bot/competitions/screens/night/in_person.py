"""A night at real tables: the chart, each person's seat, the end of time, and guests."""

from collections.abc import Sequence

from bot.competitions.attendance import GUESTS_EACH
from bot.competitions.chart import seating_of
from bot.competitions.guests import LONGEST_NAME
from bot.competitions.model import Attendee, Competition
from bot.competitions.pictures.seating import seating_lines
from bot.competitions.screens.match.words import (
    BODY_ROOM,
    MOST_MENTIONS,
    TEXT_ROOM,
    in_rows,
    in_text,
    mentions,
    names_of,
    page_of,
    page_turners,
)
from bot.core.fitting import length, listed
from bot.core.screens.form import Form, TextInput
from bot.core.screens.names import escaped, escaped_names, plain
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables.screens.status import moment
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal

GUESTS_KEY = "names"
GUESTS_A_FORM = 20

_NAME_LENGTHS = 32, 16, 10


def table_buttons(night: Competition) -> tuple[Button, ...]:
    return (
        Button("Where do I sit?", button_id("night-seat", night.id)),
        Button("Report score", button_id("report", night.id), Style.PRIMARY),
    )


def chart(night: Competition) -> Screen:
    """The latest round in words."""
    seating, names = seating_of(night)
    for longest in _NAME_LENGTHS:
        shown = dict(zip(names, escaped_names(list(names.values()), longest), strict=True))
        lines = seating_lines(seating, shown)
        if length("\n".join(lines)) <= BODY_ROOM:
            break
    heading, words = f"**Round {night.round}: take your seats**", listed(lines, BODY_ROOM, "\n")
    if due_at := next((booking.due_at for booking in night.this_round), None):
        heading += f"\nTime is up {moment(due_at)}, after the hand in play."
    return in_text(heading, [words], (table_buttons(night),))


def seats_of_party(night: Competition, user_id: int) -> str:
    """Where a member sits this round, and where their guests do."""
    guests = [player for player in night.players if player.host_id == user_id][:GUESTS_A_FORM]
    lines = [f"Round {night.round}. You: {_seat(night, user_id)}"]
    lines += [f"{escaped(guest.name)}: {_seat(night, guest.user_id)}" for guest in guests]
    return listed(lines, TEXT_ROOM, "\n") if night.round else "Nobody is seated until round 1."


def _seat(night: Competition, user_id: int) -> str:
    for booking in night.this_round:
        if (side := booking.side_of(user_id)) is not None:
            partner = names_of(night, (p for p in booking.side(side) if p.user_id != user_id))
            others = " & ".join(names_of(night, booking.side(1 - side)))
            return f"**table {booking.number}**, with {''.join(partner)}, against {others}."
    if any(place.user_id == user_id for place in night.byes):
        return "sitting this round out."
    return f"in from round {night.round + 1}." if night.player(user_id) else "not checked in."


def time_is_up(night: Competition) -> Screen:
    """It mentions the tables that have not reported."""
    out = [b for b in night.this_round if b.next_game == 1]
    told = tuple(user_id for booking in out for user_id in booking.members)[:MOST_MENTIONS]
    return Screen(
        text=f"⏰ Time is up for round {night.round}. Finish the hand in play, and report the "
        f"score as it then is.\n{mentions(told)}",
        rows=(table_buttons(night)[1:],),
        pings=told,
    )


def guests_form(night: Competition, *, organiser: bool) -> Form:
    most = GUESTS_A_FORM if organiser else GUESTS_EACH
    hint = f"One name on each line, up to {most}. Guests need no Discord account."
    room = 2 * GUESTS_A_FORM * LONGEST_NAME
    names = TextInput(GUESTS_KEY, "Your guests", room, hint, several_lines=True)
    return Form("Add guests", button_id("night-guests-in", night.id), (names,))


def guest_list(night: Competition, guests: Sequence[Attendee], page: int) -> Screen:
    """The guests whom the viewer may drop, and the way to add more."""
    shown = page_of(len(guests), page)
    buttons = [
        Button(f"Drop {plain(guest.name)}", button_id("night-guest-out", night.id, guest.user_id))
        for guest in guests[shown]
    ]
    add = Button("Add guests", button_id("night-guests-add", night.id), Style.GOOD)
    turners = page_turners(len(guests), shown, "night-guests", night.id)
    return Screen(
        text=f"Guests in for round {night.round + 1}: {listed(names_of(night, guests)) or 'none'}.",
        rows=(*in_rows(buttons), (*turners, add)),
    )


def too_many(typed: Sequence[str], most: int) -> list[Refusal]:
    """Where a form's names were cut off, if they were."""
    words = "The form takes {} names, so I stopped at {}."
    return [Refusal(words.format(most, quoted(name))) for name in typed[most : most + 1]]
