"""Finding players: invitations and their answers, and the call to a server's players."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.api.errors import Failure
from bot.core.messages.people import People
from bot.core.requests.access import server_of
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.replies import answer, replace_or_answer
from bot.core.runtime.sweeper import Sweeper
from bot.core.runtime.timing import DAY, HOUR, MINUTE
from bot.core.screens.screen import Screen
from bot.tables import arranging, seating, waiting
from bot.tables.model import Table
from bot.tables.requests import lobbies
from bot.tables.requests.inviting import invite
from bot.tables.requests.lobbies import Lobbies
from bot.tables.requests.reaching import set_invitable
from bot.tables.screens import status
from bot.tables.screens.lobby_menus import invite_menu
from bot.tables.screens.pages import public_page
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.core.preferences import server_settings
from storage.db.database import Database, Transaction
from storage.tables import invitations, seats

_BETWEEN_CALLS = 30 * MINUTE


@dataclass(eq=False)
class Invitations(commands.Cog):
    """Asks people to a lobby, one by one or by role."""

    db: Database
    tables: Tables
    lobbies: Lobbies
    people: People
    sweeper: Sweeper

    async def cog_load(self) -> None:
        self._tidied_at = 0.0
        self.sweeper.chores.append(self._forget_old)

    @button("invite")
    async def _choose(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self._lobby_with_room(interaction, table_id)
        await answer(interaction, invite_menu(public_page(table)))

    @button("ask")
    async def _ask(self, interaction: discord.Interaction, table_id: int, chosen: str) -> None:
        table = await self._lobby_with_room(interaction, table_id)
        users = _chosen_people(interaction, chosen.split(","))
        await invite(self.lobbies, interaction, users, table)
        names = " ".join(user.mention for user in users)
        await replace_or_answer(interaction, Screen(text=f"Invited {names}."))

    @button("accept")
    async def _accept(self, interaction: discord.Interaction, table_id: int) -> None:
        accept = partial(waiting.accept, person=lobbies.person(interaction.user))
        table = await self.lobbies.sit(interaction, await self.tables.get(table_id), accept)
        await self.lobbies.welcome(interaction, table, live=True)

    @button("decline")
    async def _decline(self, interaction: discord.Interaction, table_id: int) -> None:
        await self._give_up_seat(table_id, interaction.user.id)
        await answer(interaction, "Declined. Your seat is free for someone else.")

    @button("never")
    async def _decline_all(self, interaction: discord.Interaction, table_id: int) -> None:
        with suppress(waiting.StaleInvitation):
            await self._give_up_seat(table_id, interaction.user.id)
        await set_invitable(self.people, interaction, on=False)

    async def _give_up_seat(self, table_id: int, user_id: int) -> None:
        async def record(tx: Transaction, table: Table) -> None:
            await invitations.decline(tx, user_id, self.tables.clock(), table_id=table.id)

        await self.tables.change(table_id, partial(waiting.decline, user_id=user_id), record)

    @button("invitable")
    async def _set_invitable(self, interaction: discord.Interaction, on: int) -> None:
        await set_invitable(self.people, interaction, on=bool(on))

    @button("call")
    async def _call(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self._lobby_with_room(interaction, table_id)
        guild_id, now = server_of(interaction), self.tables.clock()
        role_id = await self._role_to_call(interaction)
        last = await invitations.players_called_at(self.db, guild_id)
        if now < last + _BETWEEN_CALLS or not await self._swap_call(guild_id, last, now):
            again = status.moment((last if now < last + _BETWEEN_CALLS else now) + _BETWEEN_CALLS)
            raise Refusal(f"Players were called in the last 30 minutes. They can be again {again}.")
        try:
            await self.lobbies.call_players(interaction, table, role_id)
        except Failure as failure:
            await self._swap_call(guild_id, now, last)
            raise Refusal(f"I could not post the call: {failure}.") from None
        await answer(interaction, "Called. I will alert you when the table fills.")

    async def _role_to_call(self, interaction: discord.Interaction) -> int:
        role_id = (await server_settings(self.db, server_of(interaction))).players_role_id
        role = interaction.guild.get_role(role_id) if interaction.guild and role_id else None
        if role is None:
            raise Refusal(
                "This server has no role for players to call. An organiser can choose one with "
                "`/settings players_role`. Meanwhile, **Invite** asks people by name."
            )
        if not (role.mentionable or interaction.app_permissions.mention_everyone):
            raise Refusal(
                f"I cannot ping {role.mention}. Someone who manages roles can switch on "
                "**Allow anyone to @mention this role**."
            )
        return role.id

    async def _swap_call(self, guild_id: int, old: float, new: float) -> bool:
        async with self.db.transaction() as tx:
            return await invitations.swap_call(tx, guild_id, old, new)

    async def _lobby_with_room(self, interaction: discord.Interaction, table_id: int) -> Table:
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        arranging.check_player(table, interaction.user.id, organiser=False)
        if not seating.free_seats(table):
            raise Refusal("Every seat is taken or held.")
        if interaction.guild_id != table.guild_id:
            raise Refusal(f"Do that from the table's channel, <#{table.channel_id}>.")
        return table

    async def _forget_old(self) -> None:
        if (now := self.tables.clock()) > self._tidied_at + HOUR:
            async with self.db.transaction() as tx:
                await invitations.forget(tx, now - DAY)
                await seats.forget_waiting(tx, now - DAY)
            self._tidied_at = now


def _chosen_people(
    interaction: discord.Interaction, ids: list[str]
) -> list[discord.User | discord.Member]:
    """Those chosen in a menu of members, read as discord.py reads a command's options."""
    data: dict[str, Any] = dict(interaction.data or {})
    options: Any = [
        {"name": each, "type": discord.AppCommandOptionType.user.value, "value": each}
        for each in ids
    ]
    users = [
        user for _, user in app_commands.Namespace(interaction, data.get("resolved", {}), options)
    ]
    if not (users and all(users)):
        raise UnknownButton
    return users


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        Invitations(parts.db, parts.tables, parts.lobbies, parts.people, parts.sweeper)
    )
