"""Each date's deals, the places where they are played, and each person's one try."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from zlib import crc32

from bot.core.model import Person
from bot.daily.model import EVERYWHERE, GRACE_SECONDS, Daily, DailyScore
from euchre.dealing import Shuffle
from euchre.narration import counted
from euchre.refusal import Refusal
from storage.db.database import Database, Reader, SqlRow, Transaction, next_id
from storage.db.rows import from_row

_DAILY = "dailies.id, dailies.guild_id, day, ends_at, dailies.source, given_back"
_INSERT = (
    "INSERT INTO dailies (id, guild_id, day, ends_at, source, deals)"
    " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING"
)
_LAST_ZONE = 12 * 3600  # seconds by which a date may end later than in UTC


class AlreadyTried(Refusal):
    def __init__(self) -> None:
        super().__init__("You have had today's try. There are new deals tomorrow.")


async def create(tx: Transaction, day: date, ends_at: float, deals: Iterable[Shuffle]) -> None:
    """Store a date's deals, unless another process has just done so."""
    daily_id, text = await next_id(tx, "dailies"), "\n".join(deal.as_text() for deal in deals)
    await tx.execute(_INSERT, daily_id, EVERYWHERE, day.toordinal(), ends_at, daily_id, text)


async def share(tx: Transaction, source: Daily, guild_id: int, ends_at: float) -> None:
    """Begin a date in one server or chat, unless another process has just done so."""
    daily_id, day = await next_id(tx, "dailies"), source.day.toordinal()
    await tx.execute(_INSERT, daily_id, guild_id, day, ends_at, source.id, "")


async def on_day(db: Reader, guild_id: int, day: date) -> Daily | None:
    sql = f"SELECT {_DAILY} FROM dailies WHERE guild_id = $1 AND day = $2"
    return next(map(_daily, await db.fetch(sql, guild_id, day.toordinal())), None)


async def latest(db: Reader, guild_id: int) -> Daily | None:
    rows = await db.fetch(
        f"SELECT {_DAILY} FROM dailies WHERE guild_id = $1 ORDER BY day DESC LIMIT 1", guild_id
    )
    return _daily(rows[0]) if rows else None


async def of_table(db: Reader, table_id: int) -> Daily | None:
    """The day's deals at which this table is a try."""
    sql = f"SELECT {_DAILY} FROM dailies JOIN daily_tries ON daily_id = id WHERE table_id = $1"
    return next(map(_daily, await db.fetch(sql, table_id)), None)


async def deals_of(db: Reader, daily: Daily) -> tuple[Shuffle, ...]:
    [(deals,)] = await db.fetch("SELECT deals FROM dailies WHERE id = $1", daily.source)
    return tuple(map(Shuffle.from_text, deals.splitlines()))


async def expert_points(db: Reader, daily: Daily) -> tuple[int, ...]:
    """Empty until they have been worked out."""
    rows = await db.fetch("SELECT expert FROM dailies WHERE id = $1", daily.source)
    return _points(rows[0][0] or "") if rows else ()


async def set_expert_points(tx: Transaction, daily: Daily, points: Iterable[int]) -> None:
    await tx.execute("UPDATE dailies SET expert = $2 WHERE id = $1", daily.source, _as_text(points))


async def begin_try(tx: Transaction, daily: Daily, person: Person, table_id: int) -> None:
    sql = (
        "INSERT INTO daily_tries (daily_id, user_id, table_id, source) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT DO NOTHING"
    )
    if not await tx.execute(sql, daily.id, person.id, table_id, daily.source):
        raise AlreadyTried
    await tx.execute("UPDATE tables SET daily_id = $2 WHERE id = $1", table_id, daily.id)
    await enter(tx, daily, person)


async def enter(tx: Transaction, daily: Daily, person: Person) -> None:
    """Put someone on a place's table for the day, wherever they had their try."""
    sql = "INSERT INTO daily_players VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    if await tx.execute(sql, daily.id, *person) and daily.guild_id:
        tx.note_change(daily.guild_id)


async def finish_try(tx: Transaction, table_id: int, points: Iterable[int]) -> None:
    sql = "UPDATE daily_tries SET points = $2 WHERE table_id = $1"
    await tx.execute(sql, table_id, _as_text(points))
    if (daily := await of_table(tx, table_id)) and daily.guild_id:
        tx.note_change(daily.guild_id)


async def live_try(db: Reader, user_id: int) -> int | None:
    """The table of a try that this person has yet to finish."""
    [(table_id,)] = await db.fetch(
        "SELECT MAX(table_id) FROM daily_tries JOIN tables ON id = table_id"
        " WHERE user_id = $1 AND closed_at IS NULL",
        user_id,
    )
    return int(table_id) if table_id else None


async def finished_try(db: Reader, daily: Daily, user_id: int) -> int | None:
    """The table at which this person played these deals to the end, in any place."""
    sql = (
        "SELECT table_id FROM daily_tries WHERE source = $1 AND user_id = $2 AND points IS NOT NULL"
    )
    rows = await db.fetch(sql, daily.source, user_id)
    return int(rows[0][0]) if rows else None


async def tried_and_erased(db: Reader, daily: Daily, user_id: int) -> bool:
    sql = "SELECT 1 FROM daily_erasures WHERE daily_id = $1 AND mark = $2"
    return bool(await db.fetch(sql, daily.source, _mark(daily.source, user_id)))


async def entered_by(db: Reader, daily_id: int, user_id: int) -> Daily | None:
    """A place's day, if this person is on its table."""
    rows = await db.fetch(
        f"SELECT {_DAILY} FROM dailies JOIN daily_players ON daily_id = id"
        " WHERE id = $1 AND user_id = $2",
        daily_id,
        user_id,
    )
    return _daily(rows[0]) if rows else None


