"""A server's daily deals, and each person's try at them."""

from collections.abc import Iterable
from datetime import date
from zlib import crc32

from bot.daily.model import GRACE_SECONDS, Daily, DailyScore
from euchre.dealing import Shuffle
from euchre.narration import counted
from euchre.refusal import Refusal
from storage.core.servers import HAS_BOT
from storage.db.database import Database, Reader, SqlRow, Transaction, next_id
from storage.db.rows import from_row

_DAILY = "dailies.id, dailies.guild_id, day, ends_at, given_back"


class AlreadyTried(Refusal):
    def __init__(self) -> None:
        super().__init__("You have had today's try. There are new deals tomorrow.")


async def create(
    tx: Transaction,
    guild_id: int,
    day: date,
    ends_at: float,
    deals: Iterable[Shuffle],
) -> None:
    """Does nothing if another process has just stored that day's."""
    await tx.execute(
        "INSERT INTO dailies (id, guild_id, day, ends_at, deals)"
        " VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
        *(await next_id(tx, "dailies"), guild_id, day.toordinal(), ends_at),
        "\n".join(deal.as_text() for deal in deals),
    )


async def latest(db: Reader, guild_id: int) -> Daily | None:
    rows = await db.fetch(
        f"SELECT {_DAILY} FROM dailies WHERE guild_id = $1 ORDER BY day DESC LIMIT 1", guild_id
    )
    return _daily(rows[0]) if rows else None


async def of_table(db: Reader, table_id: int) -> Daily | None:
    """The day's deals at which this table is a try."""
    sql = f"SELECT {_DAILY} FROM dailies JOIN daily_tries ON daily_id = id WHERE table_id = $1"
    return next(map(_daily, await db.fetch(sql, table_id)), None)


async def with_deals(db: Reader, daily_id: int) -> tuple[Daily, tuple[Shuffle, ...]]:
    [row] = await db.fetch(f"SELECT {_DAILY}, deals FROM dailies WHERE id = $1", daily_id)
    return _daily(row), tuple(map(Shuffle.from_text, row["deals"].splitlines()))


async def expert_points(db: Reader, daily_id: int) -> tuple[int, ...]:
    """Empty until they have been worked out."""
    rows = await db.fetch("SELECT expert FROM dailies WHERE id = $1", daily_id)
    return _points(rows[0][0] or "") if rows else ()


async def set_expert_points(tx: Transaction, daily_id: int, points: Iterable[int]) -> None:
    await tx.execute("UPDATE dailies SET expert = $2 WHERE id = $1", daily_id, _as_text(points))


async def begin_try(tx: Transaction, daily_id: int, user_id: int, table_id: int) -> None:
    sql = "INSERT INTO daily_tries VALUES ($1, $2, $3, NULL) ON CONFLICT DO NOTHING"
    if not await tx.execute(sql, daily_id, user_id, table_id):
        raise AlreadyTried
    await tx.execute("UPDATE tables SET daily_id = $2 WHERE id = $1", table_id, daily_id)


async def finish_try(tx: Transaction, table_id: int, points: Iterable[int]) -> None:
    sql = "UPDATE daily_tries SET points = $2 WHERE table_id = $1"
    await tx.execute(sql, table_id, _as_text(points))
    if daily := await of_table(tx, table_id):
        tx.note_change(daily.guild_id)


async def live_try(db: Reader, user_id: int, guild_id: int | None) -> int | None:
    """The table of a try that this person has yet to finish: in this server, or else in any."""
    rows = await db.fetch(
        "SELECT table_id, dailies.guild_id FROM daily_tries"
        " JOIN dailies ON dailies.id = daily_tries.daily_id JOIN tables ON tables.id = table_id"
        " WHERE user_id = $1 AND closed_at IS NULL ORDER BY table_id DESC",
        user_id,
    )
    return next((table_id for table_id, server in rows if guild_id in (None, server)), None)


async def try_of(db: Reader, daily_id: int, user_id: int) -> int | None:
    """The table of this person's try."""
    sql = "SELECT table_id FROM daily_tries WHERE daily_id = $1 AND user_id = $2"
    rows = await db.fetch(sql, daily_id, user_id)
    return int(rows[0][0]) if rows else None


