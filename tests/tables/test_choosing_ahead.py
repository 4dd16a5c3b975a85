"""Once a card is led, its followers can choose theirs in any order."""

from dataclasses import replace

import pytest

from bot.core.runtime.timing import DAY
from bot.demo.simulator import buttons_of
from bot.skill.findings import findings_of
from bot.tables import ahead
from bot.tables.model import ChosenCard
from euchre.cards import PACK
from euchre.house_rules import PRESETS
from storage.tables import tables as stored
from tests.support.club import PACE, labels, text

LONGEST_PAUSE = 3 * PACE.computer


@pytest.fixture
def led(stacked_club):
    """Barbara has led the ace of trumps. Chi-Chih and Adi have one each, and Dabbala none."""

    async def play(**terms):
        club = stacked_club
        adi, barbara, *_ = club.members
        await club.deal(**terms)
        await club.say(barbara, "order")
        await club.say(adi, "discard", card="9c")
        await club.say(barbara, "play", card="Ah")
        return club

    return play


async def cards_played(club):
    hand = (await club.table()).game.hand.public
    return " ".join(card.code for trick in (*hand.tricks, hand.trick) for _, card in trick)


async def test_followers_in_a_slow_game_answer_in_any_order_and_across_a_restart(led):
    club = await led(turn_seconds=DAY)
    adi, _, chi, dabbala = club.members
    assert not club.hand(adi).flags.silent and "choose your card now" in club.hand(adi).content
    await adi.user.send_dm("9h")
    assert "will be played for you" in await club.say(dabbala, "play", card="Qc")
    seen = club.hand(adi)
    await club.restart()
    await club.say(chi, "play", card="Jd")
    await club.wait(PACE.computer - 0.1)
    assert await cards_played(club) == "Ah Jd"
    assert "**Dabbala** to" in club.board().content
    await club.wait(2 * LONGEST_PAUSE)
    assert await cards_played(club) == "Ah Jd Qc 9h"
    assert all(dm.flags.silent for dm in club.dms(adi) if dm.id > seen.id)
    table = await club.table()
    assert not table.ahead and table == await stored.load(club.db, table.id)


async def test_a_choice_can_be_changed_or_taken_back_until_it_is_played(led):
    club = await led()
    *_, chi, dabbala = club.members
    pictures = {club.hand(dabbala).attachments[0].filename}
    for button in ("Qc", "Ac"):
        await club.tap(dabbala, club.hand(dabbala), button)
        pictures.add(club.hand(dabbala).attachments[0].filename)
    assert [choice.card.code for choice in (await club.table()).ahead] == ["Ac"]
    assert len(pictures) == 3
    await dabbala.user.send_dm("take it back")
    assert "Take back" not in labels(club.hand(dabbala))
    await club.tap(dabbala, club.hand(dabbala), "Kc")
    await club.say(chi, "play", card="Jd")
    await club.tap(dabbala, club.hand(dabbala), "Take back")
    await club.wait(LONGEST_PAUSE)
    assert await cards_played(club) == "Ah Jd" and "Your turn" in club.hand(dabbala).content


async def test_only_a_legal_card_can_be_chosen(led):
    club = await led()
    adi = club.members[0]
    assert labels(club.hand(adi)) == ["9♥ hearts"]
    assert [c["value"] for c in await adi.autocomplete(club.channel, "play", "card", "")] == ["9h"]
    assert "Hearts were led" in await club.say(adi, "play", card="Ks")
    assert not (await club.table()).ahead


async def test_a_button_lasts_as_long_as_its_trick(led):
    club = await led()
    *_, chi, dabbala = club.members
    hand = club.hand(dabbala)
    first, second, *_ = (button.custom_id for button in buttons_of(hand))
    await club.say(chi, "play", card="Jd")
    await club.forge(dabbala, hand, first)
    assert await cards_played(club) == f"Ah Jd {first[-2:]}"
    assert "moved on" in text(await club.forge(dabbala, hand, second))
    await club.play(until=lambda table: table.game.hand.public.trick[:1] and table.game.turn == 3)
    assert "moved on" in text(await club.forge(dabbala, hand, second))


async def test_a_choice_goes_when_the_seat_changes_hands(led):
    club = await led()
    *_, chi, dabbala = club.members
    sam = club.add_member("Sam")
    await club.say(dabbala, "play", card="Ac")
    await club.say(club.organiser, "table substitute", player=dabbala, replacement=sam)
    assert "will be played" not in await club.say(sam, "hand")
    await club.say(chi, "play", card="Jd")
    await club.wait(LONGEST_PAUSE)
    assert await cards_played(club) == "Ah Jd"


async def test_it_is_off_where_misplays_are_penalised(led):
    club = await led(misplays="penalise")
    dabbala = club.members[3]
    assert not labels(club.hand(dabbala))
    await club.say(dabbala, "play", card="Ac")
    assert (await club.table()).game.score == (2, 0)


def test_the_pause_varies_but_never_with_the_card():
    choices = [ChosenCard(0, PACK[0], 10**18 + n) for n in range(50)]
    pauses = [ahead.pause(choice, PACE) for choice in choices]
    assert PACE.computer <= min(pauses) < 2 < 4 < max(pauses) <= LONGEST_PAUSE
    assert pauses == [ahead.pause(each._replace(card=PACK[1]), PACE) for each in choices]


@pytest.mark.parametrize(
    "preset", ["standard", "three-handed", pytest.param("six-handed", marks=pytest.mark.slow)]
)
async def test_the_judge_counts_a_chosen_card_as_the_players_own(club, preset):
    club.members += [club.add_member(name) for name in ("Edsger", "Frances")]
    table = await club.deal(rules=replace(PRESETS[preset], hands=1))
    table = await club.play(until=lambda table: table.game.hand.public.trick)
    followers = [member for member in club.members if ahead.may_choose(table, member.id)]
    assert len(followers) == table.game.hand.public.contract.players - 2 > 0
    for member in reversed(followers):
        await club.tap(member, club.hand(member), labels(club.hand(member))[0])
    await club.play(until=lambda now: now.decision > table.decision)
    await club.wait(LONGEST_PAUSE * len(followers))
    table = await club.table()
    assert len(table.game.hand.public.tricks) == 1
    assert await stored.decisions_of_people(club.db, table.id) == {*range(2, table.decision + 1)}
    await club.play()
    losses = findings_of(await stored.read(club.db, table.id), 0).losses
    assert all(losses[member.id].hands == 1 for member in followers)
