"""How a night came out. It is read from the league's results, so corrections and voids count."""

from collections import Counter
from typing import NamedTuple

from bot.competitions.model import Competition
from bot.skill.model import Accuracy
from euchre.league.standings import Ranking, Standing, night_ranking, rank
from euchre.league.tally import PlayerId, Tally, count_game
from euchre.seats import SIDES, seats_of
from storage.db.database import Reader
from storage.league.results import of_night
from storage.skill import figures as skill


class Best(NamedTuple):
    """The highest of something, and everyone who reached it."""

    figure: int
    names: list[str]


class Results(NamedTuple):
    """A night's table and its honours."""

    games: int
    ranking: Ranking
    rows: list[Standing]
    members: dict[int, PlayerId]  # by user id
    high_game: Best
    most_loners: Best
    accuracies: tuple[Accuracy, ...]  # of an online night, once its games have been judged


async def results_of(db: Reader, night: Competition) -> Results:
    """The night so far. People at a table with computers are counted; the computers are not."""
    games = await of_night(db, night.guild_id, night.id)
    people = {player.id: player for game in games for player in game.players if player}
    tallies: dict[PlayerId, Tally] = {}
    high: Counter[PlayerId] = Counter()
    loners: Counter[PlayerId] = Counter()
    for game in games:
        ids = [player.id if player else -1 - seat for seat, player in enumerate(game.players)]
        count_game(tallies, ids, game.score)
        for side in SIDES:
            for seat in seats_of(side):
                high[ids[seat]] = max(high[ids[seat]], game.score[side])
                loners[ids[seat]] += game.loners[seat]
    names = {player.id: player.name for player in people.values()}
    ranking = night_ranking(night.terms.measure, (tallies[player] for player in people))
    rows = rank({player: tallies[player] for player in people}, names, ranking)

    def best(figures: Counter[PlayerId]) -> Best:
        top = max((figures[row.player] for row in rows), default=0)
        return Best(top, [row.name for row in rows if top and figures[row.player] == top])

    members = {player.user_id: player.id for player in people.values() if player.user_id}
    accuracies = await skill.of_night(db, night.guild_id, night.id)
    return Results(len(games), ranking, rows, members, best(high), best(loners), accuracies)
