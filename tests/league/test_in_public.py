"""The league where everyone sees it: the standings channel, sharing, and the all-time table."""

import discord

from bot.demo.simulator import words_of
from tests.league.organising import ask, confirm, organise, play_in, store, teams
from tests.support.club import PACE, labels, text


async def test_the_standings_channel_follows_every_kind_of_change(either_club):
    club, adi = either_club, either_club.members[0]
    channel = club.guild.create_text_channel("table")

    async def table():
        await club.wait(PACE.sweep)
        [message] = club.posts(channel)
        return message

    assert "for organisers" in await club.say(adi, "settings", standings_channel=channel)
    assert f"<#{channel.id}>" in await club.say(
        club.organiser, "settings", standings_channel=channel
    )
    [first] = club.posts(channel)
    assert "No ranked games yet" in first.content

    await organise(club, "record", **teams(adi, "Wes", "Yan", "Zed"))
    assert "1. Adi (rated 1512)" in (await table()).content
    await organise(club, "correct", game=1, reason="swapped", team1_score=6, team2_score=10)
    assert "1. Yan (rated 1512)" in (await table()).content
    await organise(club, "ranking", by="wins")
    assert "1. Yan (1 win)" in (await table()).content
    await store(club, ",,Uma & Yan,Vic & Zed,10-0")
    assert "1. Yan (2 wins)" in (await table()).content
    await club.restart()
    await confirm(club, "undo", "Undo")
    assert "Uma" not in words_of(await table())
    question = await club.tap(adi, await ask(club, adi, "privacy"), "Erase")
    await club.tap(adi, question.response.message, "Erase for good")
    assert "Adi" not in words_of(await table())
    await confirm(club, "season", "Archive", name="Spring")
    assert "No ranked games yet in **Spring**" in (await table()).content
    assert (await table()).id == first.id

    await club.restart(down_for=7200)
    assert (await table()).id == first.id, "an old message that is right was posted again"


async def test_the_standings_message_is_replaced_moved_and_removed(either_club):
    club = either_club
    one, two = (club.guild.create_text_channel(name) for name in ("one", "two"))
    denied = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    locked = club.guild.create_text_channel("locked", overwrites=denied)
    await club.env.settle()
    assert "**Send Messages**" in await club.say(
        club.organiser, "settings", standings_channel=locked
    )

    await club.say(club.organiser, "settings", standings_channel=one)
    club.env.backend.delete_message(one.id, club.board(one).id)
    await play_in(club, club.guild, club.members[0])
    await club.wait(PACE.sweep)
    assert "Adi" in club.board(one).content

    page = await ask(club, club.organiser, "settings", standings_channel=two)
    assert [len(club.posts(channel)) for channel in (one, two)] == [0, 1]
    assert "Standings channel: none" in text(await club.tap(club.organiser, page, "Remove"))
    await play_in(club, club.guild, club.members[1])
    await club.wait(PACE.sweep)
    assert not club.posts(two)


async def test_answers_say_their_gist_without_embeds_and_can_be_shared(either_club):
    club, (adi, barbara, *_) = either_club, either_club.members
    await play_in(club, club.guild, adi, score=(4, 10))
    table, stats = [await ask(club, adi, command) for command in ("standings", "stats")]
    leaders = "**Season 1**: 1. Xi (rated 1512) · 1. Zed · 3. Adi"
    assert table.content == f"{leaders}\nYou rank 3 of 4 (rated 1488)."
    assert stats.content == "**Adi** in Season 1: rank 3, 0 won, 1 lost, rated 1488."
    assert (
        await ask(club, adi, "history")
    ).content == "You have played 1 game. The latest: lost 4–10."
    game = await ask(club, barbara, "history", game=1)
    assert game.content == "Game 1: Adi & Yan **4**, Xi & Zed **10**."
    assert not club.posts()

    for private, gist in ((table, leaders), (stats, stats.content)):
        await club.tap(adi, private, "Share")
        assert club.board().content == f"{gist}\n-# Shared by <@{adi.id}>"
        assert "Share" not in labels(club.board())
        assert "👈" not in words_of(club.board())
        assert bool(club.board().attachments) == (private is table), "one game makes no chart"
    assert "Share" not in labels((await adi.user.slash("standings")).response.message)

    await organise(club, "ranking", minimum_games=3)
    young = await club.say(adi, "standings")
    assert "You rank 3 of 4" in young
    assert "Once anyone has 3 games, a rank will take that many." in young


async def test_the_all_time_table_counts_every_season(either_club):
    club, adi = either_club, either_club.members[0]
    await organise(club, "ranking", by="points a game")
    await play_in(club, club.guild, adi, score=(10, 6))
    await confirm(club, "season", "Archive")
    await play_in(club, club.guild, adi, score=(5, 10))
    ever = (await club.tap(adi, await ask(club, adi, "standings"), "All time")).response.message
    assert "You rank 3 of 4 (7.50 points a game)" in ever.content
    assert "(5.00 points a game)" in text(await club.tap(adi, ever, "This season"))

    await organise(club, "correct", game=1, reason="A slip", team1_score=13)
    [choice] = await adi.autocomplete(club.channel, "standings", "season", "all")
    assert "**All time**: 1. Adi (9.00" in await club.say(adi, "standings", season=choice["value"])
    _, games, _ = (await ask(club, club.organiser, "league export", season="all time")).attachments
    assert (games.filename, (await games.read()).count(b"Adi")) == ("all-time-games.csv", 2)
    assert "already a season" in await organise(club, "season", name="all TIME")
