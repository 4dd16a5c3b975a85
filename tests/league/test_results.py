"""Which games count, for whom, and how an organiser changes them."""

import pytest

from bot.league import scorekeeping
from bot.league.careers import career
from bot.league.history import find_player, history, past_game
from bot.league.importing import store_sheet
from bot.league.links import link, unlink
from bot.league.model import Entrant
from bot.league.scorekeeping import correct, void
from bot.league.seasons import set_ranking, start_season
from bot.league.standings import CHECKPOINT_EVERY, catch_up, count_season, standings
from bot.tables.model import Sitter
from bot.tables.terms import Terms
from euchre.league.play import play_of, total
from euchre.league.standings import Measure, Ranking
from euchre.refusal import Refusal
from storage.db.connect import connected
from storage.league import checkpoints, order, privacy, results
from tests.league.leagues import (
    CLUB,
    MEMBERS,
    NOW,
    RIVAL,
    SHORT,
    column,
    dump,
    entrant,
    finish,
    long_sheet,
    record,
    seated,
    signed,
    table_of,
    usually_play,
)


async def games_of(db, name, guild=CLUB):
    return await history(db, guild, (await find_player(db, guild, entrant(name))).id)


async def test_whoever_began_in_a_seat_keeps_its_result(database):
    await usually_play(database, SHORT)
    table = await finish(database, sitters=[Sitter(MEMBERS["Ed"], "Ed", 0)])
    us, them = table.game.score
    assert await column(database, "points") == {"Ann": us, "Cy": us, "Bob": them, "Di": them}


async def test_casual_games_and_games_with_computers_show_only_in_the_history(database):
    await finish(database, terms=Terms(casual=True))
    await finish(database, "Ann - Cy -", night_id=7)
    assert await table_of(database) == []
    past = await games_of(database, "@Ann")
    assert [game.result.ranked for game in past.games] == [False, False]
    assert (await career(database, CLUB, past.player.id)).games == 0


async def test_a_nights_results_have_its_computers_games_and_its_corrections(database):
    first = await finish(database, night_id=7)
    second = await finish(database, "Ed - Cy -", seed=1, night_id=7)
    third = await finish(database, night_id=7)
    await finish(database, night_id=8)
    await correct(database, CLUB, first.id, signed(), score=(12, 1))
    await void(database, CLUB, third.id, signed())
    night = await results.of_night(database, CLUB, 7)
    assert [(game.id, game.score) for game in night] == [
        (first.id, (12, 1)),
        (second.id, second.game.score),
    ]
    assert [player and player.user_id for player in night[1].players] == [5, None, 3, None]
    assert night[1].loners == tuple(play_of(second.game, seat).loners_made for seat in range(4))
    assert await results.of_night(database, RIVAL, 7) == []


async def test_a_seasons_seatings_follow_links_and_can_leave_out_tonight(database):
    await finish(database, "Di Cy Bob Ann")
    await start_season(database, CLUB, None)
    await record(database, "Annie @Bob @Cy Zed")
    await record(database, "Wes Xi Yan Zed")
    await finish(database, "Bob Ann Di Cy", night_id=7)
    await link(database, CLUB, "Annie", entrant("@Ann"))
    (*members, guest), tonight = await results.season_seatings(database, CLUB, [1, 2])
    assert (members, guest < 0, tonight) == ([1, 2, 3], True, (2, 1, 4, 3))
    assert len(await results.season_seatings(database, CLUB, [1, 2], except_night=7)) == 1


async def test_stats_add_up_the_hands_of_the_seat_that_a_player_had(database):
    first, second = await finish(database), await finish(database, "Bob Cy Di Ann", seed=1)
    await void(database, CLUB, (await finish(database, seed=2)).id, signed())
    await record(database, "@Ann Wes Xi Yan")
    found = await career(database, CLUB, (await find_player(database, CLUB, entrant("@Ann"))).id)
    assert found.play == total([play_of(first.game, 0), play_of(second.game, 3)])
    assert (found.play.hands, found.games, found.row.tally.games) == (8, 3, 3)


async def test_two_people_with_one_name_stay_two_and_a_new_name_is_followed(database):
    twins = [Entrant("Sam", 1), Entrant("sam", 2), Entrant("\u200b", 3), Entrant("Zed")]
    await scorekeeping.record(database, CLUB, twins, (10, 0), NOW)
    assert set(await column(database, "games")) == {"Sam", "sam (2)", "Player", "Zed"}
    await finish(database)
    assert await column(database, "games") == {"Ann": 2, "Bob": 2, "Cy": 2, "Di": 1, "Zed": 1}


async def test_a_new_guest_is_pointed_out_with_whom_they_resemble(database):
    await record(database, "Martha Xi Yan Zed")
    recorded = await scorekeeping.record(database, CLUB, seated("Marta XI Yan Zed"), (10, 0), NOW)
    assert recorded.guests == ["Marta"]
    assert "“Marta” looks like “Martha”" in recorded.doubts[0]


