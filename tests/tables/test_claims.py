"""**The rest are mine**, and a practice game's **Undo**."""

import pytest

from bot.demo.simulator import words_of
from bot.skill.findings import findings_of
from euchre.actions import Pass
from storage.tables import tables as stored
from tests.support.club import PACE, labels, open_club, text
from tests.support.games import stacked

CLAIM = "The rest are mine"
# Played as the simple computer would, Barbara's ace of spades goes first, and is trumped.
DEAL = stacked("9s Ts Qs Ks 9c/Jh Jd Ah Kh As/Th Td Qd Kd Ad/Js Jc Qc Kc Ac", "9h")


async def on_lead(new_club, **terms):
    club = await new_club(shuffles=[DEAL])
    adi, barbara, *_ = club.members
    await club.deal(**terms)
    await club.say(barbara, "order")
    await club.say(adi, "discard", card="9c")
    return club, barbara


@pytest.mark.parametrize("quick_finish", [True, False])
async def test_a_claim_plays_the_hand_out_even_across_a_restart(new_club, quick_finish):
    club, barbara = await on_lead(new_club, quick_finish=quick_finish)
    offer = club.hand(barbara)
    await club.tap(barbara, offer, CLAIM)
    assert "Barbara claimed the rest" in words_of(club.board())
    assert "plays itself" in await club.say(club.members[2], "play", card="Th")
    assert "moved on" in text(await club.forge(barbara, offer, "e1:claim:1:3"))
    await club.restart()
    await club.wait(PACE.sweep)
    await club.play(until=lambda table: table.game.hands[0].public.result)
    assert (await club.table()).game.hands[0].public.takers == (1,) * 5
    # The cards that were played for the others do not make the hand any less theirs.
    losses = findings_of(await stored.read(club.db, 1), 0).losses
    assert [loss.hands for loss in losses.values()] == [1, 1]


async def test_a_claim_can_be_typed_but_only_with_proof(new_club):
    club, barbara = await on_lead(new_club)
    await club.members[2].user.send_dm("the rest are mine")
    assert "when it is your lead" in club.hand(club.members[2]).content
    await barbara.user.send_dm("The rest are mine!")
    assert (await club.table()).plays_itself


async def test_no_claim_is_offered_without_proof(hearts_led):
    club = await hearts_led()
    await club.play(until=lambda table: table.game.hand.public.tricks)
    assert all(CLAIM not in labels(club.hand(member)) for member in club.members)


async def test_no_claim_is_offered_where_misplays_are_penalised(new_club):
    club, barbara = await on_lead(new_club, misplays="penalise")
    assert CLAIM not in labels(club.hand(barbara))


async def test_undo_goes_back_to_the_last_choice_once_and_is_stored(database_url):
    async with open_club(database_url, shuffles=[DEAL]) as club:
        adi = club.members[0]
        await adi.user.slash("practice", level="simple")
        assert "Undo" not in labels(club.hand(adi))
        table = await club.tables.of_person(adi.id)
        first = await club.play(table=table, until=lambda table: table.on_turn)
        await club.by_button(adi, first.game.hand.legal(first.game.turn)[-1])
        later = await club.tables.get(table.id)
        later = await club.play(table=later, until=lambda table: table.on_turn)
        hand = club.hand(adi)
        await club.tap(adi, hand, "Undo")
        doubled = await club.forge(adi, hand, f"e1:undo-move:{table.id}:{first.decision}")
        assert "moved on" in text(doubled) and "Your turn" in club.hand(adi).content
        # As another process would load it, from its copy of the game as it was.
        assert (await stored.load(club.db, table.id, later)).game == first.game
        await club.restart()
        table = await club.tables.get(table.id)
        over = await club.play(table=table, until=lambda table: table.game.turn is None)
        assert (await stored.load(club.db, table.id)).game == over.game
        assert "Undo" not in labels(club.hand(adi))
        await adi.user.send_dm("undo")
        assert "no choice of yours" in club.hand(adi).content


async def test_only_practice_has_undo(stacked_club):
    club, barbara = stacked_club, stacked_club.members[1]
    table = await club.deal(casual=True)
    await club.by_button(barbara, Pass())
    assert "Undo" not in labels(club.hand(barbara))
    forged = await club.forge(barbara, club.hand(barbara), f"e1:undo-move:{table.id}:1")
    assert "only in a practice game" in text(forged)
