"""An organiser's ways of ending a night or a tournament."""

from bot.competitions import accepted_scores, lifecycle, rounds
from bot.competitions.model import Competition
from bot.tables.service import Tables
from storage.db.database import Database


async def close_night(db: Database, night: Competition, now: float) -> None:
    """Seat no more rounds. Games in play and scores that are still out are waited for."""
    if night.settled:
        raise lifecycle.NotOpen(night.kind)
    await lifecycle.close(db, night, now)


async def end_night_now(tables: Tables, night: Competition) -> None:
    """Stop waiting for a night's games and scores."""
    await rounds.end_games(tables, night)
    if night.terms.in_person and not night.settled:
        await accepted_scores.stop_waiting(tables.db, night, tables.clock())


async def close_tournament(tables: Tables, tournament: Competition) -> None:
    """Let undisputed scores stand, and end the tournament without any other."""
    await accepted_scores.stop_waiting(tables.db, tournament, tables.clock())
    await lifecycle.close(tables.db, tournament, tables.clock())
    await rounds.end_games(tables, tournament)
