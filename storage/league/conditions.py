"""The conditions under which a league's game was played."""

import json
from typing import NamedTuple

from bot.tables.model import Reason
from euchre.house_rules import HouseRules
from storage.db.database import Reader


class Conditions(NamedTuple):
    """How a game was played."""

    rules: HouseRules
    knockout: bool
    stopped: bool = False  # at one of the bot's tables, before it had run its course


async def at_table(db: Reader, game_id: int) -> Conditions | None:
    """None for a game that the bot did not deal."""
    sql = "SELECT rules, play_off, reason FROM tables WHERE id = $1"
    for rules, play_off, reason in await db.fetch(sql, game_id):
        return Conditions(HouseRules(**json.loads(rules)), bool(play_off), reason == Reason.STOPPED)
    return None
