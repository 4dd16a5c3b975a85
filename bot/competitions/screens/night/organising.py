"""What the organiser of a night in person works with: a panel of buttons, and their forms."""

from collections.abc import Mapping, Sequence
from datetime import date
from zlib import crc32

from bot.competitions import reseating
from bot.competitions.model import Booking, Competition, RoundPlace
from bot.competitions.score_reports import Unfinished, names_by_seat
from bot.competitions.screens.match.words import TEXT_ROOM, called, label_of, mentions, name_of
from bot.core.fitting import fitting, listed
from bot.core.screens.form import ChoiceInput, Form, TextInput
from bot.core.screens.names import escaped, plain
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.league.screens.words import quotes_escaped
from euchre.league.nights import Total
from euchre.league.sheets.sheet import day_words
from euchre.league.typed import score_as_typed, total_as_typed
from euchre.narration import counted
from euchre.refusal import Refusal
from euchre.seats import SIDES

TOTALS_KEY, DAY_KEY = "totals", "day"
PEOPLE_KEYS = tuple(f"people{number}" for number in range(1, 6))

_INPUTS, _OPTIONS, _LONGEST_TEXT = 5, 25, 4000  # Discord's limits on a form
_TOTALS_ROOM = 3000  # of the 4,096 in an embed


def roster_button(night: Competition) -> Button:
    return Button("Roster", button_id("night-roster", night.id))


def scores_button(night: Competition, then_round: int = 0) -> Button:
    """Opens the form for every score that is out. Sending it may start `then_round` too."""
    return Button("Enter scores", button_id("night-scores", night.id, then_round), Style.PRIMARY)


def totals_button(night: Competition) -> Button:
    return Button("Type in totals", button_id("night-totals", night.id))


def _pair_again_button(night: Competition) -> Button:
    return Button("Pair again", button_id("night-repair", night.id, night.round), Style.RISKY)


def panel(night: Competition, notice: str = "") -> Screen:
    """Only what can be done just now."""
    swap = Button("Swap two", button_id("night-swap", night.id, night.round))
    late = Button("Seat latecomers", button_id("night-late", night.id, night.round))
    seating = (
        *[swap] * bool(reseating.movable(night)),
        *[_pair_again_button(night)] * reseating.may_pair_again(night),
        *[late] * reseating.may_seat_latecomers(night),
    )
    scores = (*[scores_button(night)] * bool(night.outstanding), totals_button(night))
    words = f"Round {night.round}." if night.round else "No round has begun."
    rows = (scores,) if night.closed else (seating, (roster_button(night), *scores))
    return Screen(text=notice or f"{words} {len(night.players)} are checked in.", rows=rows)


def people_inputs(
    label: str, options: Sequence[tuple[str, str]], most: int = _OPTIONS
) -> list[ChoiceInput]:
    """A list to tick people in, split over as many menus as it needs."""
    parts = [tuple(options[at : at + _OPTIONS]) for at in range(0, len(options), _OPTIONS)]
    return [
        ChoiceInput(key, label + ", continued" * bool(at), part, "", False, min(most, len(part)))
        for at, (key, part) in enumerate(zip(PEOPLE_KEYS, parts, strict=False))
    ]


def swap_form(night: Competition) -> Form:
    byes = {place.user_id for place in night.byes}

    def where(place: RoundPlace) -> str:
        if place.number:
            return f"table {place.number}"
        return "bye" if place.user_id in byes else "came late"

    movable = reseating.movable(night)
    options = [(str(p.user_id), f"{plain(name_of(night, p))} · {where(p)}") for p in movable]
    if not options:
        raise Refusal("Every table has a score. Correct the game that is wrong.")
    route = button_id("night-swap-in", night.id, night.round)
    return Form("Swap two", route, tuple(people_inputs("Pick two people", options, 2)))


def scores_form(night: Competition, then_round: int) -> Form:
    """A box for each of the first few tables that are out, those of the latest round first."""
    out = sorted(night.outstanding, key=lambda booking: -booking.round)[:_INPUTS]
    if not out:
        raise Refusal("No score is out.")
    title = f"Scores, then round {then_round}" if then_round else "Scores that are out"
    route = button_id("night-scores-in", night.id, then_round)
    return Form(title, route, tuple(_score_input(night, booking) for booking in out))


