"""`/hint`, `/review`, and the record of a finished game."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.replies import answer, can_attach, replace_or_answer, think
from bot.core.requests.surfaces import league_here
from bot.core.runtime.workers import Workers
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen
from bot.skill.reviews import Reviews, hand_to_review
from bot.tables.model import Table
from bot.tables.requests.hands import Hands
from bot.tables.requests.hints import show_hint
from bot.tables.screens.advice import finished_hands
from bot.tables.screens.record import record_files
from bot.tables.service import Tables
from euchre.actions import Action
from euchre.refusal import Refusal

Number = app_commands.Range[int, 1]


@dataclass(eq=False)
class Coach(commands.Cog):
    """Advice during a hand, and a look back after it."""

    reviews: Reviews
    tables: Tables
    hands: Hands
    faces: Faces
    thinkers: Workers
    workers: Workers

    @app_commands.command()
    async def hint(self, interaction: discord.Interaction) -> None:
        """The best move for me now, and why. Not in ranked games."""
        await self._hint(interaction, (await self.hands.table_of(interaction)).id)

    @button("hint")
    async def _hint(self, interaction: discord.Interaction, table_id: int) -> None:
        with self.workers.share_of(interaction.user.id):
            table = await self.tables.get(table_id)
            await show_hint(self.hands, self.thinkers, self.faces, interaction, table)

    @app_commands.command()
    @app_commands.describe(
        game="The number at the foot of its board (default: my latest)",
        hand="Which hand (default: the last that finished)",
    )
    async def review(
        self,
        interaction: discord.Interaction,
        game: Number | None = None,
        hand: Number | None = None,
    ) -> None:
        """Lay a finished hand open, and see where a choice cost points."""
        with self.workers.share_of(interaction.user.id):
            game = game or await self.reviews.latest_game(interaction.user.id)
            table = await self._visible(interaction, game)
            index = hand_to_review(table, hand)
            await answer(interaction, await self._review(interaction, table, index))

    @button("review")
    async def _tap_review(self, interaction: discord.Interaction, game: int, index: int) -> None:
        with self.workers.share_of(interaction.user.id):
            table = await self._visible(interaction, game)
            await think(interaction)
            await answer(interaction, await self._review(interaction, table, index))

    @button("review-choice")
    async def _tap_choice(
        self, interaction: discord.Interaction, game: int, index: int, move: int
    ) -> None:
        with self.workers.share_of(interaction.user.id):
            table = await self._visible(interaction, game)
            made = table.game.hands[index].moves if index in finished_hands(table) else ()
            if not 0 <= move < len(made):
                raise UnknownButton
            await think(interaction)
            await answer(
                interaction, await self._review(interaction, table, index, made[move].action)
            )

    @button("review-page")
    async def _turn_page(self, interaction: discord.Interaction, game: int, index: int) -> None:
        with self.workers.share_of(interaction.user.id):
            screen = await self._review(interaction, await self._visible(interaction, game), index)
            await replace_or_answer(interaction, screen)

    @button("why")
    async def _why(
        self, interaction: discord.Interaction, game: int, index: int, move: int
    ) -> None:
        with self.workers.share_of(interaction.user.id):
            table = await self._visible(interaction, game)
            await answer(interaction, await self.reviews.why(table, index, move))

    @button("record")
    async def _record(self, interaction: discord.Interaction, game: int) -> None:
        with self.workers.share_of(interaction.user.id):
            files = record_files(await self._visible(interaction, game))
            if not can_attach(interaction):
                raise Refusal(
                    "I lack the **Attach Files** permission here. Use the button in our DM."
                )
            words = f"Game {game} in Euchre Game Notation, with every hand as it was dealt."
            await answer(interaction, Screen(text=words, files=files))

    async def _visible(self, interaction: discord.Interaction, game: int) -> Table:
        """A game is open to its players anywhere, and to others in its own server or chat."""
        table = await self.tables.get(game)
        in_its_server = table.guild_id is not None and table.guild_id == league_here(interaction)
        if not (in_its_server or table.sitter(interaction.user.id)):
            raise Refusal(f"There is no game {game}.")
        return table

    async def _review(
        self,
        interaction: discord.Interaction,
        table: Table,
        index: int,
        asked: Action | None = None,
    ) -> Screen:
        return await self.reviews.page(
            table, index, interaction.user.id, pictured=can_attach(interaction), asked=asked
        )


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    reviews = Reviews(parts.db, parts.workers, parts.faces)
    await bot.add_cog(
        Coach(reviews, parts.tables, parts.hands, parts.faces, parts.thinkers, parts.workers)
    )
