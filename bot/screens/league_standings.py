"""The standings, two short lines a player so that a phone shows them whole."""

from collections.abc import Sequence

from bot.league.standings import Standings
from bot.pictures.podium import Placing
from bot.screens.league_words import page_buttons, record_of, shown
from bot.screens.names import escaped
from bot.screens.screen import Screen
from euchre.league.rating import PROVISIONAL_GAMES
from euchre.league.standings import Measure, Ranking, Standing
from euchre.league.tally import Tally
from euchre.narration import counted

ROWS_A_PAGE = 10
_LINE = 35  # characters that a phone shows without wrapping
_SHORTEST_NAME = 10


def _rating(tally: Tally) -> str:
    return f"{round(tally.rating)}{'?' * tally.provisional}"


def ranking_rules(ranking: Ranking) -> str:
    """What ranks, what breaks a tie, and what earns a rank."""
    rules = f"Ranked by {', then '.join((ranking.measure.value, *ranking.measure.tie_breaks))}."
    if ranking.minimum_games > 1:
        rules += f" A rank takes {ranking.minimum_games:,} games."
    return rules


def standings_screen(table: Standings, guild_id: int, viewer: int | None, page: int = 0) -> Screen:
    """One page, with the viewer's own row under it if that is on another."""
    title = f"Standings · {escaped(table.season.name, 50)}"
    if not table.rows:
        body = "No ranked games yet. Four people who `/join` a table play one."
        return Screen(title=title, body=body, footer=ranking_rules(table.ranking))
    pages = -(-len(table.rows) // ROWS_A_PAGE)
    page = max(0, min(page, pages - 1))
    rows = table.rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE]
    mine = table.row_of(viewer) if viewer else None
    lines = [_entry(row, table.ranking.measure, mine=row is mine) for row in rows]
    if mine and mine not in rows:
        lines += ["⋯", _entry(mine, table.ranking.measure, mine=True)]
    elif viewer and not mine:
        lines += ["⋯", "You have no games in this season."]
    footer = (
        f"Page {page + 1} of {pages} · {counted(len(table.rows), 'player')}\n"
        f"{ranking_rules(table.ranking)}\n"
        "Under each name: games, record, Elo rating and form, newest last. "
        f"A rating is provisional (?) for {PROVISIONAL_GAMES} games."
    )
    route = guild_id, table.season.number, table.ranking.measure.value
    buttons = page_buttons(page, pages, "standings", *route)
    return Screen(title=title, body="\n".join(lines), footer=footer, rows=buttons)


def _headline(tally: Tally, measure: Measure) -> str:
    return {
        Measure.AVERAGE: f"{tally.average:.2f} a game",
        Measure.POINTS: f"{tally.points} pts",
        Measure.WINS: counted(tally.wins, "win"),
        Measure.WIN_RATE: f"{tally.win_rate:.0%} won",
        Measure.RATING: f"Elo {_rating(tally)}",
    }[measure]


def _entry(row: Standing, measure: Measure, *, mine: bool) -> str:
    tally = row.tally
    mark, place = "👉 " * mine, f"{row.rank}. " if row.rank else "– "
    figures = f" · {_headline(tally, measure)}"
    if measure is not Measure.AVERAGE:
        figures += f" · {tally.average:.1f} avg"
    name = shown(row.name, max(_SHORTEST_NAME, _LINE - len(mark + place + figures)))
    record = record_of(tally.wins, tally.losses, tally.ties)
    return (
        f"{mark}**{place}{name}**{figures}\n"
        f"{tally.games}G {record} · {_rating(tally)} · {tally.form}"
    )


def podium_table(table: Standings) -> tuple[Sequence[str], list[Placing]]:
    """The columns and rows that `draw_podium` takes."""
    measure = table.ranking.measure
    return (measure.value.capitalize(), "W–L–T"), [
        Placing(
            rank, name, (_headline(tally, measure), f"{tally.wins}–{tally.losses}–{tally.ties}")
        )
        for rank, _, name, tally in table.rows
        if rank
    ]