async def scores(db: Reader, daily: Daily, only: int | None = None) -> list[DailyScore]:
    """A place's table, or `only` one person's row: the best first, and of equals the earliest."""
    rows = await db.fetch(
        "SELECT user_id, name, points FROM daily_players AS here JOIN daily_tries USING (user_id)"
        " WHERE here.daily_id = $1 AND source = $2 AND points IS NOT NULL"
        f"{' AND user_id = $3' if only else ''} ORDER BY table_id",
        *(daily.id, daily.source, *filter(None, [only])),
    )
    found = (DailyScore(user_id, name, _points(points)) for user_id, name, points in rows)
    return sorted(found, key=lambda score: -sum(score.points))


async def totals(db: Reader, daily: Daily) -> Counter[int]:
    """How many people, in every place, have finished these deals on each total."""
    found = Counter[int]()
    for points, people in await db.fetch(
        "SELECT points, COUNT(*) FROM daily_tries WHERE source = $1 AND points IS NOT NULL"
        " GROUP BY points",
        daily.source,
    ):
        found[sum(_points(points))] += people
    return found


async def streak(db: Reader, daily: Daily, user_id: int) -> int:
    """On how many days in a row, up to this one, a person has finished the deals."""
    rows = await db.fetch(
        "SELECT DISTINCT day FROM daily_tries JOIN dailies ON id = daily_id"
        " WHERE user_id = $1 AND day <= $2 AND points IS NOT NULL ORDER BY day DESC",
        *(user_id, last := daily.day.toordinal()),
    )
    return sum(day == last - back for back, (day,) in enumerate(rows))


async def to_remind(db: Reader, now: float, most: int) -> Sequence[SqlRow]:
    """Each person who is due a reminder, when, and the end of the last day that they tried."""
    return await db.fetch(
        "SELECT user_id, remind_at, COALESCE((SELECT MAX(ends_at) FROM daily_tries"
        " JOIN dailies ON id = daily_id WHERE user_id = people.user_id), 0)"
        " FROM people WHERE remind_at IS NOT NULL AND remind_at <= $1 ORDER BY remind_at LIMIT $2",
        now,
        most,
    )


async def to_post(db: Reader, now: float, guild_id: int | None) -> list[tuple[Daily, int, int]]:
    """The open days of servers that want a table: each with its channel and finished tries."""
    rows = await db.fetch(
        f"SELECT {_DAILY}, standings_channel_id, (SELECT COUNT(points) FROM daily_tries"
        " JOIN daily_players AS here USING (user_id) WHERE here.daily_id = dailies.id"
        " AND daily_tries.source = dailies.source) AS tries"
        " FROM dailies JOIN servers USING (guild_id)"
        " WHERE ends_at + given_back > $1"
        " AND standings_channel_id IS NOT NULL AND removed_at IS NULL"
        + (" AND guild_id = $2" if guild_id else ""),
        now - 2 * GRACE_SECONDS,  # the last try may end at the last moment
        *([guild_id] if guild_id else []),
    )
    return [(_daily(row), row["standings_channel_id"], row["tries"]) for row in rows]


async def secret_tables(db: Reader, now: float) -> set[int]:
    """The tries at deals that someone, somewhere, may still play."""
    rows = await db.fetch(
        "SELECT table_id FROM daily_tries JOIN dailies ON id = daily_tries.source"
        " WHERE ends_at > $1 OR id IN (SELECT source FROM daily_tries"
        " JOIN tables ON tables.id = table_id WHERE closed_at IS NULL)",
        now - _LAST_ZONE,
    )
    return {table_id for (table_id,) in rows}


async def about_person(db: Reader, user_id: int) -> list[str]:
    """Sentences for `/privacy`."""
    [(days,)] = await db.fetch("SELECT COUNT(*) FROM daily_tries WHERE user_id = $1", user_id)
    sql = "SELECT 1 FROM people WHERE user_id = $1 AND remind_at IS NOT NULL"
    facts = (
        (days, f"Your points at the daily deals, on {counted(days, 'day')}."),
        (await db.fetch(sql, user_id), "The time of your daily reminder."),
    )
    return [sentence for held, sentence in facts if held]


async def erase_person(tx: Transaction, user_id: int) -> None:
    """Their tries go with their tables, after this. Erasing must not buy a second one."""
    # At most three dates are under way at once, in all the time zones.
    sql = "SELECT source FROM daily_tries WHERE user_id = $1 ORDER BY source DESC LIMIT 3"
    await tx.execute_many(
        "INSERT INTO daily_erasures (daily_id, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        [(source, _mark(source, user_id)) for (source,) in await tx.fetch(sql, user_id)],
    )
    await tx.execute("DELETE FROM daily_players WHERE user_id = $1", user_id)


async def drop_old_erasures(db: Database, now: float) -> None:
    ended = "FROM daily_erasures WHERE (SELECT ends_at FROM dailies WHERE id = daily_id) <= $1"
    if await db.fetch(f"SELECT 1 {ended} LIMIT 1", now - _LAST_ZONE):
        async with db.transaction() as tx:
            await tx.execute(f"DELETE {ended}", now - _LAST_ZONE)


def _mark(daily_id: int, user_id: int) -> int:
    """A hash too short to say who it was, and long enough to be nobody else who plays that day."""
    return crc32(f"{daily_id} {user_id}".encode()) >> 8


def _daily(row: SqlRow) -> Daily:
    return from_row(Daily, row, day=date.fromordinal(row["day"]))


def _as_text(points: Iterable[int]) -> str:
    return " ".join(map(str, points))


def _points(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))
