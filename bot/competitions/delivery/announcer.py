"""Posts a night's or a tournament's announcements, and keeps those with buttons true."""

from collections.abc import Awaitable
from contextlib import suppress

from bot.competitions.delivery.overviews import CompetitionScreens
from bot.competitions.model import Competition, Posted
from bot.competitions.screens.announcements import (
    Announcement,
    announcements,
    chart_name,
    last_words,
)
from bot.core.api.budget import Priority
from bot.core.api.errors import Barred, MessageGone, Uneditable
from bot.core.api.requests import Api, nonce
from bot.core.screens.screen import Screen
from storage.competitions import announcements as stored
from storage.db.database import Database


class Announcer:
    """For one competition. An announcement is edited while it applies, and then loses its buttons.

    These are not `LiveMessage`s, which post an old message again rather than edit it. A
    tournament's dozens of week-old calls would then fill its channel at every restart.
    """

    def __init__(self, db: Database, api: Api, screens: CompetitionScreens) -> None:
        self._db, self._api, self._screens = db, api, screens
        self._posted: dict[str, Posted] = {}  # as stored, since only this writes them

    @property
    def shows_buttons(self) -> bool:
        return any(posted.shown for posted in self._posted.values())

    async def announce(self, competition: Competition, now: float) -> None:
        """Bring them all up to date, the new ones first."""
        self._posted = self._posted or await stored.load(self._db, competition.id)
        for posted in [each for each in self._posted.values() if each.shown]:
            if posted.channel_id != competition.channel_id:
                await self._leave_behind(competition, posted)
        applying = {a.name: a for a in announcements(competition, now, self._posted.keys())}
        for name, announcement in applying.items():
            was = self._posted.get(name)
            if was is None or was.channel_id != competition.channel_id:
                await self._post(competition, announcement, was)
        for posted in [p for p in self._posted.values() if p.shown and p.name not in applying]:
            await self._edit(competition, posted, last_words(competition, posted))
        for name, announcement in applying.items():
            posted = self._posted[name]
            if posted.message_id and posted.shown != _digest(announcement.screen):
                await self._edit(competition, posted, announcement.screen)

    async def _post(
        self, competition: Competition, announcement: Announcement, was: Posted | None
    ) -> None:
        name, screen, match_id, game = announcement
        channel_id = competition.channel_id
        once = nonce(competition.id, name, channel_id, was and was.message_id)
        pictured = await self._pictured(competition, name, screen)
        message_id = await self._api.send(channel_id, pictured, once, priority=Priority.RECORD)
        posted = Posted(name, channel_id, message_id, _digest(screen), match_id, game)
        await self._save(competition, posted)

    async def _edit(self, competition: Competition, posted: Posted, screen: Screen | None) -> None:
        """Without a screen, its words stay as they are and its buttons go."""
        assert posted.message_id
        where, shown = (posted.channel_id, posted.message_id), _digest(screen) if screen else None
        request: Awaitable[None]
        if screen:
            pictured = await self._pictured(competition, posted.name, screen)
            request = self._api.edit(*where, pictured, priority=Priority.BOARD)
        else:
            request = self._api.remove_buttons(*where)
        try:
            await request
        except MessageGone as failure:
            if not isinstance(failure, Uneditable):
                posted, shown = posted._replace(message_id=None), None
            elif not shown:  # too old to edit, and its buttons must still go
                with suppress(MessageGone):
                    await self._api.delete(*where)
                posted = posted._replace(message_id=None)
        await self._save(competition, posted._replace(shown=shown))

    async def _leave_behind(self, competition: Competition, posted: Posted) -> None:
        """The competition has moved, and its old channel may be gone or shut."""
        try:
            await self._edit(competition, posted, None)
        except Barred:
            await self._save(competition, posted._replace(shown=None))

    async def _pictured(self, competition: Competition, name: str, screen: Screen) -> Screen:
        is_chart = name == chart_name(competition)
        return await self._screens.with_chart(competition, screen) if is_chart else screen

    async def _save(self, competition: Competition, posted: Posted) -> None:
        async with self._db.transaction() as tx:
            await stored.save(tx, competition.id, posted)
        self._posted[posted.name] = posted


def _digest(screen: Screen) -> str | None:
    """None for a screen without buttons, which is left alone once it is shown."""
    return nonce(screen) if any(screen.rows) else None
