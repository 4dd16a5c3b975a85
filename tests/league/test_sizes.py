"""Games of two, three and six players count, each in standings of their own."""

from dataclasses import replace

import pytest

from bot.demo.simulator import words_of
from bot.league.careers import career
from bot.league.exporting import export
from bot.league.history import find_player, history
from bot.league.links import link
from bot.league.scorekeeping import correct, void
from bot.league.standings import count_season, standings
from euchre.house_rules import PRESETS, HouseRules
from euchre.league.company import SharedGames
from euchre.league.sheets import read_sheet
from euchre.league.standings import Measure
from euchre.refusal import Refusal
from storage.league import privacy, results
from tests.league.leagues import (
    CLUB,
    MEMBERS,
    column,
    dump,
    entrant,
    finish,
    record,
    seated,
    signed,
)
from tests.support.club import labels, text

NAMES = {2: "Ann Bob", 3: "Ann Bob Cy", 4: "Ann Bob Cy Di", 6: "Ann Bob Cy Di Ed Flo"}


async def played(db, score, names=None, size=None):
    """Record a dealt game, and then give it this score."""
    size = size or len(score)
    table = await finish(db, names or NAMES[size], rules=HouseRules(players=size))
    result = await results.get(db, CLUB, table.id)
    async with db.transaction() as tx:
        await results.update(tx, CLUB, result._replace(entry=result.entry._replace(score=score)))
    return table.id


async def rows(db, size, **how):
    table = await standings(db, CLUB, size=size, **how)
    return [(row.name, row.tally.form, round(row.tally.rating)) for row in table.rows]


async def career_of(db, name, size=None):
    return await career(db, CLUB, (await find_player(db, CLUB, entrant(f"@{name}"))).id, size)


@pytest.mark.parametrize("checkpoint_every", [1, 200])
async def test_each_size_has_standings_of_its_own(database, checkpoint_every):
    await played(database, (4, 10))
    await played(database, (7, 3, 10))
    await played(database, (10, 2), size=6)
    await record(database, "@Ann @Bob @Cy @Di")
    await count_season(database, CLUB, 1, checkpoint_every=checkpoint_every)
    assert await rows(database, 2) == [("Bob", "W", 1512), ("Ann", "L", 1488)]
    assert await rows(database, 3) == [("Cy", "W", 1512), ("Ann", "L", 1500), ("Bob", "L", 1488)]
    assert (await rows(database, 6))[:3] == [(name, "W", 1512) for name in ("Ann", "Cy", "Ed")]
    assert await column(database, "games") == dict.fromkeys(NAMES[4].split(), 1)
    assert len(await results.season_seatings(database, CLUB, [1])) == 1


async def test_the_table_shown_is_that_of_the_games_which_the_viewer_plays(database):
    async def shown_to(name):
        return (await standings(database, CLUB, size=None, viewer=MEMBERS.get(name))).size

    assert await shown_to("Ann") == 4
    await played(database, (4, 10), "Ann Flo")
    await played(database, (4, 10), "Ann Flo")
    await played(database, (4, 10, 2), "Ann Bob Cy")
    assert [await shown_to(name) for name in ("Ann", "Bob", "Di", None)] == [2, 3, 2, 2]
    await record(database, "@Ann @Bob @Cy @Di")
    assert [await shown_to(name) for name in ("Ann", "Flo", "Ed", None)] == [4, 2, 4, 4]
    with pytest.raises(Refusal, match="Nights are four-handed"):
        await standings(database, CLUB, sort=Measure.NIGHTS, size=2)


async def test_head_to_head_is_by_size_and_with_three_it_is_pair_by_pair(database):
    await played(database, (7, 3, 10))
    await played(database, (7, 3, 10))
    await played(database, (10, 2), size=6)
    three, six = await career_of(database, "Ann"), await career_of(database, "Ann", 6)
    assert (three.standings.size, three.games, three.sizes) == (3, 2, [3, 6])
    assert three.company.opponents() == [SharedGames(2, 2, 0, 0), SharedGames(3, 0, 2, 0)]
    assert three.company.best_partner() is None
    assert [each.other for each in six.company.opponents()] == [2, 4, 6]
    assert six.play.hands and not six.play.bower_hands


