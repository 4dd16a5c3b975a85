"""Finding, starting and ranking seasons."""

from dataclasses import replace

from bot.league.model import ALL_TIME, Season
from euchre.league.sheets import name_key
from euchre.league.sheets.sheet import quoted
from euchre.league.standings import Measure, Ranking
from euchre.refusal import Refusal
from euchre.user_text import tidy
from storage.db.database import Database, Reader
from storage.league import results, seasons, totals

MAX_SEASON_NAME = 50


async def find_season(db: Reader, guild_id: int, typed: int | str | None = None) -> Season:
    """The current season, or the one with this name, or else this number. 0 is all time."""
    known = await seasons.seasons(db, guild_id)
    if typed is None:
        return known[-1]
    choices = [seasons.all_time(known[-1]), *known]
    spellings = {str(season.number): season for season in choices}
    if isinstance(typed, str):
        spellings |= {name_key(season.name): season for season in choices}
    typed = str(typed)
    if name_key(typed) not in spellings:
        latest = ", ".join(quoted(season.name) for season in reversed(known[-5:]))
        raise Refusal(f"There is no season {quoted(typed)}. Choose one such as {latest}.")
    return spellings[name_key(typed)]


async def season_to_add_to(db: Reader, guild_id: int, typed: int | str | None) -> Season:
    """`find_season`, for results that are to be stored."""
    season = await find_season(db, guild_id, typed)
    if season.number == ALL_TIME:
        raise Refusal("Results go into one season, and “All time” adds the seasons up.")
    return season


async def next_season(db: Reader, guild_id: int, name: str | None) -> tuple[Season, Season]:
    """The current season, and the one that `start_season` would put in its place.

    A season without games is only renamed, so a command given twice archives nothing empty.
    """
    if name is not None and not (name_key(name) and len(tidy(name)) <= MAX_SEASON_NAME):
        raise Refusal(f"A season's name takes 1 to {MAX_SEASON_NAME} characters.")
    known = await seasons.seasons(db, guild_id)
    old = known[-1]
    played = await results.any_ranked(db, guild_id, old.number)
    played = played or await totals.any_in(db, guild_id, old.number)
    if not played and name is None:
        raise Refusal(f"{quoted(old.name)} has no games yet. Give a name to rename it.")
    number = old.number + played
    new = replace(old, number=number, name=tidy(name or f"Season {number}"))
    taken = seasons.all_time(old), *known[: number - 1]
    if any(name_key(other.name) == name_key(new.name) for other in taken):
        raise Refusal(f"There is already a season {quoted(new.name)}. Choose another name.")
    return old, new


async def start_season(
    db: Database, guild_id: int, name: str | None, number: int | None = None
) -> tuple[Season, Season]:
    """Archive the current season and begin the next, with the same ranking. Returns both.

    `number` is what the organiser was told the new season would be. Any other is refused.
    """
    async with db.transaction() as tx:
        await seasons.lock(tx, guild_id)
        old, new = await next_season(tx, guild_id, name)
        if number is not None and new.number != number:
            raise Refusal("The league has changed since you asked. Run /league season again.")
        await seasons.save(tx, guild_id, new)
    return old, new


async def set_ranking(
    db: Database,
    guild_id: int,
    measure: Measure | None,
    minimum_games: int | None,
    best_nights: int | None = None,
) -> Season:
    """Change how the current season, and those after it, are ranked. None leaves a choice be."""
    async with db.transaction() as tx:
        await seasons.lock(tx, guild_id)
        season = await find_season(tx, guild_id)
        old = season.ranking
        if best_nights and (measure := measure or Measure.NIGHTS) is not Measure.NIGHTS:
            raise Refusal("`best` is for ranking by night totals. Leave it out, or choose those.")
        ranking = Ranking(
            measure or old.measure,
            old.minimum_games if minimum_games is None else minimum_games,
            old.best_nights if best_nights is None else best_nights,
        )
        season = replace(season, ranking=ranking)
        await seasons.save(tx, guild_id, season)
    return season
