"""From a file's bytes to its games."""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from euchre.league.sheets.by_game import games_by_row
from euchre.league.sheets.by_player import games_by_player, is_really_by_game
from euchre.league.sheets.columns import Columns, Places, find_columns, shortcoming
from euchre.league.sheets.limits import (
    HEADER_WITHIN,
    MAX_BYTES,
    MAX_CELL_LENGTH,
    MAX_CELLS,
    MAX_CELLS_SEARCHED,
    MAX_COLUMNS,
    MAX_ROWS,
    MB,
    over_limit,
    overloaded,
)
from euchre.league.sheets.lines import LineReader, Row
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import Remarks, Sheet, SheetGame, quoted, rows_named
from euchre.league.sheets.text_files import Rows, separators, text_of, text_rows
from euchre.league.sheets.workbooks import is_workbook, workbook_tabs
from euchre.refusal import Refusal
from euchre.saved_text import assumed_encoding
from euchre.user_text import tidy

# Twelve hands, each a loner made.
_HIGHEST_LIKELY_SCORE = 48

_T = TypeVar("_T")


class _Tab(NamedTuple):
    title: str
    header: list[str]
    columns: Columns
    rows: Rows


def read_sheet(data: bytes) -> Sheet:
    """Read a CSV file or an Excel workbook, or refuse it naming the row and the cause."""
    if len(data) > MAX_BYTES:
        raise over_limit(f"{MAX_BYTES // MB} MB")
    tabs, passed_over = _tabs(data)
    roster = Roster()
    games: list[SheetGame] = []
    repairs: list[str] = []
    doubts = [
        f"The tab {quoted(title)} has no header of games and is left out." for title in passed_over
    ]
    byes = 0
    room = MAX_ROWS
    for tab in tabs:
        prefix = f"Tab {quoted(tab.title)}: " if len(tabs) > 1 else ""
        rows, overhanging = _body(tab, room)
        room -= len(rows)
        try:
            found, remarks = _read_tab(tab, rows, roster)
        except Refusal as cause:
            raise Refusal(f"{prefix}{cause}") from None
        if overhanging:
            remarks.doubts.append(f"{rows_named(overhanging)}: cells past the header are not read.")
        games += _emptying(found)
        repairs += (prefix + sentence for sentence in remarks.repairs)
        doubts += (prefix + sentence for sentence in remarks.doubts)
        byes += remarks.byes
    if not games:
        raise Refusal(" ".join(["The sheet has a header but no games under it.", *doubts[:1]]))
    names = {key: "" for game in games for side in game.sides for key in side}
    names = {key: roster.name(key) for key in names}
    repairs += roster.repairs(names)
    if assumed := None if is_workbook(data) else assumed_encoding(data):
        doubts.insert(
            0,
            f"The file is not Unicode, so it is read as {assumed} (Western European). If a name "
            "looks wrong, save the sheet as “CSV UTF-8” or as .xlsx, and import that instead.",
        )
    finished = tuple(_finished(games, names, doubts))
    return Sheet(finished, tuple(repairs), tuple(doubts), byes, assumed)


def _tabs(data: bytes) -> tuple[list[_Tab], list[str]]:
    """The tabs that hold games, and the titles of those that hold something else."""
    workbook = is_workbook(data)
    if workbook:
        candidates = workbook_tabs(data)
    else:
        text = text_of(data)
        candidates = [("", text_rows(text, mark)) for mark in separators(text) or ","]
    tabs, passed_over, complaints = [], [], []
    searched = 0
    for title, rows in candidates:
        top = []
        for row, cells in islice(rows, HEADER_WITHIN):
            header = cells[:MAX_COLUMNS]
            if (searched := searched + len(header)) > MAX_CELLS_SEARCHED:
                raise overloaded("wide tabs with no header of games")
            try:
                columns = find_columns(header)
            except Refusal as cause:
                raise Refusal(f"Row {row}: {cause}") from None
            if columns:
                tabs.append(_Tab(title, header, columns, rows))
                break
            top.append((row, header))
        else:
            passed_over += [title] if top else []
            complaints += [f"Row {row}: {why}" for row, cells in top if (why := shortcoming(cells))]
        if tabs and not workbook:
            return tabs, []
    if tabs:
        return tabs, passed_over
    if not passed_over:
        raise Refusal("The file is empty.")
    raise Refusal(
        complaints[0]
        if complaints
        else f"None of the first {HEADER_WITHIN} rows is a header. Name the columns, for example "
        "Team 1, Team 2, Score; or Name, Partner, Opponent 1, Opponent 2, Round, Total."
    )


