"""What many games' points lost add up to: an average with its trend, a habit, and a ranking."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from bot.league.model import Season
from bot.league.seasons import find_season
from bot.league.standings import usual_size
from bot.skill.model import Accuracy, Loss
from storage.core import preferences
from storage.db.database import Database
from storage.skill import figures as skill

RANKED_HANDS = 100
_TREND_HANDS = 30  # the fewest on each side of a trend
_RECENT_HANDS = 200


class Trend(NamedTuple):
    """The latest hands beside all those before them."""

    recent: Loss
    earlier: Loss

    @property
    def change(self) -> float:
        """In points lost a hand, or 0 if chance would explain it."""
        change = self.recent.average - self.earlier.average
        return change if abs(change) > hypot(self.recent.margin, self.earlier.margin) else 0


@dataclass(frozen=True, slots=True)
class PlayerSkill:
    """A player's points lost in a league. Others are given none if the player has `hidden` them."""

    hidden: bool
    league: Loss
    trend: Trend | None = None


class SkillRow(NamedTuple):
    """`rank` is None for a player with too few hands."""

    rank: int | None
    player: Accuracy


class SkillTable(NamedTuple):
    """A season's players by points lost a hand, the unranked last."""

    season: Season
    rows: list[SkillRow]
    size: int = 4  # the number of players in the games that it counts


async def skill_of(
    db: Database, guild_id: int, user_id: int | None, viewer: int | None, size: int = 4
) -> PlayerSkill:
    """Over a league's games of one size, in every season."""
    if user_id is None:  # a guest
        return PlayerSkill(hidden=False, league=Loss())
    hidden = (await preferences.profile(db, user_id)).hides_average
    games = (
        await skill.in_league(db, guild_id, user_id, size)
        if viewer == user_id or not hidden
        else []
    )
    return PlayerSkill(hidden, sum(games, Loss()), trend_of(games))


def trend_of(latest_first: Sequence[Loss]) -> Trend | None:
    """The later half of these games, or the last 200 hands or so, beside the rest."""
    enough = min(sum(game.hands for game in latest_first) / 2, _RECENT_HANDS)
    recent = earlier = Loss()
    for game in latest_first:
        if recent.hands < enough:
            recent += game
        else:
            earlier += game
    return Trend(recent, earlier) if min(recent.hands, earlier.hands) >= _TREND_HANDS else None


async def skill_table(
    db: Database, guild_id: int, season: int | str | None = None, size: int = 4
) -> SkillTable:
    """Of the current season, or of the one with this name or number."""
    found = await find_season(db, guild_id, season)
    players = await skill.of_season(db, guild_id, found.number, size)
    ranked = sorted(
        (player for player in players if player.loss.hands >= RANKED_HANDS),
        key=lambda player: (_as_shown(player), player.name.casefold()),
    )
    figures = list(map(_as_shown, ranked))
    rows = [SkillRow(bisect_left(figures, _as_shown(player)) + 1, player) for player in ranked]
    others = (player for player in players if player.loss.hands < RANKED_HANDS)
    rows += [SkillRow(None, p) for p in sorted(others, key=lambda p: (-p.loss.hands, p.name))]
    return SkillTable(found, rows, size)


async def skill_size(db: Database, guild_id: int, season: int, viewer: int) -> int:
    """The usual size of the viewer's own judged games in a season, or else of everyone's."""
    own = await skill.hands_by_size(db, guild_id, season, viewer)
    return usual_size(own or await skill.hands_by_size(db, guild_id, season))


def most_accurate(players: Iterable[Accuracy]) -> list[Accuracy]:
    """Everyone level on the lowest average, of those who played half as many hands as anyone."""
    players = list(players)
    most = max((player.loss.hands for player in players), default=0)
    regulars = [player for player in players if 2 * player.loss.hands >= most]
    least = min(map(_as_shown, regulars), default=None)
    return [player for player in regulars if _as_shown(player) == least]


def _as_shown(player: Accuracy) -> float:
    """So that no hidden fraction decides."""
    return round(player.loss.average, 2)
