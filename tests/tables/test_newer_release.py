"""A game that a newer release stored waits, whole, for a release that can read it."""

import pytest

from bot.core.runtime.timing import HOUR
from tests.support.club import text

NEWER = {
    "version": "rules_version = 2",
    "rule": """rules = '{"fifth_suit": true}'""",
    "kind": "kind = 'relay'",
    "value": """rules = '{"misplays": "forgive"}'""",
}


async def stored(club):
    [row] = await club.db.fetch("SELECT rules, rules_version, status, closed_at FROM tables")
    return tuple(row), list(map(tuple, await club.db.fetch("SELECT * FROM log")))


async def rewrite(club, columns, *values):
    async with club.db.transaction() as tx:
        await tx.execute(f"UPDATE tables SET {columns}", *values)
    await club.restart()


@pytest.mark.parametrize("what", NEWER)
async def test_it_is_left_untouched_and_goes_on_once_it_can_be_read(club, what):
    barbara = club.members[1]
    await club.seat()
    (rules, *_), _ = await stored(club)
    await rewrite(club, NEWER[what])
    before = await stored(club)
    assert "needs a newer release" in text(await club.tap(barbara, club.hand(barbara), "Pass"))
    await club.wait(HOUR)
    assert await stored(club) == before
    await rewrite(club, "rules = $1, rules_version = 1, kind = 'pick-up'", rules)
    await club.wait(30)
    await club.tap(barbara, club.hand(barbara), "Pass")
    table = await club.table()
    assert table.decision == 2 and all(map(table.present, range(4)))


async def test_a_servers_unknown_rule_is_named_and_not_overwritten(club):
    await club.say(club.organiser, "settings", points=5)
    async with club.db.transaction() as tx:
        await tx.execute(f"UPDATE servers SET {NEWER['rule']}")
    assert "newer release" in await club.say(club.members[0], "join")
    assert "newer release" in await club.say(club.organiser, "settings", points=6)