async def tried_and_erased(db: Reader, daily_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM daily_erasures WHERE daily_id = $1 AND mark = $2"
    return bool(await db.fetch(sql, daily_id, _mark(daily_id, user_id)))


async def finished_by(db: Reader, daily_id: int, user_id: int) -> Daily | None:
    """That day's deals, if this person has played them to the end."""
    rows = await db.fetch(
        f"SELECT {_DAILY} FROM dailies JOIN daily_tries ON daily_id = id"
        " WHERE id = $1 AND user_id = $2 AND points IS NOT NULL",
        daily_id,
        user_id,
    )
    return _daily(rows[0]) if rows else None


async def scores(db: Reader, daily_id: int) -> list[DailyScore]:
    """The best total first, and of equals whoever began first."""
    rows = await db.fetch(
        "SELECT user_id, name, points FROM daily_tries JOIN seats USING (table_id, user_id)"
        " WHERE daily_id = $1 AND points IS NOT NULL ORDER BY table_id",
        daily_id,
    )
    found = (DailyScore(user_id, name, _points(points)) for user_id, name, points in rows)
    return sorted(found, key=lambda score: -sum(score.points))


async def streak(db: Reader, daily: Daily, user_id: int) -> int:
    """On how many days in a row, up to this one, a person has finished the server's deals."""
    rows = await db.fetch(
        "SELECT day FROM daily_tries JOIN dailies ON id = daily_id"
        " WHERE user_id = $1 AND guild_id = $2 AND day <= $3 AND points IS NOT NULL"
        " ORDER BY day DESC",
        *(user_id, daily.guild_id, last := daily.day.toordinal()),
    )
    return sum(day == last - back for back, (day,) in enumerate(rows))


async def servers_of(db: Reader, user_id: int) -> list[int]:
    """Where this person has tried the daily deals, the latest first."""
    rows = await db.fetch(
        "SELECT guild_id FROM daily_tries JOIN dailies ON id = daily_id"
        f" WHERE user_id = $1 AND {HAS_BOT} GROUP BY guild_id ORDER BY MAX(id) DESC",
        user_id,
    )
    return [guild_id for (guild_id,) in rows]


async def to_post(db: Reader, now: float, guild_id: int | None) -> list[tuple[Daily, int, int]]:
    """The open days of servers that want a table: each with its channel and finished tries."""
    rows = await db.fetch(
        f"SELECT {_DAILY}, standings_channel_id, (SELECT COUNT(points) FROM daily_tries"
        " WHERE daily_id = dailies.id) AS tries FROM dailies JOIN servers USING (guild_id)"
        " WHERE ends_at + given_back > $1"
        " AND standings_channel_id IS NOT NULL AND removed_at IS NULL"
        + (" AND guild_id = $2" if guild_id else ""),
        now - 2 * GRACE_SECONDS,  # the last try may end at the last moment
        *([guild_id] if guild_id else []),
    )
    return [(_daily(row), row["standings_channel_id"], row["tries"]) for row in rows]


async def secret_tables(db: Reader, now: float) -> set[int]:
    """The tries at deals that someone may still play."""
    rows = await db.fetch(
        "SELECT table_id FROM daily_tries JOIN dailies ON id = daily_id WHERE ends_at > $1"
        " OR id IN (SELECT daily_id FROM tables WHERE daily_id IS NOT NULL AND closed_at IS NULL)",
        now,
    )
    return {table_id for (table_id,) in rows}


async def about_person(db: Reader, user_id: int) -> list[str]:
    """Sentences for `/privacy`."""
    [(days,)] = await db.fetch("SELECT COUNT(*) FROM daily_tries WHERE user_id = $1", user_id)
    return [f"Your points at the daily deals, on {counted(days, 'day')}."] if days else []


async def erase_person(tx: Transaction, user_id: int) -> None:
    """Their tries go with their tables, after this. Erasing must not buy a second one."""
    tried = await tx.fetch(
        "SELECT MAX(id) FROM daily_tries JOIN dailies ON id = daily_id"
        f" WHERE user_id = $1 AND {HAS_BOT} GROUP BY guild_id",
        user_id,
    )
    await tx.execute_many(
        "INSERT INTO daily_erasures (daily_id, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        [(daily_id, _mark(daily_id, user_id)) for (daily_id,) in tried],
    )


async def drop_old_erasures(db: Database, now: float) -> None:
    ended = "FROM daily_erasures WHERE (SELECT ends_at FROM dailies WHERE id = daily_id) <= $1"
    if await db.fetch(f"SELECT 1 {ended} LIMIT 1", now):
        async with db.transaction() as tx:
            await tx.execute(f"DELETE {ended}", now)


def _mark(daily_id: int, user_id: int) -> int:
    """Too short to say who it was, and long enough to be nobody else in the server."""
    return crc32(f"{daily_id} {user_id}".encode()) >> 8


def _daily(row: SqlRow) -> Daily:
    return from_row(Daily, row, day=date.fromordinal(row["day"]))


def _as_text(points: Iterable[int]) -> str:
    return " ".join(map(str, points))


def _points(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))
