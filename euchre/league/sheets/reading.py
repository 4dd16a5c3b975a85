"""From a file's bytes to its games."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeVar

from euchre.league.sheets.by_game import games_by_row
from euchre.league.sheets.by_player import (
    games_by_player,
    is_really_by_game,
    without_second_reports,
)
from euchre.league.sheets.checks import check_columns, check_games
from euchre.league.sheets.headings import Header
from euchre.league.sheets.limits import MAX_BYTES, MAX_ROWS, MB, over_limit
from euchre.league.sheets.lines import LineReader, Row
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import (
    UNNAMED_GUEST,
    UNNAMED_KEY,
    Partners,
    Remarks,
    Sheet,
    SheetGame,
    first_few,
    quoted,
    rows_named,
)
from euchre.league.sheets.tabs import Tab, cells_read, rows_under, tabs_of_games
from euchre.league.sheets.workbooks import is_workbook
from euchre.refusal import Refusal
from euchre.saved_text import assumed_encoding

_T = TypeVar("_T")


def read_sheet(
    data: bytes, *, teams: Mapping[str, Partners] | None = None, skip_bad_rows: bool = False
) -> Sheet:
    """Read a CSV file or an Excel workbook, or refuse it naming the row and the cause.

    `teams` gives the two members of each named team. With `skip_bad_rows`, a row that cannot be
    read goes into `odd_rows`, and the file is refused for it only if no game is left.
    """
    if len(data) > MAX_BYTES:
        raise over_limit(f"{MAX_BYTES // MB} MB")
    tabs, passed_over = tabs_of_games(data)
    roster, told, room = Roster(), Remarks(), MAX_ROWS
    games: list[SheetGame] = []
    told.doubts += (
        f"The tab {quoted(title)} has no header of games and is left out." for title in passed_over
    )
    for tab in tabs:
        prefix = f"Tab {quoted(tab.title)}: " if len(tabs) > 1 else ""
        rows, unheaded = rows_under(tab, room)
        room -= len(rows)
        try:
            found, remarks = _read_tab(tab, rows, roster, teams)
        except Refusal as cause:
            raise Refusal(f"{prefix}{cause}") from None
        if unheaded:
            remarks.doubts.append(f"{rows_named(unheaded)}: cells under no heading are not read.")
        games += _emptying(found)
        _gather(told, remarks, prefix)
    if told.odd_rows and not (skip_bad_rows and games):
        raise Refusal(first_few(told.odd_rows))
    if not games:
        raise Refusal(" ".join(["The sheet has a header but no games under it.", *told.doubts[:1]]))
    names = {key: "" for game in games for side in game.sides for key in side}
    names = {key: roster.name(key) for key in names}
    told.repairs += roster.repairs(names)
    if unnamed := {game.row for game in games if UNNAMED_KEY in game.sides[0] + game.sides[1]}:
        told.repairs.append(
            f"{rows_named(unnamed)}: each {quoted(UNNAMED_GUEST)} is an unnamed guest, who gets no "
            "record. The game counts for the others."
        )
    if assumed := None if is_workbook(data) else assumed_encoding(data):
        told.doubts.insert(
            0,
            f"The file is not Unicode, so it is read as {assumed} (Western European). If a name "
            "looks wrong, save the sheet as “CSV UTF-8” or as .xlsx, and import that instead.",
        )
    pairs = tuple(_fixed_pairs(games, told.pair_cells, names))
    finished = tuple(_finished(games, names, told))
    return Sheet(
        finished,
        tuple(told.repairs),
        tuple(told.doubts),
        told.byes,
        assumed,
        odd_rows=tuple(told.odd_rows),
        unread_columns=tuple(dict.fromkeys(told.unread_columns)),
        pairs=pairs,
    )


def _gather(whole: Remarks, tab: Remarks, prefix: str) -> None:
    tab.odd_rows.sort(key=lambda sentence: int(re.findall(r"\d+", sentence)[0]))
    whole.odd_rows += (prefix + sentence for sentence in tab.odd_rows)
    whole.repairs += (prefix + sentence for sentence in tab.repairs)
    whole.doubts += (prefix + sentence for sentence in tab.doubts)
    whole.byes += tab.byes
    whole.unread_columns += tab.unread_columns
    whole.pair_cells |= tab.pair_cells
    whole.team_names |= tab.team_names


def _read_tab(
    tab: Tab, rows: list[Row], roster: Roster, teams: Mapping[str, Partners] | None
) -> tuple[list[SheetGame], Remarks]:
    reader = LineReader(cells_read(tab.header, tab.columns.used), tab.columns, roster, teams)
    remarks = reader.remarks
    lines = list(reader.lines(rows))
    rows.clear()
    del reader  # with its caches
    if tab.columns.by_player and not is_really_by_game(lines):
        games = games_by_player(lines, roster, remarks)
    else:
        lines = without_second_reports(lines, remarks) if tab.columns.by_player else lines
        games = list(games_by_row(_emptying(lines), tab.columns, roster, remarks))
    check_columns(Header(tab.header), tab.columns, games, remarks)
    check_games(games, roster, remarks)
    return games, remarks


def _fixed_pairs(
    games: list[SheetGame], cells: Mapping[str, str], names: Mapping[str, str]
) -> Iterator[tuple[str, str, str]]:
    """Each cell of two names that never have another partner, which may be one team's name."""
    partners: dict[str, str] = {}
    for game in games if cells else ():
        for first, second in game.sides:
            for key, other in ((first, second), (second, first)):
                if partners.setdefault(key, other) != other:
                    partners[key] = ""
    for key, cell in cells.items():
        if (other := partners.get(key, "")) and partners[other] == key:
            yield cell, names[key], names[other]


def _emptying(items: list[_T]) -> Iterator[_T]:
    """The items, each taken out of the list, so that a large sheet is not held twice."""
    items.reverse()
    while items:
        yield items.pop()


def _finished(
    games: list[SheetGame], names: dict[str, str], remarks: Remarks
) -> Iterator[SheetGame]:
    """Give each game its key and its players' names, and doubt games that are identical."""
    rows = defaultdict(list)
    for game in _emptying(games):
        (a, b), (c, d) = game.sides
        digest = _fingerprint(game, remarks.team_names)
        rows[digest].append(game.row)
        yield SheetGame(
            game.row,
            ((names[a], names[b]), (names[c], names[d])),
            game.score,
            game.played_on,
            game.round,
            game.loners,
            f"{digest}-{len(rows[digest])}",
            game.game_id,
        )
    remarks.doubts += (
        f"{rows_named(same)} have the same players and score. Each counts as a game."
        for same in rows.values()
        if same[0] != same[-1]  # the games of one match share a row
    )


def _fingerprint(game: SheetGame, team_names: Mapping[frozenset[str], str]) -> str:
    # A named team is known by its name, so that a substitute does not make its old games new.
    sides = [
        (team, "") if team_names and (team := team_names.get(frozenset(side))) else side
        for side in game.sides
    ]
    # Stored keys are compared with new ones, so this recipe must never change.
    first, second = sorted((*sorted(side), game.score[n]) for n, side in enumerate(sides))
    facts = game.played_on or "", (game.round or "").casefold(), *first, *second
    return hashlib.blake2b("\n".join(map(str, facts)).encode(), digest_size=12).hexdigest()
