"""Starting badly takes one line to explain, and stopping at any moment is clean."""

import asyncio
import re
import signal
import socket
import sys
from pathlib import Path

import pytest

from tests.loopback import BotProcess, Loopback
from tests.process import rig

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
async def discord():
    async with Loopback(limits=rig.PATIENT) as server:
        yield server


async def last_words(bot):
    """All that a process says before it gives up, its ordinary log aside."""
    await bot.launch()
    try:
        assert await bot.wait(60) == 1
    finally:
        await bot.kill()
    [line] = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert bot.settings["DISCORD_TOKEN"] not in line
    return line


@pytest.mark.slow
async def test_each_wrong_start_is_one_line(discord, tmp_path_factory):
    def bot(**settings):
        return BotProcess(discord, tmp_path_factory.mktemp("bot"), **settings)

    with socket.create_server((rig.HOST, 0)) as taken, socket.socket() as closed:
        closed.bind((rig.HOST, 0))
        astray = bot()
        astray.settings["DISCORD_API_URL"] = f"http://{rig.HOST}:{closed.getsockname()[1]}/api"
        discord.faults.inject("GET", "/gateway/bot", 503)
        starts = {
            "Discord refused DISCORD_TOKEN": bot(DISCORD_TOKEN="a.wrong.token"),
            "Cannot reach Discord": astray,
            "Cannot listen on HEALTH_PORT": bot(HEALTH_PORT=taken.getsockname()[1]),
            "Discord names no gateway": bot(),
        }
        lines = await asyncio.gather(*map(last_words, starts.values()))
    for cause, line in zip(starts, lines, strict=True):
        assert line.startswith(f"euchre: {cause}")


def status_of(pid, field):
    try:
        return re.search(rf"{field}:\s+(\S+)", Path(f"/proc/{pid}/status").read_text())[1]
    except OSError:
        return None


@on_linux
@pytest.mark.parametrize("moment", ["loading", "logging in"])
async def test_sigterm_during_start_up_is_a_clean_exit(discord, tmp_path, moment):
    bot = BotProcess(discord, tmp_path)
    hang = discord.faults.inject("GET", "/users/@me", "hang")
    reached = {
        "loading": lambda: int(status_of(bot.pid, "SigCgt"), 16) >> (signal.SIGTERM - 1) & 1,
        "logging in": lambda: hang.hits,
    }
    await bot.launch()
    try:
        await discord.until(reached[moment], 60)
        assert await bot.terminate() == 0
    finally:
        await bot.kill()
    rig.check_log(bot)


@on_linux
@pytest.mark.slow
async def test_a_second_process_is_refused_and_sigterm_leaves_no_worker(discord, tmp_path):
    async with rig.hasty_bot(discord, tmp_path) as bot:
        second = asyncio.create_task(last_words(BotProcess(discord, tmp_path)))
        party = await rig.seated(discord, people=1, rules={"points": 10})
        assert "Another euchre process is already serving" in await second

        def children():
            pids = (path.name for path in Path("/proc").glob("[0-9]*"))
            return [pid for pid in pids if status_of(pid, "PPid") == str(bot.pid)]

        for _ in range(2):
            await party.move()
        workers = await discord.until(children)
        assert await bot.terminate() == 0
        await discord.until(lambda: all(status_of(pid, "State") in (None, "Z") for pid in workers))
    rig.check_log(bot)
