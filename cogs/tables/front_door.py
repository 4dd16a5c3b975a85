"""`/euchre`, and the other ways to the same buttons: a mention, and joining a server."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.api.budget import Priority
from bot.core.api.requests import Api, nonce
from bot.core.messages.people import People
from bot.core.messages.retry import RetryLoops
from bot.core.requests.access import missing_permissions
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer, in_server
from bot.core.runtime.timing import MINUTE
from bot.core.screens.screen import Screen
from bot.tables.requests import lobbies
from bot.tables.requests.inviting import invite
from bot.tables.requests.lobbies import Lobbies
from bot.tables.screens.front_door import front_door, public_door
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.tables import invitations

_BETWEEN_MENTIONS = MINUTE / 2  # in one channel, so that mentions cannot make the bot flood it


@dataclass(eq=False)
class FrontDoor(commands.Cog):
    """Shows what can be done from here."""

    tables: Tables
    lobbies: Lobbies
    people: People
    api: Api
    loops: RetryLoops

    async def cog_load(self) -> None:
        self._answered_at: dict[int, float] = {}  # by channel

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
        elif in_server(interaction):
            table = await invite(self.lobbies, interaction, friends)
            await self.lobbies.welcome(interaction, table, live=True)
        else:
            raise Refusal("To invite people, use `/euchre` in a channel that they can see.")

    async def _door(self, interaction: discord.Interaction) -> Screen:
        tables, user_id = self.tables, interaction.user.id
        return front_door(
            user_id,
            await tables.games_of(user_id),
            in_server=in_server(interaction),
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
        guild, now = message.guild, self.tables.clock()
        if not guild or message.author.bot or guild.me.id not in message.raw_mentions:
            return
        recent = {c: at for c, at in self._answered_at.items() if at > now - _BETWEEN_MENTIONS}
        if message.channel.id not in recent and _may_post(message.channel, guild.me):
            self._answered_at = recent | {message.channel.id: now}
            self._post(message.channel.id, public_door(), nonce(message.id))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        if channel := next((each for each in channels if _may_post(each, guild.me)), None):
            with suppress(Refusal):  # the database is away, and a hello can be done without
                async with self.tables.db.transaction() as tx:
                    first_time = await invitations.claim_hello(tx, guild.id)
                if first_time:
                    self._post(channel.id, public_door(hello=True), nonce("hello", guild.id))

    def _post(self, channel_id: int, screen: Screen, once: str) -> None:
        send = partial(self.api.send, channel_id, screen, once, priority=Priority.IDLE, silent=True)
        self.loops.once("posting the front door", send)


def _may_post(channel: "discord.abc.MessageableChannel", me: discord.Member) -> bool:
    """Whether the bot may post in a channel.

    It is asked first, since Discord counts each refused request against the bot.
    """
    in_thread = isinstance(channel, discord.Thread)
    needed = "view_channel", "send_messages_in_threads" if in_thread else "send_messages"
    with suppress(discord.ClientException):  # a thread whose channel is not cached
        return not missing_permissions(channel.permissions_for(me), needed)
    return False


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(FrontDoor(parts.tables, parts.lobbies, parts.people, parts.api, parts.loops))
