"""The standings, a line a player, so that a phone shows a whole club at once."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.core.fitting import listed
from bot.core.screens.names import in_title
from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.league.model import ALL_TIME
from bot.league.pictures.podium import Placing
from bot.league.screens.columns import figure_lines, page_of
from bot.league.screens.words import (
    names_in,
    numbered,
    page_buttons,
    place_of,
    shown,
    size_buttons,
    size_note,
    sized,
)
from bot.league.standings import Standings
from bot.tables.terms import HANDED
from euchre.league.rating import FIRST_RATING, PROVISIONAL_GAMES
from euchre.league.standings import FULL_GROWN_MINIMUM, GROWING_MINIMUM, Measure, Ranking, Standing
from euchre.league.tally import Tally
from euchre.narration import counted

_LINE = 35  # characters that a phone shows without wrapping
_LEADERS = 3
_VIEWER = " 👈"

_FIGURES: dict[str, Callable[[Tally], str]] = {
    "Rating": lambda tally: f"{round(tally.rating)}{'?' * tally.provisional}",
    "Avg": lambda tally: f"{tally.average:.2f}" if tally.scoring_games else "–",
    "Points": lambda tally: str(tally.total_points),
    "Games": lambda tally: str(tally.games),
    "Won": lambda tally: f"{tally.win_rate:.0%}",
    "W–L": lambda tally: f"{tally.wins}–{tally.losses}",
    "W–L–T": lambda tally: f"{tally.wins}–{tally.losses}–{tally.ties}",
    "Total": lambda tally: str(tally.nights.total),
    "Nights": lambda tally: str(tally.nights.attended),
}
_COLUMNS = {
    Measure.RATING: ("Rating", "W–L"),
    Measure.AVERAGE: ("Avg", "W–L"),
    Measure.POINTS: ("Points", "W–L"),
    Measure.WINS: ("W–L", "Avg"),
    Measure.WIN_RATE: ("Won", "W–L"),
    Measure.NIGHTS: ("Total", "Nights"),
}


def ranking_rules(ranking: Ranking) -> str:
    """What ranks, what breaks a tie, and what earns a rank."""
    rules = f"Ranked by {', then '.join((ranking.measure.value, *ranking.measure.tie_breaks))}."
    if ranking.measure is Measure.NIGHTS:
        best = ranking.best_nights
        return rules + f" Each player's best {best} count{'s' * (best == 1)}." * bool(best)
    if ranking.minimum_games > 1:
        rules += f" A rank takes {ranking.minimum_games:,} games."
    elif ranking.minimum_games == GROWING_MINIMUM and not ranking.measure.is_total:
        rules += f" A rank takes half as many games as anyone has, up to {FULL_GROWN_MINIMUM}."
    return rules


def standings_screen(
    table: Standings, guild_id: int, viewer: int | None, page: int = 0, *, share: bool = False
) -> Screen:
    """One page, with the viewer's own row under it if that is on another."""
    title = f"Standings · {in_title(table.season.name, 50)}{size_note(table.size)}"
    season, measure, size = table.season.number, table.ranking.measure.value, table.size
    others = []
    if table.seasons > 1:
        label, to = ("This season", table.seasons) if season == ALL_TIME else ("All time", ALL_TIME)
        others.append(Button(label, sized(button_id("standings", guild_id, to, measure, 0), size)))
    if table.nights and table.ranking.measure is Measure.NIGHTS:
        others.append(Button("Nights", button_id("grid", guild_id, season, len(table.nights), 0)))
    elif table.has_totals:
        route = button_id("standings", guild_id, season, Measure.NIGHTS.value, 0)
        others.append(Button("By night", route))
    sizes = size_buttons(size, table.sizes, partial(button_id, "size", guild_id, season))
    if not table.rows and table.ranking.measure is Measure.NIGHTS:
        return Screen(
            text=f"No nights yet in **{shown(table.season.name, 50)}**.",
            title=title,
            body="Organisers run one with `/night open`, or add its totals with `/league import`.",
            footer=ranking_rules(table.ranking),
            rows=_rows(others, sizes),
        )
    if not table.rows:
        games = "games" if size == 4 else f"{HANDED[size]} games"
        return Screen(
            text=f"No ranked {games} yet in **{shown(table.season.name, 50)}**.",
            title=title,
            body="A game counts here when four people play it out, with no computers. In a server, "
            "organisers can add games played in person with `/league record` or `/league import`."
            if size == 4
            else f"A {HANDED[size]} game counts here when it is played out with no computers.",
            footer=ranking_rules(table.ranking),
            rows=_rows(others, sizes),
        )
    rows, page, pages = page_of(table.rows, page)
    mine = table.row_of(viewer) if viewer else None
    if mine and mine not in rows:
        rows.append(mine)
    footer = [ranking_rules(table.ranking)]
    later = table.season.ranking.minimum_games
    if table.ranking.minimum_games < later and table.ranking.measure is not Measure.NIGHTS:
        footer.append(f"Once anyone has {later} games, a rank will take that many.")
    if table.ranking.measure is Measure.RATING and any(row.tally.provisional for row in rows):
        footer.append(
            f"Ratings start at {FIRST_RATING:.0f}, and have a ? until game {PROVISIONAL_GAMES}."
        )
    if table.ranking.measure.in_points and any(row.tally.odd_games for row in rows):
        footer.append("Only pick-up games of this server's usual length count for points.")
    names = names_in(table.roster)
    if share:
        others.append(
            Button("Share", sized(button_id("sharestandings", season, measure, page), size))
        )
    turning = page_buttons(page, pages, "standings", guild_id, season, measure, size=size)
    return Screen(
        text=_leaders(table, names) + (f"\n{_own_place(table, mine)}" if viewer else ""),
        title=title,
        body="\n".join(_lines(table, rows, names, mine))
        + f"\nPage {page + 1} of {pages} · {counted(len(table.rows), 'player')}" * (pages > 1),
        fields=_honours(table, names) if table.ranking.measure is Measure.NIGHTS else (),
        footer=" ".join(footer),
        rows=(*turning, *_rows(others, sizes)),
    )


