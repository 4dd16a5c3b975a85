"""Tables and their posts, on both databases."""

import asyncio
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from bot.tables.kinds import Kind
from bot.tables.model import Motion, Presence, Reason, Sitter, Status, Table
from bot.tables.terms import Setup, Terms
from euchre.game import Game
from euchre.house_rules import STANDARD
from storage.core import outages, posts
from storage.core.posts import Address, Place, Post
from storage.db.database import Conflict
from storage.tables import seats, setups, tables
from tests.support.games import eventful_states, random_rules, random_states

BIG = 2**62  # ids need all of a BIGINT


def four(first=1):
    return tuple(Sitter(BIG + first + n, f"O'Neil $1 🃏 {n}", n, began=True) for n in range(4))


async def insert(db, **fields):
    async with db.transaction() as tx:
        return await tables.insert(tx, Table(sequence=1, **fields))


async def update(db, before, **changes):
    after = replace(before, sequence=before.sequence + 1, **changes)
    async with db.transaction() as tx:
        await tables.update(tx, before, after)
    return after


async def in_play(db, first=1):
    *_, game = islice(random_states(Random(0), STANDARD), 8)
    return await insert(db, channel_id=first, sitters=four(first), status=Status.PLAYING, game=game)


async def test_any_game_loads_as_it_was_saved(database):
    for seed in range(8):
        rng = Random(seed)
        rules = random_rules(rng, points=3)
        table = await insert(
            database,
            guild_id=BIG,
            channel_id=BIG,
            kind=list(Kind)[seed % len(Kind)],
            terms=Terms(casual=bool(seed % 2), best_of=3),
            closes_at=seed or None,
            game=Game(rules),
        )
        for game in eventful_states(rng, rules):
            if game.over:
                closed = {"status": Status.FINISHED, "closed_at": 1.5e9, "reason": None}
                table = await update(database, table, game=game, **closed)
            elif rng.random() < 0.1:
                away = replace(four()[0], presence=rng.choice(list(Presence)))
                table = await update(
                    database,
                    table,
                    game=game,
                    status=Status.PAUSED,
                    sitters=(away, *four()[1:]),
                    reason=rng.choice([each for each in Reason if each is not Reason.STOPPED]),
                    motion=rng.choice(list(Motion)),
                    motion_sides=rng.choice([(0,), (1, 2)]),
                    due_at=1.7e9 + rng.random(),
                )
            else:
                continue
            assert await tables.load(database, table.id) == table
    assert await tables.finished(database) == list(range(1, 9))
    assert await tables.load(database, 9) is None


async def test_of_several_changes_to_one_state_exactly_one_is_saved(database):
    table = await in_play(database)
    turn = table.game.turn
    games = [table.game.after(turn, action) for action in table.game.hand.legal(turn)] * 3
    attempts = (update(database, table, game=game) for game in games)
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    [winner] = [outcome for outcome in outcomes if not isinstance(outcome, Conflict)]
    assert await tables.load(database, table.id) == winner


async def test_a_channel_and_a_person_have_one_quick_table(database):
    first = await in_play(database)
    with pytest.raises(Conflict):
        await insert(database, channel_id=first.channel_id)
    with pytest.raises(Conflict):
        await insert(database, channel_id=first.channel_id + 1, sitters=first.sitters[:1])
    await insert(database, sitters=four(5)), await insert(database, sitters=four(9))  # no channel
    await update(database, first, status=Status.ENDED, closed_at=1.0)
    second = await in_play(database)
    assert await tables.live_in_channel(database, first.channel_id) == second.id
    [seat] = await seats.of_person(database, first.sitters[0].user_id)
    assert seat.table_id == second.id


async def test_an_interaction_makes_one_move(database):
    async def move(table):
        turn = table.game.turn
        game = table.game.after(turn, table.game.hand.legal(turn)[0])
        return await update(database, table, game=game, last_interaction_id=BIG)

    first, second = await in_play(database), await in_play(database, 5)
    first = await move(first)
    with pytest.raises(Conflict):
        await move(second)
    assert [await tables.load(database, table.id) for table in (first, second)] == [first, second]


