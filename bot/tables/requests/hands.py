"""A player's own request, from wherever it comes: find their table, act, and show their hand."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import discord

from bot.core.api.budget import Priority
from bot.core.api.clock import sent_at
from bot.core.api.errors import Failure
from bot.core.api.requests import Api, nonce
from bot.core.api.transport import with_second_try
from bot.core.messages.people import People
from bot.core.messages.plan import Answer
from bot.core.requests import replies
from bot.core.requests.surfaces import Surface, surface_of
from bot.core.runtime.timing import MINUTE
from bot.core.screens.screen import Screen
from bot.tables import moves, seating
from bot.tables.delivery.message_kinds import turn_renewal
from bot.tables.delivery.service import Delivery
from bot.tables.model import Presence, Reason, Status, Table
from bot.tables.requests.which_game import NoGame, Origin, WhichGame, candidates, game_meant
from bot.tables.screens.my_games import my_games
from bot.tables.screens.pages import last_hand_page
from bot.tables.screens.seat_names import escaped_seat_names
from bot.tables.service import ExtraWrites, Tables
from bot.tables.taught_moves import Corrected
from euchre.actions import Action
from euchre.legality import OutOfTurn
from euchre.refusal import Refusal
from euchre.views import Phase, SeatView
from storage.core.posts import Address, Place
from storage.db.database import Conflict, Unavailable
from storage.tables import seats

# A command or a tap, or a message typed in the DM.
Event: TypeAlias = discord.Interaction | discord.Message
# What to show in place of the hand, given it and its table. It stays until the hand next changes.
Variation: TypeAlias = Callable[[Screen, Table], Screen]


def sender(event: Event) -> int:
    return event.author.id if isinstance(event, discord.Message) else event.user.id


def origin(event: Event) -> Origin:
    channel_id = None if _in_dm(event) or event.channel is None else event.channel.id
    return Origin(sender(event), channel_id, event.id)


@dataclass(frozen=True, slots=True)
class Hands:
    """Answers a player with their hand, and gives that message to delivery to keep up to date."""

    tables: Tables
    delivery: Delivery
    people: People
    api: Api

    def answering(self, event: Event) -> AbstractContextManager[None]:
        """Leave the sender's messages alone for a block that changes their table and answers them.

        They would otherwise be sent, or mentioned for, what the answer is about to show.
        """
        answering, user_id = self.delivery.answering, sender(event)
        if isinstance(event, discord.Interaction):
            replies.wait_by(event, partial(answering.stand_aside, user_id))
        return answering(user_id)

    async def table_of(self, event: Event) -> Table:
        """The sender's game. Asks them which, if they have several and it could be another."""
        return await game_meant(self.tables, origin(event))

    async def show_or_list(self, event: Event, *, anywhere: bool = False) -> None:
        """Answer with the sender's hand or, if they have several, a list of their games.

        A game in the channel that they ask from is the one meant, unless `anywhere`.
        """
        asked = origin(event)
        games = await candidates(self.tables, asked._replace(channel_id=0) if anywhere else asked)
        if len(games) == 1:
            await (self.show_game if anywhere else self.show)(event, games[0])
            return
        screen = my_games(games, sender(event), "**Your games**")
        if isinstance(event, discord.Message):
            await self.reply(event, screen)
        else:
            await replies.replace_or_answer(event, screen)

    async def present_at(self, table: Table, user_id: int) -> Table:
        """The table once this person, who has just shown a sign of life, is no longer away."""
        sitter = table.sitter(user_id)
        away = sitter is not None and sitter.presence is Presence.AWAY
        if not (away or table.reason is Reason.OUT_OF_REACH):
            return table
        return await self.tables.change(table.id, partial(seating.come_back, user_id=user_id))

    async def show(self, event: Event, table: Table, vary: Variation | None = None) -> None:
        """Answer with the sender's hand."""
        user_id = sender(event)
        moves.dealt_seat(table, user_id)
        with self.answering(event):
            await self._answer(event, await self.present_at(table, user_id), vary)

    async def show_game(self, event: Event, table: Table) -> None:
        """Answer with this person's hand or, before the deal, with their seat."""
        seating.seated(table, sender(event))
        if table.game.hands:
            await self.show(event, table)
        elif origin(event).channel_id == table.channel_id:
            await self.welcome(event, table)
        else:
            raise Refusal(f"That table is waiting for players, in <#{table.channel_id}>.")

    async def welcome(
        self, event: Event, table: Table, vary: Variation | None = None, *, below: bool = False
    ) -> None:
        """Answer someone who has sat down. They get their cards here, and in their DM too.

        `below` leaves the tapped message alone, as one that another table keeps up to date must be.
        """
        with self.answering(event):
            await self._answer(event, table, vary, playing_here=False, below=below)

    async def open(
        self,
        event: Event,
        table: Table,
        vary: Variation | None = None,
        also: ExtraWrites | None = None,
    ) -> None:
        """Store a new table that has been started, and answer with the sender's first hand."""
        with self.answering(event):
            await self._answer(event, await self.tables.open(table, also), vary, below=True)

    async def choose_style(self, event: Event, *, full_text: bool) -> None:
        """Store the sender's choice between a picture and text, and show their hand so."""
        await self.people.change(sender(event), full_text=full_text)
        other = "`/hand style:picture`" if full_text else "`/hand style:text`"
        saved = f"Saved for all your games. {other} changes back."
        try:
            table = await self.table_of(event)
            await self.show(event, table, lambda hand, _: hand.with_notice(f"-# {saved}"))
        except Refusal:
            raise Refusal(saved) from None

    async def move_in_own_game(self, event: Event, read: Callable[[SeatView], Action]) -> None:
        """Make a move that names no table, as a command or a typed move does."""
        try:
            table = await self.table_of(event)
        except (NoGame, WhichGame):
            await self._check_game_just_ended(sender(event), read)
            raise
        await self.move(event, table, read)

    async def _check_game_just_ended(
        self, user_id: int, read: Callable[[SeatView], Action]
    ) -> None:
        """Quick finish may have played their last card, and ended the game, as they typed it."""
        tables = self.tables
        if (game := await seats.last_closed(tables.db, user_id, tables.clock() - MINUTE)) is None:
            return
        try:
            table = await tables.get(game)
            sitter = table.sitter(user_id)
            if not (sitter and table.status is Status.FINISHED):
                return
            action = read(table.game.seat_view(sitter.seat))
        except Refusal:
            return
        moves.check_not_played_for(table, sitter.seat, action)

    async def move(
        self,
        event: Event,
        table: Table,
        read: Callable[[SeatView], Action],
        decision: int | None = None,
    ) -> None:
        """Commit the move that `read` finds in what its maker can see, and answer with the hand.

        `decision` is a button's number. A button from an earlier moment shows the hand as it is.
        """
        user_id = sender(event)

        def decide(table: Table) -> Table:
            action = read(moves.view_for(table, user_id))
            try:
                return moves.by_person(
                    table,
                    user_id,
                    action,
                    interaction_id=event.id,
                    decision=decision,
                    in_dm=_in_dm(event),
                )
            except OutOfTurn:
                if table.game.hand.public.phase is Phase.BLIND_CALL:
                    raise  # it says why nobody bids
                assert table.game.turn is not None
                name = escaped_seat_names(table)[table.game.turn]
                raise OutOfTurn(f"It is not your turn: wait for {name}.") from None

        await self.change(event, table, decide, tapped=decision is not None)

    async def change(
        self, event: Event, table: Table, decide: Callable[[Table], Table], *, tapped: bool = True
    ) -> None:
        """Commit a player's change, and answer with their hand. A stale tap shows it as it is."""
        user_id = sender(event)
        with self.answering(event):
            await self.present_at(table, user_id)  # they are back even if the move is refused
            try:
                table = await self.tables.change(table.id, decide)
            except Corrected as correction:
                above = partial(_with_correction, str(correction))
                await self._answer(event, await self.tables.get(table.id), above)
            except moves.Stale:
                if not tapped:
                    raise
                await self._answer(event, await self.tables.get(table.id), marked_stale)
            else:
                await self._answer(event, table, None)

    async def reply(self, message: discord.Message, screen: Screen) -> int | None:
        """Answer a typed message. Returns the answer's id, if it was sent."""
        once, channel_id = nonce(message.id, screen.text), message.channel.id
        send = partial(
            self.api.send, channel_id, screen, once, priority=Priority.PROMPT, silent=True
        )
        sleep = partial(self.delivery.answering.stand_aside, sender(message))
        with suppress(Failure):  # which has been logged
            return await with_second_try(send, patience=30, sleep=sleep)
        return None

    async def _answer(
        self,
        event: Event,
        table: Table,
        vary: Variation | None,
        *,
        playing_here: bool = True,
        below: bool = False,
    ) -> None:
        user_id, in_dm = sender(event), _in_dm(event)
        address = Address(Place.DM if in_dm else Place.ASIDE, user_id)
        hand = await self.delivery.hand_of(table, address)
        screen = vary(hand, table) if vary else hand
        if isinstance(event, discord.Message):
            # A new message, since the old one has scrolled up behind what they typed.
            message_id, token = await self.reply(event, screen), None
        else:
            # A public message is never rewritten with a hand, whatever id its button claims.
            reply = replies.answer if below else replies.replace_or_answer
            message_id, token = await reply(event, screen), event.token
        if message_id is None:
            return
        answer = Answer(
            message_id=message_id,
            page=last_hand_page(table) if in_dm else 0,
            renewal=turn_renewal(table.decision) if playing_here else 0,
            screen=hand,
            token=token,
            asked_at=sent_at(event.id),
        )
        # The move has been confirmed, so it must not now be called a failure.
        with suppress(Unavailable, Conflict):
            if in_dm and event.channel:
                await self.people.note_dm_channel(user_id, event.channel.id)
        with suppress(Unavailable, Conflict):
            await self.delivery.adopt(table, address, answer)


def marked_stale(hand: Screen, table: Table) -> Screen:
    return hand.with_notice(f"-# {moves.Stale()}")


def _with_correction(words: str, hand: Screen, table: Table) -> Screen:
    return hand.with_notice(words)


def _in_dm(event: Event) -> bool:
    return isinstance(event, discord.Message) or surface_of(event) is Surface.DM
