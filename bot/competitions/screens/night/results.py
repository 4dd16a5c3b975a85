"""A night's results, two lines a player."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from bot.competitions.model import Competition
from bot.competitions.results import Best, Results
from bot.core.fitting import listed
from bot.core.screens.screen import Colour, Field, Menu, MenuOption, Screen, button_id
from bot.league.pictures.podium import Placing
from bot.league.screens.standings import ranking_rules
from bot.league.screens.words import games_of, numbered, place_of, shown
from bot.skill.screens.report import accuracy_field
from euchre.league.sheets.sheet import day_words
from euchre.league.standings import Measure, Standing
from euchre.narration import counted

_TITLE = "League night results"
_ROWS_ROOM, _HONOUR_ROOM = 3400, 500  # of the 6,000 in an embed
_MOST_SHARING = 4
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def results_screen(night: Competition, results: Results, viewer: int | None = None) -> Screen:
    """As many rows as fit, the night's honours, and the viewer's own row."""
    if not results.rows:
        return Screen(
            text="The night is over.",
            title=_TITLE,
            body="No game was finished.",
            colour=Colour.QUIET,
        )
    names = [row.name for row in results.rows]
    # In games to a score, the high game is every winner's.
    high_game = [results.high_game] * (len(results.high_game.names) <= _MOST_SHARING)
    mine = results.members.get(viewer or 0)
    return Screen(
        text=f"The night is won by **{listed(first_placed(results))}**.",
        title=f"{_TITLE} · {day_words(results.day)}" if results.day else _TITLE,
        body=listed([_entry(row, names, results) for row in results.rows], _ROWS_ROOM, "\n"),
        fields=(
            *_honour("High game", high_game, "point", names),
            *_low_score(results, names),
            *_honour("Loners", results.loners, "loner", names),
            *([accuracy_field(results.accuracies)] if results.accuracies else []),
            *(
                Field("You", _entry(row, names, results))
                for row in results.rows
                if row.player == mine
            ),
        ),
        footer=_footer(night, results),
        colour=Colour.YOUR_TURN,
    )


def first_placed(results: Results) -> list[str]:
    names = [row.name for row in results.rows]
    return [shown(row.name, among=names) for row in results.rows if row.rank == 1]


def leaderboard(results: Results) -> list[str]:
    """A line for each player, for the overview."""
    names, measure = [row.name for row in results.rows], results.ranking.measure
    return [
        f"**{place_of(row)} {shown(row.name, among=names)}** · {_figure(row, measure)}"
        for row in results.rows
    ]


def _figure(row: Standing, measure: Measure) -> str:
    """What the row is ranked by."""
    if measure is Measure.POINTS:
        return counted(row.tally.total_points, "point")
    average = f"{row.tally.average:.2f} pts/game"
    return f"{counted(row.tally.wins, 'win')}, {average}" if measure is Measure.WINS else average


def _entry(row: Standing, names: Sequence[str], results: Results) -> str:
    place = _MEDALS.get(row.rank or 0) or place_of(row)
    name = shown(row.name, among=names)
    record = f"\n{games_of(row.tally)}" if row.tally.games else ""
    byes = f", with {counted(count, 'bye')}" if (count := results.byes.get(row.player)) else ""
    return f"**{place} {name}** · {_figure(row, results.ranking.measure)}{byes}{record}"


def _honour(heading: str, ranked: Sequence[Best], unit: str, among: Sequence[str]) -> list[Field]:
    lines = [
        f"{listed([shown(name, among=among) for name in names])}: {counted(figure, unit)}"
        for figure, names in ranked
        if names
    ]
    return [Field(heading, listed(lines, _HONOUR_ROOM, "\n"))] if lines else []


def _low_score(results: Results, among: Sequence[str]) -> list[Field]:
    if not results.lowest:
        return []
    names = listed([shown(row.name, among=among) for row in results.lowest])
    measure = Measure.POINTS if results.ranking.measure is Measure.POINTS else Measure.AVERAGE
    return [Field("Low score", f"{names}: {_figure(results.lowest[0], measure)}")]


def _footer(night: Competition, results: Results) -> str:
    if not results.games:
        return "Ranked by each player's total."
    bye = night.terms.bye if results.ranking.measure is Measure.POINTS else 0
    played = f"{counted(results.games, 'game')} in {counted(night.round, 'round')}. "
    return played + f"A bye scores {bye}. " * bool(bye) + ranking_rules(results.ranking)


def with_past_nights(screen: Screen, nights: Mapping[int, date]) -> Screen:
    """With a menu of these other nights, by id."""
    options = tuple(MenuOption(day_words(day), str(night_id)) for night_id, day in nights.items())
    menu = Menu("Another night's results", button_id("night-past"), options)
    return replace(screen, rows=(*screen.rows, (menu,))) if options else screen


def podium_table(results: Results) -> tuple[str, Sequence[str], list[Placing]]:
    """The title, columns and rows that `draw_podium` takes."""
    names = [row.name for row in results.rows]
    totals = results.ranking.measure is Measure.POINTS
    columns = 2 if results.games else 1
    placings = [
        Placing(
            rank,
            numbered(name, names),
            (
                str(tally.total_points) if totals else f"{tally.average:.2f}",
                f"{tally.wins}–{tally.losses}–{tally.ties}",
            )[:columns],
        )
        for rank, _, name, tally in results.rows
        if rank
    ]
    return "League night", ("Points" if totals else "Points a game", "W–L–T")[:columns], placings
