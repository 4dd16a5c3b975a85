"""A table of any size is stored, and goes on after a restart."""

from dataclasses import replace

import pytest

from bot.tables import motions, seating
from bot.tables.model import Motion, Status
from euchre.house_rules import PRESETS
from storage.tables import tables


@pytest.mark.parametrize("preset", ["two-handed", "three-handed", "six-handed", "british"])
async def test_it_is_dealt_from_its_own_pack_and_loads_as_it_was(club, preset):
    rules = PRESETS[preset]
    table = await club.deal(rules=rules)
    assert table.status is Status.PLAYING and len(table.starters) == rules.players
    assert sorted(table.game.hand.shuffle.pack) == sorted(rules.variant.cards)
    assert await tables.load(club.db, table.id) == table


async def test_last_of_three_cannot_end_a_game_whose_level_leaders_have_left(club):
    adi, barbara, chi, _ = club.members
    table = await club.deal(rules=PRESETS["three-handed"])
    for member in (adi, barbara):
        table = seating.leave(table, member.id)
    table = replace(table, game=replace(table.game, opening_score=(9, 9, 0)))
    asked = motions.propose(table, Motion.END, chi.id, organiser=False, now=0)
    assert (asked.status, asked.motion_sides) == (Status.PLAYING, (2,))
