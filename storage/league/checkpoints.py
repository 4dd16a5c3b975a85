"""A season's totals up to some result, kept so that only later results need adding.

A release that changes `Tally` or the rating clears them in a migration.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TypeAlias

from bot.league.model import ALL_TIME
from euchre.league.tally import PlayerId, Tally
from storage.db.database import Reader, Transaction

Tallies: TypeAlias = defaultdict[int, dict[PlayerId, Tally]]  # by the number of players

_FIGURES = [each.name for each in fields(Tally) if each.name not in ("steps", "nights")]
_VALUES = attrgetter(*_FIGURES)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """`tallies` count results to the position `counted_to`; the server's newest is at `latest`."""

    revision: int
    counted_to: int
    latest: int
    tallies: Tallies = field(default_factory=lambda: defaultdict(dict))
    played_to: float = 0  # when the last of the games that they count was played


async def load(db: Reader, guild_id: int, season: int) -> Checkpoint:
    rows = await db.fetch(
        "SELECT revision, counted_to, last_position, tallies, played_to FROM league_seasons"
        " JOIN leagues USING (guild_id) WHERE guild_id = $1 AND number = $2",
        guild_id,
        season,
    )
    revision, counted_to, latest, text, played_to = rows[0] if rows else (0, 0, 0, None, 0)
    tallies: Tallies = defaultdict(dict)
    for size, player, steps, *figures in json.loads(text or "[]"):
        tally = tallies[size][player] = Tally(**dict(zip(_FIGURES, figures, strict=True)))
        tally.steps += steps.encode()
    return Checkpoint(revision, counted_to, latest, tallies, played_to)


async def revision_of(db: Reader, guild_id: int, season: int) -> int:
    """How often the season's past has changed."""
    rows = await db.fetch(
        "SELECT revision FROM league_seasons WHERE guild_id = $1 AND number = $2", guild_id, season
    )
    return int(rows[0][0]) if rows else 0


def encoded(tallies: Tallies) -> str:
    """The form that `save` takes, so that it is made before the transaction begins."""
    rows = [
        (size, player, tally.steps.decode(), *_VALUES(tally))
        for size, of_size in tallies.items()
        for player, tally in of_size.items()
    ]
    return json.dumps(rows, separators=(",", ":"))


async def save(
    tx: Transaction,
    guild_id: int,
    season: int,
    revision: int,
    counted_to: int,
    tallies: str,
    played_to: float = 0,
) -> None:
    """Does nothing if the past has changed since `revision`, or another process got further."""
    await tx.execute(
        "UPDATE league_seasons SET counted_to = $4, tallies = $5, played_to = $6"
        " WHERE guild_id = $1 AND number = $2 AND revision = $3 AND counted_to < $4",
        *(guild_id, season, revision, counted_to, tallies, played_to),
    )


async def discard(tx: Transaction, guild_id: int, season: int | None = None) -> None:
    """Throw away the checkpoint of one season, or of all, and that of the all-time table."""
    await tx.execute(
        "UPDATE league_seasons SET revision = revision + 1, counted_to = 0, tallies = NULL,"
        " played_to = 0"
        f" WHERE guild_id = $1 AND number IN (COALESCE($2, number), {ALL_TIME})",
        guild_id,
        season,
    )


async def lagging(db: Reader, results: int) -> list[tuple[int, int]]:
    """Each server and current season whose checkpoint is at least this many results behind."""
    rows = await db.fetch(
        "SELECT guild_id, season FROM leagues JOIN league_seasons USING (guild_id)"
        " WHERE number = season AND last_position - counted_to >= $1",
        results,
    )
    return [(guild_id, season) for guild_id, season in rows]
