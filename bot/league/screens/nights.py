"""A season's nights: the grid of players by weeks, and one night's totals."""

from collections.abc import Sequence

from bot.core.screens.names import in_title, plain
from bot.core.screens.screen import Button, Menu, MenuOption, Screen, button_id
from bot.league.screens.columns import figure_lines, page_of
from bot.league.screens.words import names_in, page_buttons, shown
from bot.league.standings import Standings
from euchre.league.nights import Night, counting
from euchre.league.standings import Measure
from euchre.narration import counted
from euchre.refusal import Refusal

NIGHTS_A_PAGE = 5
_MENU = 25  # options, which is the most that Discord allows
_DROPPED = "*"


def grid_screen(table: Standings, guild_id: int, first: int, page: int) -> Screen:
    """Some players' totals for the nights from `first`, counted from 0. `table` is by nights."""
    nights, season = table.nights, table.season.number
    if not nights:
        raise Refusal("This season has no nights.")
    first = max(0, min(first, len(nights) - NIGHTS_A_PAGE))
    places = range(first, min(first + NIGHTS_A_PAGE, len(nights)))
    rows, page, pages = page_of(table.rows, page)
    cells = []
    for row in rows:
        counts = counting(nights, row.player, table.ranking.best_nights)
        scores = {at: nights[at].scores.get(row.player) for at in places}
        cells.append(
            [
                f"{_DROPPED * (at not in counts)}{score.points}" if score else "–"
                for at, score in scores.items()
            ]
        )
    heading, *lines = figure_lines([f"#{at + 1}" for at in places], cells)
    names = names_in(table.roster)
    lines = [f"{line} {shown(row.name, 14, names)}" for line, row in zip(lines, rows, strict=True)]
    turning = tuple(
        Button(label, button_id("grid", guild_id, season, to, page), disabled=last in places)
        for label, to, last in (
            ("◀ Earlier", first - NIGHTS_A_PAGE, 0),
            ("Later ▶", first + NIGHTS_A_PAGE, len(nights) - 1),
        )
    )
    back = Button("Standings", button_id("standings", guild_id, season, Measure.NIGHTS.value, 0))
    offered = range(min(first, max(0, len(nights) - _MENU)), len(nights))[:_MENU]
    options = tuple(
        MenuOption(f"#{at + 1}: {plain(nights[at].key.title, 80)}", str(at)) for at in offered
    )
    key = ", ".join(f"#{at + 1} {in_title(nights[at].key.title, 30)}" for at in places)
    dropped = any(_DROPPED in cell for row in cells for cell in row)
    return Screen(
        text=f"**{shown(table.season.name, 50)}** has had {counted(len(nights), 'night')}.",
        title=f"Nights · {in_title(table.season.name, 50)}",
        body="\n".join((heading, *lines)),
        footer=f"{key}."
        + f" {_DROPPED} is not among their best {table.ranking.best_nights}." * dropped,
        rows=(
            (Menu("One night's results", button_id("pastnight", guild_id, season, 0), options),),
            (*turning * (len(nights) > NIGHTS_A_PAGE), back),
            *page_buttons(page, pages, "grid", guild_id, season, first),
        ),
    )


def night_screen(table: Standings, guild_id: int, place: int, page: int) -> Screen:
    """One night's totals, highest first. `place` is among the nights of `table`, from 0."""
    if not 0 <= place < len(table.nights):
        raise Refusal("This season's nights have changed. Open /standings again.")
    night, names, season = table.nights[place], names_in(table.roster), table.season.number
    ranked = _ranked(night, table)
    rows, page, pages = page_of(ranked, page)
    loners = any(score.loners for score in night.scores.values())
    heading, *lines = figure_lines(
        ["#", "Total", "Loners"][: 2 + loners],
        [[str(figure) for figure in figures[: 2 + loners]] for *figures, _ in rows],
    )
    lines = [f"{line} {shown(row[-1], among=names)}" for line, row in zip(lines, rows, strict=True)]
    turning = tuple(
        Button(label, button_id("pastnight", guild_id, season, to, place))
        for label, to in (("◀ Previous", page - 1), ("Next ▶", page + 1))
        if 0 <= to < pages
    )
    return Screen(
        text=f"**{shown(night.key.title, 50)}**: {counted(len(ranked), 'player')}.",
        title=f"Night {place + 1} · {in_title(table.season.name, 50)}",
        body="\n".join((heading, *lines)),
        footer="By total alone. /night status has a night's own ranking, with its tie-breaks.",
        rows=((*turning, Button("All nights", button_id("grid", guild_id, season, place, 0))),),
    )


def _ranked(night: Night, table: Standings) -> Sequence[tuple[int, int, int, str]]:
    """Each player's rank, points, loners and name."""
    scores = sorted(
        (-score.points, table.roster[player].name, score.loners)
        for player, score in night.scores.items()
    )
    ranks: dict[int, int] = {}
    return [
        (ranks.setdefault(behind, place), -behind, loners, name)
        for place, (behind, name, loners) in enumerate(scores, 1)
    ]
