"""Points lost over many games: `/stats`, the skill standings, and hiding one's average."""

import asyncio
import json
from statistics import stdev

import pytest

from bot.cli import league
from bot.core.model import Person
from bot.demo.simulator import words_of
from bot.league.seasons import start_season
from bot.skill.figures import most_accurate, trend_of
from bot.skill.model import Accuracy, JudgedChoice, Loss
from bot.tables import seating
from bot.tables.model import Table
from bot.tables.terms import Terms
from euchre.game import Game
from euchre.house_rules import STANDARD
from storage.skill import judging, reports
from tests.league.organising import lines_of
from tests.skill.stored_games import played, tables_on
from tests.support.club import labels, text
from tests.support.erasure import erase, everything


def loss_of(*hands):
    return sum((Loss(1, 0, points, points**2) for points in hands), Loss())


def steady(hands, average):
    return loss_of(*[0, 2 * average] * (hands // 2))


async def judged_game(club, losses, choices=(), **terms):
    """A real game, stored as if the judge had found these losses for the four members."""
    game = Game(STANDARD.changed({"hands": 1}))
    table = Table(guild_id=club.guild.id, channel_id=club.channel.id, game=game, **terms)
    for member in club.members:
        table = seating.sit(table, Person(member.id, member.name))
    table = await played(tables_on(club.db, club.env.now().timestamp()), table)
    await club.wait(1)
    by_person = {member.id: loss for member, loss in zip(club.members, losses, strict=True)}
    async with club.db.transaction() as tx:
        assert await judging.store(tx, table.id, 0, by_person, choices)
        assert not await judging.store(tx, table.id, 0, by_person, choices), "it is stored once"
    return table


@pytest.fixture
async def season(plain_club):
    """Barbara is the best of those with 100 hands, and Adi improves but passes as dealer."""
    club = await plain_club()
    habit = [
        JudgedChoice(club.members[0].id, n, 3, n, 0, "pass", "order", 0.5, 0, "dealer", "passed")
        for n in range(12)
    ]
    others = [steady(50, 0.1), steady(50, 0.2), steady(48, 0.01)]
    await judged_game(club, [steady(50, 0.6), *others], habit)
    await judged_game(club, [steady(50, 0.2), *others])
    await judged_game(club, [steady(20, 0.9)] * 4, terms=Terms(casual=True))
    return club


def ranks(answer):
    return lines_of(answer.response.message)[1:]


async def test_the_skill_standings_rank_those_with_100_hands_of_ranked_games(
    season, monkeypatch, tmp_path, capsys
):
    club, adi = season, season.members[0]
    answer = await adi.slash(club.channel, "standings", sort="skill")
    rows = ["1 0.10 100 Barbara", "2 0.20 100 Chi-Chih", "3 0.40 100 Adi", "– – 96 Dabbala"]
    assert ranks(answer) == [*rows[:2], f"{rows[2]} 👈", rows[3]]
    assert "next to the expert" in text(answer)
    assert text(await adi.user.slash("standings", sort="skill")) == text(answer)
    shared = await club.tap(adi, answer.response.message, "Share")
    assert not shared.ephemeral and f"Shared by {adi.mention}" in text(shared)
    assert ranks(shared) == rows

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'euchre.db'}")
    command = ["standings", "--server", str(club.guild.id), "--sort", "skill"]
    await asyncio.to_thread(league.main, [*command, "--json"])
    first = json.loads(capsys.readouterr().out)[0]
    assert (first["rank"], first["name"], first["points_lost_a_hand"]) == (1, "Barbara", 0.1)
    await asyncio.to_thread(league.main, command)
    assert "   1    100   0.10   0.02  Barbara" in capsys.readouterr().out

    await club.say(club.organiser, "league void", game=1, reason="Misdealt")
    assert "Nobody has 100 hands yet" in await club.say(adi, "standings", sort="skill")
    await start_season(club.db, club.guild.id, "Spring")
    assert "No ranked game" in await club.say(adi, "standings", sort="skill")
    ever = await adi.slash(club.channel, "standings", sort="skill", season="all time")
    assert "– – 50 Barbara" in ranks(ever)


async def test_an_average_is_public_until_hidden_and_a_habit_is_its_owners_alone(season):
    club, (adi, barbara, *_) = season, season.members
    mine = await adi.slash(club.channel, "stats")
    assert "your choices lose **0.48** points a hand" in text(mine), "with the casual game"
    assert "In this league: **0.40** points a hand" in text(mine)
    assert "You pass too often as dealer." in text(mine)
    shared = await club.tap(adi, mine.response.message, "Share")
    for public in (text(shared), await club.say(barbara, "stats", member=adi)):
        assert "**0.40**" in public and "too often" not in public and "0.48" not in public
        assert "**Improving**: 0.20 in the last 50 hands, down from 0.60" in public
    assert "Steady" in await club.say(adi, "stats", member=barbara)
    assert "0.01" not in await club.say(adi, "stats", member=club.members[3])

    await club.tap(adi, mine.response.message, "Hide my average")
    theirs = await club.say(barbara, "stats", member=adi)
    assert "0.40" not in theirs
    assert "Adi" not in await club.say(barbara, "standings", sort="skill")
    assert adi.id not in [
        player.user_id for player in (await reports.report_of(club.db, 1)).players
    ]
    again = await adi.slash(club.channel, "stats")
    assert "**0.40**" in text(again) and "Show my average to others" in labels(
        again.response.message
    )

    facts = text(await adi.user.slash("privacy"))
    assert "decisions cost, in 3 games" in facts and "hide your points lost" in facts
    await club.wait(60)
    await erase(club, adi)
    assert "Nothing." in words_of(club.dms(adi)[-1])
    assert str(adi.id) not in await everything(club.db)


def test_the_margin_is_two_standard_errors_of_the_hands():
    hands = [0, 0, 0.3, 1.2, 0.05, 0, 0.4]
    assert loss_of(*hands).margin == pytest.approx(2 * stdev(hands) / len(hands) ** 0.5)


def test_a_trend_needs_hands_on_each_side_and_a_change_beyond_chance():
    assert trend_of([steady(20, 0.1), steady(20, 0.9)]) is None
    assert trend_of([steady(40, 0.3), steady(40, 0.25)]).change == 0
    assert trend_of([steady(40, 0.6), steady(40, 0.2)]).change == pytest.approx(0.4)


def test_one_lucky_hand_does_not_make_a_player_the_most_accurate():
    losses = [steady(10, 0.2), steady(10, 0.201), steady(10, 0.3), loss_of(0)]
    players = [Accuracy(number, "", loss) for number, loss in enumerate(losses)]
    assert most_accurate(players) == players[:2]
