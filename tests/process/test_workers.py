"""Worker processes that are busy, late or stuck."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.core.runtime.workers import Workers, WorkersBusy
from tests.loopback import ROOMY, UNPACED, BotProcess, Loopback, Party


async def test_a_full_queue_refuses_and_a_stuck_worker_is_replaced():
    workers = Workers(1, queue=1, patience=0.1)
    stuck = asyncio.ensure_future(workers.run(signal.pause))
    await asyncio.sleep(0)
    with pytest.raises(WorkersBusy):
        await workers.run(abs, -1)
    with pytest.raises(WorkersBusy):
        await stuck
    workers.patience = 60
    assert await workers.run(abs, -1) == 1
    workers.stop()


async def test_everyone_queued_behind_a_stuck_job_is_told_though_some_have_given_up():
    workers = Workers(1, queue=9, patience=0.5)
    jobs = [asyncio.ensure_future(workers.run(signal.pause)) for _ in range(8)]
    await asyncio.sleep(0)
    impatient = jobs.pop(5)
    impatient.cancel()
    outcomes = await asyncio.wait_for(asyncio.gather(*jobs, return_exceptions=True), 30)
    assert {type(outcome) for outcome in outcomes} == {WorkersBusy} and impatient.cancelled()


ABANDONS_A_JOB = """
import asyncio, os, signal
from bot.core.runtime.workers import Workers

async def main():
    workers = Workers(1, queue=1)
    await workers.run(os.getpid)
    await asyncio.wait([asyncio.ensure_future(workers.run(signal.pause))], timeout=0.2)
    workers.stop()

asyncio.run(main())
"""


def test_a_process_exits_without_waiting_for_a_job():
    command = [sys.executable, "-c", ABANDONS_A_JOB]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=30, check=False)
    assert ended.returncode == 0 and "Traceback" not in ended.stderr


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="finds the workers in /proc")
@pytest.mark.slow
async def test_a_table_goes_on_while_its_workers_are_frozen(tmp_path):
    async with Loopback(limits=ROOMY) as discord:
        party = Party(discord, discord.add_channel(discord.add_guild()), people=3)
        async with BotProcess(discord, tmp_path, **UNPACED) as bot:
            await party.sit(hands=3)
            for _ in range(12):
                await party.move()
            tasks = Path(f"/proc/{bot.pid}/task").iterdir()
            frozen = [int(pid) for task in tasks for pid in (task / "children").read_text().split()]
            assert frozen
            try:
                for pid in frozen:
                    os.kill(pid, signal.SIGSTOP)
                moves = [await party.move() for _ in range(12)]
            finally:
                for pid in frozen:
                    os.kill(pid, signal.SIGCONT)
            await discord.until(lambda: all(move.confirmation for move in moves))