def _body(tab: _Tab, room: int) -> tuple[list[Row], list[int]]:
    """The rows under the header, and those that are longer than it."""
    width, used = len(tab.header), tab.columns.used
    rows, overhanging = [], []
    for row, cells in tab.rows:
        if len(cells) > width and any(map(str.strip, islice(cells, width, None))):
            overhanging.append(row)
        rows.append((row, _kept(cells, used)))
        if len(rows) > room:
            raise over_limit(f"{MAX_ROWS:,} rows")
        if (MAX_ROWS - room + len(rows)) * len(rows[0][1]) > MAX_CELLS:
            raise over_limit(f"{MAX_CELLS:,} cells")
    return rows, overhanging


def _kept(cells: list[str], used: Places) -> list[str]:
    """A row with only the cells that are read, and its first, which may label it a total."""
    kept = [""] * (used[-1] + 1)
    cells = cells + kept[len(cells) :]
    for place in used:
        # One copy of each name and score, rather than one a row.
        kept[place] = sys.intern(cells[place][:MAX_CELL_LENGTH])
    for place in range(len(kept)):
        if cells[place].strip():
            kept[place] = kept[place] or cells[place][:MAX_CELL_LENGTH]
            break
    return kept


def _read_tab(tab: _Tab, rows: list[Row], roster: Roster) -> tuple[list[SheetGame], Remarks]:
    reader = LineReader(_kept(tab.header, tab.columns.used), tab.columns, roster)
    remarks = reader.remarks
    lines = list(reader.lines(rows))
    rows.clear()
    del reader  # with its caches
    if tab.columns.by_player and not is_really_by_game(lines):
        games = games_by_player(lines, roster, remarks)
    else:
        games = list(games_by_row(_emptying(lines), tab.columns, roster, remarks))
    if tab.columns.partners_assumed:
        first, second = (quoted(tidy(tab.header[place])) for place in tab.columns.sides[0])
        remarks.doubts.append(f"The columns {first} and {second} are read as partners.")
    for game in games:
        if not 0 < max(game.score) <= _HIGHEST_LIKELY_SCORE:
            ours, theirs = game.score
            remarks.doubts.append(f"Row {game.row}: {ours}–{theirs} is an unlikely score.")
    remarks.doubts += _double_seatings(games, roster)
    return games, remarks


def _emptying(items: list[_T]) -> Iterator[_T]:
    """The items, each taken out of the list, so that a large sheet is not held twice."""
    items.reverse()
    while items:
        yield items.pop()


def _double_seatings(games: list[SheetGame], roster: Roster) -> Iterator[str]:
    """For each round, a doubt about the first player who is at two of its tables."""
    rounds = defaultdict(list)
    for game in games:
        if game.round:
            rounds[game.played_on, game.round].append(game)
    for played in rounds.values():
        seated: dict[str, SheetGame] = {}
        twice = (
            (key, first.row, game.row)
            for game in played
            for key in _players(game)
            if (first := seated.setdefault(key, game)) is not game
            and _players(first) != _players(game)
        )
        for key, *rows in islice(twice, 1):
            yield f"{rows_named(rows)}: {quoted(roster.name(key))} is at two tables in one round."


def _players(game: SheetGame) -> list[str]:
    return sorted(game.sides[0] + game.sides[1])


def _finished(
    games: list[SheetGame], names: dict[str, str], doubts: list[str]
) -> Iterator[SheetGame]:
    """Give each game its key and its players' names, and doubt games that are identical."""
    rows = defaultdict(list)
    for game in _emptying(games):
        (a, b), (c, d) = game.sides
        digest = _fingerprint(game)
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
    doubts += (
        f"{rows_named(same)} have the same players and score. Each counts as a game."
        for same in rows.values()
        if len(same) > 1
    )


def _fingerprint(game: SheetGame) -> str:
    # Stored keys are compared with new ones, so this recipe must never change.
    first, second = sorted((*sorted(side), game.score[n]) for n, side in enumerate(game.sides))
    facts = game.played_on or "", (game.round or "").casefold(), *first, *second
    return hashlib.blake2b("\n".join(map(str, facts)).encode(), digest_size=12).hexdigest()
