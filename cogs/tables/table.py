"""`/table`: opening one on special terms, starting it, and stopping it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.api.errors import Barred
from bot.core.api.requests import Api
from bot.core.messages.people import People
from bot.core.requests.access import require_permissions
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer, think
from bot.core.screens.names import escaped_names
from bot.tables import arranging, motions, seating
from bot.tables.delivery.service import Delivery
from bot.tables.model import Motion, Status, Table
from bot.tables.requests import lobbies
from bot.tables.requests.hands import Hands
from bot.tables.requests.lobbies import Lobbies, TableChange
from bot.tables.requests.options import apply_terms, with_terms
from bot.tables.requests.reaching import check_can_come, sign_up
from bot.tables.screens.lobby import partners_question
from bot.tables.service import Tables
from bot.tables.terms import TERMS, Setup
from euchre.players.levels import Level
from euchre.refusal import Refusal
from storage.db.database import Database

_CARRIED = {Motion.PAUSE: "The table is paused.", Motion.END: "The table is closed."}


@dataclass(eq=False)
class TableCommands(commands.Cog):
    """The commands about a channel's table."""

    db: Database
    tables: Tables
    hands: Hands
    delivery: Delivery
    lobbies: Lobbies
    api: Api
    people: People

    table = app_commands.Group(name="table", description="This channel's table", guild_only=True)

    @table.command()
    @app_commands.describe(casual=TERMS["casual"].meaning)
    @with_terms()
    async def new(
        self, interaction: discord.Interaction, casual: bool = False, **terms: Any
    ) -> None:
        """Open a table with other rules, and sit down."""
        usual = await self.usual_setup(interaction)
        blank = Table.blank(apply_terms(usual, {**terms, "casual": casual}))
        table = await self.lobbies.open(interaction, lobbies.sitting(interaction)(blank))
        await self.lobbies.welcome(interaction, table, live=False)

    async def usual_setup(self, interaction: discord.Interaction) -> Setup:
        return await lobbies.usual_setup(self.db, interaction)

    @table.command()
    @app_commands.describe(level="How well the computers play")
    async def start(self, interaction: discord.Interaction, level: Level | None = None) -> None:
        """Fill the empty seats with computer players, and deal."""
        table = await lobbies.table_here(self.tables, interaction)
        await self._start(interaction, table, level)
        await answer(interaction, _dealt(table))

    @button("start")
    async def _fill(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        user_id = interaction.user.id
        a_pair = table.variant.has_partners and len(table.sitters) == 2
        if table.status is Status.LOBBY and table.seated(user_id) and a_pair:
            ask = partial(partners_question, user_id=user_id)
            await self.hands.welcome(interaction, table, ask)
        else:
            await self._deal(interaction, table)

    @button("deal-to")
    async def _deal_to(self, interaction: discord.Interaction, table_id: int, people: int) -> None:
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        await self._deal(interaction, table, partial(arranging.fit_to_sitters, players=people))

    @button("pair")
    async def _pair(self, interaction: discord.Interaction, table_id: int, partners: int) -> None:
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        pair = partial(arranging.pair_up, user_id=interaction.user.id, partners=bool(partners))
        await self._deal(interaction, table, pair)

    async def _deal(
        self, interaction: discord.Interaction, table: Table, first: TableChange = lambda t: t
    ) -> None:
        with self.hands.answering(interaction):
            table = await self._start(interaction, table, None, first)
            if table.seated(interaction.user.id):
                await self.lobbies.welcome(interaction, table, live=True)
            else:
                await answer(interaction, _dealt(table))

    async def _start(
        self,
        interaction: discord.Interaction,
        table: Table,
        level: str | None,
        first: TableChange = lambda t: t,
    ) -> Table:
        user_id, organiser = interaction.user.id, await self._organises(interaction, table)

        def start(table: Table) -> Table:
            arranging.check_player(table, user_id, organiser=organiser)
            if table.held and not (table.follows or organiser or arranging.is_host(table, user_id)):
                raise Refusal(
                    "Seats are held for others, so only whoever opened the table can deal."
                )
            return seating.start(first(table), level or table.level)

        return await self.tables.change(table.id, start)

    @table.command()
    async def status(self, interaction: discord.Interaction) -> None:
        """Post the board again, at the foot of the channel."""
        table = await lobbies.table_here(self.tables, interaction)
        require_permissions(interaction)
        await think(interaction)  # so that the board comes below this answer
        try:
            posted = await self.delivery.repost_board(table.id)
        except Barred as refusal:
            raise Refusal(f"I cannot post the board here: {refusal}.") from None
        later = "The board will follow below, as soon as Discord takes it."
        await answer(interaction, "The board is posted below." if posted else later)

    @table.command()
    async def pause(self, interaction: discord.Interaction) -> None:
        """Stop the clock for a while. Someone from each side must agree."""
        await self._propose(interaction, Motion.PAUSE)

    @table.command()
    async def end(self, interaction: discord.Interaction) -> None:
        """Close the table without a result. Someone from each side must agree."""
        await self._propose(interaction, Motion.END)

    async def _propose(self, interaction: discord.Interaction, motion: Motion) -> None:
        table, user_id = await lobbies.table_here(self.tables, interaction), interaction.user.id
        await self.hands.present_at(table, user_id)
        propose = partial(
            motions.propose,
            motion=motion,
            user_id=user_id,
            organiser=await self._organises(interaction, table),
            now=self.tables.clock(),
        )
        table = await self.tables.change(table.id, propose)
        who = "Someone from the other side" if table.variant.has_partners else "Everyone else"
        asked = f"Asked. {who} must agree, by button or `/table {motion}`."
        await answer(interaction, asked if table.motion else _CARRIED[motion])

    @button("motion")
    async def _vote(
        self, interaction: discord.Interaction, table_id: int, motion: Motion, agree: int
    ) -> None:
        user_id, now = interaction.user.id, self.tables.clock()
        vote = partial(motions.answer, motion=motion, user_id=user_id, agree=bool(agree), now=now)
        table = await self.tables.change(table_id, lambda t: vote(seating.come_back(t, user_id)))
        words = "Agreed. The third player must agree too." if table.motion else _CARRIED[motion]
        await answer(interaction, words if agree else "Refused.")

    @table.command()
    async def resume(self, interaction: discord.Interaction) -> None:
        """Go on with a paused game."""
        await self._resume(interaction, (await lobbies.table_here(self.tables, interaction)).id)

    @button("resume")
    async def _resume(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        user_id, organiser = interaction.user.id, await self._organises(interaction, table)
        resume = partial(motions.resume, user_id=user_id, organiser=organiser)
        table = await self.tables.change(table_id, lambda t: seating.come_back(resume(t), user_id))
        deserted = "Play goes on when one of the players is back."
        await answer(interaction, deserted if table.reason else "Play goes on.")

    @table.command()
    @app_commands.describe(
        player="Who gives up their seat", replacement="Who takes it, cards and all (default: me)"
    )
    async def substitute(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        replacement: discord.Member | None = None,
    ) -> None:
        """Put someone else in a seat. Its result stays with whoever began there."""
        table = await lobbies.table_here(self.tables, interaction)
        newcomer = replacement or interaction.user
        if newcomer.bot:
            raise Refusal("A bot cannot take a seat. If the player leaves, a stand-in plays.")
        swap = partial(
            seating.substitute,
            outgoing_id=player.id,
            incoming=lobbies.person(newcomer),
            asked_by=interaction.user.id,
            organiser=await self._organises(interaction, table),
        )
        if newcomer != interaction.user:
            swap(table)  # so that only an organiser gets as far as the checks on someone else
            await check_can_come(self.api, self.tables, interaction, table.channel_id, newcomer.id)
            await sign_up(self.tables, self.people, interaction.user.id, [newcomer.id])
        await self.tables.change(table.id, swap)
        coming, going = escaped_names([lobbies.person(each).name for each in (newcomer, player)])
        await answer(interaction, f"{coming} takes over from {going}.", public=True)

    async def _organises(self, interaction: discord.Interaction, table: Table) -> bool:
        return await lobbies.organises(self.tables, interaction, table)


def _dealt(table: Table) -> str:
    if table.in_chat:
        return "Dealt. **My hand** on the board shows a player's cards."
    return "Dealt. Cards are in the players' DMs; `/hand` shows yours here."


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        TableCommands(
            parts.db,
            parts.tables,
            parts.hands,
            parts.delivery,
            parts.lobbies,
            parts.api,
            parts.people,
        )
    )
