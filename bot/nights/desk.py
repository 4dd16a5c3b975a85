"""Makes Discord match each stored night, in the process that holds its server."""

from bot.client import EuchreBot
from bot.nights import door, usher
from bot.nights.crier import Crier
from bot.nights.duty import Duty
from bot.nights.scene import scene_of
from bot.screens.night.notices import hindrances
from bot.screens.night.overview import overview
from bot.tables.pace import DAY, MINUTE
from storage.model import Table
from storage.nights import nights
from storage.nights.model import Night
from storage.tables import Unreadable

EDIT_SECONDS = 3  # between changes to one overview
FORGOTTEN = DAY
# Nothing announces a corrected score, so even a quiet night is looked at this often.
_LOOK_SECONDS = MINUTE


class Desk:
    """One night. Opening tables and posting go on apart, so that neither holds up the other."""

    def __init__(self, bot: EuchreBot, guild_id: int, night_id: int) -> None:
        self.guild_id = guild_id
        self.opening = Duty(bot.office, f"the tables of night {night_id}", self._open_tables)
        self.posting = Duty(bot.office, f"the overview of night {night_id}", self._post)
        self._bot, self._night_id = bot, night_id
        self._crier = Crier(bot)
        self._games: dict[int, Table] = {}  # kept, since a finished one is loaded by replaying it
        self._revision: int | None = None
        self._looked_at = 0.0

    def wake(self) -> None:
        """The night has changed."""
        self._looked_at = self._bot.clock()
        self.opening.wake()
        self.posting.wake()

    def retry(self) -> None:
        """Whatever Discord refused may now be allowed."""
        self.opening.retry()
        self.posting.retry()

    def stop(self) -> None:
        """The night is settled, or is another process's to run."""
        self.opening.stop()
        self.posting.stop()

    def follow(self, game: Table) -> None:
        """One of the night's games has changed."""
        self._remember(game)
        self.posting.wake()

    def look(self, revision: int) -> None:
        """Wake if the night has changed unannounced, or may have."""
        if revision != self._revision or self._bot.clock() >= self._looked_at + _LOOK_SECONDS:
            self._revision = revision
            self.wake()

    def _remember(self, game: Table) -> None:
        if game.sequence >= self._games.get(game.id, game).sequence:
            self._games[game.id] = game

    async def _load(self) -> Night | None:
        if not self._bot.held.holds(self.guild_id):
            return None
        night = await nights.load(self._bot.db, self.guild_id, self._night_id)
        return None if night is None or night.settled else night

    async def _open_tables(self) -> None:
        try:
            # Read again for each table: the night may close meanwhile.
            while (night := await self._load()) and night.unopened:
                await usher.open_table(self._bot, night, night.unopened[0])
        finally:
            self.posting.wake()

    async def _post(self) -> None:
        opening = self.opening.running
        if (night := await self._load()) is None:
            return
        if night.closed and not night.playing:
            if not opening:  # or one last table may be about to deal
                await self._crier.announce_results(night)
            return
        scene = await scene_of(self._bot.db, night, await self._games_of(night))
        screen = overview(scene).with_notice(hindrances(night, self.opening.barred))
        # Each new thread puts a line in the channel, so the overview moves below the last of them.
        afresh = night.reposts > night.post.renewed and not (opening and night.unopened)
        if afresh or not self._crier.shows(screen):
            await self._crier.show(night, screen, afresh=afresh)
            self.posting.rest(EDIT_SECONDS)
            self.posting.wake()

    async def _games_of(self, night: Night) -> dict[int, Table]:
        known = self._games
        lives = {booking.table_id: booking.live for booking in night.bookings if booking.table_id}
        for table_id, live in lives.items():
            # No watcher hears of a game that is set aside.
            if table_id not in known or (known[table_id].live and not live):
                try:
                    self._remember(await self._bot.tables.get(table_id))
                except Unreadable:
                    known.pop(table_id, None)
        for earlier in [table_id for table_id in known if table_id < min(lives, default=0)]:
            del known[earlier]
        return {table_id: game for table_id, game in known.items() if table_id in lives}


class Desks:
    """A desk for each night of this process's servers, until its results are posted."""

    def __init__(self, bot: EuchreBot) -> None:
        self._bot = bot
        self._desks: dict[int, Desk] = {}

    def wake(self, night: Night) -> None:
        """Saves waiting for the sweep, which would find the change too."""
        if self._bot.held.holds(night.guild_id):
            self._desk(night.guild_id, night.id).wake()

    def watch(self, table: Table) -> None:
        """Follow a change at any table."""
        if desk := self._desks.get(table.night_id or 0):
            desk.follow(table)

    def reconsider(self, guild_id: int) -> None:
        """Permissions may have changed in a server, so what was refused may not be now."""
        for desk in self._desks.values():
            if desk.guild_id == guild_id:
                desk.retry()

    def hindrances(self, night: Night) -> str:
        """What Discord is refusing this night, in words."""
        desk = self._desks.get(night.id)
        return hindrances(night, desk.opening.barred, desk.posting.barred) if desk else ""

    async def sweep(self) -> None:
        """Take up every night that is ours, and close those that have been forgotten."""
        bot, others = self._bot, set(self._desks)
        for night_id, guild_id, revision, quiet_since in await nights.unsettled(bot.db):
            if not bot.held.holds(guild_id):
                continue
            others.discard(night_id)
            desk = self._desk(guild_id, night_id)
            if quiet_since is not None and bot.clock() > quiet_since + FORGOTTEN:
                await self._wind_up(desk, night_id)
            desk.look(revision)
        for night_id in others:
            self._desks.pop(night_id).stop()

    def stop(self) -> None:
        """Begin nothing more."""
        for desk in self._desks.values():
            desk.stop()

    def _desk(self, guild_id: int, night_id: int) -> Desk:
        if night_id not in self._desks:
            self._desks[night_id] = Desk(self._bot, guild_id, night_id)
        return self._desks[night_id]

    async def _wind_up(self, desk: Desk, night_id: int) -> None:
        bot = self._bot
        await door.close(bot.db, night_id, bot.clock())
        if desk.posting.barred:  # nobody is going to let its results be posted
            async with bot.db.transaction() as tx:
                await nights.settle(tx, night_id)
        desk.wake()
