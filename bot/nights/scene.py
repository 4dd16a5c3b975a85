"""Everything that a night's overview shows, gathered at one moment."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.nights.attendance import expected
from storage.database import Reader
from storage.league import results
from storage.league.model import Entry
from storage.model import Status, Table
from storage.nights.model import Attendee, Night


class NightScene(NamedTuple):
    """`games` and `entries` go by table id. An entry is a result as it now stands."""

    night: Night
    games: Mapping[int, Table]
    entries: Mapping[int, Entry]
    expected: list[Attendee]


async def scene_of(db: Reader, night: Night, games: Mapping[int, Table]) -> NightScene:
    """Given the games of the night's latest round."""
    entries = {
        game.id: result.entry
        for game in games.values()
        if game.status is Status.FINISHED
        and (result := await results.get(db, night.guild_id, game.id))
    }
    return NightScene(night, games, entries, expected(night, games.values()))