async def test_a_refused_change_names_its_cause_and_stores_nothing(database):
    game = await record(database, "@Ann Xi Yan Zed")
    before = await dump(database)
    for cause, attempt in [
        ("in the game twice", record(database, "Wes Xi WES Zed")),
        ("in the game twice", record(database, "bob Xi @Bob Zed")),
        ("from 0 to 999", record(database, "Wes Xi Yan Zed", (10, -1))),
        ("1 to 100 characters", record(database, f"{'W' * 101} Xi Yan Zed")),
        ("1 to 100 characters", record(database, "\u200b Xi Yan Zed")),
        ("Give a reason", void(database, CLUB, game, signed("  "))),
        ("Give a reason", correct(database, CLUB, game, signed("x" * 201), score=(1, 2))),
        ("changes nothing", correct(database, CLUB, game, signed(), score=(10, None))),
        ("in the game twice", correct(database, CLUB, game, signed(), seated("- - - @Ann"))),
        ("no finished game", void(database, CLUB, game + 1, signed())),
        ("no guest called", link(database, CLUB, "Wes", entrant("@Bob"))),
        ("not a guest", link(database, CLUB, "Ann", entrant("@Bob"))),
        (f"both sat in game {game}", link(database, CLUB, "Xi", entrant("@Ann"))),
        ("not linked", unlink(database, CLUB, "Xi")),
        ("already a season", start_season(database, CLUB, "season 1")),
        ("1 to 50 characters", start_season(database, CLUB, " ")),
        ("from 0 to 1,000", set_ranking(database, CLUB, None, 1001)),
        ("no season “Spring”", standings(database, CLUB, "Spring")),
    ]:
        with pytest.raises(Refusal, match=cause):
            await attempt
    assert await dump(database) == before


async def test_every_change_leaves_who_why_and_what_it_was(database):
    game = await record(database, "Wes Xi Yan Zed")
    await correct(database, CLUB, game, signed("swapped"), seated("Vic - - -"), (5, 10))
    await void(database, CLUB, game, signed("a practice", by="@Di"))
    assert await table_of(database) == []
    with pytest.raises(Refusal, match="already void"):
        await void(database, CLUB, game, signed())
    past = await correct(database, CLUB, game, signed("it was real"))
    assert await column(database, "wins") == {"Vic": 0, "Yan": 0, "Xi": 1, "Zed": 1}
    assert [
        (past.roster[by].name, reason, past.roster[seats[0]].name, score, voided)
        for by, _, reason, (seats, score, voided) in past.trail
    ] == [
        ("Ed", "swapped", "Wes", (10, 5), False),
        ("Di", "a practice", "Vic", (5, 10), False),
        ("Ed", "it was real", "Vic", (5, 10), True),
    ]


async def test_a_link_gives_a_member_the_guests_past_and_future_and_can_be_undone(database):
    await record(database, "Ann Xi Yan Zed")
    await finish(database)
    apart = await table_of(database)
    assert {"Ann", "Ann (2)"} <= {row["name"] for row in apart}
    assert await link(database, CLUB, "ann", entrant("@Ann")) == ("Ann", "Ann")
    assert (await column(database, "games"))["Ann"] == 2
    await unlink(database, CLUB, "Ann")
    assert await table_of(database) == apart

    await link(database, CLUB, "Xi", entrant("@Ed"))
    await record(database, "xi Vic Wes Yan")
    assert (await games_of(database, "@Ed")).total == 2
    with pytest.raises(Refusal, match="in the game twice"):
        await record(database, "Xi @Ed Wes Yan")
    with pytest.raises(Refusal, match="already linked"):
        await link(database, CLUB, "Xi", entrant("@Bob"))


async def test_a_new_season_starts_afresh_and_the_last_stays_correctable(database):
    old, named = await start_season(database, CLUB, "Winter")
    assert (old.number, named.number) == (1, 1)
    game = await record(database, "Wes Xi Yan Zed")
    await set_ranking(database, CLUB, Measure.WINS, None)
    _, new = await start_season(database, CLUB, None)
    assert (new.name, new.ranking) == ("Season 2", Ranking(Measure.WINS, 0))
    with pytest.raises(Refusal, match="no games yet"):
        await start_season(database, CLUB, None)
    await set_ranking(database, CLUB, None, 5)
    await correct(database, CLUB, game, signed(), score=(5, 10))
    assert await table_of(database) == []
    assert await column(database, "rank", season="winter") == {
        "Xi": 1,
        "Zed": 1,
        "Wes": 3,
        "Yan": 3,
    }


