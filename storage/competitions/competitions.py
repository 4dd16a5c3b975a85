"""Opening, loading, locking and closing a night or a tournament."""

from collections.abc import Sequence

from bot.competitions.model import Competition
from bot.competitions.terms import CompetitionKind, CompetitionTerms
from storage.competitions import entries, matches, rounds
from storage.db.database import Reader, SqlRow, Transaction, next_id
from storage.db.rows import from_row, insert_rows


async def insert(
    tx: Transaction,
    guild_id: int,
    channel_id: int,
    kind: CompetitionKind,
    terms: CompetitionTerms,
    now: float,
    organiser_id: int | None,
) -> int:
    """Returns its id. `Conflict` if the server has one of that kind open."""
    competition_id = await next_id(tx, "nights")
    row: dict[str, object] = {
        "id": competition_id,
        "guild_id": guild_id,
        "channel_id": channel_id,
        "kind": kind.value,
    }
    row |= {"terms": terms.as_text(), "opened_at": now, "active_at": now}
    row["organiser_id"] = organiser_id
    await insert_rows(tx, "competitions", row)
    tx.note_change(guild_id)
    return competition_id


async def latest(db: Reader, guild_id: int, kind: CompetitionKind) -> int | None:
    """The id of a server's latest night, or of its latest tournament."""
    sql = "SELECT MAX(id) FROM competitions WHERE guild_id = $1 AND kind = $2"
    found: int | None = (await db.fetch(sql, guild_id, kind.value))[0][0]
    return found


async def earlier_nights(db: Reader, guild_id: int, most: int) -> list[int]:
    """The ids of a server's nights that are over and have results or totals, latest first."""
    rows = await db.fetch(
        "SELECT id FROM competitions WHERE guild_id = $1 AND settled = 1 AND ("
        " EXISTS (SELECT 1 FROM league_results WHERE night_id = competitions.id)"
        " OR id IN (SELECT night_id FROM league_totals WHERE guild_id = $1))"
        " ORDER BY id DESC LIMIT $2",
        *(guild_id, most),
    )
    return [night_id for (night_id,) in rows]


async def load(db: Reader, competition_id: int | None) -> Competition | None:
    rows = await db.fetch("SELECT * FROM competitions WHERE id = $1", competition_id)
    if not rows:
        return None
    [row] = rows
    kind, terms = CompetitionKind(row["kind"]), CompetitionTerms.from_text(row["terms"])
    players = await entries.attendees(db, row["id"])
    if kind is CompetitionKind.NIGHT:
        # A score from a real table can come in rounds later.
        since = 0 if terms.in_person else row["round"]
        teams, places = [], await rounds.places(db, row["id"], since)
    else:
        since, teams, places = 0, await entries.teams(db, row["id"], players), []
    return from_row(
        Competition,
        row,
        kind=kind,
        terms=terms,
        closed=row["closed_at"] is not None,
        players=tuple(players),
        teams=tuple(teams),
        bookings=await matches.load(db, row["id"], since, places, teams),
        byes=tuple(p for p in places if p.number is None and p.round == row["round"]),
    )


async def revisions(db: Reader, guild_id: int | None) -> Sequence[SqlRow]:
    """`(id, guild_id, revision)` of those that are still owed something, in one server or all."""
    sql = "SELECT id, guild_id, revision FROM competitions WHERE settled = 0"
    return await (db.fetch(f"{sql} AND guild_id = $1", guild_id) if guild_id else db.fetch(sql))


async def quiet_since(db: Reader) -> dict[int, float | None]:
    """By id, each unsettled one's latest change, or end of a night's game: None during one."""
    rows = await db.fetch(
        "SELECT competitions.id, CASE"
        " WHEN COUNT(tables.id) > COUNT(tables.closed_at) THEN NULL"
        " WHEN MAX(tables.closed_at) > active_at THEN MAX(tables.closed_at) ELSE active_at END"
        " FROM competitions LEFT JOIN tables ON tables.night_id = competitions.id"
        " WHERE settled = 0 GROUP BY competitions.id"
    )
    return dict(map(tuple, rows))


async def of_person(db: Reader, user_id: int) -> list[int]:
    """The ids of the unsettled ones that this person is in, or has had a place in."""
    rows = await db.fetch(
        "SELECT id FROM competitions WHERE settled = 0 AND id IN ("
        " SELECT competition_id FROM attendees WHERE user_id = $1"
        " UNION SELECT competition_id FROM round_places WHERE user_id = $1) ORDER BY kind, id",
        user_id,
    )
    return [competition_id for (competition_id,) in rows]


async def lock(tx: Transaction, competition_id: int, now: float) -> None:
    """Hold it until the commit, to change it."""
    await _revise(tx, "active_at = $2 WHERE id = $1", competition_id, now)


async def _revise(tx: Transaction, change: str, *args: object) -> None:
    """Make a change that its messages then follow."""
    sql = f"UPDATE competitions SET revision = revision + 1, {change} RETURNING guild_id"
    for (guild_id,) in await tx.fetch(sql, *args):
        tx.note_change(guild_id)


async def begin_round(tx: Transaction, competition_id: int, number: int, season: int) -> None:
    sql = "UPDATE competitions SET round = $2, season = $3 WHERE id = $1"
    await tx.execute(sql, competition_id, number, season)


async def ask_repost(tx: Transaction, competition_id: int) -> None:
    """Ask for the overview to be posted again."""
    await _revise(tx, "reposts = reposts + 1 WHERE id = $1", competition_id)


async def move(tx: Transaction, competition: Competition, channel_id: int) -> None:
    """Games still to be dealt get threads in the new channel. The caller holds `lock`."""
    sql = "UPDATE competitions SET channel_id = $2 WHERE id = $1"
    await tx.execute(sql, competition.id, channel_id)
    for booking in competition.bookings:
        if booking.thread_id and not (booking.live or (competition.is_night and booking.table_id)):
            await matches.set_thread(tx, booking.id, None)


async def close(tx: Transaction, competition_id: int, now: float) -> None:
    """Take no more entries or rounds. Closing twice changes nothing."""
    closing = "closed_at = $2, active_at = $2 WHERE id = $1 AND closed_at IS NULL"
    await _revise(tx, closing, competition_id, now)


async def settle(tx: Transaction, competition: Competition) -> None:
    """A tournament keeps its draw. A night keeps who was left over, for the season's pairing."""
    sql = "UPDATE competitions SET settled = 1, organiser_id = NULL WHERE id = $1"
    await tx.execute(sql, competition.id)
    for table in ("announcements", *(("attendees", "matches") if competition.is_night else ())):
        await tx.execute(f"DELETE FROM {table} WHERE competition_id = $1", competition.id)
    sql = "DELETE FROM round_places WHERE competition_id = $1 AND left_over = 0"
    await tx.execute(sql, competition.id)