DAMAGE = [
    "DELETE FROM log WHERE table_id = $1",
    "DELETE FROM log WHERE table_id = $1 AND decision = 3",
    "UPDATE log SET entry = 'deal Jh Jh' WHERE table_id = $1 AND decision = 1",
    "UPDATE log SET entry = '' WHERE table_id = $1 AND decision = 2",
    "UPDATE log SET seat = 0 WHERE table_id = $1",
    "UPDATE log SET seat = NULL WHERE table_id = $1",
    "UPDATE log SET seat = 7 WHERE table_id = $1 AND decision = 2",
    "UPDATE seats SET seat = 7 WHERE table_id = $1 AND seat = 3",
    "UPDATE seats SET presence = 'asleep' WHERE table_id = $1",
    "UPDATE tables SET first_dealer = 7 WHERE id = $1",
    "UPDATE tables SET rules = '[' WHERE id = $1",
    "UPDATE tables SET rules_version = 0 WHERE id = $1",
    "UPDATE tables SET status = 'finished' WHERE id = $1",
]


async def test_damage_of_any_kind_is_found_and_frees_the_players_and_channel(database):
    for sql in DAMAGE:
        table = await in_play(database)
        async with database.transaction() as tx:
            await tx.execute(sql, table.id)
        with pytest.raises(tables.Damaged) as refusal:
            await tables.load(database, table.id)
        assert refusal.value.__suppress_context__, "the cause may name a hidden card"
        async with database.transaction() as tx:
            assert await tables.set_aside(tx, table.id, 1.0)
            assert not await tables.set_aside(tx, table.id, 2.0)


async def test_a_copy_from_before_a_game_was_set_aside_cannot_revive_it(database):
    table = await in_play(database)
    async with database.transaction() as tx:
        await tables.set_aside(tx, table.id, 1.0)
    with pytest.raises(Conflict):
        await update(database, table, nudged=1)
    players = tuple(sitter.user_id for sitter in table.sitters)
    assert await tables.left_stranded(database, table.id) == (table.channel_id, players)
    async with database.transaction() as tx:
        await posts.retire(tx, table.id, None)
    assert await tables.left_stranded(database, table.id) == (None, ())


async def test_an_outage_is_given_back_on_its_own_shard_only(database):
    waits = {(1 << 22, 100.0): 150, (3 << 22, 120.0): 160, (2 << 22, 100.0): 100, (None, 5.0): 5}
    made = [await insert(database, guild_id=guild, waiting_since=since) for guild, since in waits]
    async with database.transaction() as tx:
        await outages.give_back(tx, shard=1, shards=2, since=110.0, now=160.0)
    loaded = [await tables.load(database, table.id) for table in made]
    assert [table.waiting_since for table in loaded] == list(waits.values())


async def test_an_answer_stored_by_another_process_never_turns_a_post_back(database):
    table, address = await in_play(database), Address(Place.DM, BIG)
    async with database.transaction() as tx:
        await posts.save(tx, table.id, address, Post(page=0, message_id=20, serial=3))
        await posts.save_answer(tx, table.id, address, Post(page=1, message_id=30, token="new"))
        await posts.save_answer(tx, table.id, address, Post(page=0, message_id=10, token="old"))
    assert await posts.load(database, table.id) == {
        address: Post(page=1, message_id=30, serial=3, token="new")
    }


async def test_a_channel_has_the_rules_of_its_last_table_or_of_one_in_its_threads(database):
    joker = STANDARD.changed({"joker": True})
    await insert(database, guild_id=1, channel_id=BIG, parent_id=BIG + 1, game=Game(joker))
    await insert(database, guild_id=1, channel_id=BIG + 1, kind=Kind.NIGHT)
    assert (await setups.of_channel(database, 1, [7, BIG + 1])).rules == joker
    chosen = Setup(terms=Terms(quick_finish=False, turn_seconds=0))
    async with database.transaction() as tx:
        await setups.set_for_server(tx, 1, chosen, everywhere=True)
    assert await setups.of_channel(database, 1, [BIG + 1]) == chosen
