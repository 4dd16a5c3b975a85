"""A person's own record: their games in every place, and how well they have played them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.league.history import GAMES_A_PAGE, PastGame, past_games
from bot.skill.figures import Trend, trend_of
from bot.skill.model import Loss, OwnGame
from euchre.league.tally import best_against, verdict
from euchre.players.habits import Habit, habit_of
from euchre.refusal import Refusal
from storage.db.database import Database
from storage.skill import figures, own_games

NO_GAMES = "You have no games yet. `/euchre` starts one, alone or with friends."
_HABIT_CHOICES = 2000  # about 600 hands, so that a habit which has been mended fades


class WinsAndLosses(NamedTuple):
    """How some games ended."""

    wins: int
    losses: int
    ties: int


@dataclass(frozen=True, slots=True)
class OwnRecord:
    """Games that count, and the points lost in the size of game that has most judged hands."""

    games: list[OwnGame]
    size: int
    loss: Loss
    trend: Trend | None
    habit: Habit | None


class OwnHistory(NamedTuple):
    """One page, counted from 0, of a person's games. Those in a league have `details`, by id."""

    games: list[OwnGame]
    details: dict[int, PastGame]
    total: int
    page: int
    pages: int


def wins_and_losses(games: Iterable[OwnGame]) -> WinsAndLosses:
    ended = Counter(
        verdict(game.score[game.side], best_against(game.score, game.side)) for game in games
    )
    return WinsAndLosses(ended["W"], ended["L"], ended["T"])


async def own_record(db: Database, user_id: int) -> OwnRecord:
    """Points lost differ with the number of players, so sizes are not mixed in one average."""
    games = [game for game in await own_games.of_person(db, user_id) if not game.voided]
    judged, by_size = await figures.of_person(db, user_id), defaultdict(list)
    for game in games:
        if game.id in judged:
            by_size[game.size].append(judged[game.id])
    totals = {size: sum(losses, Loss()) for size, losses in by_size.items()}
    size = max(totals, key=lambda size: totals[size].hands, default=4)
    habit = habit_of(await figures.latest_choices(db, user_id, _HABIT_CHOICES))
    return OwnRecord(games, size, totals.get(size, Loss()), trend_of(by_size[size]), habit)


async def own_history(db: Database, user_id: int, page: int = 0) -> OwnHistory:
    """Refuses someone who has no games."""
    games = await own_games.of_person(db, user_id)
    if not games:
        raise Refusal(NO_GAMES)
    pages = -(-len(games) // GAMES_A_PAGE)
    page = max(0, min(page, pages - 1))
    shown = games[page * GAMES_A_PAGE :][:GAMES_A_PAGE]
    details: dict[int, PastGame] = {}
    for guild_id in {game.guild_id for game in shown if game.guild_id}:
        ids = [game.id for game in shown if game.guild_id == guild_id]
        details |= {past.result.id: past for past in await past_games(db, guild_id, ids)}
    return OwnHistory(shown, details, len(games), page, pages)
