"""Beginning a practice game and dealing its hands, by command, button or a word in the DM."""

from functools import partial

import discord

from bot.core.screens.refusals import RefusalWithButtons
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables import practice
from bot.tables.kinds import Kind
from bot.tables.model import Table
from bot.tables.requests.hands import Event, Hands, origin, sender
from bot.tables.requests.lobbies import person
from bot.tables.service import Tables
from storage.tables import tables as stored

_WHERE_TO_FIND_IT = "-# If you lose this message, `/hand` shows your game again, here or in our DM."


async def current(tables: Tables, user_id: int) -> Table | None:
    return next(filter(practice.is_practice, await tables.games_of(user_id)), None)


async def begin(hands: Hands, event: Event, blank: Table) -> None:
    """Start a practice game at `blank`.

    A person has one at a time, so that forgotten ones do not pile up.
    """
    if game := await current(hands.tables, sender(event)):
        buttons = (
            Button("Back to it", button_id("game-hand", game.id), Style.GOOD),
            Button("Leave it", button_id("leave", game.id)),
        )
        kind = "the guided game" if game.kind is Kind.GUIDED else "a practice game"
        words = f"You already have a seat in {kind}. Leave it to start another."
        raise RefusalWithButtons(Screen(text=words, rows=(buttons,)))
    user = event.author if isinstance(event, discord.Message) else event.user
    note = _WHERE_TO_FIND_IT if origin(event).channel_id else ""
    await hands.open(
        event, practice.begin(blank, person(user)), lambda hand, _: hand.with_notice(note)
    )


async def begin_or_resume(hands: Hands, event: Event) -> None:
    game = await current(hands.tables, sender(event))
    if game and game.kind is Kind.PRACTICE:
        await hands.show(event, game)
    else:
        level = await usual_level(hands.tables, sender(event))
        await begin(hands, event, practice.new_table(practice.SETUP, level))


async def usual_level(tables: Tables, user_id: int) -> str:
    """The level that this person last practised against, or one that a newcomer can beat."""
    return await stored.last_practice_level(tables.db, user_id) or "club"


async def deal_next(hands: Hands, event: Event, table_id: int) -> None:
    deal = partial(practice.deal_next, user_id=sender(event), dealer=hands.tables.dealer)
    with hands.answering(event):
        await hands.show(event, await hands.tables.change(table_id, deal))
