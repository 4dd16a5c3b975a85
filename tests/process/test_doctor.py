"""`euchre doctor --channel`, on the loopback Discord."""

import pytest

from storage.db.connect import open_database
from tests.loopback import BotProcess, Loopback, Permission, Person
from tests.loopback.process import EUCHRE


@pytest.fixture
async def discord():
    async with Loopback() as server:
        yield server


async def doctor(discord, channel, directory):
    command = EUCHRE, "doctor", "--channel", str(channel.id)
    process = BotProcess(discord, directory, command=command)
    await (await open_database(f"sqlite:///{process.database}")).close()
    await process.launch()
    status = await process.wait(60)
    assert discord.token not in process.log and "Traceback" not in process.log
    return status, [line for line in process.log.splitlines() if "[rate limit" in line]


@pytest.mark.slow
async def test_it_proves_each_step_and_cleans_up(discord, tmp_path):
    channel = discord.add_channel(discord.add_guild())
    discord.owner, discord.team = Person(discord, "Hosea", channel.guild), []
    status, steps = await doctor(discord, channel, tmp_path)
    assert status == 0 and len(steps) == 10 and all(step.startswith("ok") for step in steps)
    assert "Open a thread. [rate limit: bucket=" in steps[2] and "limit=50 remaining=49" in steps[2]
    [thread] = [each for each in channel.guild.channels if each.parent]
    assert thread.archived and not (
        channel.messages or thread.messages or discord.owner.dm.messages
    )


async def test_it_gives_discords_reason_for_each_failure_and_goes_on(discord, tmp_path):
    channel = discord.add_channel(discord.add_guild())
    discord.deny(channel, Permission.CREATE_THREADS)
    discord.faults.inject("PATCH", "/channels/*/messages/*", 50035, field="attachments.0.filename")
    status, steps = await doctor(discord, channel, tmp_path)
    picture, thread, dm = [step for step in steps if step.startswith("FAIL")]
    assert status == 1 and not channel.messages
    assert "status 400, code 50035" in picture and "attachments.0.filename" in picture
    assert "status 403, code 50013" in thread and "code 50278" in dm
