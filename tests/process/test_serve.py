"""`euchre serve` as its own process, on the loopback Discord."""

import pytest

from benchmarks.crashes.__main__ import BESIDE_TABLES
from benchmarks.crashes.kills import survive
from tests.loopback import ROOMY, UNPACED, BotProcess, Loopback, Party
from tests.loopback.interactions import TOKEN_PREFIX


@pytest.fixture
async def discord():
    async with Loopback(limits=ROOMY) as server:
        yield server


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.fixture
async def bot(discord, channel, tmp_path):
    async with BotProcess(discord, tmp_path, **UNPACED) as process:
        yield process
    assert "Traceback" not in process.log
    assert discord.token not in process.log and TOKEN_PREFIX not in process.log


def refused(discord):
    return [request for request in discord.requests if (request.status or 0) >= 400]


@pytest.mark.slow
async def test_a_whole_game_costs_about_one_counted_request_a_move(discord, channel, bot):
    party = Party(discord, channel)
    await party.sit()
    await party.finish()
    await discord.quiet()
    await discord.until(lambda: all(move.confirmation for move in party.moves))
    assert not refused(discord)
    (updates,) = party.boards.values()
    # The board skips steps when play is this fast. With people it shows each, so charge for that.
    shown = {update.decision for update in updates}
    skipped = sum(decision not in shown for decision in range(1, max(shown)))
    counted = sum(each.counted and "/channels" in each.path for each in discord.requests)
    assert (counted + skipped) / max(shown) <= 1.2


@pytest.mark.slow
async def test_slash_commands_alone_play_a_game_against_computers(discord, channel, bot):
    party = Party(discord, channel, people=2, typed=True)
    await party.sit(points=2)
    await party.finish()
    assert len(party.endings) == 1
    await discord.until(lambda: all(move.confirmation for move in party.moves))
    assert not refused(discord)


@pytest.mark.slow
async def test_sigterm_ends_it_cleanly_and_the_game_goes_on_afterwards(discord, channel, bot):
    party = Party(discord, channel)
    await party.sit(points=1)
    for _ in range(6):
        await party.move()
    assert await bot.terminate() == 0
    await discord.until(lambda: not discord.gateway.connected)
    # SQLite removes its write-ahead log only when it is closed properly.
    assert not bot.database.with_name(f"{bot.database.name}-wal").exists()
    await bot.start()
    await party.finish()
    await discord.until(lambda: all(move.confirmation for move in party.moves))
    assert sum(request.method == "PUT" for request in discord.requests) == 1


@pytest.mark.slow
async def test_kills_lose_nothing_and_repeat_nothing(tmp_path):
    brief = {"tables": 4, "kills": 4, "uptime": 0.6, "points": 1}
    played, faults = await survive(tmp_path, **brief, seed=1, others=BESIDE_TABLES)
    assert played["Games finished"] >= 4
    assert {name: cases for name, cases in faults.items() if cases} == {}