def _rows(*rows: Sequence[Button]) -> tuple[tuple[Button, ...], ...]:
    return tuple(tuple(row) for row in rows if row)


def _leaders(table: Standings, names: Sequence[str]) -> str:
    season = f"**{shown(table.season.name, 50)}**{size_note(table.size)}"
    top = [row for row in table.rows[:_LEADERS] if row.rank]
    if not top:
        needed = counted(table.ranking.minimum_games, "game")
        return f"{season}: nobody has the {needed} that a rank takes."
    first, *rest = (f"{place_of(row)} {shown(row.name, among=names)}" for row in top)
    figure = _headline(top[0].tally, table.ranking.measure)
    return f"{season}: {' · '.join((f'{first} ({figure})', *rest))}"


def _own_place(table: Standings, mine: Standing | None) -> str:
    if mine is None:
        return "You have no results in this table."
    if mine.rank is None:
        needed = table.ranking.games_needed(mine.tally)
        return f"You will be ranked after {counted(needed, 'more game')}."
    ranked = sum(row.rank is not None for row in table.rows)
    return f"You rank {mine.rank} of {ranked} ({_headline(mine.tally, table.ranking.measure)})."


def _headline(tally: Tally, measure: Measure) -> str:
    return {
        Measure.AVERAGE: f"{tally.average:.2f} points a game",
        Measure.POINTS: counted(tally.total_points, "point"),
        Measure.NIGHTS: counted(tally.nights.total, "point"),
        Measure.WINS: counted(tally.wins, "win"),
        Measure.WIN_RATE: f"{tally.win_rate:.0%} won",
        Measure.RATING: f"rated {round(tally.rating)}",
    }[measure]


def _columns(table: Standings) -> list[str]:
    ties = any(row.tally.ties for row in table.rows)
    return ["W–L–T" if ties and name == "W–L" else name for name in _COLUMNS[table.ranking.measure]]


def _lines(
    table: Standings, rows: Sequence[Standing], names: Sequence[str], mine: Standing | None
) -> list[str]:
    columns = _columns(table)
    figures = [[str(row.rank or "–"), *(_FIGURES[c](row.tally) for c in columns)] for row in rows]
    heading, *lines = figure_lines(["#", *columns], figures)
    room = max(_LINE - len(heading), 12)
    return [heading] + [
        f"{line} **{shown(row.name, room - len(_VIEWER), names)}**{_VIEWER}"
        if row is mine
        else f"{line} {shown(row.name, room, names)}"
        for line, row in zip(lines, rows, strict=True)
    ]


def _honours(table: Standings, names: Sequence[str]) -> tuple[Field, ...]:
    """The season's highest night and most loners, for its prize list."""
    lines = []
    for words, figures in (
        ("Highest night", [row.tally.nights.high for row in table.rows]),
        ("Most loners", [row.tally.nights.loners for row in table.rows]),
    ):
        if top := max(figures):
            best = [row for row, own in zip(table.rows, figures, strict=True) if own == top]
            who = listed([shown(row.name, among=names) for row in best], 120)
            lines.append(f"{words}: {who} ({top})")
    return (Field("Honours", "\n".join(lines)),) if lines else ()


def podium_table(table: Standings, page: int | None = None) -> tuple[Sequence[str], list[Placing]]:
    """The columns and ranked rows for a picture: all of them, or those of one page."""
    columns, names = _columns(table), names_in(table.roster)
    rows = table.rows if page is None else page_of(table.rows, page)[0]
    return columns, [
        Placing(rank, numbered(name, names), tuple(_FIGURES[column](tally) for column in columns))
        for rank, _, name, tally in rows
        if rank
    ]
