"""A finished game is judged in the background, and its last messages gain the report."""

import multiprocessing
import re
from multiprocessing.connection import wait

import pytest

from bot.demo.simulator import words_of
from bot.skill.findings import judging_seed
from bot.skill.judging import REPORT_SECONDS
from bot.skill.model import JudgedChoice, Loss
from bot.skill.screens.report import lost_words
from euchre.actions import Pass
from euchre.players.judge import JUDGE_VERSION, judge_hand, points_lost
from storage.core import posts
from storage.skill import judging, reports
from tests.support.club import labels, text
from tests.support.judging import SHORT_HAND


@pytest.fixture
async def club(plain_club):
    return await plain_club(judging=True)


async def one_hand(club, **terms):
    await club.seat(hands=1, **terms)
    return await club.play()


def channel_requests(club):
    return sum(
        request.path.startswith(("/channels", "/webhooks")) for request in club.env.http_requests
    )


async def count(club, table):
    return (await club.db.fetch(f"SELECT COUNT(*) FROM {table}"))[0][0]


@pytest.mark.slow
async def test_a_whole_game_ends_with_its_report_and_each_player_has_their_own_page(plain_club):
    club = await plain_club(judging=True, shuffles=[SHORT_HAND])
    await club.seat(hands=2)
    table = await club.play()
    game = table.game
    judged = [judge_hand(game, i, judging_seed(hand)) for i, hand in enumerate(game.hands)]
    decisions = [decision for hand in judged for decision in hand.decisions]
    par = sum(hand.par for hand in judged)
    losses = [await reports.loss_in(club.db, table.id, member.id) for member in club.members]
    for seat, loss in enumerate(losses):
        assert loss.bidding == pytest.approx(points_lost(decisions, seat, bidding=True))
        assert loss.play == pytest.approx(points_lost(decisions, seat, bidding=False))

    closing = words_of(club.board())
    assert (await reports.report_of(club.db, table.id)).par == pytest.approx(par)
    assert "**The cards**" in closing
    best = min(range(4), key=lambda seat: losses[seat].average)
    assert table.holder(best).name in closing.partition("Most accurate")[2].partition("played")[0]
    assert len(re.findall("Game over", closing)) == 1
    assert sum("Game over" in words_of(post) for post in club.posts()) == 1
    assert all("Most accurate" in words_of(club.hand(member)) for member in club.members)

    worst = max(decisions, key=lambda decision: decision.cost)
    member = club.members[worst.seat]
    mine = await club.tap(member, club.board(), "My points lost")
    assert mine.ephemeral and f"You {lost_words(losses[worst.seat])}" in text(mine)
    costs = sorted((d.cost for d in decisions if d.seat == worst.seat), reverse=True)
    costs = [cost for cost in costs[:3] if cost >= 0.05]
    assert re.findall(r"by about (\d\.\d)", text(mine)) == [f"{cost:.1f}" for cost in costs]
    review = await club.tap(member, mine.response.message, f"{len(costs)}. Review")
    assert f"by about {costs[-1]:.1f} points" in text(review)
    assert "no whole hand" in text(await club.tap(club.organiser, club.board(), "My points lost"))
    await club.wait(60)
    assert await count(club, "posts") == 0


async def test_the_report_comes_after_standing_down_and_a_restart(club):
    club.judge_works = False
    table = await one_hand(club)
    await club.wait(120)
    closing, before = club.board(), len(club.posts())
    assert "The cards" not in words_of(closing) and "My points lost" not in labels(closing)
    adi = club.members[0]
    assert "waiting to be judged" in text(await club.forge(adi, closing, f"e1:lost:{table.id}"))
    await club.restart(down_for=300)
    club.judge_works = True
    await club.wait(120)
    assert club.board().id == closing.id and len(club.posts()) == before
    assert "The cards" in words_of(club.board()) and "The cards" in words_of(club.hand(adi))
    await club.wait(60)
    assert await count(club, "posts") == 0


async def test_old_games_are_judged_silently_and_again_by_a_new_judge(club):
    club.judge_works = False
    table = await one_hand(club)
    await club.wait(60)
    assert (requests := channel_requests(club))
    await club.restart(down_for=REPORT_SECONDS)
    club.judge_works = True
    await club.wait(60)
    first = await reports.loss_in(club.db, table.id, club.members[0].id)
    assert first.hands == 1 and await count(club, "posts") == 0
    async with club.db.transaction() as tx:
        await tx.execute("UPDATE tables SET judge_version = $1", JUDGE_VERSION - 1)
        await tx.execute("UPDATE judged_players SET play = 99")
    await club.wait(120)
    assert await reports.loss_in(club.db, table.id, club.members[0].id) == first
    assert channel_requests(club) == requests
    review = await club.members[0].slash(club.channel, "review")
    assert "My points lost" in labels(review.response.message)


