"""What a tournament says to the players of a match, and asks of its organiser."""

from bot.competitions.guests import LONGEST_NAME
from bot.competitions.matches import not_ready
from bot.competitions.model import Booking, Competition
from bot.competitions.screens.match.cards import match_state, stage_of, start_buttons
from bot.competitions.screens.match.score_forms import reason_input
from bot.competitions.screens.match.words import called, mentions, versus
from bot.competitions.teams import WouldForfeit
from bot.competitions.tournament import Tournament, WouldUnseat
from bot.core.fitting import listed
from bot.core.screens.form import Form
from bot.core.screens.names import escaped_names, plain
from bot.core.screens.screen import Button, Menu, MenuOption, Screen, Style, button_id
from bot.tables.screens.status import moment
from euchre.league.teams.draw import Deadlock
from euchre.narration import counted

_LIST_ROOM = 1400  # of the 2,000 in a message
_MOST_OPTIONS = 25  # in a menu


def _to_players(tournament: Tournament, booking: Booking, words: str) -> Screen:
    competition, told = tournament.competition, booking.members
    what = f"**{called(competition, booking)}** · {versus(competition, booking)}"
    return Screen(
        text=f"{what} · {stage_of(tournament, booking)}\n{mentions(told)} {words}",
        rows=(start_buttons(competition, booking),),
        pings=told,
    )


def up_next(tournament: Tournament, booking: Booking) -> Screen:
    """When a match becomes both teams' next, and after each game that leaves it undecided."""
    state = match_state(tournament.competition, booking, tournament.match(booking))
    what = f"game {booking.next_game} is next" if booking.games else "this is your next match"
    return _to_players(tournament, booking, f"{what}. {state}.")


def forfeit_notice(tournament: Tournament, booking: Booking) -> Screen:
    """When an organiser gives a forfeit, or takes one back."""
    state = match_state(tournament.competition, booking, tournament.match(booking))
    what = "has called off this match" if booking.forfeits else "has taken the forfeit back"
    return _to_players(tournament, booking, f"an organiser {what}. {state}.")


def reminder(tournament: Tournament, booking: Booking) -> Screen:
    assert booking.due_at
    words = f"a reminder: it is due {moment(booking.due_at)}. An organiser can extend that."
    return _to_players(tournament, booking, words)


def ready_call(competition: Competition, booking: Booking) -> Screen:
    """Once the first of its players is ready, for the others."""
    assert booking.call_ends_at
    told = tuple(not_ready(competition, booking))
    return Screen(
        text=f"**{called(competition, booking)}** · {versus(competition, booking)}\n"
        f"{mentions(told)} can you play now? I deal as soon as all four are ready, and stop "
        f"waiting {moment(booking.call_ends_at)}.",
        rows=(start_buttons(competition, booking)[:1],),
        pings=told,
    )


def unseating_question(unseating: WouldUnseat, go_on: str, note: str = "") -> Screen:
    """Asks before a change that undoes later matches. `go_on` is the id of the button that does."""
    tournament = unseating.tournament
    lines = [
        f"**{called(tournament.competition, booking)}** · {versus(tournament.competition, booking)}"
        f" · {match_state(tournament.competition, booking, tournament.match(booking))}"
        for booking in unseating.bookings
    ]
    return Screen(
        text="Nothing has changed yet. That would change who meets whom in matches that have "
        f"already been played:\n{listed(lines, _LIST_ROOM, chr(10))}\n"
        "If you go on, they leave the draw and the right teams play instead. Their games stay in "
        f"the league. {note}",
        rows=((Button("Go on, and redraw", go_on, Style.RISKY),),),
    )


def reason_form(route: str) -> Form:
    return Form("Change the result and redraw", route, (reason_input("The reason, once more"),))


def closing_question(tournament: Tournament) -> Screen:
    route = button_id("tournament-close", tournament.competition.id)
    return Screen(
        text=f"Matches still to play: {len(tournament.unplayed)}. Closing ends the tournament "
        "without champions, and cannot be undone.",
        rows=((Button("Close it anyway", route, Style.RISKY),),),
    )


def withdrawing_question(loss: WouldForfeit, go_on: str) -> Screen:
    return Screen(
        text=f"Nothing has changed yet. {loss}",
        rows=((Button("Withdraw them anyway", go_on, Style.RISKY),),),
    )


def deadlock_words(tournament: Tournament, level: Deadlock) -> str:
    """Why the knockout waits."""
    names = escaped_names([tournament.names[team] for team in level.teams], LONGEST_NAME)
    places = "place" if level.places == 1 else f"{level.places} places"
    words = f"Level on every tie-break for the last {places} in the knockout: {listed(names)}."
    return f"{words} An organiser chooses, after a play-off or a cut of the cards."


def deadlock_menu(tournament: Tournament, level: Deadlock) -> Menu:
    options = [
        MenuOption(plain(tournament.names[team], LONGEST_NAME), str(team)) for team in level.teams
    ]
    prompt = f"Choose {counted(level.places, 'team')} to go through"
    route = button_id("team-through", tournament.competition.id)
    return Menu(prompt, route, tuple(options[:_MOST_OPTIONS]), min(level.places, _MOST_OPTIONS))


def deadlock_notice(tournament: Tournament, level: Deadlock) -> Screen:
    told = tournament.competition.organisers
    return Screen(
        text=f"{mentions(told)} {deadlock_words(tournament, level)}".strip(),
        rows=((deadlock_menu(tournament, level),),),
        pings=told,
    )
