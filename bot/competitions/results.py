"""How a night came out. It is read from the league's results, so corrections and voids count."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.competitions.model import Competition
from bot.competitions.night_totals import byes_of, date_of, typed_totals
from bot.skill.model import Accuracy
from euchre.league.standings import Measure, Ranking, Standing, night_ranking, rank
from euchre.league.tally import NightTally, PlayerId, Tally, count_game
from euchre.seats import SIDES, seats_of
from storage.competitions.competitions import earlier_nights
from storage.db.database import Reader
from storage.league.results import of_night
from storage.skill import figures as skill


class Best(NamedTuple):
    """A figure, and everyone who reached it."""

    figure: int
    names: list[str]


class Results(NamedTuple):
    """A night's table and its honours."""

    games: int
    ranking: Ranking
    rows: list[Standing]
    members: dict[int, PlayerId]  # by user id
    high_game: Best
    loners: list[Best]  # each number that anyone made, the highest first
    lowest: list[Standing]  # of those who were there for every round
    accuracies: tuple[Accuracy, ...]  # of an online night, once its games have been judged
    day: date | None
    byes: dict[PlayerId, int]  # how many scored for each player


async def results_of(db: Reader, night: Competition) -> Results:
    """The night so far. People at a table with computers are counted; the computers are not."""
    games = await of_night(db, night.guild_id, night.id)
    typed, byes = await typed_totals(db, night), await byes_of(db, night, games)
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
    measure = Measure.POINTS if typed else night.terms.measure
    scoring_byes = byes if night.terms.bye and measure is Measure.POINTS else ()
    for player in (*scoring_byes, *typed):
        people[player.id], tally = player, tallies.setdefault(player.id, Tally())
        total = typed.get(player)
        beyond = total.points - tally.points if total else byes[player] * night.terms.bye
        tally.nights = NightTally(attended=1, beyond_games=beyond)
        if total and total.loners is not None:
            loners[player.id] = total.loners
    names = {player.id: player.name for player in people.values()}
    ranking = night_ranking(measure, (tallies[player] for player in people))
    rows = rank({player: tallies[player] for player in people}, names, ranking)

    rounds = len({game.round for game in games})
    stayed = {
        p.id for p in people.values() if p in typed or tallies[p.id].games + byes[p] >= rounds
    }
    return Results(
        len(games),
        ranking,
        rows,
        {player.user_id: player.id for player in people.values() if player.user_id},
        next(iter(_ranked(high, rows)), Best(0, [])),
        _ranked(loners, rows),
        _lowest([row for row in rows if row.rank and row.player in stayed], measure),
        await skill.of_night(db, night.guild_id, night.id),
        await date_of(db, night.guild_id, night.id),
        {player.id: byes[player] for player in scoring_byes if player not in typed},
    )


def _ranked(figures: Counter[PlayerId], rows: Sequence[Standing]) -> list[Best]:
    reached = sorted({figures[row.player] for row in rows} - {0}, reverse=True)
    return [Best(top, [row.name for row in rows if figures[row.player] == top]) for top in reached]


def _lowest(rows: Sequence[Standing], measure: Measure) -> list[Standing]:
    """Those with the fewest points, in all or a game as the night is ranked. Nobody, if all tie."""
    points = [r.tally.total_points if measure is Measure.POINTS else r.tally.average for r in rows]
    least = min(points) if len(set(points)) > 1 else None
    return [row for row, own in zip(rows, points, strict=True) if own == least]


async def past_nights(db: Reader, night: Competition, most: int) -> dict[int, date]:
    """By id, the dates of the server's latest other nights that are over."""
    others = [n for n in await earlier_nights(db, night.guild_id, most + 1) if n != night.id]
    return {n: day for n in others[:most] if (day := await date_of(db, night.guild_id, n))}
