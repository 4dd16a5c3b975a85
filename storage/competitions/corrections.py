"""What a correction needs to know about a game's match, and to change in its round."""

from bot.competitions.model import RoundPlace
from bot.competitions.terms import CompetitionTerms
from storage.core.preferences import server_settings
from storage.db.database import Reader, Transaction
from storage.db.rows import insert_rows, to_row
from storage.league.conditions import Conditions

_MATCH_OF_GAME = (
    "SELECT match_id FROM tables WHERE id = $1"
    " UNION SELECT match_id FROM reports WHERE result_id = $1"
)


async def conditions_of(db: Reader, guild_id: int, game_id: int) -> Conditions | None:
    """Those of the night or tournament that a game belongs to, if it belongs to one."""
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
    place = who._replace(number=to.number, seat=to.seat, left_over=to.left_over)
    row = to_row(place, competition_id=night_id)
    await insert_rows(tx, "round_places", row, key=("competition_id", "round", "user_id"))
