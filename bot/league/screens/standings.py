"""The standings, a few short lines a player so that a phone shows them whole."""

from collections.abc import Sequence

from bot.core.screens.names import in_title
from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.league.model import ALL_TIME
from bot.league.pictures.podium import Placing
from bot.league.screens.words import (
    form_of,
    games_of,
    names_in,
    numbered,
    page_buttons,
    place_of,
    shown,
)
from bot.league.standings import Standings
from euchre.league.rating import PROVISIONAL_GAMES
from euchre.league.standings import FULL_GROWN_MINIMUM, GROWING_MINIMUM, Measure, Ranking, Standing
from euchre.league.tally import Tally
from euchre.narration import counted

ROWS_A_PAGE = 10
_LINE = 35  # characters that a phone shows without wrapping
_SHORTEST_NAME = 12
_LEADERS = 3


def ranking_rules(ranking: Ranking) -> str:
    """What ranks, what breaks a tie, and what earns a rank."""
    rules = f"Ranked by {', then '.join((ranking.measure.value, *ranking.measure.tie_breaks))}."
    if ranking.minimum_games > 1:
        rules += f" A rank takes {ranking.minimum_games:,} games."
    elif ranking.minimum_games == GROWING_MINIMUM and not ranking.measure.is_total:
        rules += f" A rank takes half as many games as anyone has, up to {FULL_GROWN_MINIMUM}."
    return rules


def standings_screen(
    table: Standings, guild_id: int, viewer: int | None, page: int = 0, *, share: bool = False
) -> Screen:
    """One page, with the viewer's own row under it if that is on another."""
    title = f"Standings · {in_title(table.season.name, 50)}"
    season, measure = table.season.number, table.ranking.measure.value
    others = []
    if table.seasons > 1 and season == ALL_TIME:
        route = button_id("standings", guild_id, table.seasons, measure, 0)
        others.append(Button("This season", route))
    elif table.seasons > 1:
        others.append(Button("All time", button_id("standings", guild_id, ALL_TIME, measure, 0)))
    if not table.rows:
        return Screen(
            text=f"No ranked games yet in **{shown(table.season.name, 50)}**.",
            title=title,
            body="A game counts here when four people `/join` a table and play it out. "
            "Organisers add games played in person with `/league record` or `/league import`.",
            footer=ranking_rules(table.ranking),
            rows=(tuple(others),) if others else (),
        )
    pages = -(-len(table.rows) // ROWS_A_PAGE)
    page = max(0, min(page, pages - 1))
    rows = table.rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE]
    mine = table.row_of(viewer) if viewer else None
    if mine and mine not in rows:
        rows.append(mine)
    footer = [ranking_rules(table.ranking)]
    if any(row.tally.provisional for row in rows):
        footer.append(f"A new rating is provisional for {PROVISIONAL_GAMES} games.")
    if table.ranking.measure.in_points and any(row.tally.odd_games for row in rows):
        footer.append("Only pick-up games of this server's usual length count for points.")
    names = names_in(table.roster)
    if share:
        others.append(Button("Share", button_id("sharestandings", season, measure, page)))
    turning = page_buttons(page, pages, "standings", guild_id, season, measure)
    return Screen(
        text=_leaders(table, names) + (f"\n{_own_place(table, mine)}" if viewer else ""),
        title=title,
        body=f"Page {page + 1} of {pages} · {counted(len(table.rows), 'player')}" * (pages > 1),
        fields=tuple(_entry(row, table.ranking.measure, names, mine=row is mine) for row in rows),
        footer=" ".join(footer),
        rows=(*turning, tuple(others)) if others else turning,
    )


def _leaders(table: Standings, names: Sequence[str]) -> str:
    season = f"**{shown(table.season.name, 50)}**"
    top = [row for row in table.rows[:_LEADERS] if row.rank]
    if not top:
        needed = counted(table.ranking.minimum_games, "game")
        return f"{season}: nobody has the {needed} that a rank takes."
    first, *rest = (f"{place_of(row)} {shown(row.name, among=names)}" for row in top)
    figure = _headline(top[0].tally, table.ranking.measure)
    return f"{season}: {', '.join((f'{first} ({figure})', *rest))}"


def _own_place(table: Standings, mine: Standing | None) -> str:
    if mine is None:
        return "You have no games in this table."
    if mine.rank is None:
        needed = table.ranking.games_needed(mine.tally)
        return f"You will be ranked after {counted(needed, 'more game')}."
    ranked = sum(row.rank is not None for row in table.rows)
    return f"You rank {mine.rank} of {ranked} ({_headline(mine.tally, table.ranking.measure)})."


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
    lines = [games_of(tally), form_of(tally)]
    if measure is Measure.RATING:
        after += " (new)" * tally.provisional
    else:
        lines[1] = f"Rating {round(tally.rating)}{' (new)' * tally.provisional} · {lines[1]}"
    if measure is not Measure.AVERAGE and tally.scoring_games:
        average = _headline(tally, Measure.AVERAGE)
        lines[1] = average + (" · " if measure is Measure.RATING else "\n") + lines[1]
    name = shown(row.name, max(_SHORTEST_NAME, _LINE - len(before + after)), names)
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
