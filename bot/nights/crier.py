"""A night's two messages in its channel: the overview, and at the end the results."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.client import EuchreBot
from bot.delivery.budget import Priority
from bot.delivery.errands import EDITABLE_SECONDS
from bot.delivery.outlet import MessageGone, nonce
from bot.nights.results import Results, results_of
from bot.pictures.picture import Picture
from bot.pictures.podium import draw_podium
from bot.screens.night.results import podium_table, results_screen
from bot.screens.screen import Screen
from bot.workers import WorkersBusy
from storage.nights import nights
from storage.nights.model import Night, Post


class Crier:
    """Remembers what the overview shows, so that an unchanged one costs no request."""

    def __init__(self, bot: EuchreBot) -> None:
        self._bot, self._office = bot, bot.office
        self._shown: str | None = None  # its digest, if that is known

    def shows(self, screen: Screen) -> bool:
        """Whether the overview is known to say just this."""
        return self._shown == screen.digest

    async def show(self, night: Night, screen: Screen, *, afresh: bool) -> None:
        """Edit the overview, or post another in its place if it is old, gone or asked for."""
        message_id, known, self._shown = night.post.message_id, self._shown, None
        if message_id and not afresh and not self._too_old(message_id):
            await self._office.budget.ticket(Priority.BOARD)
            with suppress(MessageGone):
                await self._office.outlet.edit(night.channel_id, message_id, screen)
                self._shown = screen.digest
                return
        posted = await self._send(night, screen, "overview", silent=message_id is not None)
        renewed = night.reposts if afresh else night.post.renewed
        await self._keep(night, Post(posted, night.post.serial + 1, renewed))
        # After a crash or a fault, the nonce may have brought back an earlier message as it was.
        self._shown = known and screen.digest
        self._discard_overview(night)

    async def announce_results(self, night: Night) -> None:
        """Post the results in the overview's place, and settle the night."""
        results = await results_of(self._bot.db, night)
        screen = replace(results_screen(night, results), picture=await self._podium(night, results))
        await self._send(night, screen, "results", silent=False)
        async with self._bot.db.transaction() as tx:
            await nights.settle(tx, night.id)
        self._discard_overview(night)

    async def _podium(self, night: Night, results: Results) -> Picture | None:
        channel = self._bot.get_channel(night.channel_id)
        if (
            results.rows
            and isinstance(channel, discord.TextChannel)
            and channel.permissions_for(channel.guild.me).attach_files
        ):
            with suppress(WorkersBusy):
                return await self._bot.workers.run(draw_podium, *podium_table(results))
        return None

    async def _send(self, night: Night, screen: Screen, kind: str, *, silent: bool) -> int:
        post = night.post
        once = nonce(kind, night.id, night.opened_at, post.serial)
        await self._office.budget.ticket(Priority.RECORD)
        try:
            return await self._office.outlet.send(night.channel_id, screen, once, silent=silent)
        except MessageGone:  # the nonce is that of a message since deleted
            await self._keep(night, post._replace(serial=post.serial + 1))
            raise

    async def _keep(self, night: Night, post: Post) -> None:
        async with self._bot.db.transaction() as tx:
            await nights.save_post(tx, night.id, post)

    def _discard_overview(self, night: Night) -> None:
        if night.post.message_id:
            self._office.discard(night.channel_id, night.post.message_id)

    def _too_old(self, message_id: int) -> bool:
        posted_at = discord.utils.snowflake_time(message_id).timestamp()
        return self._bot.clock() - posted_at > EDITABLE_SECONDS
