"""Computer players, hints and reviews, with real worker processes."""

import json
import multiprocessing
import os
import signal

import pytest

from bot.demo.simulator import words_of
from bot.tables.model import Status
from bot.tables.moves import level_of
from bot.tables.timekeeper import seed_of
from euchre.actions import Pass
from euchre.players import club as club_player
from euchre.players import levels
from euchre.records.egn_reader import read_record
from euchre.records.referee import replay
from tests.support.club import labels, text


@pytest.mark.slow
async def test_experts_fill_the_seats_and_move_at_an_even_pace(club):
    adi = club.members[0]
    await club.say(adi, "join")
    await club.tap(adi, club.board(), "Fill with computers")
    table = await club.table()
    assert "🤖 Chip & 🤖 Gizmo" in words_of(club.board()) and not table.ranked
    while table.game.turn != 0:
        expected = levels.choose("expert", table.game.seat_view(table.game.turn), seed_of(table))
        await club.wait(1.4)
        assert (await club.table()).decision == table.decision
        await club.wait(0.1)
        table = await club.table()
        assert table.game.hand.moves[-1].action == expected


async def test_the_stand_in_is_simple_only_where_the_game_counts(club):
    ranked = await club.seat()
    people = [club.add_member(f"Guest {n}") for n in range(4)]
    casual = await club.seat(people, club.guild.create_text_channel("other"), casual=True)
    assert (level_of(ranked, 0), level_of(casual, 0)) == ("simple", "expert")


async def test_a_person_takes_a_computers_seat_but_never_a_second(club):
    adi, barbara, *_ = club.members
    await club.say(adi, "join")
    await club.say(adi, "table start", level="club")
    await club.say(barbara, "join", seat="East")
    await club.wait(5)
    assert (await club.table()).decision == 1, "the computer's move is dropped"
    assert "Your turn" in club.hand(barbara).content
    await club.say(barbara, "leave")
    assert "cannot take another seat" in await club.say(barbara, "join", seat="West")


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
async def test_when_the_workers_die_the_club_move_is_played(club):
    adi = club.members[0]
    others = set(multiprocessing.active_children())
    await club.say(adi, "join")
    await club.say(adi, "table start")
    for worker in set(multiprocessing.active_children()) - others:
        os.kill(worker.pid, signal.SIGKILL)
        worker.join()
    await club.wait(1.5)
    table = await club.table()
    await club.wait(1.5)
    made = (await club.table()).game.hand.moves[-1].action
    assert made == club_player.choose(table.game.seat_view(table.game.turn))


async def test_practice_is_wholly_in_the_dm(club):
    adi = club.members[0]
    await adi.user.slash("practice", level="club", points=1)
    table = await club.play(table=await club.tables.of_person(adi.id))
    assert table.status is Status.FINISHED and not club.channel.history()
    assert len(club.dms(adi)) == len(table.game.hands)
    await club.tap(adi, club.hand(adi), "Rematch")
    again = await club.tables.of_person(adi.id)
    assert (again.level, again.rules.points) == ("club", 1)
    await adi.user.slash("leave")
    assert (await club.tables.get(again.id)).status is Status.ENDED


async def test_a_rematch_brings_the_computers_back(club):
    adi = club.members[0]
    await club.say(adi, "table new", points=1)
    await club.say(adi, "table start", level="simple")
    await club.play()
    await club.tap(adi, club.board(), "Rematch")
    table = await club.table()
    assert (table.status, table.level) == (Status.PLAYING, "simple")


@pytest.mark.slow
async def test_a_hint_is_private_and_gives_the_runners_up(stacked_club):
    club = stacked_club
    adi, barbara, *_ = club.members
    await club.seat(casual=True)
    result = await barbara.slash(club.channel, "hint")
    assert result.ephemeral and "Best: order up" in text(result) and "Or pass (" in text(result)
    await club.tap(barbara, club.hand(barbara), "Hint")
    assert "Best: order up" in club.hand(barbara).content
    assert "not your turn" in await club.say(adi, "hint")


async def test_hints_are_off_in_ranked_games(club):
    await club.seat()
    assert "Hints are off" in await club.say(club.members[1], "hint")
    assert "Hint" not in labels(club.hand(club.members[1]))


@pytest.mark.slow
async def test_a_review_lays_a_finished_hand_open_and_finds_the_mistake(stacked_club):
    club = stacked_club
    adi, barbara, chi, _ = club.members
    await club.seat()
    assert "No hand of game 1 has finished" in await club.say(adi, "review")
    await club.by_button(barbara, Pass())
    await club.say(chi, "order", alone=True)  # with one trump
    await club.play(until=lambda table: len(table.game.hands) == 2)
    result = await chi.slash(club.channel, "review")
    assert "You chose to order up alone. Better: **pass**" in text(result)
    [picture] = result.response.attachments
    assert picture.filename == "deal.png" and "Barbara" in picture.description
    assert "last finished hand of game 1 is hand 1" in await club.say(chi, "review", hand=2)
    club.deny("attach_files")
    watcher = await club.tap(club.organiser, club.posts()[1], "Review")
    assert not watcher.response.attachments and "Your play" not in text(watcher)
    assert "**Barbara** J♥ hearts · A♥ hearts · K♥ hearts" in text(watcher)


@pytest.mark.slow
async def test_a_finished_game_can_be_downloaded_but_only_from_its_own_server(club):
    await club.seat(points=2)
    table = await club.play()
    [file] = (await club.tap(club.organiser, club.board(), "Download")).response.attachments
    data = await file.read()
    assert json.loads(data)["metadata"]["players"][0] == "Adi"
    assert replay(read_record(data))[-1].game.score == table.game.score
    elsewhere = club.env.create_guild("Elsewhere")
    stranger = elsewhere.add_member(club.env.create_user("Stranger"))
    result = await stranger.slash(elsewhere.create_text_channel("general"), "review", game=1)
    assert text(result) == "There is no game 1."
