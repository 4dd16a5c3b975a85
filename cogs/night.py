"""`/night`: checking in, rounds and results."""

from dataclasses import dataclass
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.delivery.nights import Nights
from bot.delivery.people import People
from bot.interactions import lobbies
from bot.interactions.access import is_organiser, require_organiser, require_permissions, server_of
from bot.interactions.buttons import button
from bot.interactions.replies import answer
from bot.nights import attendance, lifecycle, rounds
from bot.nights.results import results_of
from bot.nights.scene import scene_of
from bot.screens.night import notices
from bot.screens.night.overview import overview
from bot.screens.night.results import results_screen
from bot.tables.seating import Person
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.database import Database
from storage.nights.model import Night

_THREADS = ("create_public_threads", "send_messages_in_threads")


@dataclass(eq=False)
class NightCommands(commands.Cog):
    """Stores what people and organisers want of a night."""

    db: Database
    tables: Tables
    nights: Nights
    people: People

    night = app_commands.Group(name="night", description="A league night", guild_only=True)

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
        guild_id, channel = await require_organiser(self.db, interaction), interaction.channel
        if channel is None or channel.type is not discord.ChannelType.text:
            raise Refusal("Open a night in an ordinary text channel: each table gets a thread.")
        require_permissions(interaction, *_THREADS)
        computers, now = leftovers == "computers", self.tables.clock()
        self.nights.wake(
            await lifecycle.open_night(
                self.db, guild_id, channel.id, hands, computers=computers, now=now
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
        await self._check_in(interaction, night_id, lobbies.person(interaction.user))

    async def _check_in(
        self, interaction: discord.Interaction, night_id: int | None, person: Person
    ) -> None:
        night = await self._find(interaction, night_id)
        await lifecycle.check_in(self.db, night, person, self.tables.clock())
        self.nights.wake(night)
        self.people.open_dm_soon(person.id)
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
        await lifecycle.drop(self.db, night, user_id, self.tables.clock())
        self.nights.wake(night)
        words = f"<@{user_id}> is out, from round {night.round + 1}."
        if any(p.user_id == user_id for b in (*night.playing, *night.unopened) for p in b.places):
            words += " This round's game goes on: `/table substitute` or `/leave` frees its seat."
        await answer(interaction, words)

    @night.command()
    async def round(self, interaction: discord.Interaction) -> None:
        """Seat whoever is checked in, open a thread for each table, and deal."""
        await require_organiser(self.db, interaction)
        await self._next_round(interaction, await self._find(interaction), ending=False)

    @button("night-round")
    async def _tap_round(
        self, interaction: discord.Interaction, night_id: int, number: int, ending: int
    ) -> None:
        await require_organiser(self.db, interaction)
        night = await self._find(interaction, night_id)
        if number != night.round + 1:
            raise rounds.AlreadyBegun(night.round)
        await self._next_round(interaction, night, ending=bool(ending))

    async def _next_round(
        self, interaction: discord.Interaction, night: Night, *, ending: bool
    ) -> None:
        if night.closed:
            raise lifecycle.NoNight
        # An interaction tells what the bot may do only where it was made. Threads inherit that.
        parent_id = getattr(interaction.channel, "parent_id", None)
        if night.channel_id not in (interaction.channel_id, parent_id):
            raise Refusal(f"The night is in <#{night.channel_id}>. Start its rounds there.")
        require_permissions(interaction, *_THREADS)
        if night.unopened:
            waiting = self.nights.hindrances(night)
            self.nights.wake(night, retry=True)
            words = f"I am still opening the tables of round {night.round}."
            await answer(interaction, f"{words}\n{waiting}".strip())
        elif night.playing and not ending:
            await answer(interaction, notices.round_unfinished(night))
        else:
            seated = await rounds.seat_round(self.tables, night, ending=ending)
            self.nights.wake(night, retry=True)
            await answer(interaction, notices.round_seated(seated))

    @night.command()
    async def status(self, interaction: discord.Interaction) -> None:
        """Show the tables, or the last night's results. An organiser also reposts the overview."""
        db, night = self.db, await self._find(interaction)
        if night.closed and not night.playing:
            screen = results_screen(night, await results_of(db, night), interaction.user.id)
        else:
            games = await attendance.tables_of(self.tables, night)
            screen = overview(await scene_of(db, night, games))
        await answer(interaction, screen.with_notice(self.nights.hindrances(night)))
        if not night.settled and await is_organiser(db, interaction):
            await lifecycle.repost(db, night)
            self.nights.wake(night, retry=True)

    @night.command()
    async def close(self, interaction: discord.Interaction) -> None:
        """End the night, and post its results once the last game is over."""
        await require_organiser(self.db, interaction)
        night = await self._find(interaction)
        if night.settled:
            raise lifecycle.NoNight
        await lifecycle.close(self.db, night.id, self.tables.clock())
        self.nights.wake(night, retry=True)
        await answer(interaction, notices.closing(night))

    @button("night-end")
    async def _tap_end(self, interaction: discord.Interaction, night_id: int) -> None:
        await require_organiser(self.db, interaction)
        await rounds.end_games(self.tables, await self._find(interaction, night_id))
        await answer(interaction, "No game of that night is still being played.")

    async def _find(self, interaction: discord.Interaction, night_id: int | None = None) -> Night:
        return await lifecycle.find_night(self.db, server_of(interaction), night_id)

    async def _person(
        self, interaction: discord.Interaction, member: discord.User | discord.Member | None
    ) -> Person:
        if member is None or member.id == interaction.user.id:
            return lobbies.person(interaction.user)
        await require_organiser(self.db, interaction)
        if member.bot:
            raise Refusal("A bot cannot play. `/night open` can give those left over computers.")
        return lobbies.person(member)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(NightCommands(parts.db, parts.tables, parts.nights, parts.people))
