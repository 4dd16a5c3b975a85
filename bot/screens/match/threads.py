"""The thread in which the bot deals a match."""

from bot.screens import status
from bot.screens.match.words import label_of, sides_of
from bot.screens.screen import Screen
from euchre.house_rules import HouseRules
from euchre.narration import counted
from euchre.seats import SIDES
from storage.competitions.model import Booking, Competition


def thread_name(competition: Competition, booking: Booking) -> str:
    if competition.is_night:
        return f"Table {booking.number} · Round {booking.round}"
    teams = " v ".join(label_of(competition, booking, side, 32) for side in SIDES)
    return f"Match {booking.number} · {teams}"


def summons(competition: Competition, booking: Booking, rules: HouseRules) -> Screen:
    """What comes before each of its games. The mentions bring its players in."""
    night = competition.is_night
    what = f"round {booking.round}" if night else f"game {booking.next_game}"
    words = f"This is your table for {what}: {status.goal(rules)}. "
    if night and booking.due_at:
        words += f"Time is up {status.moment(booking.due_at)}, after the hand in play. "
    if booking.knockout and rules.hands:
        words += "A tie plays one more hand. "
    return Screen(
        text=f"{sides_of(booking, lambda place: f'<@{place.user_id}>')}\n"
        f"{words}Your cards come by DM, and `/hand` shows them here.",
        pings=booking.members,
    )


def not_opening(competition: Competition, refusal: Exception | None, until: float | None) -> str:
    """Why tables are not opening, if they are not. `until` is the end of a long rate limit."""
    tables = counted(len(competition.unopened), "table")
    again = "`/night round`" if competition.is_night else "An organiser's `/tournament status`"
    if competition.unopened and refusal:
        return f"⚠️ I cannot open {tables}: {refusal}. {again} tries again."
    if competition.unopened and until:
        return (
            f"⏳ Discord limits how fast I may start threads. I go on with the last {tables} "
            f"{status.moment(until)}, and nobody need do anything."
        )
    return ""


def not_posting(competition: Competition, refusal: Exception | None) -> str:
    return f"⚠️ I cannot post in <#{competition.channel_id}>: {refusal}." if refusal else ""
