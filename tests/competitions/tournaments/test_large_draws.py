"""A draw is worked out again only where it has changed, and never shows an earlier state."""

import pytest

from bot.competitions import lifecycle, matches
from bot.competitions.terms import CompetitionKind
from bot.competitions.tournament import Tournament
from euchre.refusal import Refusal
from storage.competitions import matches as stored
from tests.competitions.tournaments.cup import Cup
from tests.support.club import open_club


@pytest.fixture
async def club(database_url):
    """On both databases, since their rows are compared."""
    async with open_club(database_url) as club:
        yield club


@pytest.fixture
async def cup(club):
    cup = Cup(club, 3)
    await cup.start()
    return cup


async def loaded(club):
    return await lifecycle.find(club.db, club.guild.id, CompetitionKind.TOURNAMENT)


async def test_a_score_rebuilds_its_own_match_and_reading_again_draws_nothing(club, cup):
    before = await loaded(club)
    await cup.enter(2, 10, 4)
    after = await loaded(club)
    kept = [was is now for was, now in zip(before.bookings, after.bookings, strict=True)]
    assert kept == [True, False, True]
    assert Tournament(after).draw is Tournament(await loaded(club)).draw
    assert [len(Tournament(each).unplayed) for each in (after, before, after)] == [2, 3, 2]


async def test_a_change_that_nothing_announced_is_seen_and_one_rolled_back_is_not(club, cup):
    await cup.enter(1, 10, 4)
    async with club.db.transaction() as tx:  # as another process might
        await tx.execute("UPDATE league_results SET score = '[3, 10]'")
    competition = await loaded(club)
    first, second, _ = competition.bookings
    assert Tournament(competition).draw.table[0].team == first.teams[1]

    with pytest.raises(Refusal, match="never mind"):
        async with club.db.transaction() as tx:
            await stored.remove(tx, second.id)
            assert len(Tournament(await lifecycle.reloaded(tx, competition)).unbooked) == 1
            raise Refusal("never mind")
    competition = await loaded(club)
    assert not Tournament(competition).unbooked
    assert not matches.standing_of(competition, second).over
