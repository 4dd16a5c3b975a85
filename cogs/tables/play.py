"""Bids and plays, by slash command or button."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.requests.buttons import UnknownButton, button
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen
from bot.tables import ahead, moves
from bot.tables.model import Status, Table
from bot.tables.requests.hands import Hands, marked_stale
from bot.tables.screens import suggestions
from bot.tables.screens.hand import menu_page
from bot.tables.service import Tables
from euchre import spelling
from euchre.actions import Call, Discard, Order, Pass, Play, read_action
from euchre.cards import card_from_code
from euchre.refusal import Refusal
from euchre.views import SeatView

Choices = list[app_commands.Choice[str]]
Spelling = app_commands.Range[str, 1, 100]
_ALONE = "Play without your partner, for more points if you take all five tricks"


@dataclass(eq=False)
class Playing(commands.Cog):
    """Every way to make a move but typing it."""

    tables: Tables
    hands: Hands
    faces: Faces

    @app_commands.command()
    @app_commands.describe(style="From now on: a picture of the table, or the table in words")
    async def hand(
        self, interaction: discord.Interaction, style: Literal["picture", "text"] | None = None
    ) -> None:
        """Show my cards, with buttons to play from."""
        if style:
            await self.hands.choose_style(interaction, full_text=style == "text")
        else:
            await self.hands.show_or_list(interaction)

    @app_commands.command(name="pass")
    async def pass_(self, interaction: discord.Interaction) -> None:
        """Pass, knock instead of cutting, or decline to play alone."""
        await self.hands.move_in_own_game(interaction, lambda view: Pass())

    @app_commands.command()
    @app_commands.describe(alone=_ALONE)
    async def order(self, interaction: discord.Interaction, alone: bool = False) -> None:
        """Make the upcard's suit trump. The dealer gets the card."""
        await self.hands.move_in_own_game(interaction, lambda view: Order(alone))

    @app_commands.command()
    @app_commands.describe(
        suit="Any suit but the one turned down, or no trump where it is played", alone=_ALONE
    )
    async def call(
        self, interaction: discord.Interaction, suit: Spelling, alone: bool = False
    ) -> None:
        """Name trump in the second round of bidding, or when you turn up the Benny."""
        await self.hands.move_in_own_game(
            interaction, lambda view: Call(spelling.read_suit(suit), alone)
        )

    @app_commands.command()
    @app_commands.describe(card="Like Jh, 10d or ace of clubs")
    async def discard(self, interaction: discord.Interaction, card: Spelling) -> None:
        """Put a card face down after picking up the upcard or partner's best."""
        await self.hands.move_in_own_game(
            interaction, lambda view: Discard(spelling.read_card(card, view))
        )

    @app_commands.command()
    @app_commands.describe(card="Like Jh, 10d or left bower. Any rarer move is suggested")
    async def play(self, interaction: discord.Interaction, card: Spelling) -> None:
        """Play a card, or make a rare move such as a cut or a redeal."""
        await self.hands.move_in_own_game(interaction, lambda view: spelling.read_play(card, view))

    @play.autocomplete("card")
    async def _plays(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, suggestions.plays)

    @discard.autocomplete("card")
    async def _discards(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, suggestions.discards)

    @call.autocomplete("suit")
    async def _calls(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, suggestions.calls)

    async def _suggest(
        self,
        interaction: discord.Interaction,
        typed: str,
        find: Callable[[SeatView, str], dict[str, str]],
    ) -> Choices:
        try:
            table = await self.hands.table_of(interaction)
            view = moves.view_for(table, interaction.user.id)
        except Refusal:
            return []
        if ahead.may_choose(table, interaction.user.id):
            view = ahead.on_its_turn(view)
        found = find(view, typed) if table.status is Status.PLAYING else {}
        return [app_commands.Choice(name=label, value=value) for value, label in found.items()]

    @button("move")
    async def _tap(
        self, interaction: discord.Interaction, table_id: int, decision: int, text: str
    ) -> None:
        try:
            action = read_action(text)
        except ValueError:
            raise UnknownButton from None
        table = await self.tables.get(table_id)
        await self.hands.move(interaction, table, lambda view: action, decision)

    @button("ahead")
    async def _choose_ahead(
        self, interaction: discord.Interaction, table_id: int, trick: int, code: str = ""
    ) -> None:
        """Choose a card ahead, or with no card take it back. If their turn has come, play it."""
        try:
            action = Play(card_from_code(code)) if code else None
        except ValueError:
            raise UnknownButton from None
        user_id = interaction.user.id

        def decide(table: Table) -> Table:
            view = moves.view_for(table, user_id)
            decision = moves.decision_in_trick(table, trick)
            if not ahead.yet_to_follow(view.hand, view.seat):
                raise moves.Stale
            if action is None:
                return moves.take_back(table, user_id, interaction.id)
            return moves.by_person(
                table, user_id, action, interaction_id=interaction.id, decision=decision
            )

        await self.hands.change(interaction, await self.tables.get(table_id), decide)

    @button("claim")
    async def _claim(self, interaction: discord.Interaction, table_id: int, decision: int) -> None:
        user_id, tap = interaction.user.id, interaction.id
        claim = partial(moves.claim, user_id=user_id, interaction_id=tap, decision=decision)
        await self.hands.change(interaction, await self.tables.get(table_id), claim)

    @button("menu")
    async def _menu(
        self, interaction: discord.Interaction, table_id: int, decision: int, menu: str
    ) -> None:
        def ask(hand: Screen, table: Table) -> Screen:
            try:
                return menu_page(hand, table, interaction.user.id, decision, menu, self.faces)
            except moves.Stale:
                return marked_stale(hand, table)

        await self.hands.show(interaction, await self.tables.get(table_id), ask)

    @button("hand")
    async def _my_hand(self, interaction: discord.Interaction, table_id: int, _: int) -> None:
        await self.hands.show(interaction, await self.tables.get(table_id))


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(Playing(parts.tables, parts.hands, parts.faces))
