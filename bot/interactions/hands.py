"""A player's own request, from wherever it comes: find their table, act, and show their hand."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.delivery.errands import TOKEN_SECONDS, Answer
from bot.interactions import replies
from bot.screens.names import escaped_seat_names
from bot.screens.pages import last_hand_page
from bot.screens.screen import Screen
from bot.tables import moves, seating
from euchre.actions import Action
from euchre.legality import OutOfTurn
from euchre.refusal import Refusal
from euchre.views import SeatView
from storage.database import Conflict, Unavailable
from storage.model import Presence, Table
from storage.posts import Place

if TYPE_CHECKING:
    from bot.client import EuchreBot


async def table_of(bot: "EuchreBot", user_id: int) -> Table:
    table = await bot.tables.of_person(user_id)
    if table is None:
        raise Refusal(
            "You are not at a table. `/join` in a server's channel sits you at one, "
            "and `/practice` starts a game against computers."
        )
    return table


async def present_at(bot: "EuchreBot", table: Table, user_id: int) -> Table:
    """The table once this person, who has just shown a sign of life, is no longer away."""
    sitter = table.sitter(user_id)
    if sitter is None or sitter.presence is not Presence.AWAY:
        return table
    return await bot.tables.change(table.id, partial(seating.come_back, user_id=user_id))


async def move(
    bot: "EuchreBot",
    table: Table,
    user_id: int,
    read: Callable[[SeatView], Action],
    *,
    event_id: int,
    decision: int | None = None,
    in_dm: bool = False,
) -> Table:
    """Commit the move that `read` finds, given what its maker can see."""
    await present_at(bot, table, user_id)  # they are back even if the move is refused

    def decide(table: Table) -> Table:
        action = read(moves.view_for(table, user_id))
        try:
            return moves.by_person(
                table, user_id, action, interaction_id=event_id, decision=decision, in_dm=in_dm
            )
        except OutOfTurn:
            assert table.game.turn is not None
            name = escaped_seat_names(table)[table.game.turn]
            raise OutOfTurn(f"It is not your turn: wait for {name}.") from None

    return await bot.tables.change(table.id, decide)


async def show(
    bot: "EuchreBot",
    interaction: discord.Interaction,
    table: Table,
    instead: Callable[[Screen], Screen] = lambda hand: hand,
) -> None:
    """Answer with the caller's hand, which delivery then keeps up to date through the token.

    What `instead` makes of the hand stays until the hand itself next changes.
    """
    user_id = interaction.user.id
    hand = bot.office.hand_of(table, user_id)
    # A public message is never rewritten with a hand, whatever id its button claims to have.
    if replies.tapped_in_private(interaction):
        message_id = await replies.rewrite(interaction, instead(hand))
    else:
        message_id = await replies.answer(interaction, instead(hand))
    if message_id and interaction.channel_id:
        place = Place.ASIDE if replies.in_server(interaction) else Place.DM
        await adopt(
            bot, table, user_id, (place, interaction.channel_id, message_id), hand, interaction
        )


async def adopt(
    bot: "EuchreBot",
    table: Table,
    user_id: int,
    where: tuple[Place, int, int],
    hand: Screen,
    interaction: discord.Interaction | None = None,
) -> None:
    """Give delivery a message that shows a hand. `where` is its place, channel and id."""
    place, channel_id, message_id = where
    answer = Answer(
        table_id=table.id,
        place=place,
        user_id=user_id,
        channel_id=channel_id,
        page=last_hand_page(table),
        decision=table.decision,
        message_id=message_id,
        digest=hand.digest,
        token=interaction.token if interaction else None,
        token_expires=interaction.created_at.timestamp() + TOKEN_SECONDS if interaction else 0,
    )
    # The move has been confirmed, so it must not now be called a failure.
    with suppress(Unavailable, Conflict):
        await bot.office.adopt(table, answer)
