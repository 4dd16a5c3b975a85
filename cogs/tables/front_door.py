"""`/euchre`, and the other ways to the same buttons: a mention, and joining a server."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.people import People
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer
from bot.core.requests.surfaces import surface_of
from bot.core.screens.screen import Screen
from bot.tables.requests import lobbies
from bot.tables.requests.greeting import Greeter, may_post
from bot.tables.requests.inviting import invite
from bot.tables.requests.lobbies import Lobbies
from bot.tables.screens.front_door import front_door
from bot.tables.service import Tables
from euchre.refusal import Refusal


@dataclass(eq=False)
class FrontDoor(commands.Cog):
    """Shows what can be done from here."""

    tables: Tables
    lobbies: Lobbies
    people: People
    greeter: Greeter

    @app_commands.command()
    @app_commands.rename(first="with", second="and", third="plus")
    @app_commands.describe(
        first="Someone to invite, as your partner", second="Someone else", third="And a fourth"
    )
    async def euchre(
        self,
        interaction: discord.Interaction,
        first: discord.User | None = None,
        second: discord.User | None = None,
        third: discord.User | None = None,
    ) -> None:
        """Start here: play with friends or computers, or learn how."""
        if not (friends := [user for user in (first, second, third) if user]):
            await answer(interaction, await self._door(interaction))
        elif surface_of(interaction).shared:
            table = await invite(self.lobbies, interaction, friends)
            await self.lobbies.welcome(interaction, table, live=True)
        else:
            raise Refusal("To invite people, use `/euchre` in a channel that they can see.")

    async def _door(self, interaction: discord.Interaction) -> Screen:
        tables, user_id = self.tables, interaction.user.id
        return front_door(
            user_id,
            await tables.games_of(user_id),
            in_server=surface_of(interaction).shared,
            here=await tables.in_channel(interaction.channel_id or 0),
            nearby=await lobbies.lobbies_nearby(tables, interaction),
            threads=lobbies.may_start_thread(interaction),
            invitable=not (await self.people.profile(user_id)).no_invitations,
        )

    @button("games")
    async def _my_games(self, interaction: discord.Interaction) -> None:
        await self.lobbies.hands.show_or_list(interaction, anywhere=True)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Answer a mention with the front door.

        Only one that is written out counts, since a reply to the board mentions the bot too.
        """
        guild = message.guild
        mentioned = guild and not message.author.bot and guild.me.id in message.raw_mentions
        if guild and mentioned and may_post(message.channel, guild.me):
            self.greeter.answer_mention(message.channel.id, message.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        if channel := next((each for each in channels if may_post(each, guild.me)), None):
            await self.greeter.say_hello(guild.id, channel.id)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    greeter = Greeter(parts.db, parts.api, parts.loops, parts.clock)
    await bot.add_cog(FrontDoor(parts.tables, parts.lobbies, parts.people, greeter))
