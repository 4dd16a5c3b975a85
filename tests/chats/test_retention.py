"""How long the games of a chat are kept."""

import pytest

from bot.core.runtime.timing import DAY
from bot.privacy.screens import CHAT_KEPT_DAYS, KEPT_DAYS
from storage.core import servers

CHAT = 1 << 50


@pytest.mark.parametrize(
    ("idle_days", "kept"), [(KEPT_DAYS + 1, True), (CHAT_KEPT_DAYS + 1, False)]
)
async def test_an_idle_chats_games_are_erased_after_a_year(club, idle_days, kept):
    table = await club.deal()
    await club.services.tables.end(table.id)
    now = club.services.clock()
    async with club.db.transaction() as tx:
        await tx.execute("UPDATE tables SET guild_id = $1, in_chat = 1", CHAT)
        await servers.note_visit(tx, CHAT, now - 2 * CHAT_KEPT_DAYS * DAY)
        await servers.note_visit(tx, CHAT, now - idle_days * DAY)
    await club.services.removals.erase_old()
    assert bool(await club.db.fetch("SELECT id FROM tables")) is kept
    assert (CHAT in await servers.membership(club.db)) is kept
