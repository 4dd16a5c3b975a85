"""Everything that a night's overview shows, gathered at one moment."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.competitions.attendance import expected
from bot.competitions.model import Attendee, Competition
from bot.competitions.results import Results, results_of
from bot.tables.model import Table
from storage.db.database import Reader


class NightScene(NamedTuple):
    """`games` go by table id. `results` are None while the bot's tables are playing."""

    night: Competition
    games: Mapping[int, Table]
    expected: list[Attendee]
    results: Results | None = None


async def scene_of(db: Reader, night: Competition, games: Mapping[int, Table]) -> NightScene:
    """Given the games of the night's latest round."""
    between_rounds = night.round and not (night.playing or night.unopened)
    results = await results_of(db, night) if between_rounds else None
    return NightScene(night, games, expected(night, games.values()), results)
