"""A person's own record has every game of theirs, and nobody else is shown it."""

from bot.core.model import Person
from bot.demo.simulator import words_of
from bot.league.model import Entrant
from bot.league.scorekeeping import Signature, void
from bot.skill.model import Loss
from bot.skill.own_record import own_record, wins_and_losses
from bot.skill.screens.own_record import record_screen
from bot.tables import practice, seating
from bot.tables.model import Table
from bot.tables.terms import Setup
from euchre.house_rules import HouseRules
from storage import privacy
from storage.skill import judging, own_games
from tests.league.organising import ask, play_in
from tests.skill.stored_games import NOW, played, tables_on
from tests.support.club import labels, text
from tests.support.erasure import everything

ADI, BEA = Person(7000, "Adi"), Person(7001, "Bea")


def one_hand(players):
    return Setup(HouseRules(players=players, hands=1), practice.SETUP.terms)


async def practised(db, person, level="simple", players=4):
    table = practice.begin(practice.new_table(one_hand(players), level), person)
    return await played(tables_on(db), table)


async def in_a_channel(db, *people, level="club"):
    """The people sit clockwise, and computers take the other seats."""
    table = Table.blank(one_hand(4), guild_id=1, channel_id=5)
    for seat, person in enumerate(people):
        table = seating.sit(table, person, seat)
    return await played(tables_on(db), seating.start(table, level))


def ended(table, person=ADI):
    """How one game reads in a record. No game of one hand is tied."""
    won = table.game.winner == table.variant.side_of(table.sitter(person.id).seat)
    return "1 won, 0 lost" if won else "0 won, 1 lost"


async def test_wins_and_losses_are_by_opponent_and_by_size(database):
    simple = await practised(database, ADI, players=2)
    expert = await practised(database, ADI, "expert", players=6)
    club = await in_a_channel(database, ADI)
    friends = await in_a_channel(database, ADI, BEA)
    mistake = await in_a_channel(database, ADI, BEA)
    await void(database, 1, mistake.id, Signature(Entrant("Olive", 1), NOW, "A slip"))
    await practised(database, BEA)
    record = await own_record(database, ADI.id)
    fours = wins_and_losses(game for game in record.games if game.id in (club.id, friends.id))
    assert record_screen(record, hidden=False).fields[0].value.splitlines() == [
        f"With friends: {ended(friends)}",
        f"v simple computers: {ended(simple)}",
        f"v club computers: {ended(club)}",
        f"v expert computers: {ended(expert)}",
        "",
        f"Two-handed: {ended(simple)}",
        f"Four-handed: {fours.wins} won, {2 - fours.wins} lost",
        f"Six-handed: {ended(expert)}",
    ]
    async with database.transaction() as tx:
        await privacy.erase_person(tx, ADI.id)
    assert await own_games.of_person(database, ADI.id) == []
    assert "Adi" not in await everything(database)


async def test_a_practice_game_from_an_earlier_release_is_scored_from_its_moves(database):
    table = await practised(database, ADI, players=3)
    before = await own_games.of_person(database, ADI.id)
    async with database.transaction() as tx:
        await tx.execute("UPDATE tables SET final_score = NULL")
    assert await own_games.of_person(database, ADI.id) == before
    assert [game.score for game in before] == [table.game.score]


async def test_play_is_rated_after_100_hands_of_one_size_and_shows_its_trend(database):
    async def words_after(average, players=4):
        table = await practised(database, ADI, players=players)
        loss = Loss(50, 0, 50 * average, 100 * average**2)
        async with database.transaction() as tx:
            await judging.store(tx, table.id, 0, {ADI.id: loss}, [])
        return record_screen(await own_record(database, ADI.id), hidden=False).fields[1].value

    assert await words_after(0.6) == "Too few hands to rate your play yet: 50 of 100."
    assert "50 of 100" in await words_after(3, players=2)
    rated = await words_after(0.2)
    assert "**0.40** points a hand, mostly in playing the cards" in rated
    assert "**Improving**: 0.20 in the last 50 hands, down from 0.60." in rated


async def test_someone_who_has_only_practised_has_a_record_in_the_dm_and_in_a_server(club):
    adi, barbara, *_ = club.members
    for command in ("stats", "history"):
        assert "You have no games yet" in text(await adi.user.slash(command))
    table = await practised(club.db, person := Person(adi.id, adi.name), "club")
    in_dm = await adi.user.slash("stats")
    assert f"v club computers: {ended(table, person)}" in text(in_dm)
    in_server = await adi.slash(club.channel, "stats")
    assert in_server.ephemeral and text(in_server) == text(in_dm)
    assert labels(in_server.response.message) == ["Games"]
    games = text(await club.tap(adi, in_server.response.message, "Games"))
    assert f"game {table.id}**\nv club computers" in games
    assert games == text(await adi.user.slash("history"))
    assert "No ranked games yet" in await club.say(adi, "standings")
    for command in ("stats", "history"):
        assert "has no games" in await club.say(barbara, command, member=adi)


async def test_games_from_other_places_reach_nobody_else(club):
    adi, barbara, *_ = club.members
    rival = club.env.create_guild("The Rivals")
    await play_in(club, club.guild, adi)
    elsewhere = await play_in(club, rival, adi, "Uma Vic Wes")
    await void(club.db, rival.id, elsewhere, Signature(Entrant("Ola", 1), NOW, "Our business"))
    await practised(club.db, Person(adi.id, adi.name))
    stats, history = await ask(club, adi, "stats"), await club.say(adi, "history")
    assert "v simple computers" in words_of(stats) and "Stats · Adi" in words_of(stats)
    assert "played 3 games" in history and "Uma" in history and "Our business" not in history

    await club.tap(adi, stats, "Share")
    shared = club.board()
    seen = [
        words_of(shared),
        text(await club.tap(barbara, shared, "Games")),
        await club.say(barbara, "stats", member=adi),
        await club.say(barbara, "history", member=adi),
    ]
    for words in seen:
        assert "Zed" in words
        assert not any(part in words for part in ("computers", "Uma", "All your games", "3 games"))
    forged = await club.forge(adi, shared, "e1:mygames:0")
    assert forged.ephemeral and words_of(club.board()) == seen[0]
    assert "no games yet" in text(await club.forge(barbara, shared, "e1:mygames:0"))
