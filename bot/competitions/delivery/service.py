"""Which nights and tournaments this process delivers, and closing those that are forgotten."""

from functools import partial

from bot.competitions import accepted_scores, attendance, lifecycle
from bot.competitions.delivery.competition_delivery import CompetitionDelivery, overview_name
from bot.competitions.delivery.overviews import CompetitionScreens
from bot.competitions.model import Competition
from bot.competitions.screens.match.threads import not_posting
from bot.competitions.terms import CompetitionKind
from bot.core.messages.channel_messages import ChannelMessages
from bot.core.messages.waking import MessageOwner, Version
from bot.core.runtime.shards import Shards
from bot.core.runtime.sweeper import failing_alone
from bot.core.runtime.timing import DAY
from bot.core.runtime.workers import Workers
from bot.core.screens.screen import Screen
from bot.skill.judging import Judging
from bot.tables.model import Table
from bot.tables.service import Tables
from storage.competitions import competitions
from storage.core import posts

FORGOTTEN = {CompetitionKind.NIGHT: DAY, CompetitionKind.TOURNAMENT: 120 * DAY}


class Competitions(MessageOwner[int]):
    """Delivers the nights and tournaments of the servers held here, until results are posted."""

    def __init__(
        self,
        tables: Tables,
        messages: ChannelMessages,
        workers: Workers,
        shards: Shards,
        judging: Judging,
    ) -> None:
        super().__init__(shards)
        self._tables, self._messages, self._workers = tables, messages, workers
        self._judging = judging
        self._active: dict[int, CompetitionDelivery] = {}

    async def versions(self, guild_id: int | None) -> list[Version[int]]:
        return [Version(*row) for row in await competitions.revisions(self._tables.db, guild_id)]

    async def wake(self, version: Version[int]) -> None:
        known = self._active.get(version.id)
        found = known.competition if known else await competitions.load(self._tables.db, version.id)
        if found:
            self._delivery(found).wake()

    def release(self, subject_id: int) -> None:
        super().release(subject_id)
        if delivery := self._active.pop(subject_id, None):
            delivery.stop()

    async def deliver(self, competition: Competition, *, retry: bool = False) -> str:
        """Wait a moment for its messages, so that an answer can be true. Returns `hindrances`.

        With `retry`, whatever Discord refused is tried again.
        """
        await self.catch_up(competition.guild_id)
        if retry:
            self._messages.loops.reconsider(competition.guild_id)
        if delivery := self._active.get(competition.id):
            await delivery.tried()
        return self.hindrances(competition)

    async def move(self, competition: Competition, channel_id: int) -> None:
        """Hold it in this channel from now on, and take its overview from the old one."""
        db, messages, name = self._tables.db, self._messages, overview_name(competition)
        left = await posts.load_named(db, name, competition.channel_id)
        old = await lifecycle.move(db, competition, channel_id, self._tables.clock())
        if left and left.message_id and old != channel_id:
            removing = partial(messages.api.delete, old, left.message_id)
            messages.loops.once(f"removing the overview of {name}", removing)

    def watch(self, table: Table) -> None:
        """Follow a change at any table. A tournament shows only how its games end."""
        if delivery := self._active.get(table.night_id or 0):
            delivery.follow(table)
        elif table.match_id and not table.live:
            for delivery in self._active.values():
                if delivery.competition.guild_id == table.guild_id:
                    delivery.wake()

    async def status(self, competition: Competition) -> Screen:
        """Its overview, to be shown privately, under whatever Discord is refusing or delaying."""
        tables, delivery = self._tables, self._active.get(competition.id)
        fresh = CompetitionScreens(tables.db, self._messages.api, self._workers)
        games = await attendance.tables_of(tables, competition) if competition.is_night else {}
        screen = await (delivery.screens if delivery else fresh).overview(competition, games)
        return screen.with_notice(self.hindrances(competition))

    def hindrances(self, competition: Competition) -> str:
        """What Discord is refusing or delaying for it, in words."""
        if (delivery := self._active.get(competition.id)) is None:
            return ""
        latest = delivery.competition
        posting = not_posting(latest, delivery.posting_refusal)
        return "\n".join(filter(None, (delivery.opening_notice(latest), posting)))

    async def sweep(self) -> None:
        """Attend to those that have something due, and close those that have been forgotten."""
        now = self._tables.clock()
        for competition_id, since in (await competitions.quiet_since(self._tables.db)).items():
            if (delivery := self._active.get(competition_id)) is None:
                continue
            competition, quiet = delivery.competition, 0 if since is None else now - since
            if quiet > FORGOTTEN[competition.kind] and self._shards.hears(competition.guild_id):
                with failing_alone(f"closing {delivery.name}"):
                    await self._close_forgotten(delivery, now)
            if now >= delivery.look_at:
                delivery.wake()

    async def _close_forgotten(self, delivery: CompetitionDelivery, now: float) -> None:
        await lifecycle.close(self._tables.db, delivery.competition, now)
        await accepted_scores.stop_waiting(self._tables.db, delivery.competition, now)
        if delivery.posting_refusal:  # nobody is going to let its results be posted
            await delivery.settle()

    def _delivery(self, competition: Competition) -> CompetitionDelivery:
        if competition.id not in self._active:
            delivery = CompetitionDelivery(
                self._tables,
                self._messages,
                self._workers,
                self._shards,
                self._judging,
                competition,
            )
            self._active[competition.id] = delivery
        return self._active[competition.id]
