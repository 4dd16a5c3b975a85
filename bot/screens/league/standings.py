"""The standings, a few short lines a player so that a phone shows them whole."""

from collections.abc import Sequence

from bot.league.standings import Standings
from bot.pictures.podium import Placing
from bot.screens.league.words import (
    form_of,
    games_of,
    names_in,
    numbered,
    page_buttons,
    place_of,
    shown,
)
from bot.screens.names import in_title
from bot.screens.screen import Field, Screen
from euchre.league.rating import PROVISIONAL_GAMES
from euchre.league.standings import Measure, Ranking, Standing
from euchre.league.tally import Tally
from euchre.narration import counted

ROWS_A_PAGE = 10
_LINE = 35  # characters that a phone shows without wrapping
_SHORTEST_NAME = 12


def ranking_rules(ranking: Ranking) -> str:
    """What ranks, what breaks a tie, and what earns a rank."""
    rules = f"Ranked by {', then '.join((ranking.measure.value, *ranking.measure.tie_breaks))}."
    if ranking.minimum_games > 1:
        rules += f" A rank takes {ranking.minimum_games:,} games."
    return rules


def standings_screen(table: Standings, guild_id: int, viewer: int | None, page: int = 0) -> Screen:
    """One page, with the viewer's own row under it if that is on another."""
    title = f"Standings · {in_title(table.season.name, 50)}"
    if not table.rows:
        body = "No ranked games yet. Four people who `/join` a table play one."
        return Screen(title=title, body=body, footer=ranking_rules(table.ranking))
    pages = -(-len(table.rows) // ROWS_A_PAGE)
    page = max(0, min(page, pages - 1))
    rows = table.rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE]
    mine = table.row_of(viewer) if viewer else None
    if mine and mine not in rows:
        rows.append(mine)
    footer = [ranking_rules(table.ranking)]
    if any(row.tally.provisional for row in rows):
        footer.append(f"A new rating is provisional for {PROVISIONAL_GAMES} games.")
    names = names_in(table.roster)
    route = guild_id, table.season.number, table.ranking.measure.value
    notes = (
        pages > 1 and f"Page {page + 1} of {pages} · {counted(len(table.rows), 'player')}",
        viewer and not mine and "You have no games in this season.",
    )
    return Screen(
        title=title,
        body="\n".join(note for note in notes if isinstance(note, str)),
        fields=tuple(_entry(row, table.ranking.measure, names, mine=row is mine) for row in rows),
        footer=" ".join(footer),
        rows=page_buttons(page, pages, "standings", *route),
    )


def _headline(tally: Tally, measure: Measure) -> str:
    return {
        Measure.AVERAGE: f"{tally.average:.2f} pts/game",
        Measure.POINTS: counted(tally.points, "point"),
        Measure.WINS: counted(tally.wins, "win"),
        Measure.WIN_RATE: f"{tally.win_rate:.0%} won",
        Measure.RATING: f"rated {round(tally.rating)}",
    }[measure]


def _entry(row: Standing, measure: Measure, names: Sequence[str], *, mine: bool) -> Field:
    tally = row.tally
    before, after = f"{'👉 ' * mine}{place_of(row)} ", f" · {_headline(tally, measure)}"
    name = shown(row.name, max(_SHORTEST_NAME, _LINE - len(before + after)), names)
    lines = [
        games_of(tally),
        f"Rating {round(tally.rating)}{' (new)' * tally.provisional} · {form_of(tally)}",
    ]
    if measure is not Measure.AVERAGE:
        lines.insert(1, _headline(tally, Measure.AVERAGE))
    return Field(before + name + after, "\n".join(lines))


def podium_table(table: Standings) -> tuple[Sequence[str], list[Placing]]:
    """The columns and rows that `draw_podium` takes."""
    measure, names = table.ranking.measure, names_in(table.roster)
    return (measure.value.capitalize(), "W–L–T"), [
        Placing(
            rank,
            numbered(name, names),
            (_headline(tally, measure), f"{tally.wins}–{tally.losses}–{tally.ties}"),
        )
        for rank, _, name, tally in table.rows
        if rank
    ]
