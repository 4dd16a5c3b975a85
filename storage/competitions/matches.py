"""Matches, each with its games: those dealt at the bot's tables and those reported."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from bot.competitions.model import Booking, MatchGame, RoundPlace, Team
from euchre.seats import SIDES, Side, seats_of
from storage.competitions import reports
from storage.competitions.recent import Recent
from storage.db.database import Reader, SqlRow, Transaction, next_id
from storage.db.rows import from_row, insert_rows, to_row

_RESULT = "result.id AS game_id, result.score AS final_score, voided"
_NOT_COLUMNS = "places", "teams", "table_ids", "live", "games", "reports"  # of a `Booking`


@dataclass(frozen=True)
class _MatchRows:
    """Everything that a competition's bookings are made from."""

    matches: Sequence[SqlRow]
    tables: Sequence[SqlRow]
    reports: Sequence[SqlRow]
    places: Sequence[RoundPlace]
    teams: dict[int, list[tuple[int, str]]]  # the ids and names of each one's players

    @cached_property
    def values(self) -> object:
        """All of it in flat lists, which compare three times as fast as rows do."""
        fetched = self.matches, self.tables, self.reports
        return [list(chain.from_iterable(rows)) for rows in fetched], self.places, self.teams


class _Loaded(NamedTuple):
    """Bookings, beside what they were made from."""

    rows: _MatchRows
    made: dict[int, tuple[object, Booking]]  # by id, each with its own rows
    bookings: tuple[Booking, ...]


_recent: Recent[_Loaded] = Recent()


async def insert(tx: Transaction, competition_id: int, bookings: Sequence[Booking]) -> None:
    first = await next_id(tx, "matches", len(bookings))
    rows = (_row(replace(b, id=at), competition_id) for at, b in enumerate(bookings, first))
    await insert_rows(tx, "matches", *rows)


def _row(booking: Booking, competition_id: int) -> dict[str, object]:
    first, second = booking.teams or (None, None)
    row = to_row(booking, competition_id=competition_id, first_team=first, second_team=second)
    row["forfeits"] = _bits(booking.forfeits)
    return {name: value for name, value in row.items() if name not in _NOT_COLUMNS}


def _bits(sides: Iterable[Side]) -> int:
    return sum(1 << side for side in sides)


async def update(tx: Transaction, booking: Booking) -> None:
    """Store what people can change. The caller holds `competitions.lock`."""
    await tx.execute(
        "UPDATE matches SET forfeits = $2, due_at = $3, called_at = $4, deals = $5, given_up = $6,"
        " call_ends_at = $7, paired_on = $8 WHERE id = $1",
        *(booking.id, _bits(booking.forfeits), booking.due_at),
        *(booking.called_at, booking.deals, int(booking.given_up), booking.call_ends_at),
        booking.paired_on,
    )


async def set_thread(tx: Transaction, match_id: int, thread_id: int | None) -> None:
    await tx.execute("UPDATE matches SET thread_id = $2 WHERE id = $1", match_id, thread_id)


async def remove(tx: Transaction, match_id: int) -> None:
    """Its reports go with it. Its games stay in the league."""
    await tx.execute("DELETE FROM matches WHERE id = $1", match_id)


async def competition_of(db: Reader, match_id: int) -> int | None:
    rows = await db.fetch("SELECT competition_id FROM matches WHERE id = $1", match_id)
    return rows[0][0] if rows else None


async def competition_of_game(db: Reader, game_id: int) -> int | None:
    """The id of the night or tournament that this game is part of."""
    rows = await db.fetch(
        "SELECT competition_id FROM matches WHERE id IN (SELECT match_id FROM tables WHERE id = $1"
        " UNION SELECT match_id FROM reports WHERE result_id = $1)"
        " UNION SELECT id FROM competitions"
        " WHERE id = (SELECT night_id FROM league_results WHERE id = $1)",
        game_id,
    )
    return rows[0][0] if rows else None


