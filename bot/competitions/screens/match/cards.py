"""One match with what its viewer may do to it, and lists that lead to one."""

from collections.abc import Sequence

from bot.competitions.matches import LONGEST_EXTENSION, can_be_dealt
from bot.competitions.model import Asker, Booking, Competition
from bot.competitions.screens.match.score_forms import answer_buttons, report_state, score_button
from bot.competitions.screens.match.words import (
    called,
    in_rows,
    in_text,
    label_of,
    names_of,
    page_of,
    page_turners,
    side_name,
    table_link,
    versus,
)
from bot.competitions.tournament import Tournament, match_of
from bot.competitions.who_may_report import may_be_reported, opponents
from bot.core.screens.form import Form, TextInput
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables.screens.status import moment
from euchre.league.teams.match import Match
from euchre.seats import SIDES

DAYS_KEY = "days"

_MOST_IN_A_ROW = 5


def match_card(competition: Competition, booking: Booking, asker: Asker) -> Screen:
    lines = [f"**{called(competition, booking)}** · {versus(competition, booking)}"]
    match = match_of(competition, booking)
    if not competition.is_night:
        tournament = Tournament(competition)
        match = tournament.match(booking)
        lines.append(stage_of(tournament, booking))
        lines.append(
            " v ".join(" & ".join(names_of(competition, booking.side(side))) for side in SIDES)
        )
    lines += _game_lines(booking, match)
    lines.append(match_state(competition, booking, match))
    rows = [_play_buttons(competition, booking, match, asker), _report_buttons(booking, asker)]
    if asker.organiser and not competition.closed:
        rows += [*_organiser_buttons(competition, booking, match), _correction_buttons(booking)]
    return Screen(text="\n".join(lines), rows=() if competition.settled else tuple(rows))


def stage_of(tournament: Tournament, booking: Booking) -> str:
    """`Final, best of 3`"""
    best_of = tournament.match(booking).best_of
    return tournament.stage(booking) + (f", best of {best_of}" if best_of > 1 else "")


def _game_lines(booking: Booking, match: Match) -> list[str]:
    counted = [game.id for game in booking.games if not game.voided][: len(match.counted)]
    lines = [
        "Game {}: {}–{}".format(game.id, *game.score)
        + (" (void)" if game.voided else "" if game.id in counted else " (after the deciding one)")
        for game in booking.games
    ]
    return lines + [
        "Reported: {}–{}, {}".format(*report.score, report_state(report))
        for report in booking.reports[1:]
    ]


def match_state(competition: Competition, booking: Booking, match: Match) -> str:
    """How it came out, or what it waits for."""
    if match.over:
        return _outcome(competition, booking, match)
    if booking.reports:
        first = booking.reports[0]
        return "Reported {}–{}, {}".format(*first.score, report_state(first))
    so_far = "{}–{} in games · ".format(*match.games_won) if match.scores else ""
    if booking.live:
        return so_far + table_link(competition, booking, "Being played")
    if competition.is_night:
        return "Void" if booking.games else "No score"
    return so_far + (f"Due {moment(booking.due_at)}" if booking.due_at else "To be played")


def _outcome(competition: Competition, booking: Booking, match: Match) -> str:
    score = match.points if len(match.counted) == 1 else match.games_won
    if match.winner is None:
        return "Both teams forfeited" if match.forfeited else "Tied {}–{}".format(*score)
    winners = side_name(competition, booking, match.teams.index(match.winner))
    return f"{winners} won " + ("by forfeit" if match.forfeited else f"{max(score)}–{min(score)}")


def start_buttons(competition: Competition, booking: Booking) -> tuple[Button, ...]:
    """The ways in which its players bring about its next game."""
    game = booking.next_game
    label = f"Report game {game}" if game > 1 else "Report score"
    if booking.reports or not can_be_dealt(competition, booking):
        return (score_button(booking, game, label, Style.PRIMARY),)
    ready = Button("Ready to play", button_id("match-ready", booking.id), Style.GOOD)
    return ready, score_button(booking, game, label)


