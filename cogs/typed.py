"""Moves typed as plain text in the bot's DM."""

from dataclasses import dataclass
from functools import partial

import discord
from discord.ext import commands

from bot.client import EuchreBot
from bot.interactions.admission import Admission
from bot.interactions.hands import Hands
from bot.interactions.replies import explain
from bot.screens.help import help_page
from euchre import spelling
from euchre.refusal import Refusal

_LONGEST = 200
_SHOW_HAND = ("hand", "my hand", "cards", "my cards", "back", "im back")


@dataclass(eq=False)
class TypedMoves(commands.Cog):
    """Reads what is typed in the DM."""

    admission: Admission
    hands: Hands

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild or message.author.bot or not message.content:
            return
        try:
            if await self.admission.admit_event(message.id, message.author.id):
                await self._read(message)
        except Exception as error:
            await self.hands.reply(message, explain(error))

    async def _read(self, message: discord.Message) -> None:
        if len(message.content) > _LONGEST:
            raise Refusal(f"That is too long for a move: I read up to {_LONGEST} characters.")
        words = spelling.tidy(message.content)
        if words == "help":
            await self.hands.reply(message, help_page())
            return
        if words in _SHOW_HAND:
            await self.hands.show_or_list(message)
        else:
            table = await self.hands.table_of(message)
            await self.hands.move(message, table, partial(spelling.read_move, message.content))


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(TypedMoves(parts.admission, parts.hands))
