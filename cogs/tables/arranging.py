"""A lobby's private menus: its seats and its terms."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import discord
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.api.errors import Failure
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, replace_or_answer, show_form
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen, button_id
from bot.tables import arranging, seating
from bot.tables.model import Reason, Status, Table
from bot.tables.requests import lobbies
from bot.tables.requests.lobbies import Lobbies, TableChange
from bot.tables.screens.lobby_menus import LEVELS, seats_menu, terms_menu
from bot.tables.screens.pages import public_page
from bot.tables.screens.rules import rules_page
from bot.tables.screens.rules_form import read_form, rules_form
from bot.tables.service import SeatedElsewhere, Tables
from bot.tables.terms import Setup
from euchre.house_rules import PRESETS
from euchre.refusal import Refusal


@dataclass(eq=False)
class Arranging(commands.Cog):
    """Arranges a lobby. Anyone seated may move seats, and whoever opened it does the rest."""

    tables: Tables
    lobbies: Lobbies
    faces: Faces

    @button("seats")
    async def _seats(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self._change(interaction, table_id, arranging.check_player)
        await answer(interaction, await self._seats_menu(interaction, table))

    @button("partner")
    async def _partner(self, interaction: discord.Interaction, table_id: int, other: int) -> None:
        step = partial(arranging.partner, user_id=interaction.user.id, partner_id=other)
        await self._reseat(interaction, table_id, arranging.check_player, step)

    @button("swap")
    async def _swap(self, interaction: discord.Interaction, table_id: int, seat: int) -> None:
        step = partial(arranging.swap, user_id=interaction.user.id, seat=seat)
        await self._reseat(interaction, table_id, arranging.check_player, step)

    @button("shuffle")
    async def _shuffle(self, interaction: discord.Interaction, table_id: int) -> None:
        step = partial(arranging.shuffle, dealer=self.tables.dealer)
        await self._reseat(interaction, table_id, arranging.check_player, step)

    @button("level")
    async def _level(self, interaction: discord.Interaction, table_id: int, level: str) -> None:
        if level not in LEVELS:
            raise UnknownButton
        step = partial(replace, level=level)
        await self._reseat(interaction, table_id, arranging.check_player, step)

    @button("free")
    async def _free(self, interaction: discord.Interaction, table_id: int, user_id: int) -> None:
        step = partial(arranging.free_seat, user_id=user_id)
        await self._reseat(interaction, table_id, arranging.check_host, step)

    @button("open-seats")
    async def _open_seats(self, interaction: discord.Interaction, table_id: int, on: int) -> None:
        step = partial(replace, open_seats=bool(on))
        await self._reseat(interaction, table_id, arranging.check_host, step)

    @button("terms")
    async def _terms(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        seating.check_lobby(table)
        if await self._hosts(interaction, table):
            await answer(interaction, terms_menu(public_page(table)))
        else:
            rules = rules_page(table.rules, "at this table", self.faces)
            notice = "-# Only whoever opened this table, or an organiser, can change its rules."
            await answer(interaction, rules.with_notice(notice))

    @button("preset")
    async def _preset(self, interaction: discord.Interaction, table_id: int, name: str) -> None:
        if name not in PRESETS:
            raise UnknownButton
        await self._set_up(interaction, table_id, lambda setup: setup.with_preset(name))

    @button("rules-form")
    async def _rules_form(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self._change(interaction, table_id, arranging.check_host)
        form = rules_form(
            table.setup,
            button_id("rules-set", table_id, table.variant.players),
            slow_games=not table.in_chat,
        )
        await show_form(interaction, form, button_id("rules-form", table_id))

    @button("rules-set")
    async def _rules_set(self, interaction: discord.Interaction, table_id: int, size: int) -> None:
        changes = read_form(FilledForm(interaction).chosen, size)
        await self._set_up(interaction, table_id, lambda setup: setup.changed(changes))

    @button("agree")
    async def _agree(self, interaction: discord.Interaction, table_id: int, digest: int) -> None:
        agree = partial(arranging.agree, user_id=interaction.user.id, digest=digest)
        with self.lobbies.hands.answering(interaction):
            table = await self.tables.change(table_id, agree)
            await self.lobbies.welcome(interaction, table, live=True)

    async def _set_up(
        self, interaction: discord.Interaction, table_id: int, choose: Callable[[Setup], Setup]
    ) -> None:
        def change(table: Table) -> Table:
            table = arranging.change_setup(table, interaction.user.id, choose(table.setup))
            lobbies.check_clock(interaction, table)
            return table

        was_slow = (await self.tables.get(table_id)).slow
        try:
            table = await self._change(interaction, table_id, arranging.check_host, change)
        except SeatedElsewhere as busy:
            if busy.user_id == interaction.user.id:
                raise
            raise Refusal(f"<@{busy.user_id}> has no room for a game with that clock.") from None
        note = (
            "" if all(s.agreed for s in table.sitters) else "-# The others are asked for their OK."
        )
        if not was_slow and lobbies.wants_thread(interaction, table):
            with suppress(Failure):  # then the channel will have to do
                table = await self._move_to_thread(interaction, table)
                note = f"A slow game has a thread of its own: <#{table.channel_id}>."
        await replace_or_answer(interaction, terms_menu(public_page(table)).with_notice(note))

    async def _move_to_thread(self, interaction: discord.Interaction, table: Table) -> Table:
        def close(table: Table) -> Table:
            seating.check_lobby(table)
            return replace(table, status=Status.ENDED, reason=Reason.MOVED)

        thread_id = await self.lobbies.start_thread(interaction, table)
        old = await self.tables.change(table.id, close)
        new = replace(old, id=0, status=Status.LOBBY, reason=None, closed_at=None, reposts=0)
        return await self.lobbies.open_in_thread(interaction, new, thread_id)

    async def _reseat(
        self,
        interaction: discord.Interaction,
        table_id: int,
        check: Callable[..., None],
        step: TableChange,
    ) -> None:
        table = await self._change(interaction, table_id, check, step)
        await replace_or_answer(interaction, await self._seats_menu(interaction, table))

    async def _seats_menu(self, interaction: discord.Interaction, table: Table) -> Screen:
        user_id = interaction.user.id
        if table.status is not Status.LOBBY:
            return Screen(text="Done." if table.live else "That closed the table.")
        return seats_menu(public_page(table), user_id, host=await self._hosts(interaction, table))

    async def _hosts(self, interaction: discord.Interaction, table: Table) -> bool:
        opened_it = arranging.is_host(table, interaction.user.id)
        return opened_it or await lobbies.organises(self.tables, interaction, table)

    async def _change(
        self,
        interaction: discord.Interaction,
        table_id: int,
        check: Callable[..., None],
        step: TableChange = lambda table: table,
    ) -> Table:
        """Take the step if `check` lets the sender, who is judged by the table as it then is."""
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        organiser = await lobbies.organises(self.tables, interaction, table)

        def checked(table: Table) -> Table:
            check(table, interaction.user.id, organiser=organiser)
            return step(table)

        return await self.tables.change(table_id, checked)


async def setup(bot: EuchreBot) -> None:
    await bot.add_cog(Arranging(bot.services.tables, bot.services.lobbies, bot.services.faces))