def _play_buttons(
    competition: Competition, booking: Booking, match: Match, asker: Asker
) -> tuple[Button, ...]:
    playing = asker.user_id in booking.members
    buttons: tuple[Button, ...] = ()
    if (playing or asker.organiser) and may_be_reported(competition, booking, match):
        buttons = start_buttons(competition, booking)[0 if playing else -1 :]
    if team := competition.team_of(asker.user_id):
        buttons += (Button("All our matches", button_id("matches", competition.id, team.id, 0)),)
    return buttons


def _report_buttons(booking: Booking, asker: Asker) -> tuple[Button, ...]:
    if not (booking.reports and (asker.organiser or asker.user_id in booking.members)):
        return ()
    report = booking.reports[0]
    buttons: tuple[Button, ...] = (score_button(booking, report.game, "Enter another score"),)
    if asker.organiser or asker.user_id in opponents(booking, report):
        buttons = answer_buttons(booking, report) + buttons
    if asker.organiser:
        buttons += (Button("Throw it out", button_id("score-out", booking.id, report.id)),)
    return buttons


def _organiser_buttons(
    competition: Competition, booking: Booking, match: Match
) -> list[tuple[Button, ...]]:
    def forfeit(label: str, sides: int) -> Button:
        return Button(label, button_id("match-forfeit", booking.id, sides, 0), Style.RISKY)

    if competition.is_night:
        stop = Button("End at the present score", button_id("match-stop", booking.id), Style.RISKY)
        return [(stop,)] if booking.live else []
    if match.over:
        return [(forfeit("Take the forfeit back", 0),)] if booking.forfeits else []
    labels = [f"{label_of(competition, booking, side, 24)} forfeit" for side in SIDES]
    forfeits = (*(forfeit(labels[side], 1 << side) for side in SIDES), forfeit("Both forfeit", 3))
    extend = Button("Extend", button_id("match-extend", booking.id))
    return [forfeits, (extend,) if booking.due_at else ()]


def _correction_buttons(booking: Booking) -> tuple[Button, ...]:
    games = [game for game in booking.games if not game.voided][-_MOST_IN_A_ROW:]
    return tuple(
        Button(f"Correct game {game.id}", button_id("game-form", game.id)) for game in games
    )


def extension_form(booking: Booking) -> Form:
    days = TextInput(DAYS_KEY, "Days to add", 2, f"1 to {LONGEST_EXTENSION}")
    return Form(f"Extend match {booking.number}", button_id("match-extend-in", booking.id), (days,))


def match_list(competition: Competition, team_id: int, page: int) -> Screen:
    """A team's matches, or with 0 everyone's: first those that are not over, then the rest."""
    tournament = None if competition.is_night else Tournament(competition)
    rows = [
        (booking, tournament.match(booking) if tournament else match_of(competition, booking))
        for booking in competition.bookings
        if not team_id or team_id in (booking.teams or ())
    ]
    waiting = [row for row in rows if not row[1].over]
    rows = waiting + [row for row in reversed(rows) if row[1].over]
    shown = page_of(len(rows), page)
    lines = [
        f"**{called(competition, booking)}** · {versus(competition, booking, 24)}\n"
        + match_state(competition, booking, match)
        for booking, match in rows[shown]
    ]
    buttons = [_match_button(competition, booking) for booking, _ in rows[shown]]
    turners = page_turners(len(rows), shown, "matches", competition.id, team_id)
    heading = f"{len(waiting)} of {len(rows)} still to finish. Tap one for more."
    return in_text(heading, lines, (*in_rows(buttons), turners))


def _match_button(competition: Competition, booking: Booking) -> Button:
    return Button(called(competition, booking), button_id("match", booking.id))


def which_match(choices: Sequence[tuple[Competition, Booking]]) -> Screen:
    """For someone with more than one game that they might mean."""
    shown = choices[page_of(len(choices), 0)]
    lines = [f"**{called(*choice)}** · {versus(*choice, 24)}" for choice in shown]
    if len(shown) < len(choices):
        lines.append("**My match**, on the tournament's overview, leads to the later ones.")
    buttons = [_match_button(*choice) for choice in shown]
    return in_text("Which game is it?", lines, in_rows(buttons))
