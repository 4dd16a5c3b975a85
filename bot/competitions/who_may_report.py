"""Who may report a score or answer a report, and for which game."""

from dataclasses import replace
from functools import partial

from bot.competitions.matches import standing_of
from bot.competitions.model import Asker, Booking, Competition, ScoreReport
from bot.competitions.tournament import Tournament, match_of
from euchre.league.teams.match import Match
from euchre.refusal import Refusal


def may_be_reported(competition: Competition, booking: Booking, match: Match) -> bool:
    """Whether the match can have another game, after those that have been reported."""
    if competition.is_night:
        return competition.terms.in_person and booking.next_game == 1
    reported = replace(match, scores=(*match.scores, *(r.score for r in booking.reports)))
    return not (reported.over or booking.live or booking.dealing or competition.closed)


def awaiting_scores(competition: Competition, user_id: int) -> list[Booking]:
    """This member's matches with a score to report or settle: a night's latest first."""
    theirs = [booking for booking in competition.bookings if user_id in booking.members]
    if not theirs:
        return []
    match = (
        partial(match_of, competition) if competition.is_night else Tournament(competition).match
    )
    found = [b for b in theirs if b.reports or may_be_reported(competition, b, match(b))]
    return found[::-1] if competition.is_night else found


def check_reporter(competition: Competition, booking: Booking, game: int, asker: Asker) -> None:
    """Refuses unless this person may give the score of that game of the match."""
    check_party(booking, asker)
    if any(report.game == game for report in booking.reports):
        return
    if game < booking.next_game and booking.games:
        played = booking.games[max(0, min(game, len(booking.games)) - 1)]
        raise Refusal(
            f"That score is in already: {played.score[0]}–{played.score[1]}. If it is wrong, "
            f"an organiser can `/league correct` game {played.id}."
        )
    match = standing_of(competition, booking)
    if game != booking.next_game or not may_be_reported(competition, booking, match):
        raise Refusal("That match has no game waiting for a score.")


def check_party(booking: Booking, asker: Asker) -> None:
    if booking.side_of(asker.user_id) is None and not asker.organiser:
        raise Refusal(
            "That score is for its own four players, or an organiser. `/report` is yours."
        )


def opponents(booking: Booking, reported: ScoreReport) -> tuple[int, ...]:
    """The members who can confirm or dispute a report."""
    return tuple(user for user in booking.members if booking.side_of(user) != reported.side)
