"""Which day a game belongs to. A sheet gives the day; a moment has one by the server's zone."""

from datetime import UTC, date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.core.runtime.timing import HOUR
from bot.league.model import LeagueResult
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal
from storage.core.preferences import server_settings
from storage.db.database import Reader

_WESTMOST, _EASTMOST = -12 * HOUR, 14 * HOUR
_EVENING_ENDS = 5 * HOUR  # after midnight


@cache
def _zone_names() -> list[str]:
    # Etc/GMT+5 is five hours west, the opposite of what people mean by it.
    names = available_timezones() - {"localtime", "Factory"}
    return sorted(name for name in names if not name.startswith("Etc/"))


def _spelt(name: str) -> str:
    return "_".join(name.casefold().split())


def zones_like(typed: str) -> list[str]:
    """The names of the time zones that hold this text, in any case."""
    return [name for name in _zone_names() if _spelt(typed) in name.casefold()]


def zone_named(typed: str) -> str:
    """The time zone that is meant by its name, or by its city alone."""
    alike = zones_like(typed)
    for ending in (_spelt(typed), f"/{_spelt(typed)}"):
        for name in alike:
            if name.casefold() == ending or ("/" in ending and name.casefold().endswith(ending)):
                return name
    raise Refusal(
        f"I know no time zone {quoted(typed)}. Type the nearest big city and choose from the "
        "list, such as America/Toronto."
    )


async def zone_of(db: Reader, guild_id: int) -> ZoneInfo | None:
    """The server's time zone, if it has chosen one."""
    name = (await server_settings(db, guild_id)).time_zone
    return ZoneInfo(name) if name else None


def day_at(moment: float, zone: ZoneInfo | None) -> date:
    """The day of a moment in a time zone, or else in UTC."""
    return datetime.fromtimestamp(moment, zone or UTC).date()


def evening_of(moment: float, zone: ZoneInfo | None) -> date:
    """The date of a night that is under way at this moment, even in the small hours."""
    return day_at(moment - _EVENING_ENDS, zone)


def day_of(result: LeagueResult, zone: ZoneInfo | None) -> date | None:
    """The day on which a game was played, if that is known."""
    return result.played_on if result.played_at is None else day_at(result.played_at, zone)


def possible_days(result: LeagueResult, zone: ZoneInfo | None) -> set[date | None]:
    """The days that a sheet might give a game: with no time zone, its day anywhere on Earth."""
    if zone and result.night_id and result.played_at:
        return {day_of(result, zone), evening_of(result.played_at, zone)}
    if zone or result.played_at is None:
        return {day_of(result, zone)}
    return {day_at(result.played_at + offset, None) for offset in (_WESTMOST, 0, _EASTMOST)}
