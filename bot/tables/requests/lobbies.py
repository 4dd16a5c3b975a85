"""Finding, opening and entering the table of the channel that a request comes from."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

import discord

from bot.core.api.budget import Priority
from bot.core.api.errors import Failure
from bot.core.api.requests import Api, nonce
from bot.core.messages.plan import Answer
from bot.core.model import Person
from bot.core.requests.access import (
    is_organiser,
    league_of,
    missing_permissions,
    needs_the_bot,
    require_open_thread,
    require_permissions,
    server_of,
)
from bot.core.requests.replies import answer
from bot.core.requests.surfaces import Surface, surface_of
from bot.core.screens.names import display_name, plain
from bot.core.screens.refusals import RefusalWithButtons
from bot.core.screens.screen import Screen
from bot.tables import rematch, seating
from bot.tables.model import Status, Table
from bot.tables.pace import HOLD
from bot.tables.requests.hands import Hands
from bot.tables.requests.membership import require_member
from bot.tables.screens.lobby import seated_page, where_you_sit
from bot.tables.screens.my_games import my_games
from bot.tables.screens.notices import call_for_players, ways_to_wait
from bot.tables.screens.pages import public_page
from bot.tables.service import ChannelTaken, ExtraWrites, SeatedElsewhere, Tables
from bot.tables.terms import Setup
from euchre.refusal import Refusal
from storage.core.posts import Address, Place
from storage.core.stored_rules import Unreadable
from storage.db.database import Reader
from storage.tables import setups
from storage.tables import tables as stored

TableChange: TypeAlias = Callable[[Table], Table]

_THREAD_IDLE_MINUTES, _SLOW_THREAD_IDLE_MINUTES = 60, 10_080


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, display_name(user.display_name, user.name))


async def table_here(tables: Tables, interaction: discord.Interaction) -> Table:
    """This channel's table, or else the sender's own in one of its threads."""
    if table := await tables.in_channel(interaction.channel_id or 0):
        return table
    mine = [t for t in await in_threads(tables, interaction) if t.seated(interaction.user.id)]
    if len(mine) != 1:
        raise Refusal("There is no table in this channel. `/join` opens one.")
    return mine[0]


async def tapped_table(tables: Tables, interaction: discord.Interaction, table_id: int) -> Table:
    """The table that a button names, if the tap comes from near it or from one of its people."""
    table, user_id = await tables.get(table_id), interaction.user.id
    near = interaction.channel_id == table.channel_id or _parent_id(interaction) == table.parent_id
    if not (near or table.sitter(user_id) or table.held_for(user_id)):
        raise Refusal("That button belongs to a table in another channel.")
    return table


async def organises(tables: Tables, interaction: discord.Interaction, table: Table) -> bool:
    return interaction.guild_id == table.guild_id and await is_organiser(tables.db, interaction)


async def in_threads(tables: Tables, interaction: discord.Interaction) -> list[Table]:
    """The tables for which the bot has made threads in this channel."""
    found = []
    for table_id in await stored.live_in_threads(tables.db, _parent_id(interaction)):
        with suppress(Unreadable):
            found.append(await tables.get(table_id))
    return found


async def lobbies_nearby(tables: Tables, interaction: discord.Interaction) -> list[Table]:
    """The lobbies in this channel's threads that the sender could sit down at."""
    return [
        table
        for table in await in_threads(tables, interaction)
        if table.status is Status.LOBBY and seating.takes_anyone(table)
        if not (table.seated(interaction.user.id) or table.channel_id == interaction.channel_id)
    ]


async def usual_setup(db: Reader, interaction: discord.Interaction) -> Setup:
    """The rules and terms that a table starts with here."""
    channels = interaction.channel_id or 0, _parent_id(interaction)
    setup = await setups.of_channel(db, league_of(interaction), channels)
    if setup.terms.slow and surface_of(interaction) is Surface.CHAT:
        return setup.changed({"turn_seconds": Setup().terms.turn_seconds})
    return setup


