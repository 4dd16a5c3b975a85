"""The form for a score from a real table, and what is said of one that has been reported."""

from collections.abc import Sequence

from bot.competitions.model import Booking, Competition, ScoreReport
from bot.competitions.screens.match.words import called, label_of, mentions, name_of, score_line
from bot.competitions.who_may_report import opponents
from bot.core.screens.form import ChoiceInput, Form, TextInput
from bot.core.screens.names import escaped, plain
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.league.scorekeeping import MAX_REASON
from bot.league.screens.game_form import REASON_KEY
from bot.tables.screens.status import moment
from euchre.narration import counted
from euchre.refusal import Refusal
from euchre.seats import SEATS, SIDES, Score

SCORE_KEYS = "first", "second"
LONERS_KEY = "loners"

_MOST_LONERS = 6  # each, which is what Discord's 25 options allow four players


def _points_inputs(competition: Competition, booking: Booking) -> tuple[TextInput, ...]:
    return tuple(
        TextInput(SCORE_KEYS[side], f"Points of {label_of(competition, booking, side, 34)}", 3)
        for side in SIDES
    )


def reason_input(label: str) -> TextInput:
    return TextInput(REASON_KEY, label, MAX_REASON, "Everyone can read this.")


def rescoring_form(game_id: int, score: Score) -> Form:
    return Form(
        f"Game {game_id}: {score[0]}–{score[1]}",
        button_id("rescore-in", game_id, *score),
        (reason_input("The reason, once more"),),
    )


def score_form(competition: Competition, booking: Booking, game: int) -> Form:
    points = _points_inputs(competition, booking)
    options = tuple(
        (f"{place.seat}-{made}", f"{plain(name_of(competition, place))}: {counted(made, 'loner')}")
        for made in range(1, _MOST_LONERS + 1)
        for place in booking.places
    )
    hint = "Count a loner if it took all five tricks."
    loners = ChoiceInput(LONERS_KEY, "Loners made", options, hint, False, len(booking.places))
    return Form(
        f"{_game_called(competition, booking, game)}: the score",
        button_id("score-in", booking.id, game),
        (*points, loners) if options else points,
    )


def read_loners(chosen: Sequence[str]) -> tuple[int, ...] | None:
    """By seat, from the form's choices. None if there are none, as when nobody counted."""
    made = {seat: int(count) for seat, _, count in (choice.partition("-") for choice in chosen)}
    if len(made) < len(chosen):
        raise Refusal("Choose one number of loners for each player who made any.")
    return tuple(made.get(str(seat), 0) for seat in SEATS) if made else None


def score_button(booking: Booking, game: int, label: str, style: Style = Style.PLAIN) -> Button:
    """Opens the form."""
    return Button(label, button_id("score", booking.id, game), style)


def stop_question(booking: Booking, given: ScoreReport, fault: str) -> Screen:
    """For an organiser who has entered a score that is short of a whole game."""
    loners = "".join(map(str, given.loners or ()))
    route = button_id("score-stop", booking.id, *given.score, loners)
    stop = Button("End the table at {}–{}".format(*given.score), route, Style.RISKY)
    return Screen(
        text=f"{fault}\nIf you are ending a slow table at that score, it counts for tonight only.",
        rows=((stop, score_button(booking, given.game, "Try again")),),
    )


def answer_buttons(booking: Booking, report: ScoreReport) -> tuple[Button, ...]:
    confirm, dispute = (button_id("score-answer", booking.id, report.id, yes) for yes in (1, 0))
    yes = Button("Confirm {}–{}".format(*report.score), confirm, Style.GOOD)
    return (yes,) if report.disputed else (yes, Button("Dispute", dispute, Style.RISKY))


def _game_called(competition: Competition, booking: Booking, game: int) -> str:
    several = game > 1 or competition.terms.best_of(knockout=booking.knockout) > 1
    return called(competition, booking) + (f", game {game}" if several else "")


def report_line(competition: Competition, booking: Booking, report: ScoreReport) -> str:
    """`Table 2: Ann & Cy **10–4** Bob & Di. Loners: Ann 1.`"""
    made = [
        f"{escaped(name_of(competition, place))} {report.loners[place.seat]}"
        for place in booking.places
        if report.loners and place.seat is not None and report.loners[place.seat]
    ]
    return (
        f"{_game_called(competition, booking, report.game)}: "
        f"{score_line(competition, booking, report.score)}."
        + (f" Loners: {', '.join(made)}." if made else "")
        + (" Stopped early, so it counts for tonight only." if report.stopped else "")
    )


def report_state(report: ScoreReport) -> str:
    if report.disputed:
        return "⚠️ disputed"
    if report.stands_at is None:
        return "waits for an organiser to confirm"
    return f"stands {moment(report.stands_at)} unless disputed"


def report_notice(competition: Competition, booking: Booking, report: ScoreReport) -> Screen:
    """For the channel. It mentions the opponents, or after a dispute the whole table.

    It also mentions the organiser, if the score cannot stand by itself.
    """
    told = booking.members if report.disputed else opponents(booking, report)
    buttons = answer_buttons(booking, report)
    if report.disputed:
        words = "⚠️ That is disputed. Agree on a score and enter it, or an organiser settles it."
        buttons += (score_button(booking, report.game, "Enter another score"),)
    else:
        words = f"{'Is that right? ' if told else ''}It {report_state(report)}."
    if report.stands_at is None:
        told = tuple(dict.fromkeys((*told, *competition.organisers)))
    line = f"{mentions(told)} {report_line(competition, booking, report)}".strip()
    return Screen(text=f"{line}\n{words}", rows=(buttons,), pings=told)


def report_outcome(competition: Competition, booking: Booking, game: int) -> str:
    """How one game's score now stands."""
    for report in booking.reports:
        if report.game == game:
            state = f"is {report_state(report)}" if report.disputed else report_state(report)
            asking = "The other side can confirm it. " if report.stands_at else ""
            return f"{report_line(competition, booking, report)}\n{asking}It {state}."
    played = booking.games[game - 1]
    score = score_line(competition, booking, played.score)
    return (
        f"✅ {_game_called(competition, booking, game)}: {score}. It stands, as game {played.id}."
    )


def report_ending(competition: Competition, booking: Booking, game: int) -> str:
    """What becomes of a notice whose report is not waiting for an answer any more."""
    waiting = next((report for report in booking.reports if report.game == game), None)
    if waiting is None and game <= len(booking.games):
        return report_outcome(competition, booking, game)
    fate = "thrown out" if waiting is None else "disputed" if waiting.disputed else "replaced"
    return f"-# {_game_called(competition, booking, game)}: a score was reported, and {fate}."
