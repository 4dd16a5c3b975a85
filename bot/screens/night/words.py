"""What a night's screens have in common: people and tables by name."""

from collections.abc import Callable, Iterable

from bot.screens.names import COMPUTER, escaped_names
from euchre.seats import SIDES, seats_of
from storage.nights.model import Attendee, Booking, Night, RoundPlace

BODY_ROOM = 4000  # of Discord's 4,096


def names_of(people: Iterable[Attendee | RoundPlace]) -> list[str]:
    """Their names, made safe to show."""
    return escaped_names([person.name for person in people])


def sides_of(booking: Booking, show: Callable[[RoundPlace], str]) -> str:
    """`Ann & Cy v Bob & Di`"""
    shown = {place.seat: show(place) for place in booking.places}
    return " v ".join(
        " & ".join(shown.get(seat, COMPUTER) for seat in seats_of(side)) for side in SIDES
    )


def table_link(night: Night, booking: Booking, words: str) -> str:
    """Words that open its thread. A mention reads `#unknown` until the client has loaded it."""
    return f"[{words}](https://discord.com/channels/{night.guild_id}/{booking.thread_id})"
