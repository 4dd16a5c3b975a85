"""The end of a hand plays itself, when nothing is left to decide."""

from dataclasses import replace
from random import Random

import pytest

from bot.tables.model import Status
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.quick_finish import tricks_to_settle
from euchre.views import Phase
from storage.tables.tables import decisions_of_people
from tests.support.club import PACE, labels


def played_out(rng, game):
    while game.turn is not None:
        game = game.after(game.turn, rng.choice(game.hand.legal(game.turn)))
    return game


def test_once_a_hand_is_settled_no_way_of_playing_changes_its_points():
    rng, settled_after = Random(0), set()
    for _ in range(150):
        game = Game(HouseRules(defend_alone=True)).deal(Shuffle.random(rng))
        while not (tricks := tricks_to_settle(game.hand.public)):
            game = game.after(game.turn, rng.choice(game.hand.legal(game.turn)))
        assert tricks == len(game.hand.public.tricks) and not game.hand.public.trick
        assert len({played_out(rng, game).score for _ in range(4)}) == 1
        settled_after.add(tricks)
    assert settled_after == {3, 4}


async def test_a_hand_takes_at_most_16_card_taps_and_its_record_holds_all_20(club):
    await club.seat(hands=1)
    table = await club.play(until=lambda table: table.plays_itself)
    assert all(not labels(club.hand(member)) for member in club.members)
    assert "plays itself" in club.hand(club.members[0]).content
    await club.wait(PACE.computer - 0.1)
    assert (await club.table()).decision == table.decision, "the last trick stays in view"
    table = await club.play()
    hand = table.game.hand
    by_people = await decisions_of_people(club.db, table.id)
    assert sum(map(len, hand.public.tricks)) == 20
    assert 20 - (len(hand.moves) - len(by_people)) <= 16


async def test_cards_fall_a_trick_at_a_time_unless_the_last_decides_the_points(club):
    await club.seat(hands=4)
    cards_a_step = set()
    for _ in range(4):
        table = await club.play(until=lambda table: table.plays_itself)
        made, left = table.game.hand.public.makers_tricks, len(table.game.hand.held[0])
        decides = left == 1 and made in (2, 4)
        why = "one card each" if decides else "euchred" if made < 3 else "have made it"
        assert why in club.hand(club.members[0]).content
        after = await club.play(until=lambda later, seen=table: later.decision > seen.decision)
        pause = after.waiting_since - table.waiting_since
        cards_a_step.add((decides, after.decision - table.decision, round(pause / PACE.computer)))
        await club.play(until=lambda table: table.game.turn is None, table=after)
    assert cards_a_step == {(True, 1, 1), (False, 4, 2)}


@pytest.mark.parametrize("terms", [{"quick_finish": False}, {"misplays": "penalise"}])
async def test_it_can_be_off_and_always_is_where_misplays_are_penalised(club, terms):
    await club.seat(hands=1, **terms)
    table = await club.play()
    assert len(await decisions_of_people(club.db, table.id)) == len(table.game.hand.moves)


async def test_a_server_can_turn_it_off_for_new_tables(club):
    assert "Quick finish: off" in await club.say(club.organiser, "settings", quick_finish=False)
    assert not (await club.seat()).terms.quick_finish


@pytest.mark.parametrize("moment", ["during", "after", "next hand", "game over"])
async def test_typing_a_card_that_is_played_for_you_gets_a_friendly_word(club, moment):
    adi = club.members[0]
    await club.seat(hands=1 if moment == "game over" else 2)
    table = await club.play(until=lambda table: table.plays_itself)
    card = table.game.hand.held[0][0]
    reached = {
        "during": lambda table: True,
        "after": lambda table: table.game.turn is None,
        "next hand": lambda table: table.game.hand.public.phase is Phase.ROUND_ONE,
        "game over": lambda table: table.status is Status.FINISHED,
    }
    before = await club.play(until=reached[moment])
    await adi.user.send_dm(card.code)
    words = "No need" if moment == "during" else f"Your {card.name} has been played for you"
    assert words in club.dms(adi)[-1].content
    assert words in await club.say(adi, "play", card=card.code)
    assert replace(await club.tables.get(table.id), sequence=0).game == before.game
