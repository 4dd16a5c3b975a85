"""What delivery needs to know of each person: their choices, and their DM channel."""

import asyncio
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from bot.core.api.errors import DmsClosed
from bot.core.api.requests import Api
from bot.core.messages.retry import RetryLoops
from bot.core.runtime.timing import MINUTE, Clock
from storage.core import preferences
from storage.core.preferences import Profile
from storage.db.database import Database


class DmsWithheld(DmsClosed):
    """This person has not asked for anything, so the bot does not open a DM with them."""


class People:
    """Each person's profile and DM channel.

    Profiles are cached for a minute, so that a move reads none from the database.
    """

    def __init__(self, db: Database, api: Api, loops: RetryLoops, clock: Clock) -> None:
        self._db, self._api, self._loops, self._clock = db, api, loops, clock
        self._profiles: dict[int, Profile] = {}
        self._cleared_at = clock()
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def profile(self, user_id: int) -> Profile:
        if abs(self._clock() - self._cleared_at) > MINUTE:
            self._profiles, self._cleared_at = {}, self._clock()
        profiles = self._profiles  # which `forget` replaces, so that a stale read is not kept
        if user_id not in profiles:
            profiles[user_id] = await preferences.profile(self._db, user_id)
        return profiles[user_id]

    async def change(self, user_id: int, **values: Any) -> None:
        """Set fields of a person's `Profile`."""
        async with self._db.transaction() as tx:
            await preferences.change_profile(tx, user_id, values)
        self.forget(user_id)

    def forget(self, user_id: int) -> None:
        """Drop the cached copy of a profile that has changed."""
        self._profiles = {other: p for other, p in self._profiles.items() if other != user_id}

    async def dm_channel(self, user_id: int) -> int:
        """The id of a person's DM, which is opened if it is not known.

        Ids are stored, since opening DMs is rationed.
        """
        if channel_id := (await self.profile(user_id)).dm_channel_id:
            return channel_id
        if (await self.profile(user_id)).dms_withheld:
            raise DmsWithheld("they have not used the bot")
        async with self._opening.setdefault(user_id, asyncio.Lock()):
            if not (channel_id := (await self.profile(user_id)).dm_channel_id):
                channel_id = await self._api.open_dm(user_id)
                await self.change(user_id, dm_channel_id=channel_id)
        return channel_id

    async def withhold_dms(self, user_id: int) -> None:
        """Open no DM with this person until they are `heard_from`. One that is open stays so."""
        if not (await self.profile(user_id)).dm_channel_id:
            await self.change(user_id, dms_withheld=True)

    async def heard_from(self, user_id: int) -> None:
        """Note that someone has used the bot, which may therefore DM them their hands."""
        if (await self.profile(user_id)).dms_withheld:
            await self.change(user_id, dms_withheld=False)

    async def note_dm_channel(self, user_id: int, channel_id: int) -> None:
        """Remember the DM that someone has written from, which saves opening it."""
        if (await self.profile(user_id)).dm_channel_id != channel_id:
            await self.change(user_id, dm_channel_id=channel_id)

    def open_dm_soon(self, user_id: int) -> None:
        """Open the DM of someone who will be dealt cards, in the background, so that a whole room's
        DMs do not open at once.
        """
        self._loops.once("opening a DM", partial(self.dm_channel, user_id))
