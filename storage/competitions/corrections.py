"""What a correction needs to know about a game's match, and to change in its round."""

import json
from typing import NamedTuple

from bot.competitions.model import RoundPlace
from bot.competitions.terms import CompetitionTerms
from bot.tables.model import Reason
from euchre.house_rules import HouseRules
from storage.core.preferences import server_settings
from storage.db.database import Reader, Transaction

_MATCH_OF_GAME = (
    "SELECT match_id FROM tables WHERE id = $1"
    " UNION SELECT match_id FROM reports WHERE result_id = $1"
)


class Conditions(NamedTuple):
    """How a game was played."""

    rules: HouseRules
    knockout: bool
    stopped: bool = False  # at one of the bot's tables, before it had run its course


async def conditions_of(db: Reader, guild_id: int, game_id: int) -> Conditions | None:
    """None for a game that was recorded or imported, whose rules nobody told us."""
    sql = "SELECT rules, play_off, reason FROM tables WHERE id = $1"
    for rules, play_off, reason in await db.fetch(sql, game_id):
        return Conditions(HouseRules(**json.loads(rules)), bool(play_off), reason == Reason.STOPPED)
    for terms, knockout in await db.fetch(
        "SELECT terms, knockout FROM matches JOIN competitions ON competitions.id = competition_id"
        f" WHERE matches.id IN ({_MATCH_OF_GAME}) UNION SELECT terms, 0 FROM competitions"
        " WHERE id = (SELECT night_id FROM league_results WHERE id = $1)",
        game_id,
    ):
        house = (await server_settings(db, guild_id)).rules
        return Conditions(CompetitionTerms.from_text(terms).rules(house), bool(knockout))
    return None


async def table_of(db: Reader, game_id: int) -> tuple[int, int] | None:
    """The round in which a night's game was played, and its table's number, until it is over."""
    sql = f"SELECT round, number FROM matches WHERE id IN ({_MATCH_OF_GAME})"
    return next(((row[0], row[1]) for row in await db.fetch(sql, game_id)), None)


async def move(tx: Transaction, night_id: int, who: RoundPlace, to: RoundPlace) -> None:
    """Put someone in another place of their round, which may be a bye."""
    await tx.execute(
        "INSERT INTO round_places (competition_id, round, user_id, name, number, seat, left_over)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (competition_id, round, user_id)"
        " DO UPDATE SET number = $5, seat = $6, left_over = $7",
        *(night_id, who.round, who.user_id, who.name, to.number, to.seat, int(to.left_over)),
    )
