"""The league as people meet it: the real client and cogs, on simcord."""

import re
import sqlite3
from contextlib import closing

import aiohttp
import discord
import pytest

from bot.core.api.budget import Priority
from bot.core.screens.screen import Button, Screen, button_id
from bot.demo.simulator import buttons_of, words_of
from bot.league.importing import store_sheet
from bot.league.previews import KEPT_MINUTES
from bot.league.seasons import start_season
from euchre.league.sheets import MAX_BYTES
from euchre.league.standings import Measure
from tests.league.leagues import HEADER, column, dump, long_sheet
from tests.league.organising import ask, confirm, lines_of, organise, play_in, teams
from tests.support.club import PACE, labels, text

SHEET = ("night.csv", f"{HEADER}2024-03-01,1,Wes & Xi,Yan & Zed,10,4\n,,Wes & Bye,,,".encode())
MANAGING = discord.Permissions(manage_guild=True)
LINK = "[x](https://example.com)"


def without_attach_files(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=denied)


async def test_a_game_at_the_table_reaches_standings_stats_and_history(club):
    adi, barbara, *_ = club.members
    assert "No ranked games yet" in await club.say(adi, "standings")
    assert "You have no games" in await club.say(adi, "stats")
    await club.say(club.organiser, "settings", hands=1)
    await club.seat()
    table = await club.play()
    await club.wait(PACE.sweep)  # the board's last message is noted at the next sweep
    us, them = table.game.score

    result = await adi.slash(club.channel, "standings")
    assert result.ephemeral
    assert re.search(r"\d{4}\?\s+[01]–[01]` \*\*Adi\*\* 👈", text(result))
    assert "Ranked by rating, then wins" in text(result)

    maker = club.members[table.game.hand.public.contract.maker]
    stats = await ask(club, barbara, "stats", member=maker)
    assert "Named trump in 1 of 1 hand" in words_of(stats) and "a rough guess" in words_of(stats)
    assert "Best partner" not in words_of(stats) and "bower" not in words_of(stats)

    past = await club.say(adi, "history")
    assert f"{us}–{them} · game {table.id}**\nwith Chi-Chih\nv Barbara & Dabbala" in past
    assert f"/{club.guild.id}/{club.channel.id}/{club.board().id})" in past


async def test_a_best_partner_luck_and_the_chart_appear_once_they_mean_something(club):
    adi = club.members[0]
    for _ in range(3):
        stats = await ask(club, adi, "stats")
        assert not stats.attachments and "Best partner" not in words_of(stats)
        await play_in(club, club.guild, adi)
    for bowers, luck in [
        (8, "Bad luck**: 24"),
        (13, "Ordinary luck**: 39"),
        (20, "Good luck**: 60"),
    ]:
        async with club.db.transaction() as tx:
            counts = f"34 0 0 0 0 0 {bowers}"  # as an earlier release stored them
            await tx.execute("UPDATE league_results SET plays = $1", "/".join([counts] * 4))
        stats = await ask(club, adi, "stats")
        assert f"{luck} bowers in 102 hands.\nMost players get 29 to 52." in words_of(stats)
    assert "**Best partner**\nYan · 3 won, 0 lost" in words_of(stats)
    assert adi.name in stats.attachments[0].description


async def test_standings_fit_a_phone_turn_pages_and_always_show_my_row(club):
    adi = club.members[0]
    await store_sheet(club.db, club.guild.id, long_sheet(200, players=22))
    await play_in(club, club.guild, adi, f"{'Long' * 9} Yan Zed", (0, 12))
    await organise(club, "ranking", by="points a game", minimum_games=1)
    page, seen = await ask(club, adi, "standings"), []
    assert labels(page) == ["Next ▶", "Share"]
    for number in (1, 2):
        lines = lines_of(page)
        assert (
            max(len(line.replace("*", "")) for line in page.embeds[0].description.split("\n")) <= 37
        )
        assert sum(line == "25 0.00 0–1–0 Adi 👈" for line in lines) == 1
        assert f"Page {number} of 2" in lines[-1]
        seen += lines[1:-1]
        if number < 2:
            page = (await club.tap(adi, page, "Next")).response.message
    assert len(set(seen)) == 26
    assert labels(page) == ["◀ Previous", "Share"]
    assert "You have no results" in await club.say(club.members[1], "standings")
    for measure in Measure:
        page = await ask(club, adi, "standings", sort=measure.value)
        assert f"Ranked by {measure.value}" in words_of(page)
        assert max(map(len, lines_of(page))) <= 35