async def test_the_best_judged_play_is_the_greatest_gain_of_those_who_show_their_average(club):
    club.judge_works = False
    adi, barbara, chi, _ = club.members
    table = await one_hand(club)
    await club.services.people.change(chi.id, hides_average=True)
    plays = [
        JudgedChoice(who.id, 0, move, 1, 2, "play Ah", "play 9c", 0, gain, "void", None)
        for move, (who, gain) in enumerate([(adi, 0.2), (barbara, 0.4), (chi, 0.9)])
    ]
    losses = {member.id: Loss(1, 0, 0, 0) for member in club.members}
    async with club.db.transaction() as tx:
        await judging.store(tx, table.id, -1.3, losses, plays)
        await posts.show_again(tx, table.id, closed_since=0)
    await club.wait(60)
    closing = words_of(club.board())
    assert "Hand 1, trick 2: Barbara chose to **play A♥ hearts** rather than play 9♣" in closing
    assert "Barbara & Dabbala had the better cards." in closing
    assert "Adi, Barbara, Dabbala played most like the expert computer." in closing


async def test_a_stand_ins_moves_are_nobodys(club):
    adi, barbara, *_ = club.members
    await club.seat(hands=2)
    await club.by_button(barbara, Pass())  # with the five best trumps
    await club.say(barbara, "leave")
    await club.say(adi, "leave")
    await club.play(until=lambda table: table.game.hands_played)
    await club.say(barbara, "join")
    table = await club.play()
    assert any(move.seat == 0 for move in table.game.hand.moves)
    assert await reports.loss_in(club.db, table.id, adi.id) is None
    [(made, cost)] = await club.db.fetch(
        "SELECT made, cost FROM judged_choices WHERE user_id = $1 AND hand = 0", barbara.id
    )
    loss = await reports.loss_in(club.db, table.id, barbara.id)
    assert made == "pass" and loss.points >= cost > 0, "leaving does not erase a mistake"
    assert loss.hands == 1, "and earns no hand to spread it over"


async def test_dropping_in_for_one_card_does_not_make_a_player_the_most_accurate(club):
    barbara = club.members[1]
    await club.seat(hands=1, quick_finish=False)
    await club.say(barbara, "leave")
    await club.play(until=lambda table: table.game.turn == 1 and len(table.game.hand.held[1]) == 1)
    await club.say(barbara, "join")
    table = await club.play()
    assert "Barbara" not in words_of(club.board()).partition("Most accurate")[2]
    assert await reports.loss_in(club.db, table.id, barbara.id) is None


async def test_practice_ends_with_its_report_in_the_dm(club):
    adi = club.members[0]
    await adi.user.slash("practice", level="simple", hands=1)
    await club.play(table=await club.tables.of_person(adi.id))
    assert len(club.dms(adi)) == 1 and "the expert computer" in words_of(club.hand(adi))
    assert "Your points lost · Game 1" in text(
        await club.tap(adi, club.hand(adi), "My points lost")
    )


@pytest.mark.slow
async def test_a_game_that_will_not_replay_holds_up_no_other(club, caplog, processes):
    others = set(multiprocessing.active_children())
    club.judge_works = False
    sound, damaged = await one_hand(club), await one_hand(club)
    async with club.db.transaction() as tx:
        await tx.execute("DELETE FROM log WHERE table_id = $1 AND decision = 3", damaged.id)
    club.judge_works = True
    await club.wait(180)
    assert await reports.loss_in(club.db, sound.id, club.members[0].id)
    assert caplog.text.count(f"Game {damaged.id} cannot be judged") == 1
    for worker in set(multiprocessing.active_children()) - others:
        assert wait([worker.sentinel], 30), "the judge's process goes when it has nothing to do"


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        (Loss(9, 0.01, 0.02), "played as well as the expert computer."),
        (Loss(9, 0.3, 0), "gave up **less than a point** in 9 hands next to the expert computer."),
        (Loss(1, 0.7, 0.5), "gave up **about 1 point** in 1 hand next to the expert computer."),
        (
            Loss(9, 2.1, 0.6),
            "3 points** in 9 hands next to the expert computer, mostly in the bidding.",
        ),
    ],
)
def test_one_games_loss_is_told_in_whole_points(loss, words):
    assert lost_words(loss).endswith(words)
