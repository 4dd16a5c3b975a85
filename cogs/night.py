"""`/night`: checking in, rounds and results."""

from typing import Literal

import discord
from discord import app_commands

from bot.client import EuchreBot
from bot.cog import Cog
from bot.interactions import lobbies
from bot.interactions.access import is_organiser, require_organiser, require_permissions, server_of
from bot.interactions.buttons import button
from bot.interactions.replies import answer
from bot.nights import attendance, door, rounds
from bot.nights.desk import Desks
from bot.nights.results import results_of
from bot.nights.scene import scene_of
from bot.screens.night import notices
from bot.screens.night.overview import overview
from bot.screens.night.results import results_screen
from bot.tables.seating import Person
from euchre.refusal import Refusal
from storage.nights.model import Night

_THREADS = ("create_public_threads", "send_messages_in_threads")


class NightCommands(Cog):
    night = app_commands.Group(name="night", description="A league night", guild_only=True)

    async def cog_load(self) -> None:
        self._desks = Desks(self.bot)
        self.bot.tables.watchers.append(self._desks.watch)
        self.bot.sweeper.chores.append(self._desks.sweep)

    async def cog_unload(self) -> None:
        self._desks.stop()

    @night.command()
    @app_commands.describe(
        hands="Hands in each round (default: 8)",
        leftovers="What those left over from tables of four get (default: byes)",
    )
    async def open(
        self,
        interaction: discord.Interaction,
        hands: app_commands.Range[int, 1, 100] = 8,
        leftovers: Literal["byes", "computers"] = "byes",
    ) -> None:
        """Begin a league night in this channel, and let people check in."""
        guild_id, channel = await require_organiser(self.bot.db, interaction), interaction.channel
        if channel is None or channel.type is not discord.ChannelType.text:
            raise Refusal("Open a night in an ordinary text channel: each table gets a thread.")
        require_permissions(interaction, *_THREADS)
        computers, now = leftovers == "computers", self.bot.clock()
        self._desks.wake(
            await door.open_night(
                self.bot.db, guild_id, channel.id, hands, computers=computers, now=now
            )
        )
        await answer(interaction, "Check-in is open. `/night round` seats whoever is in.")

    @night.command()
    @app_commands.describe(member="Someone else, if you are an organiser (default: me)")
    async def checkin(
        self, interaction: discord.Interaction, member: discord.Member | None = None
    ) -> None:
        """Check in to play from the next round on."""
        await self._check_in(interaction, None, await self._person(interaction, member))

    @button("night-in")
    async def _tap_in(self, interaction: discord.Interaction, night_id: int) -> None:
        await self._check_in(interaction, night_id, lobbies.person(interaction))

    async def _check_in(
        self, interaction: discord.Interaction, night_id: int | None, person: Person
    ) -> None:
        night = await self._find(interaction, night_id)
        await door.check_in(self.bot.db, night, person, self.bot.clock())
        self._desks.wake(night)
        await answer(interaction, f"<@{person.id}> is in, from round {night.round + 1}.")

    @night.command()
    @app_commands.describe(member="Someone else, if you are an organiser (default: me)")
    async def drop(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        """Drop out from the next round on. Results so far stay."""
        await self._drop(interaction, None, (await self._person(interaction, member)).id)

    @button("night-out")
    async def _tap_out(self, interaction: discord.Interaction, night_id: int) -> None:
        await self._drop(interaction, night_id, interaction.user.id)

    async def _drop(
        self, interaction: discord.Interaction, night_id: int | None, user_id: int
    ) -> None:
        night = await self._find(interaction, night_id)
        await door.drop(self.bot.db, night, user_id, self.bot.clock())
        self._desks.wake(night)
        words = f"<@{user_id}> is out, from round {night.round + 1}."
        if any(p.user_id == user_id for b in (*night.playing, *night.unopened) for p in b.places):
            words += " This round's game goes on: `/table substitute` or `/leave` frees its seat."
        await answer(interaction, words)

    @night.command()
    async def round(self, interaction: discord.Interaction) -> None:
        """Seat whoever is checked in, open a thread for each table, and deal."""
        await require_organiser(self.bot.db, interaction)
        await self._next_round(interaction, await self._find(interaction), ending=False)

    @button("night-round")
    async def _tap_round(
        self, interaction: discord.Interaction, night_id: int, number: int, ending: int
    ) -> None:
        await require_organiser(self.bot.db, interaction)
        night = await self._find(interaction, night_id)
        if number != night.round + 1:
            raise rounds.AlreadyBegun(night.round)
        await self._next_round(interaction, night, ending=bool(ending))

    async def _next_round(
        self, interaction: discord.Interaction, night: Night, *, ending: bool
    ) -> None:
        if night.closed:
            raise door.NoNight
        # An interaction tells what the bot may do only where it was made. Threads inherit that.
        parent_id = getattr(interaction.channel, "parent_id", None)
        if night.channel_id not in (interaction.channel_id, parent_id):
            raise Refusal(f"The night is in <#{night.channel_id}>. Start its rounds there.")
        require_permissions(interaction, *_THREADS)
        if night.unopened:
            self._desks.reconsider(night.guild_id)
            await answer(interaction, f"I am still opening the tables of round {night.round}.")
        elif night.playing and not ending:
            await answer(interaction, notices.round_unfinished(night))
        else:
            seated = await rounds.seat_round(self.bot.tables, night, ending=ending)
            self._desks.reconsider(night.guild_id)
            self._desks.wake(night)
            await answer(interaction, notices.round_seated(seated))

    @night.command()
    async def status(self, interaction: discord.Interaction) -> None:
        """Show the tables, or the last night's results. An organiser also reposts the overview."""
        db, night = self.bot.db, await self._find(interaction)
        if night.closed and not night.playing:
            screen = results_screen(night, await results_of(db, night), interaction.user.id)
        else:
            games = await attendance.tables_of(self.bot.tables, night)
            screen = overview(await scene_of(db, night, games))
        await answer(interaction, screen.with_notice(self._desks.hindrances(night)))
        if not night.settled and await is_organiser(db, interaction):
            await door.repost(db, night)
            self._desks.reconsider(night.guild_id)

    @night.command()
    async def close(self, interaction: discord.Interaction) -> None:
        """End the night, and post its results once the last game is over."""
        await require_organiser(self.bot.db, interaction)
        night = await self._find(interaction)
        if night.settled:
            raise door.NoNight
        await door.close(self.bot.db, night.id, self.bot.clock())
        self._desks.reconsider(night.guild_id)
        self._desks.wake(night)
        await answer(interaction, notices.closing(night))

    @button("night-end")
    async def _tap_end(self, interaction: discord.Interaction, night_id: int) -> None:
        await require_organiser(self.bot.db, interaction)
        await rounds.end_games(self.bot.tables, await self._find(interaction, night_id))
        await answer(interaction, "No game of that night is still being played.")

    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_role_update")
    async def _permissions_changed(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role
    ) -> None:
        self._desks.reconsider(changed.guild.id)

    async def _find(self, interaction: discord.Interaction, night_id: int | None = None) -> Night:
        return await door.find_night(self.bot.db, server_of(interaction), night_id)

    async def _person(
        self, interaction: discord.Interaction, member: discord.User | discord.Member | None
    ) -> Person:
        if member is None or member.id == interaction.user.id:
            return lobbies.person(interaction)
        await require_organiser(self.bot.db, interaction)
        if member.bot:
            raise Refusal("A bot cannot play. `/night open` can give those left over computers.")
        return Person(member.id, member.display_name)


async def setup(bot: EuchreBot) -> None:
    await bot.add_cog(NightCommands(bot))
