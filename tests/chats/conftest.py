"""One real process on the loopback server, for all the tests of a file."""

import pytest_asyncio

from tests.loopback import Loopback
from tests.process import rig


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with Loopback(limits=rig.PATIENT) as server:
        yield server


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(discord, tmp_path_factory):
    async with rig.hasty_bot(discord, tmp_path_factory.mktemp("bot")) as process:
        yield process
    rig.check_log(process)
    assert not any(each.refused_follow_ups for each in discord.interactions.values())
