"""A command that Discord has given up on changes nothing."""

import asyncio
import os
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.loopback import BotProcess, Loopback, Person
from tests.loopback.interactions import THINK
from tests.process import rig

GAME = {"team1_a": "A", "team1_b": "B", "team2_a": "C", "team2_b": "D"}
SCORE = {"team1_score": 10, "team2_score": 7}


@pytest.mark.slow
async def test_a_command_that_is_reached_after_three_seconds_is_not_carried_out(tmp_path):
    async with Loopback(limits=rig.PATIENT) as discord, BotProcess(discord, tmp_path) as bot:
        channel = discord.add_channel(discord.add_guild())
        olive = Person(discord, "Olive", channel.guild, organiser=True)
        await olive.command(channel, "help").answer()
        os.kill(bot.pid, signal.SIGSTOP)
        late = olive.command(channel, "league record", **GAME, **SCORE)
        await asyncio.sleep(3.1)
        os.kill(bot.pid, signal.SIGCONT)
        await olive.command(channel, "league record", **GAME, **SCORE).answer()
        await discord.quiet()
        with closing(sqlite3.connect(bot.database)) as db:
            assert db.execute("SELECT COUNT(*) FROM league_results").fetchall() == [(1,)]
        assert not late.answered
    rig.check_log(bot)


@pytest.mark.slow
async def test_a_command_from_a_backlog_is_not_deferred_while_there_is_time_to_answer(tmp_path):
    async with Loopback(limits=rig.PATIENT) as discord, rig.hasty_bot(discord, tmp_path) as bot:
        channel = discord.add_channel(discord.add_guild())
        olive = Person(discord, "Olive", channel.guild)
        await olive.command(channel, "standings").answer()
        os.kill(bot.pid, signal.SIGSTOP)
        waiting = olive.command(channel, "standings")
        await asyncio.sleep(1)  # longer than this bot gives a handler before it defers
        os.kill(bot.pid, signal.SIGCONT)
        await waiting.answer()
        assert waiting.answer_type != THINK
    rig.check_log(bot)
