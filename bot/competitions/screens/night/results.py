"""A night's results, two lines a player."""

from collections.abc import Sequence

from bot.competitions.model import Competition
from bot.competitions.results import Best, Results
from bot.competitions.screens.match.words import BODY_ROOM
from bot.core.fitting import listed
from bot.core.screens.screen import Colour, Field, Screen
from bot.league.pictures.podium import Placing
from bot.league.screens.standings import ranking_rules
from bot.league.screens.words import games_of, numbered, place_of, shown
from bot.skill.screens.report import accuracy_field
from euchre.league.standings import Measure, Standing
from euchre.narration import counted

_TITLE = "League night results"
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
    measure = results.ranking.measure
    mine = results.members.get(viewer or 0)
    return Screen(
        text=f"The night is won by **{listed(first_placed(results))}**.",
        title=_TITLE,
        body=listed([_entry(row, names, measure) for row in results.rows], BODY_ROOM, "\n"),
        fields=(
            *_honour("High game", results.high_game, "point", names),
            *_honour("Most loners", results.most_loners, "loner", names),
            *([accuracy_field(results.accuracies)] if results.accuracies else []),
            *(
                Field("You", _entry(row, names, measure))
                for row in results.rows
                if row.player == mine
            ),
        ),
        footer=f"{counted(results.games, 'game')} in {counted(night.round, 'round')}. "
        + ranking_rules(results.ranking),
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
        return counted(row.tally.points, "point")
    average = f"{row.tally.average:.2f} pts/game"
    return f"{counted(row.tally.wins, 'win')}, {average}" if measure is Measure.WINS else average


def _entry(row: Standing, names: Sequence[str], measure: Measure) -> str:
    place = _MEDALS.get(row.rank or 0) or place_of(row)
    name = shown(row.name, among=names)
    return f"**{place} {name}** · {_figure(row, measure)}\n{games_of(row.tally)}"


def _honour(heading: str, best: Best, unit: str, among: Sequence[str]) -> list[Field]:
    names = listed([shown(name, among=among) for name in best.names])
    return [Field(heading, f"{names}: {counted(best.figure, unit)}")] if names else []


def podium_table(results: Results) -> tuple[str, Sequence[str], list[Placing]]:
    """The title, columns and rows that `draw_podium` takes."""
    names = [row.name for row in results.rows]
    totals = results.ranking.measure is Measure.POINTS
    placings = [
        Placing(
            rank,
            numbered(name, names),
            (
                str(tally.points) if totals else f"{tally.average:.2f}",
                f"{tally.wins}–{tally.losses}–{tally.ties}",
            ),
        )
        for rank, _, name, tally in results.rows
        if rank
    ]
    return "League night", ("Points" if totals else "Points a game", "W–L–T"), placings