@pytest.mark.parametrize("rules", [PRESETS["british"], HouseRules(pack=32, win_by_two=True)])
async def test_a_four_handed_game_under_any_rules_is_a_league_game(database, rules):
    await finish(database, rules=rules)
    assert await column(database, "games") == dict.fromkeys(NAMES[4].split(), 1)
    assert set((await column(database, "points")).values()) == {0}, "it is not the usual length"


async def test_a_game_of_any_size_is_corrected_and_voided(database):
    two, three = await played(database, (4, 10)), await played(database, (7, 3, 10))
    for game, change, cause in [
        (two, {"score": (None, None, 3)}, "no third score"),
        (two, {"score": (None, 13)}, "at most 11"),
        (three, {"seated": seated("- - @Di -")}, "nobody in it has a partner"),
        (three, {"score": (10, None, None)}, "until one side is ahead"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await correct(database, CLUB, game, signed(), **change)
    changed = await correct(database, CLUB, three, signed(), seated("- @Di - -"), (10, None, 8))
    assert changed.trail[0].was.score == (7, 3, 10)
    assert await rows(database, 3) == [("Ann", "W", 1512), ("Cy", "L", 1500), ("Di", "L", 1488)]
    bob = await find_player(database, CLUB, entrant("@Bob"))
    assert [game.result.id for game in (await history(database, CLUB, bob.id)).games] == [two]
    await void(database, CLUB, two, signed())
    assert await rows(database, 2) == []


async def test_someone_cannot_be_linked_to_their_two_handed_opponent(database):
    game = await played(database, (4, 10))
    await correct(database, CLUB, game, signed(), seated("- Guest - -"))
    with pytest.raises(Refusal, match=f"game {game}"):
        await link(database, CLUB, "Guest", entrant("@Ann"))


async def test_erasure_reaches_every_seat(database):
    game = await played(database, (10, 2), size=6)
    await void(database, CLUB, game, signed("Flo reneged"))
    async with database.transaction() as tx:
        assert "Your results in 1 game" in " ".join(await privacy.about_person(tx, MEMBERS["Flo"]))
        await privacy.erase_person(tx, MEMBERS["Flo"])
    assert "Flo" not in await dump(database)
    async with database.transaction() as tx:
        await privacy.erase_server(tx, CLUB)
    assert await dump(database) == ""


async def test_an_export_has_files_for_each_size_which_no_import_takes_for_four(database):
    await played(database, (4, 10))
    game = await played(database, (7, 3, 10))
    await played(database, (10, 2), size=6)
    files = {n: data async for n, data in export(database, CLUB, await standings(database, CLUB))}
    assert list(files) == [
        f"season-1-{size}-handed-{part}.csv"
        for size in ("two", "three", "six")
        for part in ("standings", "games")
    ]
    lines = files["season-1-three-handed-games.csv"].decode().splitlines()
    assert lines[1:] == [f"{game},2027-01-15,Ann,7,Bob,3,Cy,10"]
    for name, data in files.items():
        if name.endswith("games.csv"):
            with pytest.raises(Refusal):
                read_sheet(data)


async def test_a_couple_see_their_tally_without_naming_a_size(club):
    adi, barbara, *_ = club.members
    club.deny("attach_files")
    await club.deal(rules=replace(PRESETS["two-handed"], points=1))
    table = await club.play(club.by_command)
    winner, loser = (adi, barbara) if table.game.winner == 0 else (barbara, adi)
    shown = await adi.slash(club.channel, "standings")
    assert "Season 1 · two-handed" in text(shown) and f"1. {winner.name}" in text(shown)
    await club.tap(adi, shown.response.message, "Share")
    assert f"1. {winner.name}" in words_of(club.posts()[-1])
    assert f"v {loser.name} · 1 won, 0 lost" in await club.say(winner, "stats")
    assert f"Lost 0–{max(table.game.score)}" in await club.say(loser, "history")
    four = await adi.slash(club.channel, "standings", players=4)
    assert "No ranked games yet" in text(four) and labels(four.response.message) == ["Two-handed"]
    assert "two-handed" in text(await club.tap(adi, four.response.message, "Two-handed"))
    assert "No ranked six-handed games" in await club.say(adi, "standings", players=6)
    forged = await club.forge(adi, club.posts()[-1], f"e1:size:{club.guild.id}:1:5")
    assert "2, 3, 4 or 6 players" in text(forged)