async def load(
    db: Reader,
    competition_id: int,
    since: int,
    places: Sequence[RoundPlace],
    teams: Sequence[Team],
) -> tuple[Booking, ...]:
    """The matches from round `since` on, given a night's places or a tournament's teams."""
    chosen = "matches.competition_id = $1 AND matches.round >= $2"
    lineups = {team.id: [(p.user_id, p.name) for p in team.players] for team in teams}
    rows = _MatchRows(*await _fetch(db, chosen, competition_id, since), places, lineups)
    loaded = _recent.get(competition_id)
    if loaded is None or loaded.rows.values != rows.values:
        loaded = _recent.keep(competition_id, _assembled(rows, loaded))
    return loaded.bookings


async def reloaded(db: Reader, booking: Booking) -> Booking:
    """One match as it is now, with the same players."""
    [row], tables, reported = await _fetch(db, "matches.id = $1", booking.id)
    return _booking(row, booking.places, tables, reported)


async def _fetch(
    db: Reader, chosen: str, *args: object
) -> tuple[Sequence[SqlRow], Sequence[SqlRow], Sequence[SqlRow]]:
    """The `chosen` matches, their tables and their reports, each with the league's result."""

    def games(source: str, columns: str, result_id: str, time: str) -> str:
        return (
            f"SELECT {columns}, source.{time} AS began, {_RESULT}"
            f" FROM matches JOIN {source} source ON source.match_id = matches.id"
            f" LEFT JOIN league_results result ON result.id = source.{result_id}"
            f" WHERE {chosen} ORDER BY source.{time}, source.id"
        )

    in_order = f"SELECT * FROM matches WHERE {chosen} ORDER BY knockout, round, number"
    return (
        await db.fetch(in_order, *args),
        await db.fetch(games("tables", "source.id, match_id, closed_at", "id", "opened_at"), *args),
        await db.fetch(games("reports", "source.*", "result_id", "reported_at"), *args),
    )


def _assembled(rows: _MatchRows, earlier: _Loaded | None) -> _Loaded:
    """A match whose rows are as they were `earlier` keeps the same `Booking`."""
    tables, reported = _by_match(rows.tables), _by_match(rows.reports)
    seated = defaultdict(list)
    for place in rows.places:
        seated[place.round, place.number].append(place)
    same_people = earlier and (earlier.rows.places, earlier.rows.teams) == (rows.places, rows.teams)
    known, made = earlier.made if earlier and same_people else {}, {}
    for row in rows.matches:
        match_id = row["id"]
        own = row, tables.get(match_id, ()), reported.get(match_id, ())
        if (was := known.get(match_id)) and was[0] == own:
            made[match_id] = was
            continue
        here = _lineups(row, rows.teams) if rows.teams else seated[row["round"], row["number"]]
        if here or rows.teams or match_id in tables:  # everyone at it may have been erased
            made[match_id] = own, _booking(row, here, *own[1:])
    return _Loaded(rows, made, tuple(booking for _, booking in made.values()))


def _by_match(games: Sequence[SqlRow]) -> defaultdict[int, list[SqlRow]]:
    found = defaultdict(list)
    for game in games:
        found[game["match_id"]].append(game)
    return found


def _lineups(row: SqlRow, teams: dict[int, list[tuple[int, str]]]) -> list[RoundPlace]:
    return [
        RoundPlace(row["round"], user_id, name, row["number"], seat, False)
        for side, team in zip(SIDES, (row["first_team"], row["second_team"]), strict=True)
        for seat, (user_id, name) in zip(seats_of(side), teams[team], strict=False)
    ]


def _booking(
    row: SqlRow, places: Sequence[RoundPlace], tables: Sequence[SqlRow], reported: Sequence[SqlRow]
) -> Booking:
    played = sorted(
        (game["began"], MatchGame(game["game_id"], score, bool(game["voided"]), dealt))
        for source, dealt in ((tables, True), (reported, False))
        for game in source
        if game["game_id"]
        for score in [tuple(json.loads(game["final_score"]))]
    )
    return from_row(
        Booking,
        row,
        places=tuple(places),
        teams=row["first_team"] and (row["first_team"], row["second_team"]),
        forfeits=frozenset(side for side in SIDES if row["forfeits"] >> side & 1),
        table_ids=tuple(table["id"] for table in tables),
        live=any(table["closed_at"] is None for table in tables),
        games=tuple(game for _, game in played),
        reports=tuple(sorted(reports.read(r) for r in reported if r["result_id"] is None)),
    )
