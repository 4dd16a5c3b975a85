"""Score sheets as organisers really keep them, through the real client, and the reader's limits."""

import asyncio
import json
import multiprocessing
import sys

import pytest

from bot.demo.simulator import words_of
from bot.league.reading import SheetReader
from euchre.league.sheets import Known
from euchre.refusal import Refusal
from tests.competitions.tournaments.cup import Cup
from tests.league.leagues import column
from tests.league.organising import ask, confirm, import_sheet, organise, store, teams
from tests.support.club import labels, text
from tests.support.shared import SHARED, needs_shared

GAME = b"Us,Them,Score\nA/B,C/D,10-7\n"

# What each file's preview or refusal says, and the scores that storing it adds.
CASES = [
    ("six-handed", ["Row 2", "six-handed"], [(7, 10)]),
    ("a-row-a-hand", ["the rows are hands"], []),
    ("again-1", [], [(10, 7)]),
    ("again-2", ["1 game already stored"], [(4, 10)]),
    ("forfeit-guests-bonus", ["Row 3", "forfeit", "Row 5"], [(10, 6), (10, 8), (9, 10)]),
    ("named-teams", ["“Bower Rangers”", "enter those teams with their members"], []),
    ("named-teams-2", ["“Salt & Pepper” makes Salt and Pepper", "names instead"], [(10, 7)]),
    ("a-match-a-row", ["1 game already stored"], [(6, 10), (10, 9), (10, 2), (10, 8)]),
    ("form-answers", [], [(10, 6), (8, 10)]),
    ("a-column-a-round", ["4 new totals of 1 night", "Alder scored 28 with 1 loner"], []),
    ("windows-1250", ["read as Windows-1252", "CSV UTF-8"], [(10, 7)]),
]


@needs_shared
async def test_each_shared_case_gets_its_result(either_club):
    club, folder, scores = either_club, SHARED / "cases/sheets", []
    assert {name for name, _, _ in CASES} == {file.stem for file in folder.iterdir()}
    for name, phrases, added in CASES:
        file = f"{name}.csv", (folder / f"{name}.csv").read_bytes()
        preview = await ask(club, club.organiser, "league import", file=file)
        assert [phrase for phrase in phrases if phrase not in words_of(preview)] == [], name
        assert bool(labels(preview)) == (bool(added) or "totals" in phrases[0]), name
        if added:
            await club.tap(club.organiser, preview, "Store")
        scores += added
        rows = await club.db.fetch("SELECT score FROM league_results ORDER BY id")
        assert [tuple(json.loads(score)) for (score,) in rows] == scores, name


@needs_shared
async def test_named_teams_are_read_once_they_have_entered_a_tournament(either_club):
    club, (adi, barbara, chi, dabbala) = either_club, either_club.members
    file = "teams.csv", (SHARED / "cases/sheets/named-teams.csv").read_bytes()
    await organise(club, "record", **teams("Wes", "Xi", "Yan", "Barbara"))
    await organise(club, "void", game=1, reason="Only to make a guest called Barbara")
    cup = Cup(club, 2)
    await cup.organise("open")
    await cup.add("Bower Rangers", member1=adi, member2=barbara)
    await cup.add("jacks and better", member1=chi, guest1="Wes")
    await cup.add("Salt & Pepper", guest1="Uma", guest2="Vic")
    await cup.invite(dabbala, "Loners", club.organiser)
    waiting = await ask(club, club.organiser, "league import", file=file)
    assert "Rows that cannot be read (2)" in words_of(waiting)

    await club.tap(club.organiser, cup.said("asks you")[0], "Accept")
    preview = await ask(club, club.organiser, "league import", file=file)
    assert "New guests" not in words_of(preview)
    assert "The team “Salt & Pepper” is read as “Uma” and “Vic”" in words_of(preview)
    await club.tap(club.organiser, preview, "Store 4 games")
    assert await column(club.db, "points", club.guild.id) == {
        "Adi": 19,
        "Barbara (2)": 19,
        "Chi-Chih": 17,
        "Wes": 17,
        "Uma": 6,
        "Vic": 6,
        "Dabbala": 20,
        "Olive": 20,
    }
    assert "You rank 3 of 8" in await club.say(barbara, "standings")


async def test_odd_rows_are_left_out_and_an_unnamed_guest_gets_no_record(either_club):
    club, adi = either_club, either_club.members[0]
    await store(club, ",,Wes & Vic,Yan & Zed,10-0", ",,Uma & Vic,Yan & Zed,10-0")
    await organise(club, "link", guest="Uma", same_as="Wes")
    await confirm(club, "undo", "Undo")
    rows = ",,Wes & Guest,Xi & guest,10-8", ",,Wes & Xi,Yan & Zed,FF", ",,Wes & Xi,Uma & Zed,10-1"
    preview = await import_sheet(club, *rows)
    assert "Rows that cannot be read (2)" in words_of(preview)
    assert "New guests (1)**\nXi" in words_of(preview)
    assert "without the rows" in text(await club.tap(club.organiser, preview, "Store 1 game, skip"))

    assert await column(club.db, "rating", club.guild.id) == {"Wes": 1512, "Xi": 1488}
    assert "Wes & Guest **10**, Xi & Guest **8**" in await club.say(adi, "history", game=3)
    assert "Best partner" not in (stats := await club.say(adi, "stats", guest="Wes"))
    assert "v Xi · 1 won" in stats
    _, games, _ = (await ask(club, club.organiser, "league export")).attachments
    assert b"Wes,Guest,Xi,Guest,10,8" in await games.read()
    assert "1 game already stored" in words_of(
        await import_sheet(club, ",1,Guest & Xi,Wes & Guest,8-10")
    )
    await organise(club, "correct", game=3, reason="It was Adi", team1_b=adi.mention)
    assert (await column(club.db, "points", club.guild.id))["Adi"] == 10


async def ended(before):
    """Waits until this process has no children but those."""
    async with asyncio.timeout(30):
        while set(multiprocessing.active_children()) - before:
            await asyncio.sleep(0.01)


async def test_a_sheet_that_overruns_has_its_process_ended_and_others_are_told_to_wait():
    before, reader = set(multiprocessing.active_children()), SheetReader(wait=0.001, patience=0.02)
    slow, second = await asyncio.gather(
        *(reader.read(GAME, Known()) for _ in "12"), return_exceptions=True
    )
    assert "too much time or memory" in str(slow)
    assert "reading another large sheet" in str(second)
    await ended(before)


async def test_a_sheet_of_many_pages_arrives_in_order():
    reader = SheetReader(patience=60)
    sheet = await reader.read(GAME + b"A/C,B/D,10-1\n" * 600, Known())
    reader.stop()
    assert [game.row for game in sheet.games] == list(range(2, 603))


async def test_the_process_has_a_memory_limit_and_goes_away_when_idle():
    before, reader = set(multiprocessing.active_children()), SheetReader(patience=60, idle=0.05)
    with pytest.raises(Refusal, match="The file is empty"):
        await reader.read(b"", Known())
    assert len((await reader.read(GAME, Known())).games) == 1
    [process] = set(multiprocessing.active_children()) - before
    if sys.platform == "linux":
        import resource

        assert 0 < resource.prlimit(process.pid, resource.RLIMIT_DATA)[0] < 300_000_000
    await ended(before)