async def test_no_server_sees_or_changes_anothers_league(database):
    game = await record(database, "@Ann Xi Yan Zed")
    await record(database, "@Bob Vic Wes Uma", guild=RIVAL)
    before = await table_of(database)
    for attempt in (
        past_game(database, RIVAL, game),
        void(database, RIVAL, game, signed()),
        correct(database, RIVAL, game, signed(), score=(0, 1)),
        link(database, RIVAL, "Xi", entrant("@Ed")),
        games_of(database, "@Ann", RIVAL),
    ):
        with pytest.raises(Refusal):
            await attempt
    await link(database, RIVAL, "Vic", entrant("@Ann"))
    await start_season(database, RIVAL, None)
    async with database.transaction() as tx:
        await privacy.erase_server(tx, RIVAL)
    assert await table_of(database) == before
    assert "Wes" not in await dump(database)
    assert f"{RIVAL}, " not in await dump(database)


async def test_a_servers_results_can_be_erased_in_steps(database):
    await record(database, "Wes Xi Yan Zed")
    await store_sheet(database, RIVAL, long_sheet(order.PAGE + 1))
    await privacy.erase_results(database, RIVAL)
    assert await table_of(database, RIVAL) == []
    assert len(await table_of(database)) == 4


async def test_another_process_sees_each_change_at_once(database, database_url):
    first, *_ = (await store_sheet(database, CLUB, long_sheet(CHECKPOINT_EVERY))).ids
    async with connected(database_url) as other:
        seen = [await table_of(other)]
        for change in (finish(database), void(database, CLUB, first, signed())):
            await change
            assert await table_of(other) not in seen
            assert await table_of(other) == await table_of(database)
            seen.append(await table_of(other))


async def test_a_count_begun_before_a_correction_is_not_kept_after_it(database):
    game = await record(database, "Wes Xi Yan Zed")
    begun = await checkpoints.load(database, CLUB, 1)
    stale = checkpoints.encoded(await count_season(database, CLUB, 1))
    await void(database, CLUB, game, signed())
    async with database.transaction() as tx:
        await checkpoints.save(tx, CLUB, 1, begun.revision, begun.latest, stale)
    assert await table_of(database) == []


async def test_catching_up_leaves_no_backlog_in_the_servers_asked_for(database):
    for guild in (CLUB, RIVAL):
        await store_sheet(database, guild, long_sheet(CHECKPOINT_EVERY))
        async with database.transaction() as tx:
            await checkpoints.discard(tx, guild)
    await catch_up(database, lambda guild: guild == CLUB)
    assert await checkpoints.lagging(database, 1) == [(RIVAL, 1)]


async def test_erasing_a_person_takes_their_names_everywhere_and_changes_no_figure(database):
    ann = Entrant("Annabel Lee", 987654321)
    game = await record(database, "Nancy Xi Yan Zed")
    await link(database, CLUB, "Nancy", ann)
    await scorekeeping.record(database, RIVAL, [ann, *seated("Xi Yan Zed")], (10, 3), NOW)
    await correct(
        database, CLUB, game, signed("ANNABEL and nancy, says <@987654321>"), score=(11, 5)
    )
    await correct(database, CLUB, game, signed("sleep")._replace(organiser=ann), score=(12, 5))
    assert await privacy.about_person(database, ann.user_id) == [
        "Your id and name, in the league of 2 servers.",
        "Your results in 2 games, with who else played.",
        "1 change that you made to results, with your reasons.",
    ]
    before = await column(database, "rating")
    async with database.transaction() as tx:
        await privacy.erase_person(tx, ann.user_id)
    stored = (await dump(database)).casefold()
    assert not [word for word in ("annabel", "lee'", "nancy", "987654321") if word in stored]
    after = await column(database, "rating")
    [former] = after.keys() - before.keys()
    before[former] = before.pop(ann.name)
    assert (after, former[:13]) == (before, "Former player")
    trail = (await past_game(database, CLUB, game)).trail
    assert [step.reason for step in trail] == ["[erased] and [erased], says [erased]", "sleep"]
    assert await privacy.about_person(database, ann.user_id) == []


async def test_part_of_an_erased_name_goes_only_from_that_persons_games(database):
    will = Entrant("Will Hay", 987654321)
    await scorekeeping.record(database, CLUB, [will, *seated("Xi Yan Zed")], (10, 3), NOW)
    await correct(database, CLUB, 1, signed("Will was away"), seated("Wes - - -"))
    await void(
        database, CLUB, await record(database, "Wes Xi Yan Zed"), signed("Will Hay will say")
    )
    async with database.transaction() as tx:
        await privacy.erase_person(tx, will.user_id)
    reasons = [(await past_game(database, CLUB, game)).trail[0].reason for game in (1, 2)]
    assert reasons == ["[erased] was away", "[erased] will say"]


async def test_someone_erased_during_a_game_finishes_it_without_a_name(database):
    await finish(database, "Ann Bob Cy -", sitters=[Sitter(-9, "Di", 3, began=True)])
    assert set(await column(database, "games")) == {"Ann", "Bob", "Cy", "Former player 4"}
