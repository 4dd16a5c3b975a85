"""One person's finished games in every place, which only they are shown."""

import json
from contextlib import suppress
from functools import lru_cache

from bot.league.model import Entrant
from bot.skill.model import OwnGame
from bot.tables.kinds import Kind
from bot.tables.model import Table
from storage.core.stored_rules import Unreadable, rules_from_text
from storage.db.database import Database, Reader, Transaction
from storage.league import players, results
from storage.tables import tables

_ALONE = (Kind.PRACTICE, Kind.GUIDED, Kind.DAILY)  # the games that no league has a result of
_PLAYED_ALONE = (
    "FROM seats JOIN tables ON id = table_id WHERE user_id = $1 AND status = 'finished'"
    f" AND kind IN ({', '.join(repr(kind.value) for kind in _ALONE)})"
)


async def record_score(tx: Transaction, table: Table) -> None:
    """Keep the final score of a game that was played alone."""
    if table.kind in _ALONE:
        sql = "UPDATE tables SET final_score = $2 WHERE id = $1"
        await tx.execute(sql, table.id, json.dumps(table.game.score))


async def of_person(db: Database, user_id: int) -> list[OwnGame]:
    """Every game that is theirs, the last played first."""
    await _score_released_games(db, user_id)
    games = await _played_alone(db, user_id)
    for guild_id in await players.servers_of(db, user_id):
        games += await _in_league(db, guild_id, user_id)
    return sorted(games, key=lambda game: (game.at, game.id), reverse=True)


async def _score_released_games(db: Database, user_id: int) -> None:
    """Earlier releases stored only the moves of a game that was played alone."""
    sql = f"SELECT id {_PLAYED_ALONE} AND final_score IS NULL"
    for (table_id,) in await db.fetch(sql, user_id):
        with suppress(Unreadable):
            if table := await tables.load(db, table_id):
                async with db.transaction() as tx:
                    await record_score(tx, table)


async def _played_alone(db: Reader, user_id: int) -> list[OwnGame]:
    rows = await db.fetch(
        f"SELECT id, closed_at, rules, seat, final_score, level, kind {_PLAYED_ALONE}"
        " AND final_score IS NOT NULL",
        user_id,
    )
    return [
        OwnGame(game, at, _size(rules), seat, tuple(json.loads(score)), level, Kind(kind))
        for game, at, rules, seat, score, level, kind in rows
    ]


@lru_cache(maxsize=64)
def _size(rules: str) -> int:
    return rules_from_text(rules, "A game").players


async def _in_league(db: Reader, guild_id: int, user_id: int) -> list[OwnGame]:
    member = await players.find(db, guild_id, Entrant("", user_id))
    ids = await players.ids_of(db, guild_id, member) if member else []
    games, latest = [], 0.0
    for game, moment, seat, entry, level in await results.outlines(db, guild_id, ids):
        latest = max(latest, moment or 0)  # an undated game follows those entered before it
        people = any(entry.seats[other] for other in entry.variant.opponents_of(seat))
        games.append(
            OwnGame(
                *(game, moment or latest, len(entry.seats), seat, entry.score),
                computers=None if people else level,
                guild_id=guild_id,
                voided=entry.voided,
            )
        )
    return games