def _score_input(night: Competition, booking: Booking) -> TextInput:
    hint, value = "Like 10-4, or with loners 10-4, Ann 2. Leave it blank if it is not in.", ""
    for report in booking.reports:
        hint = "Reported as {}–{}".format(*report.score) + ", and disputed" * report.disputed
        if not report.disputed:
            value = score_as_typed(report.score, report.loners, names_by_seat(night, booking))
    label = " v ".join(label_of(night, booking, side, 21) for side in SIDES)
    return TextInput(
        str(booking.id), label, 200, f"{called(night, booking)}. {hint}", False, value=value
    )


def scores_saved(
    night: Competition, refused: Sequence[tuple[Booking, Refusal]], then_round: int
) -> Screen:
    """Why any of a form's scores were not taken, and the way back to those that are still out."""
    lines = [f"⚠️ {called(night, table)}: {quotes_escaped(str(why))}" for table, why in refused]
    if any(isinstance(why, Unfinished) for _, why in refused):
        lines.append("To end a slow table at its score, enter that under **Tables**.")
    out = len(night.outstanding)
    lines.append(f"Still out: {counted(out, 'table')}." if out else "Every score is in.")
    rows = ((scores_button(night, then_round),),) if out else ()
    return Screen(text=listed(lines, TEXT_ROOM, "\n"), rows=rows)


def totals_form(night: Competition, sheet: Mapping[str, Total | None], day: date | None) -> Form:
    """Once a round is seated, the games give the night its date."""
    value = "\n".join(_lines_of(sheet))
    hint = "A line each: Ann: 34, or with loners Ann: 34, 2. A total takes the place of games."
    inputs = [TextInput(TOTALS_KEY, "Each player's total", _LONGEST_TEXT, hint, True, True, value)]
    if not night.round:
        shown = day_words(day) if day else ""
        inputs.append(
            TextInput(DAY_KEY, "Date, if not today", 30, "Like 4 March", False, value=shown)
        )
    route = button_id("night-totals-in", night.id, sheet_digest(sheet))
    return Form("The night's totals", route, tuple(inputs))


def _lines_of(sheet: Mapping[str, Total | None]) -> Sequence[str]:
    lines = [total_as_typed(name, sheet[name]) for name in sorted(sheet, key=str.casefold)]
    return fitting(lines, _LONGEST_TEXT * 3 // 4, "\n")


def sheet_digest(sheet: Mapping[str, Total | None]) -> int:
    """A number that tells whether a form showed the totals that there are now. 0 if not all fit."""
    totals = sorted(total_as_typed(name, total) for name, total in sheet.items() if total)
    return 1 + crc32("\n".join(totals).encode()) if len(_lines_of(sheet)) == len(sheet) else 0


def totals_saved(night: Competition, sheet: Mapping[str, Total | None], day: date | None) -> Screen:
    """The totals read back, highest first, so that a slip stands out."""
    totals = sorted(((total.points, name) for name, total in sheet.items() if total), reverse=True)
    when = f" for {day_words(day)}" if day else ""
    then = "`/night status` shows" if night.closed else "`/night close` posts"
    words = f"The night has {counted(len(totals), 'total')}{when}. {then} the results."
    body = listed([f"{escaped(name, 40)} **{points}**" for points, name in totals], _TOTALS_ROOM)
    missing = [escaped(name, 40) for name, total in sheet.items() if not total]
    if missing and not night.round:
        body += f"\n\nChecked in, with no total: {listed(missing)}"
    return Screen(text=words, title="Totals", body=body, rows=((totals_button(night),),))


def pairing_overturned(night: Competition, tables: Sequence[Booking]) -> Screen:
    """When a score changes after winners have moved up by it."""
    which = listed([f"table {booking.number}" for booking in tables])
    return Screen(
        text=f"{mentions(night.organisers)} Round {night.round} was paired without the right "
        f"winners of round {night.round - 1}, {which}. An organiser can pair it again.".strip(),
        rows=((_pair_again_button(night),),),
        pings=night.organisers,
    )
