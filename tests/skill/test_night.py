"""An online night names its most accurate player."""

import pytest

from bot.demo.simulator import words_of
from storage.skill import reports
from tests.competitions.nights.evening import Evening


async def closed_night(club):
    """A night that has been closed before its one game was judged."""
    club.judge_works = False
    evening = Evening(club, 4)
    await evening.open()
    await evening.organise("round")
    await evening.play(*evening.threads(1), club.by_dm_command)
    await evening.catch_up()
    await evening.organise("close")
    assert not evening.results()
    return evening


@pytest.mark.slow
async def test_the_results_wait_for_the_last_game_to_be_judged(plain_club):
    club = await plain_club(judging=True, shuffles=())
    evening = await closed_night(club)
    club.judge_works = True
    await club.wait(60)
    [results] = evening.results()
    losses = {m.name: (await reports.loss_in(club.db, 1, m.id)).average for m in club.members}
    honour = words_of(results).partition("**Most accurate**\n")[2].partition(" played most")[0]
    best = min(losses, key=losses.get)
    assert best in honour
    assert max(losses, key=losses.get) not in honour


async def test_the_results_do_not_wait_long_for_a_judge_that_has_stood_down(plain_club):
    evening = await closed_night(await plain_club(judging=True))
    await evening.club.wait(240)
    [results] = evening.results()
    assert "Most accurate" not in words_of(results)