def check_clock(interaction: discord.Interaction, table: Table) -> None:
    """Refuse a slow game where the bot could not tell anyone of their turn."""
    if table.in_chat and table.slow:
        why = (
            "I can speak here only for 15 minutes after a tap, so a slow game could not call "
            "anyone. Turn the clock off to play at leisure, or:"
        )
        raise needs_the_bot(interaction, why)


def may_start_thread(interaction: discord.Interaction) -> bool:
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    needed = "create_public_threads", "send_messages_in_threads"
    ordinary = parent is not None and parent.type is discord.ChannelType.text
    in_server = surface_of(interaction) is Surface.SERVER
    return in_server and ordinary and not missing_permissions(interaction.app_permissions, needed)


def wants_thread(interaction: discord.Interaction, table: Table) -> bool:
    """A slow game would otherwise hold the channel for days."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    return table.slow and not in_thread and may_start_thread(interaction)


def _parent_id(interaction: discord.Interaction) -> int:
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id or 0


@dataclass(frozen=True, slots=True)
class Lobbies:
    """Opens tables and seats people, for whichever command or button asks."""

    tables: Tables
    hands: Hands
    api: Api

    async def blank(self, interaction: discord.Interaction) -> Table:
        """An empty table, as one starts here."""
        return Table.blank(await usual_setup(self.tables.db, interaction))

    async def enter(
        self,
        interaction: discord.Interaction,
        blank: Table,
        sit: TableChange,
        also: ExtraWrites | None = None,
    ) -> Table:
        """Sit at the channel's table, or at `blank` if there is none."""
        channel_id = blank.channel_id or interaction.channel_id or 0
        table = await self.tables.in_channel(channel_id)
        if table is None:
            try:
                return await self.open(interaction, sit(blank), also)
            except ChannelTaken:  # by someone who joined in the same instant
                if (table := await self.tables.in_channel(channel_id)) is None:
                    raise
        return await self.sit(interaction, table, sit, also)

    async def sit(
        self,
        interaction: discord.Interaction,
        table: Table,
        sit: TableChange,
        also: ExtraWrites | None = None,
    ) -> Table:
        """Seat the sender. If the table is full, offer them the queue and a second table."""
        _check_in_its_chat(interaction, table)
        await require_member(self.api, self.tables, interaction, table.guild_id)
        try:
            async with self._offering_to_leave(interaction):
                return await self.tables.change(table.id, sit, also)
        except seating.TableFull as full:
            raise _no_room(interaction, full.table, str(full)) from None

    async def open(
        self, interaction: discord.Interaction, table: Table, also: ExtraWrites | None = None
    ) -> Table:
        """Open a table in this channel or a thread of it, unless it already names its own."""
        _check_in_its_chat(interaction, table)
        if table.channel_id in (None, interaction.channel_id):
            table = replace(table, in_chat=surface_of(interaction) is Surface.CHAT)
        check_clock(interaction, table)
        async with self._offering_to_leave(interaction):
            return await self._open(interaction, table, also)

    @asynccontextmanager
    async def _offering_to_leave(self, interaction: discord.Interaction) -> AsyncIterator[None]:
        """Add **Leave** buttons to a refusal, since someone in a chat may have no `/leave`."""
        try:
            yield
        except SeatedElsewhere as busy:
            if surface_of(interaction) is not Surface.CHAT or busy.user_id != interaction.user.id:
                raise
            games = await self.tables.games_of(busy.user_id)
            heading = "**You have no room for another game.** Which one do you want to leave?"
            raise RefusalWithButtons(my_games(games, busy.user_id, heading, "leave")) from None

    async def _open(
        self, interaction: discord.Interaction, table: Table, also: ExtraWrites | None
    ) -> Table:
        await require_member(self.api, self.tables, interaction, table.guild_id)
        if surface_of(interaction).shared:
            require_permissions(interaction)
            await require_open_thread(self.api, interaction)
        if table.channel_id:
            return await self.tables.open(table, also)
        if wants_thread(interaction, table):
            with suppress(Failure):  # then the channel will have to do
                return await self.open_in_thread(interaction, table, also=also)
        last = await self.between_games(interaction)
        if last and not last.seated(interaction.user.id):
            raise _no_room(interaction, last, "A series is between games here, and has the table.")
        here = replace(table, guild_id=league_of(interaction), channel_id=interaction.channel_id)
        return await self.tables.open(here, also)

    async def open_in_thread(
        self,
        interaction: discord.Interaction,
        table: Table,
        thread_id: int | None = None,
        also: ExtraWrites | None = None,
    ) -> Table:
        """Open a table in a thread, and say so in the channel. A `Failure` if none can be made."""
        user_id, parent_id = interaction.user.id, _parent_id(interaction)
        table = replace(table, guild_id=server_of(interaction), parent_id=parent_id)
        # First, so that a refusal leaves no empty thread behind.
        await self.tables.check_room(user_id, table)
        thread_id = thread_id or await self.start_thread(interaction, table)
        table = await self.tables.open(replace(table, channel_id=thread_id), also)
        if seating.free_seats(table):
            with suppress(Failure):
                await self.call_players(interaction, table)
        return table

    async def call_players(
        self, interaction: discord.Interaction, table: Table, role_id: int | None = None
    ) -> None:
        """Post a call for players, which delivery then keeps true. Only a role is alerted."""
        address = Address(Place.ROLE_CALL if role_id else Place.CALL, interaction.user.id)
        call = call_for_players(public_page(table), address.user_id, role_id)
        channel_id, once = table.parent_id or table.channel_id or 0, nonce(interaction.id)
        sent = await self.api.send(
            channel_id, call, once, priority=Priority.RECORD, silent=not role_id
        )
        posted = Answer(
            message_id=sent,
            page=0,
            renewal=0,
            screen=call,
            token=None,
            asked_at=self.tables.clock(),
        )
        await self.hands.delivery.adopt(await self.tables.get(table.id), address, posted)

    async def start_thread(self, interaction: discord.Interaction, table: Table) -> int:
        name = f"{plain(person(interaction.user).name)}'s {'slow game' if table.slow else 'table'}"
        idle = _SLOW_THREAD_IDLE_MINUTES if table.slow else _THREAD_IDLE_MINUTES
        return await self.api.start_thread(_parent_id(interaction), name, idle)

    async def between_games(self, interaction: discord.Interaction) -> Table | None:
        """The game that has just ended here, if its series has yet to go on."""
        since = self.tables.clock() - HOLD
        last_id = await stored.between_games(self.tables.db, interaction.channel_id or 0, since)
        with suppress(Unreadable):
            last = await self.tables.get(last_id) if last_id else None
            if last and last.policy.rematch and rematch.series_goes_on(last, last.game.score):
                return last
        return None

    async def welcome(
        self, interaction: discord.Interaction, table: Table, *, live: bool, below: bool = False
    ) -> None:
        """Tell someone who has sat down where they are and what comes next.

        If `live`, and they are in the table's channel, the answer turns into their hand. In a
        chat it always does, since no DM will bring one.
        """
        sitter, here = table.sitter(interaction.user.id), interaction.channel_id == table.channel_id
        assert sitter
        if not ((live or table.in_chat) and here):
            await answer(interaction, seated_page(public_page(table), sitter, here=here))
            return
        seat = f"-# {where_you_sit(table, sitter)}" if table.game.hands else ""
        await self.hands.welcome(
            interaction, table, lambda hand, _: hand.with_notice(seat), below=below
        )


def sitting(interaction: discord.Interaction, seat: int | None = None) -> TableChange:
    """The change by which the sender sits down."""
    return partial(seating.sit, person=person(interaction.user), seat=seat)


def _check_in_its_chat(interaction: discord.Interaction, table: Table) -> None:
    if table.in_chat and interaction.channel_id != table.channel_id:
        raise Refusal("Do that in the game's own chat: I can post there only after a tap.")


def _no_room(interaction: discord.Interaction, table: Table, words: str) -> Refusal:
    buttons = ways_to_wait(table, interaction.user.id, threads=may_start_thread(interaction))
    return RefusalWithButtons(Screen(text=words, rows=(buttons,)))
