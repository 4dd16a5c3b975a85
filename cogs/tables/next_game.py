"""The next game at a table: queuing for it, a second table, and rematches."""

from dataclasses import dataclass
from functools import partial

import discord
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.api.errors import Failure
from bot.core.requests.access import server_of
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.replies import answer, replace_or_answer, tapped_in_private
from bot.core.screens.screen import Screen
from bot.tables import practice, rematch, seating, waiting
from bot.tables.rematch import NextGame
from bot.tables.requests import lobbies, solo_games
from bot.tables.requests.hands import Hands
from bot.tables.requests.lobbies import Lobbies, sitting
from bot.tables.requests.membership import require_member
from bot.tables.screens.notices import ways_to_wait
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.core import servers
from storage.db.database import Database
from storage.tables import tables as stored


@dataclass(eq=False)
class NextGames(commands.Cog):
    """The queue, a second table and rematches: for those who find a table full, or have just
    finished at one.
    """

    db: Database
    tables: Tables
    hands: Hands
    lobbies: Lobbies

    @button("queue")
    async def _queue(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self.tables.get(table_id)
        if interaction.channel_id != table.channel_id and interaction.guild_id != table.guild_id:
            raise Refusal(f"To queue, use `/euchre` in <#{table.channel_id}>.")
        person = lobbies.person(interaction.user)
        table = await self.lobbies.sit(
            interaction, table, partial(waiting.join_queue, person=person)
        )
        ids = [each.id for each in table.queue]
        if person.id not in ids:
            await answer(interaction, "A seat has just come free, and is held for you.")
            return
        words = (
            f"You are number {ids.index(person.id) + 1} in the queue. "
            "I will mention you here when a seat may come free."
        )
        buttons = ways_to_wait(table, person.id, threads=lobbies.may_start_thread(interaction))
        await replace_or_answer(interaction, Screen(text=words, rows=(buttons,)))

    @button("unqueue")
    async def _leave_queue(self, interaction: discord.Interaction, table_id: int) -> None:
        # The queue moves on from game to game, so the button's own table may have closed.
        table = await self.tables.in_channel((await self.tables.get(table_id)).channel_id or 0)
        leave = partial(seating.stop_waiting, user_id=interaction.user.id)
        await self.tables.change(table.id if table else table_id, leave)
        await replace_or_answer(interaction, Screen(text="You have left the queue."))

    @button("second")
    async def _second_table(self, interaction: discord.Interaction) -> None:
        server_of(interaction)  # which alone has threads that the bot can start
        blank = await self.lobbies.blank(interaction)
        sit = sitting(interaction)
        nearby = await lobbies.lobbies_nearby(self.tables, interaction)
        if alike := [table for table in nearby if table.slow == blank.slow]:
            table = await self.lobbies.sit(interaction, alike[-1], sit)
        else:
            await require_member(self.lobbies.api, self.tables, interaction, None)
            try:
                table = await self.lobbies.open_in_thread(interaction, sit(blank))
            except Failure as failure:
                raise Refusal(f"I could not start a thread: {failure}.") from None
        if full := await self.tables.in_channel(interaction.channel_id or 0):
            await self.tables.change(
                full.id, partial(seating.stop_waiting, user_id=interaction.user.id)
            )
        await self.lobbies.welcome(interaction, table, live=False)

    @button("rematch")
    async def _rematch(self, interaction: discord.Interaction, table_id: int) -> None:
        await self._next_game(interaction, table_id, NextGame.SAME)

    @button("next")
    async def _next_game(
        self, interaction: discord.Interaction, table_id: int, choice: NextGame
    ) -> None:
        last, person = await self.tables.get(table_id), lobbies.person(interaction.user)
        if last.live or not last.policy.rematch:
            raise UnknownButton
        queued = any(each.id == person.id for each in last.queue)
        if not (
            last.sitter(person.id) or (queued and choice in (NextGame.WINNERS, NextGame.BIGGER))
        ):
            instead = (
                "You keep your place in the queue" if queued else "`/join` takes any free seat"
            )
            raise Refusal(f"A rematch is for that game's players. {instead}.")
        if practice.is_practice(last):
            await solo_games.begin(self.hands, interaction, practice.again(last))
            return
        there = interaction.channel_id == last.channel_id
        if not (there or last.in_chat) and await servers.is_removed(self.db, last.guild_id or 0):
            raise Refusal("I am no longer in the server where that game was played.")
        earlier = await stored.rematches_of(self.db, last.id)
        busy = await self.tables.busy(last, (each.id for each in last.queue))
        blank = rematch.next_table(last, choice, person.id, earlier, busy)
        sit = partial(rematch.sit, person=person, last=last, expected=blank.setup)
        with self.hands.answering(interaction):
            table = await self.lobbies.enter(interaction, blank, sit)
            if table.seated(person.id):
                # Someone who has been playing in the channel goes on there.
                live = tapped_in_private(interaction)
                await self.lobbies.welcome(interaction, table, live=live, below=True)
            else:
                why = "The winners stay on" if choice is NextGame.WINNERS else "That table is full"
                await answer(interaction, f"{why}, and you are in the queue for the game after.")


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(NextGames(parts.db, parts.tables, parts.hands, parts.lobbies))
