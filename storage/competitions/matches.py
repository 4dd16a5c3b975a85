"""Matches, each with its games: those dealt at the bot's tables and those reported."""

from collections import defaultdict
from collections.abc import Sequence

from bot.competitions.model import Booking, MatchGame, RoundPlace, Team
from euchre.seats import SIDES, seats_of
from storage.competitions import reports
from storage.db.database import Reader, SqlRow, Transaction, next_id

_CHOSEN = "matches.competition_id = $1 AND matches.round >= $2"
_RESULT = "result.id AS game_id, result.north_south AS us, result.east_west AS them, voided"


async def insert(tx: Transaction, competition_id: int, bookings: Sequence[Booking]) -> None:
    first = await next_id(tx, "matches", len(bookings))
    await tx.execute_many(
        "INSERT INTO matches"
        " (id, competition_id, round, number, knockout, first_team, second_team, due_at, deals)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        [
            (at, competition_id, b.round, b.number, int(b.knockout), *teams, b.due_at, b.deals)
            for at, b in enumerate(bookings, first)
            for teams in [b.teams or (None, None)]
        ],
    )


async def update(tx: Transaction, booking: Booking) -> None:
    """Store what people can change. The caller holds `competitions.lock`."""
    await tx.execute(
        "UPDATE matches SET forfeits = $2, due_at = $3, called_at = $4, deals = $5, given_up = $6,"
        " call_ends_at = $7 WHERE id = $1",
        *(booking.id, sum(1 << side for side in booking.forfeits), booking.due_at),
        *(booking.called_at, booking.deals, int(booking.given_up), booking.call_ends_at),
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
) -> list[Booking]:
    """The matches from round `since` on, given a night's places or a tournament's teams."""
    rows = await db.fetch(
        f"SELECT * FROM matches WHERE {_CHOSEN} ORDER BY knockout, round, number",
        *(competition_id, since),
    )
    tables = await _by_match(db, "tables", "id", "opened_at", competition_id, since)
    reported = await _by_match(db, "reports", "result_id", "reported_at", competition_id, since)
    seated = defaultdict(list)
    for place in places:
        seated[place.round, place.number].append(place)
    by_id = {team.id: team for team in teams}
    bookings = []
    for row in rows:
        here = _lineups(row, by_id) if teams else seated[row["round"], row["number"]]
        if here or teams or tables[row["id"]]:  # everyone at it may have had themselves erased
            bookings.append(_booking(row, here, tables[row["id"]], reported[row["id"]]))
    return bookings


async def _by_match(
    db: Reader, source: str, result_id: str, time: str, competition_id: int, since: int
) -> defaultdict[int, list[SqlRow]]:
    """Each match's tables or reports, oldest first, with the league's result where there is one."""
    found = defaultdict(list)
    for row in await db.fetch(
        f"SELECT source.*, source.{time} AS began, {_RESULT}"
        f" FROM matches JOIN {source} source ON source.match_id = matches.id"
        f" LEFT JOIN league_results result ON result.id = source.{result_id}"
        f" WHERE {_CHOSEN} ORDER BY source.{time}, source.id",
        *(competition_id, since),
    ):
        found[row["match_id"]].append(row)
    return found


def _lineups(row: SqlRow, teams: dict[int, Team]) -> list[RoundPlace]:
    return [
        RoundPlace(row["round"], player.user_id, player.name, row["number"], seat, False)
        for side, team in zip(SIDES, (row["first_team"], row["second_team"]), strict=True)
        for seat, player in zip(seats_of(side), teams[team].players, strict=False)
    ]


def _booking(
    row: SqlRow, places: list[RoundPlace], tables: list[SqlRow], reported: list[SqlRow]
) -> Booking:
    played = sorted(
        (game["began"], MatchGame(game["game_id"], score, bool(game["voided"]), source is tables))
        for source in (tables, reported)
        for game in source
        if game["game_id"]
        for score in [(game["us"], game["them"])]
    )
    return Booking(
        id=row["id"],
        round=row["round"],
        number=row["number"],
        places=tuple(places),
        teams=row["first_team"] and (row["first_team"], row["second_team"]),
        knockout=bool(row["knockout"]),
        forfeits=frozenset(side for side in SIDES if row["forfeits"] >> side & 1),
        due_at=row["due_at"],
        called_at=row["called_at"],
        call_ends_at=row["call_ends_at"],
        deals=row["deals"],
        thread_id=row["thread_id"],
        given_up=bool(row["given_up"]),
        table_ids=tuple(table["id"] for table in tables),
        live=any(table["closed_at"] is None for table in tables),
        games=tuple(game for _, game in played),
        reports=tuple(sorted(reports.read(r) for r in reported if r["result_id"] is None)),
    )
