"""Awkward names, from the table to the standings."""

import pytest

from bot.core.screens.names import display_name, escaped_names
from bot.demo.simulator import words_of
from bot.league.model import Entrant
from bot.league.scorekeeping import record
from bot.league.seasons import start_season
from euchre.look_alikes import told_apart
from tests.competitions.nights.evening import Evening
from tests.competitions.nights.hall import Hall
from tests.competitions.tournaments.cup import Cup
from tests.league.leagues import NOW
from tests.league.organising import ask
from tests.support.club import text

CLAN = ("Lakeside Jokers | Ada", "Lakeside Jokers | Bram")
TWIN = "\u0410nn"  # with a Cyrillic A


async def recorded(club, first, *others):
    seated = [Entrant(first, club.members[0].id), *map(Entrant, others)]
    await record(club.db, club.guild.id, seated, (10, 6), NOW)


@pytest.mark.parametrize("blank", ["\u3164", "\u2800 \u2800", "\u200d\ufe0f", "\u0301", ""])
def test_a_blank_name_falls_back_to_the_username(blank):
    assert display_name(blank, "ada99") == "ada99"


@pytest.mark.parametrize(("shown", "name"), [("Ada\u3164", "Ada"), ("❤\ufe0f", "❤\ufe0f")])
def test_any_other_name_is_kept(shown, name):
    assert display_name(shown, "ada99") == name


def test_names_listed_together_stay_different():
    names = [f"{name} of Michigan" for name in CLAN]
    assert escaped_names(names) == ["…Ada of Michigan", "…Bram of Michigan"]


async def test_names_stay_different_at_the_table(club):
    nicks = (*CLAN, "Cy", "Cy\u200d")
    await club.seat([club.add_member(f"user{n}", nick=nick) for n, nick in enumerate(nicks)])
    shown = words_of(club.posts()[0])
    for name in ("Jokers…Ada", "Jokers…Bram", "Cy (South)", "Cy\u200d (West)"):
        assert name in shown


async def test_names_stay_different_in_the_league(club):
    await recorded(club, *CLAN, "Cy", "Cy\u2061")
    whose = {"member": club.members[0]}
    for command, options in (("standings", {}), ("history", whose), ("stats", whose)):
        shown = words_of(await ask(club, club.organiser, command, **options))
        for name in ("Ada", "Bram", "Cy \\#2"):
            assert name in shown, command


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Ann", TWIN),
        ("Nick", "\u039dick"),
        ("Ann", "\U0001d400nn"),
        ("Zoë", "Zo\u0451"),
        ("Ian", "lan"),
    ],
)
def test_the_plainer_of_two_look_alikes_keeps_its_name(name, twin):
    assert told_apart({1: twin, 2: name}) == {1: f"{twin} #2", 2: name}


def test_names_that_can_be_told_apart_get_no_number():
    names = dict(enumerate(["Zoe", "Zoë", "Ali", "All", "Иван", "Ivan", "😀", "美咲", "美月"]))
    assert told_apart(names) == names


def test_a_number_that_someone_has_put_in_their_name_is_passed_over():
    assert told_apart({1: "Ann", 2: TWIN, 3: "Ann #2"})[2] == f"{TWIN} #3"


def add_twins(club):
    club.members[:2] = club.add_member("ann", nick="Ann"), club.add_member("twin", nick=TWIN)
    return club.members[:2]


async def test_look_alikes_are_told_apart_from_the_invitation_to_the_standings(club):
    ann, twin = add_twins(club)
    await club.say(ann, "table new", hands=1)
    await club.say(ann, "euchre", **{"with": twin})
    assert f"Ann (North) & ⏳ {TWIN} (South)" in words_of(club.posts()[0])
    for member in club.members[1:]:
        await club.say(member, "join")
    await club.play()
    assert "Ann (North)" in words_of(club.posts()[0])
    assert f"{TWIN} (South)" in words_of(club.posts()[0])
    for command in ("standings", "history", "stats"):
        assert f"{TWIN} \\#2" in words_of(await ask(club, club.members[2], command)), command


async def test_look_alikes_are_told_apart_at_a_night_in_person(club):
    ann, _ = add_twins(club)
    hall, numbered = Hall(club, 4), f"{TWIN} \\#2"
    await hall.open()
    assert numbered in hall.shown()
    assert "a member's name" in text(await hall.bring(ann, "D\u0430bbala"))
    await hall.organise("round")
    assert numbered in hall.said("take your seats")[0].content
    assert numbered in await hall.where(club.members[2])
    await hall.report(ann, 10, 4)
    assert numbered in hall.notice(1).content


@pytest.mark.slow
async def test_namesakes_are_told_apart_on_a_nights_overview_wherever_they_sit(club):
    club.members[:] = [club.add_member(f"sam{n}", nick="Sam") for n in range(8)]
    evening = Evening(club, 0)
    await evening.open(club.members)
    await evening.organise("round")
    tables = " ".join(f.value for f in evening.overview().embeds[0].fields if "Table" in f.name)
    assert all(f"Sam \\#{number}" in tables for number in range(2, 9))


async def test_look_alikes_are_told_apart_in_a_tournament(club):
    ann, twin = add_twins(club)
    cup = Cup(club, 0)
    await cup.organise("open")
    await cup.add("Aces", member1=ann, guest1="Xi")
    assert "already a team" in text(await cup.add("\u0410ces", member1=twin, guest1="Yan"))
    await cup.add("Bowers", member1=twin, guest1="Yan")
    assert f"{TWIN} \\#2 & Yan" in text(await cup.tap(ann, "Teams"))


async def test_titles_show_no_backslash(club):
    await start_season(club.db, club.guild.id, "2025/26 #1")
    await recorded(club, "a_b | c", "Xi", "Yan", "Zed")
    pages = [await ask(club, club.members[0], "standings")]
    for command in ("history", "stats"):
        pages.append(await ask(club, club.organiser, command, member=club.members[0]))
    assert [page.embeds[0].title for page in pages] == [
        "Standings · 2025/26 #1",
        "Games · a_b | c",
        "Stats · a_b | c",
    ]
