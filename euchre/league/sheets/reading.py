"""From a file's bytes to its results."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeVar

from euchre.league.sheets.by_game import games_by_row
from euchre.league.sheets.by_player import (
    are_mirrored,
    games_by_player,
    is_really_by_game,
    without_second_reports,
)
from euchre.league.sheets.checks import as_scored, check_games
from euchre.league.sheets.columns import Columns
from euchre.league.sheets.limits import MAX_BYTES, MAX_ROWS, MAX_TOTALS, MB, over_limit
from euchre.league.sheets.lines import Line, LineReader
from euchre.league.sheets.questions import Answers, Choice, Question, Unanswered
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.rows import Row
from euchre.league.sheets.sheet import (
    UNNAMED_GUEST,
    UNNAMED_KEY,
    Known,
    Remarks,
    Sheet,
    SheetGame,
    SheetNight,
    first_few,
    quoted,
    rows_named,
)
from euchre.league.sheets.tabs import Tab, rows_under, tabs_of_results
from euchre.league.sheets.teams import Lineups
from euchre.league.sheets.totals import TotalsColumns, TotalsReader
from euchre.league.sheets.unread import Unread
from euchre.league.sheets.workbooks import is_workbook
from euchre.refusal import Refusal
from euchre.saved_text import assumed_encoding

_T = TypeVar("_T")
_MOSTLY = 0.75
_MIRRORED = Question(
    "mirrored",
    "Every game is in the sheet twice, with its sides swapped. How often was each played?",
    (Choice("once", "Once: each side has a row"), Choice("twice", "Twice: each row is a game")),
)


def read_sheet(data: bytes, known: Known | None = None, *, skip_bad_rows: bool = False) -> Sheet:
    """Read a CSV file or an Excel workbook, or refuse it naming the row and the cause.

    Raises `Unanswered` for the first thing that is unsure. With `skip_bad_rows`, a row that cannot
    be read goes into `odd_rows`, and the file is refused for it only if no result is left.
    """
    if len(data) > MAX_BYTES:
        raise over_limit(f"{MAX_BYTES // MB} MB")
    known = known or Known()
    answers = Answers(known.given, known.remembered)
    tabs, passed_over = tabs_of_results(data, answers)
    roster, told, room = Roster(known.members), Remarks(), MAX_ROWS
    games: list[SheetGame] = []
    nights: list[SheetNight] = []
    told.doubts += (
        f"The tab {quoted(title)} has no header of games and is left out." for title in passed_over
    )
    tabs = _without_summaries(tabs, told)
    for tab in tabs:
        prefix = f"Tab {quoted(tab.title)}: " if len(tabs) > 1 else ""
        rows, unread = rows_under(tab, room)
        room -= len(rows)
        try:
            if isinstance(tab.columns, TotalsColumns):
                reader = TotalsReader(tab.header, tab.columns, roster, answers, known.year)
                nights += reader.nights(rows, tab.title)
                remarks = reader.remarks
                unread.settle(remarks, confirmed=reader.confirmed)
            else:
                found, remarks = _read_games(tab, tab.columns, rows, unread, roster, known, answers)
                games += _emptying(found)
        except Unanswered as unsure:
            raise Unanswered(unsure.question._replace(text=f"{prefix}{unsure}")) from None
        except Refusal as cause:
            raise Refusal(f"{prefix}{cause}") from None
        _gather(told, remarks, prefix)
    if told.odd_rows and not (skip_bad_rows and (games or nights)):
        raise Refusal(first_few(told.odd_rows))
    if not (games or nights):
        raise Refusal(" ".join(["The sheet has a header but no games under it.", *told.doubts[:1]]))
    if sum(len(night.totals) for night in nights) > MAX_TOTALS:
        raise over_limit(f"{MAX_TOTALS:,} totals")
    names = {key: "" for game in games for side in game.sides for key in side}
    names |= {total.name: "" for night in nights for total in night.totals}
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
        nights=tuple(
            night._replace(totals=tuple(t._replace(name=names[t.name]) for t in night.totals))
            for night in nights
        ),
        answered=tuple(answers.used.values()),
        to_remember=answers.to_remember,
        columns=tuple(
            tabs[0].header.question(place)
            for place, cell in enumerate(tabs[0].header.cells)
            if cell.strip()
        ),
    )


def _without_summaries(tabs: list[Tab], remarks: Remarks) -> list[Tab]:
    """Beside tabs of games, a tab of totals only adds them up, and would count them twice."""
    of_games = [tab for tab in tabs if isinstance(tab.columns, Columns)]
    remarks.doubts += (
        f"The tab {quoted(tab.title)} has totals and is left out, since other tabs have games."
        for tab in tabs
        if of_games and isinstance(tab.columns, TotalsColumns)
    )
    return of_games or tabs


def _gather(whole: Remarks, tab: Remarks, prefix: str) -> None:
    tab.odd_rows.sort(key=lambda sentence: int(re.findall(r"\d+", sentence)[0]))
    whole.odd_rows += (prefix + sentence for sentence in tab.odd_rows)
    whole.repairs += (prefix + sentence for sentence in tab.repairs)
    whole.doubts += (prefix + sentence for sentence in tab.doubts)
    whole.byes += tab.byes
    whole.unread_columns += tab.unread_columns
    whole.pair_cells |= tab.pair_cells
    whole.team_names |= tab.team_names


def _read_games(
    tab: Tab,
    columns: Columns,
    rows: list[Row],
    unread: Unread,
    roster: Roster,
    known: Known,
    answers: Answers,
) -> tuple[list[SheetGame], Remarks]:
    header, ours = tab.header, columns.game_id is not None
    teams = Lineups(known.teams, answers, tab.title)
    reader = LineReader(header, columns, roster, teams, answers, known.year)
    remarks = reader.remarks
    lines = list(reader.lines(rows, unread.not_played))
    rows.clear()
    del reader  # with its caches
    lines = _played(lines, unread.not_played, columns, remarks)
    four_rows_a_game = columns.by_player and not is_really_by_game(lines)
    confirmed = four_rows_a_game or (columns.one_sided and are_mirrored(lines, _MOSTLY))
    # Beside the games of a match, these say only who won it.
    of_matches = ("score", "score0", "score1", "result", "winner", "outcome") * bool(columns.games)
    harmless = tuple(place for role in of_matches for place in header[role])
    unread.settle(remarks, confirmed=confirmed, harmless=harmless)
    if four_rows_a_game:
        games = games_by_player(lines, roster, remarks)
    else:
        question = _MIRRORED._replace(about=f"mirrored {header.layout}")
        if columns.one_sided or (
            not ours and are_mirrored(lines) and answers.to(question) == "once"
        ):
            lines = without_second_reports(lines, remarks)
        games = list(games_by_row(_emptying(lines), roster, remarks))
    if not ours:
        games = as_scored(games, answers, header.layout, remarks)
    if columns.partners_assumed and len(columns.scores) < 4:
        remarks.doubts.append(f"The columns {header.named(columns.sides[0])} are read as partners.")
    check_games(games, roster, remarks)
    return games, remarks


def _played(
    lines: list[Line], marks: Mapping[int, str], columns: Columns, remarks: Remarks
) -> list[Line]:
    """The lines, less those of games that a row marks as not played."""
    if not marks:
        return lines

    def game_in(line: Line) -> object:
        return (line.when, line.table, *sorted(line.names)) if columns.one_sided else line.row

    marked = {game_in(line): marks[line.row] for line in lines if line.row in marks}
    for row, mark in {ln.row: marked[game_in(ln)] for ln in lines if game_in(ln) in marked}.items():
        remarks.leave_out(Refusal(f"Row {row}: going by {mark}, the game was not played."))
    return [line for line in lines if game_in(line) not in marked]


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
            game.has_points,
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