async def test_a_row_of_the_standings_needs_no_key(club):
    adi = club.members[0]
    for score in (10, 6), (7, 7), (4, 10):
        await play_in(club, club.guild, adi, score=score)
    page = await ask(club, adi, "standings")
    assert lines_of(page)[::3] == ["# Rating W–L–T", "3 1498? 1–1–1 Adi 👈"]
    for embed in (page.embeds[0], (await ask(club, adi, "history")).embeds[0]):
        assert "\n" not in embed.footer.text
        assert "\n\n" not in (embed.description or "")


async def test_turning_a_page_of_a_public_table_changes_it_for_nobody_else(club):
    await store_sheet(club.db, club.guild.id, long_sheet(60, players=22))
    without_attach_files(club)
    await confirm(club, "season", "Archive")
    turned = await club.tap(club.members[0], club.board(), "Next")
    assert turned.ephemeral
    assert "Page 2 of 2" in text(turned)
    assert "Page 1 of 2" in words_of(club.board())


async def test_an_organiser_runs_a_season(club):
    adi, barbara, *_ = club.members
    assert "now called **Winter**" in await organise(club, "season", name="Winter")
    assert "New to the league: Wes, Xi." in await organise(
        club, "record", **teams(adi, "Wes", barbara, "Xi")
    )
    await organise(club, "correct", game=1, reason="swapped", team1_score=4, team2_score=10)
    corrected = words_of(club.board())
    assert "Team 1: Adi & Wes **4**" in corrected
    assert "By Olive" in corrected
    assert "Was: Adi & Wes **10**, Barbara & Xi **6**" in corrected
    assert "Corrected by Olive: swapped" in await club.say(adi, "history", guest="xi")

    await organise(club, "record", **teams("adi", "Wes", "Yan", "Zed"))
    await organise(club, "void", game=2, reason="a practice")
    assert "a practice" in await club.say(barbara, "history", game=2)
    offered = await club.organiser.autocomplete(club.channel, "league link", "guest", "X")
    assert [choice["value"] for choice in offered] == ["Xi"]
    await organise(club, "link", guest="Xi", member=club.members[2])
    points = await column(club.db, "points", club.guild.id)
    assert points == {"Adi": 4, "Wes": 4, "Barbara": 10, "Chi-Chih": 10}
    assert "guest again" in await organise(club, "unlink", guest="Xi")

    assert "Ranked by wins" in await organise(club, "ranking", by="wins")
    await confirm(club, "season", "Archive")
    assert "**Season 2** has begun" in club.board().content
    assert "Winter: podium" in club.board().attachments[0].description
    assert "A rank takes 3 games" in await organise(club, "ranking", minimum_games=3)
    assert "Barbara" not in await club.say(adi, "standings")
    [winter] = await adi.autocomplete(club.channel, "standings", "season", "win")
    assert "1. Barbara (1 win)" in await club.say(adi, "standings", season=winter["value"])


async def test_every_league_command_and_button_is_for_organisers(club):
    adi = club.members[0]
    await play_in(club, club.guild, adi)
    attempts = {
        "season": {},
        "ranking": {"by": "wins"},
        "record": teams("A", "B", "C", "D"),
        "correct": {"game": 1, "reason": "mine", "team1_score": 11},
        "void": {"game": 1, "reason": "mine"},
        "link": {"guest": "Xi", "member": club.members[1]},
        "unlink": {"guest": "Xi"},
        "import": {"file": SHEET},
        "undo": {},
        "export": {},
    }
    assert attempts.keys() == {each.name for each in club.bot.tree.get_command("league").commands}
    before = await dump(club.db)
    for command, options in attempts.items():
        assert "for organisers" in words_of(await ask(club, adi, f"league {command}", **options))

    role = club.guild.create_role("Scorers")
    scorer = club.add_member("Sasha", roles=[role])
    await club.say(club.organiser, "settings", organiser_role=role)
    preview = await ask(club, scorer, "league import", file=SHEET)
    await club.say(club.organiser, "settings", organiser_role=club.guild.default_role)
    for label in ("Store 1 game", "Cancel"):
        assert "for organisers" in text(await club.tap(scorer, preview, label))
    assert await dump(club.db) == before


