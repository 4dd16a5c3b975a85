"""Awkward names, from the table to the standings."""

import pytest

from bot.core.screens.names import display_name, escaped_names
from bot.demo.simulator import words_of
from bot.league.model import Entrant
from bot.league.scorekeeping import record
from bot.league.seasons import start_season
from tests.league.leagues import NOW
from tests.league.test_commands import ask

CLAN = ("Lakeside Jokers | Ada", "Lakeside Jokers | Bram")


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
    for command in ("standings", "history", "stats"):
        shown = words_of(await ask(club, club.members[0], command))
        for name in ("Ada", "Bram", "Cy \\#2"):
            assert name in shown, command


async def test_titles_show_no_backslash(club):
    await start_season(club.db, club.guild.id, "2025/26 #1")
    await recorded(club, "a_b | c", "Xi", "Yan", "Zed")
    pages = [await ask(club, club.members[0], name) for name in ("standings", "history", "stats")]
    assert [page.embeds[0].title for page in pages] == [
        "Standings · 2025/26 #1",
        "Games · a_b | c",
        "Stats · a_b | c",
    ]
