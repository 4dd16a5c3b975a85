"""Finding players: invitations and their answers, and the call to a server's players."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.people import People
from bot.core.requests.access import server_of
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.replies import answer, replace_or_answer
from bot.core.screens.screen import Screen
from bot.tables import arranging, seating, waiting
from bot.tables.model import Table
from bot.tables.requests import lobbies
from bot.tables.requests.inviting import call_role, decline, invite
from bot.tables.requests.lobbies import Lobbies
from bot.tables.requests.reaching import set_invitable
from bot.tables.screens.lobby_menus import invite_menu
from bot.tables.screens.pages import public_page
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.core.preferences import server_settings


@dataclass(eq=False)
class Invitations(commands.Cog):
    """Asks people to a lobby, one by one or by role."""

    tables: Tables
    lobbies: Lobbies
    people: People

    @button("invite")
    async def _choose(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self._lobby_with_room(interaction, table_id)
        role_id = (await server_settings(self.tables.db, server_of(interaction))).players_role_id
        await answer(interaction, invite_menu(public_page(table), players_role=bool(role_id)))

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
        with self.lobbies.hands.answering(interaction):
            table = await self.lobbies.sit(interaction, await self.tables.get(table_id), accept)
            await self.lobbies.welcome(interaction, table, live=True)

    @button("decline")
    async def _decline(self, interaction: discord.Interaction, table_id: int) -> None:
        await decline(self.tables, table_id, interaction.user.id)
        await answer(interaction, "Declined. Your seat is free for someone else.")

    @button("never")
    async def _decline_all(self, interaction: discord.Interaction, table_id: int) -> None:
        with suppress(waiting.StaleInvitation):
            await decline(self.tables, table_id, interaction.user.id)
        await set_invitable(self.people, interaction, on=False)

    @button("invitable")
    async def _set_invitable(self, interaction: discord.Interaction, on: int) -> None:
        await set_invitable(self.people, interaction, on=bool(on))

    @button("call")
    async def _call(self, interaction: discord.Interaction, table_id: int) -> None:
        table = await self._lobby_with_room(interaction, table_id)
        await call_role(self.lobbies, interaction, table)
        await answer(interaction, "Called. I will alert you when the table fills.")

    async def _lobby_with_room(self, interaction: discord.Interaction, table_id: int) -> Table:
        table = await lobbies.tapped_table(self.tables, interaction, table_id)
        arranging.check_player(table, interaction.user.id, organiser=False)
        if not seating.free_seats(table):
            raise Refusal("Every seat is taken or held.")
        if server_of(interaction) != table.guild_id:
            raise Refusal(f"Do that from the table's channel, <#{table.channel_id}>.")
        return table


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
    await bot.add_cog(Invitations(parts.tables, parts.lobbies, parts.people))