async def test_a_sheet_is_previewed_stored_once_and_exported(club, tmp_path):
    preview = await ask(club, club.organiser, "league import", file=SHEET)
    for words in ("1 new game for Season 1", "1 bye", "Wes, Xi, Yan, Zed", "Nothing has been"):
        assert words in words_of(preview)
    assert await dump(club.db) == ""
    # Another organiser's Cancel, and then a database that fails, lose nothing.
    colleague = club.add_member(
        "Omar", roles=[club.guild.create_role("Owners", permissions=MANAGING)]
    )
    await club.tap(colleague, await ask(club, colleague, "league import", file=SHEET), "Cancel")
    with closing(sqlite3.connect(tmp_path / "euchre.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        failed = await club.tap(club.organiser, preview, "Store")
    assert "did not go through" in text(failed)
    retry = failed.response.message
    assert "Stored 1 game" in text(await club.tap(club.organiser, retry, "Try again"))
    assert "has been used" in text(
        await club.forge(club.organiser, retry, buttons_of(retry)[0].custom_id)
    )

    standings, games, _ = (await ask(club, club.organiser, "league export")).attachments
    assert b"1,Wes,1,1,0,0,10,4,10.0,1512" in await standings.read()
    for file in (SHEET, (games.filename, await games.read())):
        again = await ask(club, club.organiser, "league import", file=file)
        assert "1 game already stored" in words_of(again)
        assert not buttons_of(again)


async def test_a_preview_that_has_lapsed_says_so_and_stores_nothing(club):
    async def new_season(_):
        await play_in(club, club.guild, club.members[0])
        await start_season(club.db, club.guild.id, None)

    for cause, lapse in [
        ("expired", lambda preview: club.tap(club.organiser, preview, "Cancel")),
        ("expired", lambda _: club.wait(KEPT_MINUTES * 60)),
        ("A new season has begun", new_season),
        ("expired", lambda _: club.restart()),
    ]:
        preview = await ask(club, club.organiser, "league import", file=SHEET)
        store = buttons_of(preview)[0].custom_id
        await lapse(preview)
        assert cause in text(await club.forge(club.organiser, preview, store))
    assert "Wes" not in await dump(club.db)


@pytest.mark.parametrize("trouble", [aiohttp.ServerDisconnectedError, TimeoutError])
async def test_a_file_or_member_that_discord_will_not_give_is_refused_in_words(
    club, monkeypatch, trouble
):
    async def fail(*_):
        raise trouble

    monkeypatch.setattr(discord.Attachment, "read", fail)
    monkeypatch.setattr(discord.Guild, "fetch_member", fail)
    assert "Attach it again" in await organise(club, "import", file=SHEET)
    assert "Try again" in await organise(club, "record", **teams(club.members[0], "B", "C", "D"))


async def test_a_game_that_is_recorded_twice_is_pointed_out(club):
    await organise(club, "record", **teams("A", "B", "C", "D", score=(10, 6)))
    assert "same" not in await organise(club, "record", **teams("A", "B", "C", "D", score=(6, 10)))
    await club.wait(121)
    again = await organise(club, "record", **teams("d", "c", "b", "a", score=(6, 10)))
    assert "Game 1 has the same players and score" in again


async def test_a_preview_too_long_for_a_message_attaches_every_doubt(club):
    rows = "\n".join(f",{number},A{number} & B,C & D,99,0" for number in range(300))
    file = "long.csv", (HEADER + rows).encode()
    preview = await ask(club, club.organiser, "league import", file=file)
    assert "Doubts (300)" in words_of(preview)
    assert "300 new games" in words_of(preview)
    assert (await preview.attachments[0].read()).count(b"an unlikely score") == 300
    without_attach_files(club)
    assert "I need Attach Files" in await organise(club, "import", file=file)


async def test_bad_input_is_refused_in_words(club):
    adi, stranger = club.members[0], club.env.create_user("Stranger")
    for cause, command, options in [
        ("more than 10 MB", "import", {"file": ("big.csv", bytes(MAX_BYTES + 1))}),
        ("Row 2", "import", {"file": ("bad.csv", f"{HEADER},,A & B,C & D,ten,4".encode())}),
        ("no games to export", "export", {}),
        ("not one player", "record", teams(f"{adi.mention} {adi.mention}", "B", "C", "D")),
        ("not in this server", "record", teams(stranger, "B", "C", "D")),
        ("not in this server", "record", teams(f"<@{'9' * 19}>", "B", "C", "D")),
        ("not a mention", "record", teams("@Adi", "B", "C", "D")),
        ("no finished game", "void", {"game": 2**53 - 1, "reason": "huge"}),
        ("A bot cannot", "record", teams(club.bot.user, "B", "C", "D")),
        ("in the game twice", "record", teams(adi, "B", "C", adi)),
    ]:
        assert cause in await organise(club, command, **options)
    assert "not both" in words_of(await ask(club, adi, "stats", member=adi, guest="Xi"))
    assert await dump(club.db) == ""


async def test_names_and_reasons_stay_text(club):
    adi = club.members[0]
    said = [
        await organise(club, "record", **teams(adi, LINK, "Hi @everyone", "**`")),
        await organise(club, "record", **teams(LINK, LINK, "C", "D")),
        await organise(club, "void", game=1, reason=LINK),
        await organise(club, "correct", game=1, reason=LINK),
        await club.say(adi, "standings"),
        await club.say(adi, "standings", season=LINK),
        await club.say(adi, "history"),
        await organise(club, "link", guest=LINK, member=adi),
    ]
    for words in said:
        assert r"\[x\]" in words
        assert "[x]" not in words
        assert "@everyone" not in words


async def test_the_longest_trail_and_names_fit_discords_limits(club):
    adi = club.members[0]
    await organise(club, "record", **teams(adi, *(mark * 100 for mark in "*_~")))
    for points in range(7):
        await organise(club, "correct", game=1, reason="@" * 200, team2_score=points + 1)
    trail = await ask(club, adi, "history", game=1)
    assert len(trail.embeds[0].fields) == 6
    assert len(trail.embeds[0]) <= 6000
    assert "**6**" in text(await club.tap(adi, trail, "Next"))


async def test_without_attach_files_the_words_stand_alone(club):
    adi = club.members[0]
    for _ in range(3):
        await play_in(club, club.guild, adi)
    without_attach_files(club)
    assert "Attach Files" in await organise(club, "export")
    stats = await ask(club, adi, "stats")
    await confirm(club, "season", "Archive")
    for message in (stats, club.board()):
        assert "Adi" in words_of(message)
        assert not message.attachments


async def test_in_a_dm_i_choose_among_the_servers_that_i_am_in_now(club):
    adi = club.members[0]
    assert "no games in any server" in text(await adi.user.slash("standings"))
    await play_in(club, club.guild, adi)
    assert "Zed" in text(await adi.user.slash("standings"))

    rival = club.env.create_guild("The Rivals")
    rival.add_member(adi.user)
    await club.env.settle()
    await play_in(club, rival, adi, "Uma Vic Wes")
    for command in ("standings", "stats"):
        choice = (await adi.user.slash(command)).response.message
        assert labels(choice)[:2] == ["The Club", "The Rivals"]
        assert ("With friends: 2 won" in words_of(choice)) == (command == "stats")
        shown = text(await club.tap(adi, choice, "The Rivals"))
        assert "Uma" in shown
        assert "Zed" not in shown
    assert "Stats · Vic" in text(await adi.user.slash("stats", guest="Vic"))

    rival.remove_member(adi.user)
    await club.env.settle()
    assert "not in" in text(await club.tap(adi, choice, "The Rivals"))
    assert "Zed" in text(await adi.user.slash("standings"))
    assert "no finished game 2" in await club.say(adi, "history", game=2)


async def test_a_button_that_names_another_server_shows_nothing_of_it(club):
    adi, rival = club.members[0], club.env.create_guild("The Rivals")
    rival.add_member(adi.user)
    await play_in(club, rival, adi)
    routes = {"standings": (1, "wins", 0), "stats": (1,), "history": (1, 0), "game": (1, 0)}
    row = tuple(Button(verb, button_id(verb, rival.id, *rest)) for verb, rest in routes.items())
    await club.services.api.send(club.channel.id, Screen(rows=(row,)), "1", priority=Priority.IDLE)
    [message] = club.posts()
    for verb in routes:
        assert "belongs to a server" in text(await club.tap(adi, message, verb))
