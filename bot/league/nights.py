"""A season's nights, worked out from its results and from the totals that have no games."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from datetime import date
from zoneinfo import ZoneInfo

from bot.core.runtime.timing import HOUR
from bot.league.days import day_at, evening_of, zone_of
from bot.league.model import ALL_TIME, LeagueResult, SheetImport, StoredTotal
from euchre.league.nights import Night, NightKey, Total, in_order
from euchre.league.sheets.limits import MAX_SCORE
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from euchre.seats import side_of
from storage.db.database import Reader, Transaction
from storage.league import imports, order, players, results, seasons, totals

_WEEK = re.compile("(Week .*?)(?:, round .*)?")
_SAME_SITTING = 6 * HOUR


async def season_nights(db: Reader, guild_id: int, season: int) -> list[Night]:
    """The nights of a season, or of all time, in order. Linked guests count for their players."""
    if season == ALL_TIME:
        numbers = [each.number for each in await seasons.seasons(db, guild_id)]
        return [night for each in numbers for night in await season_nights(db, guild_id, each)]
    links = await players.links(db, guild_id)
    calendar = _Calendar(season, await zone_of(db, guild_id), await imports.of_server(db, guild_id))
    async for page in results.entered_pages(db, guild_id, season):
        for position, result in page:
            if not result.entry.voided and (night := calendar.night_of(result, position)):
                _add_game(night, result, links)
    for count, stored in enumerate(await totals.of_season(db, guild_id, season)):
        night = calendar.night(stored.night, stored.position)
        if stored.night.night_id and not night.games:
            night.key = stored.night  # a night that was typed in has the last date given for it
        _add_total(night, stored, links)
        if not count % order.PAGE:
            await asyncio.sleep(0)
    return in_order(calendar.nights())


async def set_totals(
    tx: Transaction,
    guild_id: int,
    night: NightKey,
    by_player: Mapping[PlayerId, Total | None],
    *,
    season: int | None = None,
    extra: bool = False,
) -> None:
    """Give players their totals for a night of a season, by default the current one.

    None takes a player's total back. With `extra`, the points are added to those of their games.
    """
    figures = (figure or 0 for total in by_player.values() for figure in total or ())
    if not all(0 <= figure <= MAX_SCORE for figure in figures):
        raise Refusal(f"A total is a whole number from 0 to {MAX_SCORE}.")
    current = await seasons.lock(tx, guild_id)
    stored = [StoredTotal(season or current, night, *each, extra) for each in by_player.items()]
    await totals.add(tx, guild_id, stored)


class _Calendar:
    """Finds the night of each result and total of one season."""

    def __init__(self, season: int, zone: ZoneInfo | None, sheets: Sequence[SheetImport]) -> None:
        self._season, self._zone, self._sheets = season, zone, sheets
        self._nights: dict[int | NightKey, Night] = {}
        self._sitting: tuple[float, date] = -_SAME_SITTING, date.min  # of the last game in person

    def night(self, key: NightKey, position: int) -> Night:
        """The night with this key, begun if it is new. A day alone is the bot's night that day."""
        by_day = NightKey(key.day)
        found = self._nights.get(key.night_id or key)
        earlier = self._nights.get(by_day)
        if found is None and key.night_id and earlier and not earlier.key.night_id:
            found, earlier.key = earlier, key
        found = found or Night(key, self._season, position)
        if key.night_id:
            self._nights.setdefault(by_day, found)
        return self._nights.setdefault(key.night_id or key, found)

    def night_of(self, result: LeagueResult, position: int) -> Night | None:
        """None for a game that the bot dealt outside a night."""
        if not result.night_id and (result.plays or not result.ranked):
            return None
        if result.played_at is None:
            return self.night(self._sheets_night(result), position)
        last, day = self._sitting
        if abs(result.played_at - last) > _SAME_SITTING:
            day = (evening_of if result.night_id else day_at)(result.played_at, self._zone)
        night = self.night(NightKey(day, night_id=result.night_id), position)
        self._sitting = result.played_at, day
        return night

    def _sheets_night(self, result: LeagueResult) -> NightKey:
        if result.played_on:
            return NightKey(result.played_on)
        if week := _WEEK.fullmatch(result.round or ""):
            return NightKey(name=week[1])
        number = next((sheet.number for sheet in self._sheets if result.id in sheet.games), None)
        return NightKey(name=f"Import {number}" if number else "Undated")

    def nights(self) -> list[Night]:
        """Each night that anyone has a score in, once."""
        return list({id(night): night for night in self._nights.values() if night.scores}.values())


def _add_game(night: Night, result: LeagueResult, links: Mapping[PlayerId, PlayerId]) -> None:
    night.games.append(result.id)
    for seat, player in enumerate(result.entry.seats):
        if player:
            score = night.scores[links.get(player, player)]
            score.games += 1
            score.game_points += 0 if result.odd_length else result.entry.score[side_of(seat)]
            score.game_loners += result.loners[seat] if result.loners else 0


def _add_total(night: Night, stored: StoredTotal, links: Mapping[PlayerId, PlayerId]) -> None:
    player = links.get(stored.player, stored.player)
    score = night.scores[player]
    if stored.extra:
        score.extra = stored.total
    else:
        score.whole = stored.total
    if not (score.games or score.whole or score.extra):
        del night.scores[player]
