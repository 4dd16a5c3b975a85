"""A night from check-in to standings, checked against what its threads show."""

import re
from collections import Counter

import pytest

from bot.demo.simulator import words_of
from euchre.house_rules import PRESETS
from storage.core.preferences import ServerSettings, set_server_settings
from tests.competitions.nights.evening import Evening, rows, season_rows, totals
from tests.support.club import open_club


def scorecard(evening, thread):
    """A game's number, its two sides' names and their scores, read from its thread alone."""
    names = [member.name for member in evening.called(thread)]
    close = words_of(evening.club.board(thread))
    scores = [
        int(re.search(rf"\*\*(\d+)\*\* {one} (?:&|and) {other}", close)[1])
        for one, other in (names[:2], names[2:])
    ]
    return int(re.search(r"Game (\d+)", close)[1]), (names[:2], names[2:]), scores


@pytest.mark.slow
async def test_a_three_round_night_adds_up_to_what_was_played(club):
    evening = Evening(club, 14)
    *early, latecomer = evening.members
    await evening.open(early, hands=2)

    await evening.organise("round")
    await club.tap(latecomer, evening.overview(), "Check in")
    await evening.play_round(1)

    await evening.organise("round")
    leaver = evening.called(evening.threads(2)[0])[0]
    interrupted = evening.threads(2)[0]
    await evening.play(interrupted, club.by_dm_command, until=lambda table: table.decision > 9)
    await club.restart(down_for=600)
    await evening.play(interrupted, club.by_dm_command)
    await evening.play_round(2)
    await club.tap(leaver, evening.overview(), "Drop out")

    await club.tap(club.organiser, evening.overview(), "Start round 3")
    await evening.play_round(3)

    by_round = [[scorecard(evening, thread) for thread in evening.threads(n)] for n in (1, 2, 3)]
    playing = [{name for _, sides, _ in r for side in sides for name in side} for r in by_round]
    assert list(map(len, playing)) == [12, 12, 12]
    assert [latecomer.name in names for names in playing[:2]] == [False, True]
    assert [leaver.name in names for names in playing[1:]] == [True, False]
    cards = [card for cards in by_round for card in cards]
    assert max(Counter(frozenset(s) for _, sides, _ in cards for s in sides).values()) == 1

    game, sides, scores = cards[1]
    scores[:] = 0, 8
    await club.say(
        club.organiser, "league correct", game=game, reason="Misdeal", team1_score=0, team2_score=8
    )
    await evening.organise("close")

    expected = {name: (f"{float(a):.2f}", *rest) for name, (a, *rest) in totals(cards).items()}
    assert len(expected) == 14
    await club.say(club.organiser, "league ranking", by="points a game", minimum_games=1)
    standings = await season_rows(club)
    assert dict(standings) == expected

    [results] = evening.results()
    averages = [totals(cards)[name][0] for name, _ in standings]
    assert averages == sorted(averages, reverse=True)
    one_game_last = sorted(standings, key=lambda row: sum(row[1][1:]) < 2)
    assert rows(words_of(results)) == one_game_last
    high = re.search(r"High game\*\*\n(.+): 8 points", words_of(results))[1]
    assert sorted(high.split(", ")) == sorted(sides[1])
    [podium] = results.attachments
    assert one_game_last[0][0] in podium.description
    assert not evening.overviews()


async def test_a_night_runs_on_either_database(database_url):
    async with open_club(database_url) as club:
        evening = Evening(club, 5)
        await evening.open()
        assert "already open" in await evening.organise("open")
        await evening.organise("round")
        await club.wait(60)
        await evening.play_round(1)
        await evening.organise("round")
        await evening.end_round(2)
        await club.wait(60)
        assert "Round 2 is over" in evening.shown()
        evening.keep_workers_busy()
        await evening.organise("close")
        [results] = evening.results()
        assert len(rows(words_of(results))) == 4
        assert not results.attachments


async def test_a_night_is_dealt_under_british_rules_and_enters_the_league(club):
    async with club.db.transaction() as tx:
        await set_server_settings(tx, club.guild.id, ServerSettings(rules=PRESETS["british"]))
    evening = Evening(club, 4)
    await evening.open(points=1)
    await evening.organise("round")
    [thread] = evening.threads(1)
    assert len((await club.table(thread)).game.hand.shuffle.pack) == 25
    await evening.play_round(1)
    assert "You rank" in await club.say(evening.members[0], "standings")
