"""Bids and plays, by slash command or button."""

from dataclasses import dataclass
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.requests.buttons import UnknownButton, button
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen
from bot.tables import moves
from bot.tables.model import Status, Table
from bot.tables.requests.hands import Hands, marked_stale
from bot.tables.screens.controls import card_label, offered_cards
from bot.tables.screens.hand import menu_page
from bot.tables.screens.status import TASKS
from bot.tables.service import Tables
from euchre import spelling
from euchre.actions import (
    Call,
    Cut,
    DefendAlone,
    Discard,
    GoUnder,
    Order,
    Pass,
    Play,
    Redeal,
    read_action,
)
from euchre.cards import SUITS, codes_of
from euchre.refusal import Refusal
from euchre.views import Phase, SeatView

Choices = list[app_commands.Choice[str]]
Spelling = app_commands.Range[str, 1, 100]
_ALONE = "Play without your partner: 4 points for all five tricks"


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
        """Pass, knock instead of cutting, or decline to defend alone."""
        await self.hands.move_in_own_game(interaction, lambda view: Pass())

    @app_commands.command()
    @app_commands.describe(alone=_ALONE)
    async def order(self, interaction: discord.Interaction, alone: bool = False) -> None:
        """Make the upcard's suit trump. The dealer gets the card."""
        await self.hands.move_in_own_game(interaction, lambda view: Order(alone))

    @app_commands.command()
    @app_commands.describe(suit="Any suit but the one turned down", alone=_ALONE)
    async def call(
        self, interaction: discord.Interaction, suit: Spelling, alone: bool = False
    ) -> None:
        """Name trump in the second round of bidding."""
        await self.hands.move_in_own_game(
            interaction, lambda view: Call(spelling.read_suit(suit), alone)
        )

    @app_commands.command()
    @app_commands.describe(card="Like Jh, 10d or ace of clubs")
    async def discard(self, interaction: discord.Interaction, card: Spelling) -> None:
        """Put a card face down after picking up the upcard."""
        await self.hands.move_in_own_game(
            interaction, lambda view: Discard(spelling.read_card(card, view))
        )

    @app_commands.command()
    @app_commands.describe(card="Like Jh, 10d, ace of clubs or left bower")
    async def play(self, interaction: discord.Interaction, card: Spelling) -> None:
        """Play a card."""
        await self.hands.move_in_own_game(
            interaction, lambda view: Play(spelling.read_card(card, view))
        )

    @app_commands.command()
    @app_commands.describe(knock="Leave the pack as it is")
    async def cut(self, interaction: discord.Interaction, knock: bool = False) -> None:
        """Cut the pack, where the cut is offered."""
        await self.hands.move_in_own_game(
            interaction, lambda view: _decline(view, Phase.CUT) if knock else Cut()
        )

    @app_commands.command()
    async def redeal(self, interaction: discord.Interaction) -> None:
        """Claim a new deal with a farmer's hand or an ace and no face."""
        await self.hands.move_in_own_game(interaction, lambda view: Redeal())

    @app_commands.command()
    @app_commands.describe(cards="Three nines and tens, like 9h 9c 10d")
    async def under(self, interaction: discord.Interaction, cards: Spelling | None = None) -> None:
        """Swap three nines and tens for the three buried cards."""
        await self.hands.move_in_own_game(
            interaction, lambda view: spelling.read_going_under(cards or "", view)
        )

    @app_commands.command()
    @app_commands.describe(alone="False keeps your partner")
    async def defend(self, interaction: discord.Interaction, alone: bool = True) -> None:
        """Defend alone against a loner."""
        await self.hands.move_in_own_game(
            interaction, lambda view: DefendAlone() if alone else _decline(view, Phase.DEFEND)
        )

    @play.autocomplete("card")
    async def _cards_to_play(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._card_choices(interaction, typed, Phase.PLAY)

    @discard.autocomplete("card")
    async def _cards_to_discard(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._card_choices(interaction, typed, Phase.DISCARD)

    @call.autocomplete("suit")
    async def _suits(self, interaction: discord.Interaction, typed: str) -> Choices:
        view = await self._view(interaction)
        suits = [suit for suit in SUITS if view and Call(suit) in view.legal]
        return _matching(typed, {s.word: f"{s.glyph} {s.word.title()}" for s in suits})

    @under.autocomplete("cards")
    async def _ways_under(self, interaction: discord.Interaction, typed: str) -> Choices:
        view = await self._view(interaction)
        ways = [sorted(a.cards) for a in (view.legal if view else ()) if isinstance(a, GoUnder)]
        return _matching(typed, {codes_of(way): ", ".join(c.name for c in way) for way in ways})

    async def _card_choices(
        self, interaction: discord.Interaction, typed: str, phase: Phase
    ) -> Choices:
        view = await self._view(interaction)
        if view is None or view.hand.phase is not phase:
            return []
        cards = offered_cards(view)
        try:
            meant = spelling.read_card(typed, view)
        except Refusal:
            aliases = {card.code: card.name for card in cards}
            return _matching(typed, {card.code: card_label(card, view) for card in cards}, aliases)
        return _matching("", {meant.code: card_label(meant, view)} if meant in cards else {})

    async def _view(self, interaction: discord.Interaction) -> SeatView | None:
        try:
            table = await self.hands.table_of(interaction)
            view = moves.view_for(table, interaction.user.id)
        except Refusal:
            return None
        return view if table.status is Status.PLAYING else None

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


def _decline(view: SeatView, offer: Phase) -> Pass:
    """To the rules this is a pass, but it must never be taken for a bid."""
    if view.hand.phase is not offer:
        raise Refusal(f"Nobody is being asked to {TASKS[offer]} now.")
    return Pass()


def _matching(typed: str, labels: dict[str, str], aliases: dict[str, str] | None = None) -> Choices:
    """The choices in which each typed word begins a word."""
    wanted = spelling.tidy(typed).split()

    def fits(value: str) -> bool:
        words = spelling.tidy(f"{value} {labels[value]} {(aliases or {}).get(value, '')}").split()
        return all(any(word.startswith(start) for word in words) for start in wanted)

    return [app_commands.Choice(name=labels[value], value=value) for value in labels if fits(value)]


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(Playing(parts.tables, parts.hands, parts.faces))
