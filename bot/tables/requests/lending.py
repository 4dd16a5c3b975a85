"""Passing each answered interaction's token on to delivery, in chats that the bot is not in."""

import discord

from bot.core.requests import replies
from bot.core.requests.surfaces import Surface, league_here, replies_forced_private, surface_of
from bot.core.runtime.background import Background
from bot.core.runtime.timing import DAY
from bot.tables.delivery.service import Delivery
from bot.tables.service import Tables
from storage.core import servers


class Lending:
    """Lends tokens, and records that their chat is still in use."""

    def __init__(self, tables: Tables, delivery: Delivery, tasks: Background) -> None:
        self._tables, self._delivery, self._tasks = tables, delivery, tasks
        self._today = 0.0
        self._visited_today: set[int] = set()

    def answered(self, interaction: discord.Interaction) -> None:
        league_id, channel_id = league_here(interaction), interaction.channel_id
        if not (league_id and channel_id):
            return
        in_chat = surface_of(interaction) is Surface.CHAT
        if in_chat:
            self._tasks.start(self._note_visit(league_id), "noting a visit to a chat")
        # A game that began before its server added the bot goes on by tokens.
        wanted = in_chat or self._delivery.needs_tokens(channel_id)
        spare = replies.spare_token(interaction) if wanted else None
        if spare and not replies_forced_private(interaction):
            self._tasks.start(self._delivery.lend(league_id, channel_id, spare), "lending a token")

    async def _note_visit(self, league_id: int) -> None:
        now = self._tables.clock()
        if now // DAY != self._today:
            self._today, self._visited_today = now // DAY, set()
        if league_id not in self._visited_today:
            async with self._tables.db.transaction() as tx:
                await servers.note_visit(tx, league_id, now)
            self._visited_today.add(league_id)
