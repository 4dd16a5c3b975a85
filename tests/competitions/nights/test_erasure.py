"""Erasing one person's data changes nobody else's result."""

import pytest

from bot.core.runtime.timing import MINUTE
from bot.league.standings import standings
from storage import privacy
from tests.competitions.nights.hall import Hall
from tests.competitions.tournaments.cup import Cup
from tests.support.club import text
from tests.support.forms import reply, send, send_score


async def erase(club, member):
    async with club.db.transaction() as tx:
        await privacy.erase_person(tx, member.id)
    assert await privacy.about_person(club.db, member.id) == []
    for table in "attendees", "round_places", "league_players":
        assert not await club.db.fetch(f"SELECT 1 FROM {table} WHERE name = $1", member.name)


async def records(club):
    """By name, each player's wins and games this season."""
    rows = (await standings(club.db, club.guild.id)).rows
    return {row.name: (row.tally.wins, row.tally.games) for row in rows}


@pytest.mark.parametrize("losers_erased", [1, 2])
async def test_a_score_that_waits_counts_though_its_losers_are_erased(club, losers_erased):
    hall = Hall(club, 4)
    hall.keep_workers_busy()
    await hall.open()
    await hall.organise("round")
    winners, losers = map(hall.on_discord, hall.chart(1)[1])
    await hall.report(winners[0], 10, 2)
    for loser in losers[:losers_erased]:
        await erase(club, loser)
    await club.wait(11 * MINUTE)
    found = await records(club)
    assert [found.get(winner.name) for winner in winners] == [(1, 1), (1, 1)]
    assert sorted(found.values()) == [(0, 1), (0, 1), (1, 1), (1, 1)]


async def test_a_game_stays_with_its_own_players_and_their_ratings(club):
    cup = Cup(club, 2)
    await cup.start(best_of=3)
    (winner, _), (loser, partner) = cup.teams["Aces"], cup.teams["Bowers"]
    bench = club.add_member("Bench")
    for incoming in bench, loser:
        form = await cup.tap(club.organiser, "Teams", "Bowers", "Substitute")
        await send(club.organiser, form, position=["0"], member1=incoming)
    first = cup.next_up()[1][0] == "Aces"
    score = (10, 3) if first else (3, 10)
    await cup.enter(1, *score)
    await send_score(winner, await cup.tap(winner, "My match", "Report"), *score)
    await erase(club, loser)
    card = reply(await cup.tap(partner, "My match"))
    assert "It stands" in text(await club.tap(partner, card, "Confirm"))
    found = await records(club)
    assert sorted(found.values()) == [(0, 2), (0, 2), (2, 2), (2, 2)]
    assert "Bench" not in found


async def test_no_computer_plays_a_match_for_someone_erased_just_before_the_deal(club):
    cup = Cup(club, 2)
    await cup.start()
    club.env.inject_error("POST", "/channels/*/threads", status=503, times=None)
    for member in (*cup.teams["Aces"], *cup.teams["Bowers"]):
        await cup.tap(member, "My match", "Ready")
    await erase(club, cup.teams["Aces"][0])
    club.env.backend.faults.clear()
    await club.wait(2 * MINUTE)
    assert not club.channel.threads
    await cup.enter(1, 10, 4)
