"""Moves typed as plain text in the bot's DM."""

import logging
from functools import partial

import discord

from bot.client import EuchreBot
from bot.cog import Cog
from bot.delivery.budget import Priority
from bot.delivery.outlet import Failure, nonce, with_second_try
from bot.interactions import hands
from bot.interactions.replies import explain
from bot.screens.help import help_page
from bot.screens.screen import Screen
from bot.tables import moves
from euchre import spelling
from euchre.refusal import Refusal
from storage.posts import Place

log = logging.getLogger(__name__)

_LONGEST = 200
_SHOW_HAND = ("hand", "my hand", "cards", "my cards", "back", "im back")


class Typed(Cog):
    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild or message.author.bot or not message.content:
            return
        try:
            if await self.bot.admit_event(message.id, message.author.id):
                await self._read(message)
        except Exception as error:
            await self._reply(message, Screen(text=explain(error)))

    async def _read(self, message: discord.Message) -> None:
        bot, user_id = self.bot, message.author.id
        if len(message.content) > _LONGEST:
            raise Refusal(f"That is too long for a move: I read up to {_LONGEST} characters.")
        words = spelling.tidy(message.content)
        if words == "help":
            await self._reply(message, help_page())
            return
        table = await hands.table_of(bot, user_id)
        with bot.office.answering(user_id):
            if words in _SHOW_HAND:
                moves.dealt_seat(table, user_id)
                table = await hands.present_at(bot, table, user_id)
            else:
                read = partial(spelling.read_move, message.content)
                table = await hands.move(bot, table, user_id, read, event_id=message.id, in_dm=True)
            # A new message, since the old one has scrolled up behind what they typed.
            hand = bot.office.hand_of(table, user_id)
            if sent := await self._reply(message, hand):
                await hands.adopt(bot, table, user_id, (Place.DM, message.channel.id, sent), hand)

    async def _reply(self, message: discord.Message, screen: Screen) -> int | None:
        office = self.bot.office

        async def send() -> int:
            await office.budget.ticket(Priority.PROMPT)
            once = nonce(message.id)
            return await office.outlet.send(message.channel.id, screen, once, silent=True)

        try:
            return await with_second_try(send)
        except Failure as failure:
            log.warning("An answer was lost: %r", failure)
            return None


async def setup(bot: EuchreBot) -> None:
    await bot.add_cog(Typed(bot))
