"""What an organiser is asked first, and what can be joined or taken back afterwards."""

from bot.demo.simulator import buttons_of, words_of
from bot.league.undoing import undo_import
from tests.league.leagues import NOW, column, dump
from tests.league.organising import ask, confirm, import_sheet, organise, play_in, store, teams
from tests.support.club import text

ROWS = "2025-03-04,1,Wes & Xi,Yan & Zed,10-4", "2025-03-04,2,Wes & Yan,Xi & Zed,6-10"


async def tap_again(club, question):
    return text(await club.forge(club.organiser, question, buttons_of(question)[0].custom_id))


async def refuses_a_player(club, question):
    forged = await club.forge(club.members[0], question, buttons_of(question)[0].custom_id)
    return "for organisers" in text(forged)


async def test_a_season_is_archived_only_when_confirmed_and_only_once(either_club):
    club, name = either_club, "2027: 10%\N{NO-BREAK SPACE}more"
    await play_in(club, club.guild, club.members[0])
    before = await dump(club.db)
    assert "Nothing has changed" in text(await confirm(club, "season", "Cancel"))
    question = await ask(club, club.organiser, "league season", name=name)
    assert question.content.startswith("Archive **Season 1** and begin **2027")
    assert await refuses_a_player(club, question)
    assert (await dump(club.db), club.posts()) == (before, [])

    await club.restart()
    await club.tap(club.organiser, question, "Archive")
    assert "has begun" in club.board().content
    await play_in(club, club.guild, club.members[0])
    assert "already been archived" in await tap_again(club, question)
    offered = await club.organiser.autocomplete(club.channel, "standings", "season", "")
    assert [choice["value"] for choice in offered] == ["All time", "2027: 10% more", "Season 1"]


async def test_an_identical_game_within_two_minutes_is_asked_about(either_club):
    club = either_club
    await organise(club, "record", **teams("A", "B", "C", "D", score=(10, 6)))
    await club.wait(119)
    retyped = teams("d", "c", "b", "a", score=(6, 10))
    question = await ask(club, club.organiser, "league record", **retyped)
    assert "recorded moments ago, as game 1" in question.content
    assert await refuses_a_player(club, question)
    assert (await column(club.db, "games", club.guild.id))["A"] == len(club.posts()) == 1

    await club.restart()
    await club.tap(club.organiser, question, "Record a second game")
    assert "Game 2: A & B **10**" in club.board().content
    assert "already been recorded again, as game 2" in await tap_again(club, question)
    await club.wait(121)
    assert "Game 2 has the same players" in await organise(club, "record", **retyped)
    assert (await column(club.db, "games", club.guild.id))["A"] == 3


async def test_two_guests_are_merged_follow_each_other_to_a_member_and_are_parted(either_club):
    club, adi = either_club, either_club.members[0]

    async def points():
        return {n: p for n, p in (await column(club.db, "points", club.guild.id)).items() if n[1:]}

    await organise(club, "record", **teams("Jon", "X", "Y", "Z", score=(10, 6)))
    await organise(club, "record", **teams("John", "X", "Y", "Z", score=(3, 10)))
    for cause, options in [
        ("choose either", {}),
        ("choose either", {"member": adi, "same_as": "John"}),
        ("no guest called “Jan”", {"same_as": "Jan"}),
        ("already one player", {"same_as": "JON"}),
        ("both sat in game 1", {"same_as": "X"}),
    ]:
        assert cause in await organise(club, "link", guest="Jon", **options)
    assert "count for **John**" in await organise(club, "link", guest="Jon", same_as="John")
    assert "already one player" in await organise(club, "link", guest="John", same_as="Jon")
    await organise(club, "record", **teams("Jon", "X", "Y", "Z", score=(1, 10)))
    assert await points() == {"John": 14}
    await organise(club, "link", guest="John", member=adi)
    assert await points() == {"Adi": 14}
    await organise(club, "unlink", guest="John")
    assert await points() == {"John": 14}
    await organise(club, "unlink", guest="Jon")
    assert await points() == {"Jon": 11, "John": 3}


async def test_an_import_is_undone_with_a_trail_and_can_be_made_again(either_club):
    club, adi = either_club, either_club.members[0]
    assert "no import to undo" in await organise(club, "undo")
    assert "This is import 1" in await store(club, *ROWS)
    await store(club, "2025-03-11,1,Uma & Vic,Wes & Xi,10-9")
    await organise(club, "correct", game=1, reason="A slip", team2_score=5)
    offered = await club.organiser.autocomplete(club.channel, "league undo", "import", "")
    assert offered[1]["name"] == "Import 1 of 1 Jan 2026: 2 games"
    latest = await organise(club, "undo")
    assert "Import 2 of" in latest and "archived" not in latest
    assert "no import 7" in await organise(club, "undo", **{"import": 7})

    question = await ask(club, club.organiser, "league undo", **{"import": 1})
    assert await refuses_a_player(club, question)
    await club.tap(club.organiser, question, "Undo import 1")
    assert "Import 1 is undone: 2 games voided" in club.posts()[-1].content
    assert "already been undone" in await tap_again(club, question)
    assert await column(club.db, "points", club.guild.id) == {
        "Uma": 10,
        "Vic": 10,
        "Wes": 9,
        "Xi": 9,
    }
    trail = (await ask(club, adi, "history", game=1)).embeds[0].fields
    assert [step.name for step in trail] == ["Voided", "Corrected"]
    assert trail[0].value.startswith("By Olive")
    assert "Import 1 was undone.”\nWas: Wes & Xi **10**, Yan & Zed **5**" in trail[0].value

    await organise(club, "correct", game=2, reason="This one was right")
    assert "1 game already stored" in words_of(await import_sheet(club, *ROWS))
    await store(club, *ROWS)
    assert (await column(club.db, "points", club.guild.id))["Zed"] == 14
    await undo_import(club.db, club.guild.id, 2, None, NOW)
    assert "By the bot's host" in await club.say(adi, "history", game=3)
    await confirm(club, "season", "Archive")
    assert "changes an archived season's final table" in await organise(club, "undo")
