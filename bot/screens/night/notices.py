"""What a night says to its players and its organiser as rounds open and it closes."""

from collections.abc import Sequence

from bot.fitting import listed
from bot.nights.rounds import Seated
from bot.screens.night.words import names_of, sides_of, table_link
from bot.screens.screen import Button, Screen, Style, button_id
from bot.screens.status import moment
from euchre.narration import counted
from storage.nights.model import Attendee, Booking, Night, RoundPlace

_LINKS_ROOM = 1500  # of the 2,000 in a message


def table_name(night: Night, booking: Booking) -> str:
    """What its thread is called."""
    return f"Table {booking.number} · Round {night.round}"


def summons(night: Night, booking: Booking) -> Screen:
    """A thread's first message. The mentions bring its players in."""
    return Screen(
        text=f"{sides_of(booking, lambda place: f'<@{place.user_id}>')}\n"
        f"This is your table for round {night.round}: {counted(night.hands, 'hand')}. "
        "Your cards come by DM, and `/hand` shows them here.",
        pings=tuple(place.user_id for place in booking.places),
    )


def not_opening(night: Night, refusal: Exception | None, limited_until: float | None) -> str:
    """Why tables are not opening, if they are not."""
    tables = counted(len(night.unopened), "table")
    if night.unopened and refusal:
        return f"⚠️ I cannot open {tables}: {refusal}. `/night round` tries again."
    if night.unopened and limited_until:
        return (
            f"⏳ Discord limits how fast I may start threads. I go on with the last {tables} "
            f"{moment(limited_until)}, and nobody need do anything."
        )
    return ""


def not_posting(night: Night, refusal: Exception | None) -> str:
    return f"⚠️ I cannot post in <#{night.channel_id}>: {refusal}." if refusal else ""


def round_seated(seated: Seated) -> str:
    """For the organiser: the round that is opening, and who is not in it."""
    night = seated.night
    tables = counted(len(night.bookings), "table")
    notes: dict[str, Sequence[Attendee | RoundPlace]] = {
        "Bye": night.byes,
        "At another table, so not in this round": seated.busy,
        "Gave up their seat, so dropped until they check in again": seated.gone,
    }
    lines = [f"{why}: {listed(names_of(people))}." for why, people in notes.items() if people]
    return "\n".join([f"Round {night.round}: opening {tables}, each in its own thread.", *lines])


def _still_playing(night: Night) -> str:
    links = [table_link(night, booking, f"Table {booking.number}") for booking in night.playing]
    return f"Still playing: {listed(links, _LINKS_ROOM)}."


def round_unfinished(night: Night) -> Screen:
    """In place of a new round, while games of the last go on."""
    number = night.round + 1
    route = button_id("night-round", night.id, number, 1)
    return Screen(
        text=f"Round {night.round} is not over. {_still_playing(night)}\n"
        "Wait, or end those games without a result.",
        rows=((Button(f"End them and start round {number}", route, Style.RISKY),),),
    )


def closing(night: Night) -> Screen:
    """For the organiser who has closed the night."""
    where = f"The results go to <#{night.channel_id}>"
    if not night.playing:
        return Screen(text=f"The night is closed. {where}, and `/night status` shows them too.")
    return Screen(
        text=f"The night is closed. {_still_playing(night)}\n{where} when the last game ends.",
        rows=(
            (Button("End them without a result", button_id("night-end", night.id), Style.RISKY),),
        ),
    )
