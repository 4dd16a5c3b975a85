"""Which tables are this process's to run, and whether their players can be heard."""

import time

from bot.core.runtime.timing import Clock
from storage.core import upkeep
from storage.db.database import Database

_STEP_SECONDS = 1  # less than this is the clock being kept right


class Shards:
    """Any process may commit a move. Only a shard's holder delivers, and runs its clocks."""

    def __init__(self, db: Database, clock: Clock, beat_seconds: float) -> None:
        self._db, self._clock = db, clock
        self._silence = 2.5 * beat_seconds  # longer than this between heartbeats is an outage
        self._count = 1
        self._wanted: set[int] = set()
        self._connected: set[int] = set()
        self._held: frozenset[int] = frozenset()
        self._heard_at: dict[int, float] = {}
        self._clock_offset: float | None = None  # from the monotonic clock, at the last heartbeat
        self.unavailable: dict[int | None, float] = {}
        """The servers that Discord reports as unavailable, and since when."""

    def connected(self, shard: int, count: int) -> None:
        self._count = count
        self._wanted.add(shard)
        self._connected.add(shard)

    def disconnected(self, shard: int) -> None:
        self._connected.discard(shard)
        # Every DM arrives on shard 0, so without it no table's players can all be heard.
        self._heard_at = {s: at for s, at in self._heard_at.items() if shard not in (0, s)}

    @property
    def all_connected(self) -> bool:
        return bool(self._wanted) and self._connected == self._wanted

    @property
    def count(self) -> int:
        """How many shards this process holds."""
        return len(self._held)

    @property
    def held(self) -> tuple[int, frozenset[int]]:
        """How many shards there are and which are ours, for a query that does as `holds` does."""
        return (self._count, self._held) if self._db.shared else (1, frozenset({0}))

    def holds(self, guild_id: int | None) -> bool:
        return not self._db.shared or self.shard_of(guild_id) in self._held

    def hears(self, guild_id: int | None) -> bool:
        """Whether a player's silence is their own, with any outage already given back."""
        heard_at = self._heard_at.get(self.shard_of(guild_id))
        if heard_at is None or guild_id in self.unavailable or self._clock_step():
            return False
        return self._clock() - heard_at <= self._silence

    def _clock_step(self) -> float:
        """How far the host's clock has been set forward, or back, since the last heartbeat."""
        if self._clock_offset is None:
            return 0
        step = self._clock() - time.monotonic() - self._clock_offset
        return step if abs(step) > _STEP_SECONDS else 0

    def shard_of(self, guild_id: int | None) -> int:
        return ((guild_id or 0) >> 22) % self._count

    async def renew(self) -> bool:
        """Keep hold of our shards and beat for them. True if time was given back to any table."""
        held: frozenset[int] = frozenset()
        try:
            self._held = held = await self._db.hold(self._wanted)
            return await self._beat()
        except BaseException:
            self._held, self._heard_at = held, {}
            raise

    async def _beat(self) -> bool:
        beats, now = await upkeep.heartbeats(self._db), self._clock()
        offset = now - time.monotonic()
        listening = self._held & self._connected
        heard_at = now if 0 in listening else min(now, beats.get(0, now))
        if now - heard_at > self._silence or 0 in self._wanted - self._connected:
            self._heard_at = {}
            return False
        gave_back, step = False, self._clock_step()
        async with self._db.transaction() as tx:
            for shard in sorted(listening):
                since = beats.get(shard, max(beats.values(), default=now))
                if step < 0 or since > now + _STEP_SECONDS:
                    await upkeep.restart_clocks(tx, shard, self._count, now)
                    gave_back = True
                elif step or shard not in self._heard_at or heard_at - since > self._silence:
                    await upkeep.give_back(tx, shard, self._count, since, now)
                    gave_back = True
                await upkeep.beat(tx, shard, heard_at)
            if self._db.shared:
                await upkeep.drop_old_claims(tx, now)
        self._clock_offset = offset
        self._heard_at = dict.fromkeys(listening & self._connected, heard_at)
        return gave_back
