"""Which tables are this process's to run, and whether their players can be heard."""

import asyncio
from collections import defaultdict
from math import inf
from typing import Protocol

from bot.core.runtime.timing import Clock
from storage.core import outages, upkeep
from storage.db.database import Database, Transaction

_STEP_SECONDS = 2  # two readings of Discord's clock may differ by up to this
_DMS_UNHEARD = "when shard 0 was last given time back"


class Link(Protocol):
    """The connection to Discord."""

    trouble: str | None

    @property
    def answered_at(self) -> float: ...
    async def api_answers(self, since: float) -> bool: ...
    async def gateway_answers(self, shard: int, since: float) -> bool: ...


class Shards:
    """The shards that this process holds, and their heartbeats.

    Any process may commit a move, but only a shard's holder delivers and runs its clocks.

    A shard's heartbeat is the time up to which its deadlines have been counted. The time from one
    to the next is given back, unless people could be heard and told throughout.
    """

    def __init__(self, db: Database, clock: Clock, beat_seconds: float, link: Link) -> None:
        self._db, self._clock, self._link, self._beat_seconds = db, clock, link, beat_seconds
        self._silence = 2.5 * beat_seconds  # longer than this between heartbeats is an outage
        self._count = 1
        self._wanted: set[int] = set()
        self._connected: set[int] = set()
        self._silent: set[int] = set()  # connected, but not answering
        self._held: frozenset[int] = frozenset()
        self._heard_at: dict[int, float] = {}  # for the shards with no outage still to give back
        self._beats: dict[int, float] = {}  # every shard's heartbeat, as last seen
        self._api_failing = False  # at the last heartbeat
        self._unavailable: dict[int, float] = {}  # servers, and since when they are owed time
        self._returned: set[int] = set()  # those of them that are available again

    def connected(self, shard: int, count: int) -> None:
        self._count = count
        self._wanted.add(shard)
        self._connected.add(shard)

    def disconnected(self, shard: int) -> None:
        self._connected.discard(shard)
        self._lose(shard)

    def _lose(self, shard: int) -> None:
        # Every DM arrives on shard 0, so without it no table's players can all be heard.
        self._heard_at = {s: at for s, at in self._heard_at.items() if shard not in (0, s)}

    def server_lost(self, guild_id: int) -> None:
        """Stop the clocks of a server that Discord reports as unavailable."""
        self._unavailable.setdefault(guild_id, self._clock())
        self._returned.discard(guild_id)

    def server_returned(self, guild_id: int) -> bool:
        """Note that a server is available, and say whether it was not.

        Its clocks run again from the next heartbeat.
        """
        if was_lost := guild_id in self._unavailable:
            self._returned.add(guild_id)
        return was_lost

    @property
    def all_connected(self) -> bool:
        return bool(self._wanted) and self._connected - self._silent == self._wanted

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
        """Whether no outage is known of, and any earlier one has been given back."""
        heard_at = self._heard_at.get(self.shard_of(guild_id), -inf)
        known_down = guild_id in self._unavailable or self._link.trouble
        return not known_down and self._clock() - heard_at <= self._silence

    def owed_time(self, guild_id: int | None) -> bool:
        """Whether its shard's heartbeat has a gap, which has yet to be given back."""
        return self._clock() - self._beats.get(self.shard_of(guild_id), -inf) > self._silence

    async def heard_through(self, guild_id: int | None, deadline: float) -> bool:
        """Whether people missed a deadline by their own silence: Discord has answered since.

        Nothing is taken from anyone without this, as an outage may have begun unnoticed.
        """
        shard, deadline = self.shard_of(guild_id), min(deadline, self._clock())
        if not self.hears(guild_id):
            return False
        if not self.holds(None) and self._heard_at[shard] < deadline:
            return False  # the process that hears DMs has yet to say that it still does
        for each in {shard, 0} & self._connected:
            if not await self._link.gateway_answers(each, deadline):
                self._lose(each)
                return False
        return await self._link.api_answers(deadline) and self.hears(guild_id)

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
        listening = await self._listening()
        beats, now = await upkeep.heartbeats(self._db), self._clock()
        dms_heard_at, dms_unheard_at = await self._dms_heard(listening, beats, now)
        if self._link.trouble or now - dms_heard_at > self._silence:
            listening = set()
        # An outage of the API that is new at this heartbeat may have begun at its last answer.
        api_failing = bool(self._link.trouble)
        owed_from = self._link.answered_at if api_failing and not self._api_failing else inf
        given: set[int] = set()
        returned = set(self._returned)
        async with self._db.transaction() as tx:
            for shard in sorted(self._held):
                since = beats.get(shard, max(beats.values(), default=now))
                unbroken = (
                    shard in listening and shard in self._heard_at and since >= dms_unheard_at
                )
                if unbroken and -_STEP_SECONDS <= now - since <= self._silence + now - dms_heard_at:
                    await upkeep.beat(tx, shard, max(since, dms_heard_at))
                    continue
                await outages.give_back(tx, shard, self._count, min(since, owed_from), now)
                await upkeep.beat(tx, shard, now)
                given.add(shard)
            servers = await self._give_back_to_servers(tx, given, now)
            if self._db.shared:
                await upkeep.drop_old_claims(tx, now)
                if 0 in given:
                    await upkeep.set_note(tx, _DMS_UNHEARD, repr(now))
        self._beats, self._api_failing = beats | dict.fromkeys(self._held, now), api_failing
        returned &= self._returned
        self._returned -= returned
        self._unavailable = {
            g: max(at, now) for g, at in self._unavailable.items() if g not in returned
        }
        self._heard_at = dict.fromkeys(listening, dms_heard_at)
        for shard in self._wanted - self._connected:  # which may have dropped during the commit
            self._lose(shard)
        return bool(given) or servers

    async def _listening(self) -> set[int]:
        """Those of our shards whose gateway answers."""
        shards = sorted(self._held & self._connected)
        lately = self._clock() - self._beat_seconds / 2
        answers = await asyncio.gather(*(self._link.gateway_answers(s, lately) for s in shards))
        self._silent = {
            shard for shard, answered in zip(shards, answers, strict=True) if not answered
        }
        return set(shards) - self._silent

    async def _dms_heard(
        self, listening: set[int], beats: dict[int, float], now: float
    ) -> tuple[float, float]:
        """When shard 0 was last known to be up, and when another process last found it down."""
        if 0 in self._held or 0 in self._wanted - self._connected:
            return (now if 0 in listening else -inf), -inf
        unheard_at = float(await upkeep.note(self._db, _DMS_UNHEARD) or -inf)
        return min(now, beats.get(0, now)), unheard_at

    async def _give_back_to_servers(self, tx: Transaction, given: set[int], now: float) -> bool:
        """Give time back to the unavailable servers, other than on the shards that have just been
        given some.
        """
        owed = defaultdict(list)
        for guild_id, since in self._unavailable.items():
            if self.shard_of(guild_id) in self._held - given:
                owed[since].append(guild_id)
        for since, guild_ids in owed.items():
            await outages.give_back_to_servers(tx, guild_ids, since, now)
        return bool(owed)
