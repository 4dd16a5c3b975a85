"""A chat's taps arrive on shard 0, while another process may hold its table."""

import pytest

from tests.chats.steps import PATIENT, counted_since
from tests.loopback import ChatParty, Loopback
from tests.process import rig
from tests.support.postgres import needs_postgres, scratch_database

pytestmark = [needs_postgres, pytest.mark.slow]


async def test_tokens_reach_the_process_that_holds_the_table(tmp_path):
    async with scratch_database() as url, Loopback(limits=rig.PATIENT, shards=2) as discord:
        first, second = (
            rig.hasty_bot(discord, tmp_path, DATABASE_URL=url, SHARD_COUNT=2, SHARD_IDS=shard)
            for shard in (0, 1)
        )
        async with first, second:
            while ((chat := discord.add_chat()).id >> 22) % 2 == 0:
                pass
            party = ChatParty(discord, chat, **PATIENT)
            await party.sit()
            for _ in range(4):
                move = await party.move()
            await discord.until(lambda: party.boards[move.table][-1].decision > move.decision)
        assert counted_since(discord, 0) == []
        for bot in (first, second):
            rig.check_log(bot)
