"""`/hint`, `/review`, and the record of a finished game."""

from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.drawing.picture import Picture
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.replies import answer, can_attach, replace_or_answer, think
from bot.core.runtime.workers import Workers, WorkersBusy
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen
from bot.skill.findings import judging_seed
from bot.skill.judging import REPORT
from bot.skill.screens.report import my_loss_button
from bot.tables.model import Sitter, Table
from bot.tables.pictures.deal import draw_deal
from bot.tables.requests.hands import Hands
from bot.tables.requests.hints import show_hint
from bot.tables.screens.advice import finished_hands, review_page, review_title
from bot.tables.screens.pages import as_of
from bot.tables.screens.record import record_files
from bot.tables.screens.seat_names import seat_names
from bot.tables.service import Tables
from euchre.actions import Action
from euchre.players.review import Verdict, review
from euchre.refusal import Refusal
from storage.db.database import Database
from storage.tables import tables as stored

Number = app_commands.Range[int, 1]


@dataclass(eq=False)
class Coach(commands.Cog):
    """Advice during a hand, and a look back after it."""

    db: Database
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
            await self._review_by_number(interaction, game, hand)

    async def _review_by_number(
        self, interaction: discord.Interaction, game: int | None, hand: int | None
    ) -> None:
        game = game or await stored.latest_for_person(self.db, interaction.user.id)
        if game is None:
            raise Refusal("You have not played a hand yet. `/practice` starts a game.")
        table = await self._visible(interaction, game)
        # Where there was a redeal, two hands share a number, and the later one was played.
        numbered = {table.game.as_of(i).public_view().number: i for i in finished_hands(table)}
        if not numbered:
            raise Refusal(f"No hand of game {game} has finished yet.")
        if hand and hand not in numbered:
            raise Refusal(f"The last finished hand of game {game} is hand {max(numbered)}.")
        index = numbered[hand or max(numbered)]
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
        """A game is open to its players anywhere, and to others in its own server."""
        table = await self.tables.get(game)
        in_its_server = table.guild_id is not None and table.guild_id == interaction.guild_id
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
        """The move that is `asked` about is explained however little it cost."""
        if index not in finished_hands(table):
            raise Refusal("That hand has not been played to its end.")
        sitter = table.sitter(interaction.user.id)
        verdicts = await self._verdicts(table, index, sitter, asked) if sitter else None
        picture: Picture | None = None
        if can_attach(interaction):
            with suppress(WorkersBusy):
                picture = await self.workers.run(
                    draw_deal,
                    table.game.hands[index],
                    seat_names(as_of(table, index)),
                    review_title(table, index),
                    sitter.seat if sitter else 0,
                )
        page = review_page(table, index, verdicts, picture, self.faces)
        if sitter and REPORT in table.afterwords:
            return replace(page, rows=(*page.rows, (my_loss_button(table.id),)))
        return page

    async def _verdicts(
        self, table: Table, index: int, sitter: Sitter, asked: Action | None
    ) -> list[Verdict]:
        """Leaves out what a stand-in chose, or anyone else who has had the seat."""
        then = as_of(table, index)
        by_people = await stored.decisions_of_people(self.db, table.id)
        first = then.decision - len(then.game.hand.moves) + 1
        own = [
            action
            for decision, (mover, action) in enumerate(then.game.hand.moves, first)
            if decision in by_people and table.sitter_at(mover, decision) == sitter
        ]
        if not own:
            return []
        seed = judging_seed(then.game.hand)
        verdicts = await self.workers.run(review, table.game, index, sitter.seat, seed)
        return [
            replace(verdict, mistake=True) if verdict.made == asked and verdict.cost else verdict
            for verdict in verdicts
            if verdict.made in own
        ]


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        Coach(parts.db, parts.tables, parts.hands, parts.faces, parts.thinkers, parts.workers)
    )
