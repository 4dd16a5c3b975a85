"""Which of a person's games a command or a typed move is meant for. In doubt, they are asked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core.api.clock import sent_at
from bot.core.messages.plan import TOKEN_SECONDS
from bot.core.runtime.timing import MINUTE
from bot.core.screens.refusals import RefusalWithButtons
from bot.tables.ahead import may_choose
from bot.tables.model import Status, Table
from bot.tables.screens.front_door import front_door, public_door
from bot.tables.screens.hand import to_act
from bot.tables.screens.my_games import my_games
from bot.tables.service import Tables
from storage.core import posts
from storage.core.posts import Address, Place
from storage.tables import seats

_TYPING_SECONDS = 3  # a hand that arrives this close to a typed move may not have been seen
_ID_SLACK = 0.001  # an id tells the time only to the millisecond


class Origin(NamedTuple):
    """Where a request comes from."""

    user_id: int
    channel_id: int | None  # None in the DM
    event_id: int


class NoGame(RefusalWithButtons):
    """A refusal for someone with no game.

    It shows the front door, which is thus the answer to a first DM.
    """

    def __init__(self, origin: Origin) -> None:
        in_dm = origin.channel_id is None
        door = front_door(origin.user_id, (), in_server=False) if in_dm else public_door()
        words = "-# You are not at a table. `/join` in a channel or a chat sits you at one."
        super().__init__(replace(door, text=f"{door.text}\n{words}"))


class WhichGame(RefusalWithButtons):
    def __init__(self, games: Sequence[Table], user_id: int) -> None:
        heading = "**Which game do you mean?** Tap it to see your hand, and go on from there."
        super().__init__(my_games(games, user_id, heading))


async def candidates(tables: Tables, origin: Origin) -> list[Table]:
    """The person's game in this channel if they have one, or else all their games."""
    games = await tables.games_of(origin.user_id)
    if not games:
        raise NoGame(origin)
    here = [game for game in games if origin.channel_id and game.channel_id == origin.channel_id]
    return here or games


async def game_meant(tables: Tables, origin: Origin) -> Table:
    """The game that a move is for."""
    games = await candidates(tables, origin)
    if origin.channel_id and games[0].channel_id != origin.channel_id:
        for table_id, channel_id in (await seats.at_live_tables(tables.db, origin.user_id)).items():
            if channel_id == origin.channel_id:
                return await tables.get(table_id)  # which will say that the seat is gone
    if not (dealt := [game for game in games if game.status is not Status.LOBBY]):
        return games[0]
    if origin.channel_id is None:
        meant = await _last_in_dm(tables, dealt, origin)
    else:
        meant = await only_game(tables, dealt, origin)
    if meant is None:
        raise WhichGame(dealt, origin.user_id)
    return meant


async def only_game(tables: Tables, games: Sequence[Table], origin: Origin) -> Table | None:
    """The one game among these, unless the request may be for one that its sender has just lost."""
    if len(games) > 1:
        return None
    [game] = games
    if origin.channel_id and game.channel_id == origin.channel_id:
        return game
    lost = await _last_lost_a_game(tables, origin.user_id)
    if lost <= await _last_used(tables, game.id, origin.user_id) + _ID_SLACK:
        return game
    long_before = lost < game.opened_at and sent_at(origin.event_id) - lost > MINUTE
    return game if long_before else None


async def _last_in_dm(tables: Tables, games: Sequence[Table], origin: Origin) -> Table | None:
    """The game whose hand is last in the DM, unless there is any doubt that it is meant."""
    user_id, address = origin.user_id, Address(Place.DM, origin.user_id)
    hands = [((await posts.load(tables.db, game.id)).get(address), game) for game in games]
    post, game = max(hands, key=lambda hand: (hand[0] and hand[0].message_id) or 0)
    if post is None or post.message_id is None:
        return await only_game(tables, games, origin)
    arrived, typed = sent_at(post.message_id), sent_at(origin.event_id)
    # A card typed just too late for a game that has ended must not be played in another.
    lost = await _last_lost_a_game(tables, user_id)
    asked_for = post.message_id == post.token_message_id and post.message_id < origin.event_id
    if lost > max(arrived, post.token_expires - TOKEN_SECONDS) + _ID_SLACK:
        return None
    # A game that kept quiet sends its hand the moment the other ends, which nobody asked for.
    woken = game.opened_at < lost and typed - lost < MINUTE
    if woken and await only_game(tables, [game], origin) is None:
        return None
    rival = typed - lost < MINUTE or any(to_act(g, user_id) for g in games if g is not game)
    unseen = typed - arrived < _TYPING_SECONDS and not (asked_for or _last_to_move(game, user_id))
    if rival and unseen:
        return None
    early = may_choose(game, user_id) and (asked_for or not rival)
    return game if len(games) == 1 or to_act(game, user_id) or early else None


async def _last_lost_a_game(tables: Tables, user_id: int) -> float:
    """When this person last had a game that has since closed, or gone on without them."""
    db, moments = tables.db, [await seats.last_closed_at(tables.db, user_id)]
    playing = {seat.table_id for seat in await seats.of_person(db, user_id)}
    for table_id in (await seats.at_live_tables(db, user_id)).keys() - playing:
        moments.append(await _last_used(tables, table_id, user_id))
        hand = (await posts.load(db, table_id)).get(Address(Place.DM, user_id))
        if hand and hand.message_id:
            moments.append(sent_at(hand.message_id))
    return max(moments)


async def _last_used(tables: Tables, table_id: int, user_id: int) -> float:
    """When this person last moved at a table or asked for their hand there. 0 if never."""
    move = await seats.last_move(tables.db, table_id, user_id)
    stored = await posts.load(tables.db, table_id)
    tokens = (post.token_expires for address, post in stored.items() if address.user_id == user_id)
    return max([sent_at(move) if move else 0, *(expires - TOKEN_SECONDS for expires in tokens)])


def _last_to_move(game: Table, user_id: int) -> bool:
    """Whether the hand came in answer to a move that they typed."""
    sitter = game.sitter(user_id)
    return sitter is not None and game.typist == sitter.seat
