"""Storing many results at once, all or nothing, without keeping the database from anyone.

The results are written in many short transactions, under a range of ids that every reader skips.
One last transaction reveals them. What a failed import leaves, the next one clears away.
"""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.league.model import LeaguePlayer, LeagueResult, SheetImport, StoredTotal
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from storage.db.database import Database, Transaction, next_id
from storage.league import answers, checkpoints, imports, players, results, seasons, totals

_BATCH = 100


class Interrupted(Refusal):
    """Another import, a link or an undo began while this import was being stored."""

    def __init__(self) -> None:
        super().__init__(
            "The league changed while the sheet was being stored, so none of it was. "
            "Import it again."
        )


async def interrupt(tx: Transaction, guild_id: int) -> None:
    """Stop any import that is under way, in any process."""
    await tx.execute("UPDATE leagues SET importer = 0 WHERE guild_id = $1", guild_id)


@dataclass(frozen=True, slots=True)
class Stage:
    """The sole right to import into a server, until someone interrupts."""

    db: Database
    guild_id: int
    number: int

    @classmethod
    async def take(cls, db: Database, guild_id: int) -> "Stage":
        async with db.transaction() as tx:
            await seasons.lock(tx, guild_id)
            stage = cls(db, guild_id, await next_id(tx, "imports"))
            sql = "UPDATE leagues SET importer = $2 WHERE guild_id = $1"
            await tx.execute(sql, guild_id, stage.number)
        await stage._clear()
        return stage

    @asynccontextmanager
    async def _step(self) -> AsyncIterator[Transaction]:
        async with self.db.transaction() as tx:
            if not await tx.execute(
                "UPDATE leagues SET importer = $2 WHERE guild_id = $1 AND importer = $2",
                self.guild_id,
                self.number,
            ):
                raise Interrupted
            yield tx

    async def abandon(self) -> None:
        """Delete what this import has staged, unless a later one has taken that on."""
        async with self.db.transaction() as tx:
            sql = "UPDATE leagues SET importer = $2 WHERE guild_id = $1 AND importer = 0"
            await tx.execute(sql, self.guild_id, self.number)
        await self._clear()

    async def _clear(self) -> None:
        sql = "SELECT staged_from, staged_to FROM leagues WHERE guild_id = $1"
        for first, last in await self.db.fetch(sql, self.guild_id):
            for start in range(first, last + 1, _BATCH):
                async with self._step() as tx:
                    await tx.execute(
                        "DELETE FROM league_results WHERE guild_id = $1 AND id BETWEEN $2 AND $3",
                        *(self.guild_id, start, min(start + _BATCH - 1, last)),
                    )
        async with self._step() as tx:
            sql = "DELETE FROM league_players WHERE guild_id = $1 AND staged = 1"
            await tx.execute(sql, self.guild_id)
            await self._hide(tx, 0, 0)

    async def add_guests(self, names: Sequence[str]) -> dict[str, PlayerId]:
        """A new guest's id for each name."""
        ids: dict[str, PlayerId] = {}
        for start in range(0, len(names), _BATCH):
            batch = names[start : start + _BATCH]
            async with self._step() as tx:
                # Someone may have taken a name since the sheet was compared with the league.
                if await players.any_named(tx, self.guild_id, batch):
                    raise Interrupted
                first = await players.new_ids(tx, self.guild_id, len(batch))
                guests = [LeaguePlayer(*guest) for guest in enumerate(batch, first)]
                await players.insert(tx, self.guild_id, guests, staged=True)
            ids |= {guest.name: guest.id for guest in guests}
        return ids

    async def store(
        self,
        season: int,
        count: int,
        games: Iterator[LeagueResult],
        night_totals: Sequence[StoredTotal],
        answered: Mapping[str, str],
        now: float,
    ) -> SheetImport:
        """Number so many results, write them, and reveal them with the totals as one import."""
        async with self._step() as tx:
            position = await results.new_positions(tx, self.guild_id, count)
            first = await next_id(tx, "tables", count)
            await self._hide(tx, first, first + count - 1)
        ids = range(first, first + count)
        for start in range(0, count, _BATCH):
            numbers = ids[start : start + _BATCH]
            batch = [next(games)._replace(id=game_id) for game_id in numbers]
            async with self._step() as tx:
                await results.insert(tx, self.guild_id, season, position + start, batch)
        async with self._step() as tx:
            sql = "UPDATE league_players SET staged = 0 WHERE guild_id = $1 AND staged = 1"
            await tx.execute(sql, self.guild_id)
            await self._hide(tx, 0, 0)
            # A checkpoint made meanwhile has counted past these results without seeing them.
            await checkpoints.discard(tx, self.guild_id, season)
            number = await imports.add(tx, self.guild_id, season, ids, len(night_totals), now)
            await totals.add(tx, self.guild_id, night_totals, number)
            await answers.remember(tx, self.guild_id, answered)
        return SheetImport(number, season, ids, now, undone=False, totals=len(night_totals))

    async def _hide(self, tx: Transaction, first: int, last: int) -> None:
        await tx.execute(
            "UPDATE leagues SET staged_from = $2, staged_to = $3 WHERE guild_id = $1",
            *(self.guild_id, first, last),
        )
