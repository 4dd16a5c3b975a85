"""Where a competition is held: its channel, and the thread in which the bot deals a match."""

from dataclasses import replace

from bot.competitions.model import Booking, Competition
from bot.competitions.screens.match.words import label_of, sides_of, table_link
from bot.core.screens.screen import Button, Screen, button_id
from bot.tables.screens import status
from euchre.house_rules import HouseRules
from euchre.narration import counted
from euchre.seats import SIDES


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
    if not ((refusal or until) and competition.unopened):
        return ""
    tables = counted(len(competition.unopened), "table")
    again = "`/night round`" if competition.is_night else "An organiser's `/tournament status`"
    if until and not refusal:
        return (
            f"⏳ Discord limits how fast I may start threads. I go on with the last {tables} "
            f"{status.moment(until)}, and nobody need do anything."
        )
    return f"⚠️ I cannot open {tables}: {refusal}. {again} tries again."


def not_posting(competition: Competition, refusal: Exception | None) -> str:
    words = (
        f"⚠️ I cannot post in <#{competition.channel_id}>: {refusal}. "
        f"An organiser's `/{competition.kind} status` in another channel offers to move it."
    )
    return words if refusal else ""


def with_move_button(screen: Screen, competition: Competition) -> Screen:
    """For an organiser who is in some other channel than the competition's."""
    move = Button(f"Move the {competition.kind} here", button_id("move-here", competition.id))
    return replace(screen, rows=(*screen.rows, (move,)))


def all_ready(competition: Competition, booking: Booking) -> str:
    """For the last of the four, once there has been a moment to deal."""
    if booking.live:
        return f"All four are ready, and {table_link(competition, booking, 'the cards are dealt')}."
    return "All four are ready. Nothing is dealt yet: I mention you when your table opens."
