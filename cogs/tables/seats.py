"""Sitting down and standing up."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer, replace_or_answer
from bot.core.requests.surfaces import Surface, surface_of
from bot.core.screens.screen import Button, Screen, button_id
from bot.tables import rematch, seating
from bot.tables.model import Status, Table
from bot.tables.pace import LOBBY_IDLE
from bot.tables.rematch import NextGame
from bot.tables.requests import lobbies
from bot.tables.requests.hands import Hands, origin
from bot.tables.requests.lobbies import Lobbies, sitting
from bot.tables.requests.which_game import candidates, only_game
from bot.tables.screens import questions
from bot.tables.screens.my_games import my_games
from bot.tables.screens.pages import public_page
from bot.tables.service import Tables
from euchre.seats import SEAT_NAMES
from euchre.variant import Variant
from storage.db.database import Database
from storage.tables import tables as stored

_PLACES = dict.fromkeys((*SEAT_NAMES, *Variant(players=6).seat_names))


@dataclass(eq=False)
class Seats(commands.Cog):
    """Joining and leaving."""

    db: Database
    tables: Tables
    hands: Hands
    lobbies: Lobbies

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(seat="With four, North and South are partners, as are East and West")
    @app_commands.choices(seat=[app_commands.Choice(name=name, value=name) for name in _PLACES])
    async def join(self, interaction: discord.Interaction, seat: str | None = None) -> None:
        """Sit at this channel's table, opening one if there is none."""
        await self._sit_here(interaction, seat, live=False)

    @button("play")
    async def _play(self, interaction: discord.Interaction) -> None:
        table = await self.tables.in_channel(interaction.channel_id or 0)
        if table and table.seated(interaction.user.id):
            await self._show_game(interaction, table.id)
        else:
            await self._sit_here(interaction, None, live=True)

    async def _sit_here(
        self, interaction: discord.Interaction, place: str | None, *, live: bool
    ) -> None:
        with self.hands.answering(interaction):
            await self.lobbies.welcome(
                interaction, await self._enter(interaction, place), live=live
            )

    async def _enter(self, interaction: discord.Interaction, place: str | None) -> Table:
        blank = await self.lobbies.blank(interaction)

        def sit(table: Table) -> Table:
            seat = seating.seat_named(table, place) if place else None
            return sitting(interaction, seat)(table)

        if not await stored.live_in_channel(self.db, interaction.channel_id or 0):
            last = await self.lobbies.between_games(interaction)
            if last and last.seated(interaction.user.id):
                blank = rematch.next_table(last, NextGame.SAME, interaction.user.id, [])
            elif slow_lobby := await self._slow_lobby_meant(interaction, blank):
                return await self.lobbies.sit(interaction, slow_lobby, sit)
        return await self.lobbies.enter(interaction, blank, sit)

    async def _slow_lobby_meant(
        self, interaction: discord.Interaction, blank: Table
    ) -> Table | None:
        """The slow lobby in a thread that `/join` means, if any.

        It means one if the server's clock is slow, or if it follows that lobby's opening.
        """
        recent = self.tables.clock() - LOBBY_IDLE
        for table in await lobbies.lobbies_nearby(self.tables, interaction):
            just_opened = interaction.message is None and table.opened_at > recent
            if (
                table.slow
                and table.parent_id == interaction.channel_id
                and (blank.slow or just_opened)
            ):
                return table
        return None

    @button("join")
    async def _join(self, interaction: discord.Interaction, table_id: int) -> None:
        await self._sit(interaction, table_id, None)

    @button("seat")
    async def _seat(self, interaction: discord.Interaction, table_id: int, seat: int) -> None:
        """The button of a seat, which a lobby that an earlier release posted has."""
        await self._sit(interaction, table_id, seat)

    async def _sit(self, interaction: discord.Interaction, table_id: int, seat: int | None) -> None:
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        in_lobby = table.status is Status.LOBBY and table.seated(interaction.user.id)
        playing = table.in_chat and table.live and table.seated(interaction.user.id)
        wants_buttons_back = seat is None and (in_lobby or playing)
        with self.hands.answering(interaction):
            if not wants_buttons_back:
                table = await self.lobbies.sit(interaction, table, sitting(interaction, seat))
            table = await self.hands.present_at(table, interaction.user.id)
            await self.lobbies.welcome(interaction, table, live=True)

    @button("game-hand")
    async def _show_game(self, interaction: discord.Interaction, table_id: int) -> None:
        await self.hands.show_game(interaction, await self.tables.get(table_id))

    @app_commands.command()
    async def leave(self, interaction: discord.Interaction) -> None:
        """Stand up. In a game under way, a stand-in plays my cards."""
        games = await candidates(self.tables, origin(interaction))
        if game := await only_game(self.tables, games, origin(interaction)):
            await self._leave(interaction, game.id)
        else:
            heading = "**Which game do you want to leave?**"
            await answer(interaction, my_games(games, interaction.user.id, heading, "leave"))

    @button("ask-leave")
    async def _ask_before_leaving(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self.tables.get(table_id)
        seating.seated(table, interaction.user.id)
        await answer(interaction, questions.leave(public_page(table)))

    @button("leave")
    async def _leave(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self.tables.leave(table_id, interaction.user.id)
        words = "You have left the table."
        rows: tuple[tuple[Button, ...], ...] = ()
        if table.closes_at:
            way_back = table.policy.way_back
            words += f" {way_back} takes you back to where you were, until the day is over."
        elif table.live and table.game.hands:
            if table.in_chat:
                words += " A stand-in plays your cards until you join again."
                rows = ((Button("Take my seat back", button_id("join", table.id)),),)
            else:
                words += f" A stand-in plays your cards until you `/join` in <#{table.channel_id}>."
            if table.competitive:
                words += " The result is still yours."
        # Elsewhere the tapped message may be their hand, which is about to say that they have gone.
        reply = replace_or_answer if surface_of(interaction) is Surface.CHAT else answer
        await reply(interaction, Screen(text=words, rows=rows))


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(Seats(parts.db, parts.tables, parts.hands, parts.lobbies))
