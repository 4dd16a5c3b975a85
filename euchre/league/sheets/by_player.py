"""Games from a sheet with one row a player and round, where each game has four rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from euchre.league.sheets.by_game import game_of
from euchre.league.sheets.lines import Line
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import UNNAMED_KEY, Remarks, SheetGame, When, quoted, rows_named
from euchre.league.sheets.slips import Lineup, Slips, clusters, lineup_of
from euchre.refusal import Refusal


def is_really_by_game(lines: Sequence[Line]) -> bool:
    """Whether rows of Name, Partner, two opponents and both scores each stand alone."""
    if not lines or len(lines[0].scores) < 2 or len(lines[0].names) < 4:
        return False
    tellers = defaultdict(set)
    for line in lines:
        tellers[_report_in(line)].add(line.names[0])
    return 2 * sum(len(names) == 1 for names in tellers.values()) > len(tellers)


def are_mirrored(lines: Sequence[Line], share: float = 1) -> bool:
    """Whether at least this share of the rows tell of a game that the other side's row does too."""
    if not lines or len(lines[0].scores) < 2 or len(lines[0].names) < 4:
        return False
    alone: Counter[tuple[object, ...]] = Counter()
    for line in lines:
        report = _report_in(line)
        alone[report] += 1 if tuple(sorted(line.names[:2])) == report[1][:2] else -1
    return sum(map(abs, alone.values())) <= (1 - share) * len(lines)


def _report_in(line: Line) -> tuple[When, Lineup, tuple[int | None, ...]]:
    """What a row says of its game, the same whichever of the four players wrote it."""
    lineup = lineup_of(line)
    scores = line.scores if tuple(sorted(line.names[:2])) == lineup[:2] else line.scores[::-1]
    return line.when, lineup, scores


def without_second_reports(lines: Iterable[Line], remarks: Remarks) -> list[Line]:
    """Of rows that each stand alone, drop those in which another player reports the same game."""
    reports = defaultdict(list)
    for line in lines:
        reports[_report_in(line)].append(line)
    kept = []
    for agreeing in reports.values():
        for rows in _in_turn(agreeing):
            kept.append(rows[0])
            if len(rows) > 1:
                remarks.repairs.append(f"{_where(rows)} report one game, which counts once.")
    kept.sort()
    for rows in _by_lineup(kept):
        if len({frozenset(line.names[:2]) for line in rows}) > 1:
            remarks.doubts.append(
                f"{_where(rows)}: the two sides report different scores. Each counts as a game."
            )
    return kept


def games_by_player(lines: Sequence[Line], roster: Roster, remarks: Remarks) -> list[SheetGame]:
    """The games in the lines, in the order of their first rows."""
    if lines and len(lines[0].names) < 4:
        lines = list(_with_tablemates(lines, remarks))
    # The row of one of several unnamed guests could be that of any of them.
    lines = [
        line for line in lines if line.names[0] != UNNAMED_KEY or UNNAMED_KEY not in line.names[1:]
    ]
    games, left = _whole_games(lines)
    slips = Slips(games, roster, remarks)
    left = slips.mend_rounds(_without_copies(left, games, remarks))
    for cluster in clusters(left):
        try:
            whole, rest = _whole_games(slips.mend_names(cluster))
        except Refusal as cause:
            remarks.leave_out(cause)
            continue
        games += whole
        games += [game for lines in _by_lineup(rest) for game in _in_turn(lines)]
    found = []
    for rows in sorted(games, key=lambda rows: rows[0].row):
        try:
            found.append(_game(rows, roster, remarks))
        except Refusal as cause:
            remarks.leave_out(cause)
    return [game for game in found if game]


def _with_tablemates(lines: Iterable[Line], remarks: Remarks) -> Iterator[Line]:
    """Complete rows that give a table's number instead of the opponents."""
    tables = defaultdict(list)
    for line in lines:
        tables[line.when, line.table].append(line)
    for rows in tables.values():
        try:
            yield from [_with_table(line, rows) for line in rows]
        except Refusal as cause:
            remarks.leave_out(cause, f"{_where(rows)}: ")


def _with_table(line: Line, rows: list[Line]) -> Line:
    if len(rows) != 4:
        raise Refusal(f"a table needs four rows in a round, and this has {len(rows)}.")
    others = [other for other in rows if other is not line]
    named = [o for o in others if o.names[0] in line.names[1:]]
    level = [o for o in others if (o.scores, o.hands_total) == (line.scores, line.hands_total)]
    partners = named or [o for o in others if line.names[0] in o.names[1:]] or level
    if len(partners) != 1:
        raise Refusal("neither names nor scores show who were partners.")
    partner = "".join(line.names[1:]) or partners[0].names[0]
    opponents = (other.names[0] for other in others if other is not partners[0])
    return line._replace(names=(line.names[0], partner, *opponents))


def _by_lineup(lines: Iterable[Line]) -> Iterable[list[Line]]:
    found: defaultdict[tuple[When, Lineup], list[Line]] = defaultdict(list)
    for line in lines:
        found[line.when, lineup_of(line)].append(line)
    return found.values()


def _in_turn(lines: Iterable[Line]) -> list[list[Line]]:
    """Where the same four met again, each player's second row belongs to the second game."""
    games: defaultdict[int, list[Line]] = defaultdict(list)
    seen: dict[str, int] = {}
    for line in lines:
        turn = seen[line.names[0]] = seen.get(line.names[0], 0) + 1
        games[turn].append(line)
    return list(games.values())


def _whole_games(lines: Iterable[Line]) -> tuple[list[list[Line]], list[Line]]:
    """The games whose four rows agree on who played, and the rows left over."""
    games, left = [], []
    for agreeing in _by_lineup(lines):
        for rows in _in_turn(agreeing):
            if len(rows) == 4:
                games.append(rows)
            else:
                left += rows
    return games, left


def _without_copies(left: list[Line], games: list[list[Line]], remarks: Remarks) -> list[Line]:
    """Drop a row typed twice, unless others were too and they make a game of their own."""
    if not left:
        return left
    company = Counter((line.when, lineup_of(line)) for line in left)
    alone = {line[1:]: line for line in left if company[line.when, lineup_of(line)] == 1}
    copies = set()
    for line in (line for rows in games for line in rows):
        if line.when.round and (copy := alone.pop(line[1:], None)):
            copies.add(copy.row)
            remarks.repairs.append(f"Row {copy.row} repeats row {line.row} and is left out.")
    return [line for line in left if line.row not in copies]


def _game(rows: list[Line], roster: Roster, remarks: Remarks) -> SheetGame | None:
    first = min(rows)
    sides = first.names[:2], first.names[2:]
    ours, theirs = (_score(side, rows, roster, remarks) for side in sides)
    if ours is None and theirs is None:
        remarks.doubts.append(f"{_where(rows)}: the game has no score and is left out.")
        return None
    made = {line.names[0]: line.loners[0] for line in rows if line.loners}
    line = first._replace(loners=tuple(map(made.get, first.names)))
    game = game_of(line, (ours or 0, theirs or 0), roster)
    if ours is None or theirs is None:
        side = " and ".join(quoted(roster.name(key)) for key in sides[ours is not None])
        raise Refusal(
            f"{_where(rows)}: no row gives the score of {side} in this game. "
            "Check its names and round, and that no row is missing."
        )
    if len(rows) == 1:
        remarks.doubts.append(f"Row {first.row}: no other row tells of this game.")
    if len(rows) == 3:
        absent = min(set(first.names) - {line.names[0] for line in rows})
        remarks.repairs.append(
            f"{_where(rows)}: {quoted(roster.name(absent))} has no row, "
            "and is given the game that these three tell of."
        )
    return game


def _score(side: Sequence[str], rows: list[Line], roster: Roster, remarks: Remarks) -> int | None:
    """A side's score: the one written, or where rows differ, the one with most support."""
    own = [line for line in rows if line.names[0] in side]
    written = {line.row: line.scores[0] for line in own if line.scores}
    written |= {line.row: line.scores[1] for line in rows if line.scores[1:] and line not in own}
    totals = [score for score in written.values() if score is not None]
    sums = [line.hands_total for line in own if line.hands_total is not None]
    if not totals + sums:
        return None
    if len(totals) == len(written) and len({*totals, *sums}) == 1:
        return (totals + sums)[0]
    names = " and ".join(quoted(roster.name(key)) for key in side if key)
    support = Counter(totals + sums)
    score, *rivals = sorted(set(totals or sums), key=lambda score: (-support[score], score))
    if rivals and support[rivals[0]] == support[score]:
        raise Refusal(
            f"{_where(own or rows)}: the score of {names} is given as both {score} and {rivals[0]}."
        )
    for row, given in written.items():
        if given != score:
            remarks.repairs.append(
                f"Row {row}: the score of {names} is read as {score}, not "
                f"{'a blank' if given is None else given}, as the rest of the game has it."
            )
    for line in own:
        if line.hands_total not in (None, score):
            remarks.doubts.append(
                f"Row {line.row}: the hands add up to {line.hands_total}, "
                f"but the total of {score} is used."
            )
    return score


def _where(rows: Iterable[Line]) -> str:
    return rows_named(line.row for line in rows)
