"""Finding the rows of a score sheet that repeat games which the league already has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple, TypeAlias

from euchre.league.sheets import name_key
from euchre.league.tally import PlayerId
from euchre.seats import Score

Partnerships: TypeAlias = tuple[PlayerId, ...]

_WEEK_AND_ROUND = re.compile("week (.*?)(?:, round (.*))?")
_ANY_ROUND = None


def in_one_order(seats: Sequence[PlayerId | None], score: Score) -> tuple[Partnerships, Score]:
    """A game's players and score, the same whoever is named first. An unnamed guest is 0."""
    first, second = (sorted(seat or 0 for seat in seats[side::2]) for side in (0, 1))
    if (first, score[0]) < (second, score[1]):
        return (*first, *second), score
    return (*second, *first), (score[1], score[0])


class Account(NamedTuple):
    """What a row or a stored result says of a game. A blank week or round is empty."""

    players: Partnerships
    score: Score
    day: date | None
    week: str
    round: str


def account_of(
    seats: Sequence[PlayerId | None], score: Score, day: date | None, round: str | None
) -> Account:
    """`round` may hold a week too, as `Week 3, round 2`."""
    spelt = name_key(round) if round else ""
    match = _WEEK_AND_ROUND.fullmatch(spelt)
    week, number = match.groups("") if match else ("", spelt)
    return Account(*in_one_order(seats, score), day, week, number)


class StoredGames:
    """Stored results that no row has the key of. Each can be taken as the game of one row."""

    def __init__(self) -> None:
        self._ids: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)
        self._taken: set[int] = set()

    def add(self, game_id: int, told: Account, days: Iterable[date | None]) -> None:
        """Index a result under each day that a sheet might give it."""
        for day in days:
            for round in (told.round, _ANY_ROUND):
                for score in (told.score, None):
                    self._ids[told.players, score, day, told.week, round].append(game_id)

    def take(self, row: Account, *, exactly: bool) -> int | None:
        """Take the row's game, if it is here. Unless `exactly`, either may lack the round."""
        rounds = [row.round] if exactly else _rounds_like(row)
        game_id = self._find((row.players, row.score, row.day, row.week, each) for each in rounds)
        if game_id:
            self._taken.add(game_id)
        return game_id

    def with_another_score(self, row: Account) -> int | None:
        """A game that differs from the row only in its score."""
        return self._find((row.players, None, row.day, row.week, r) for r in _rounds_like(row))

    def with_another_day(self, row: Account) -> int | None:
        """A game that differs from the row only by a day, or by having no date."""
        if row.day is None:
            return None
        days = row.day + timedelta(1), row.day - timedelta(1), None
        return self._find(
            (row.players, row.score, day, row.week, round)
            for day in days
            for round in _rounds_like(row)
        )

    def _find(self, keys: Iterator[tuple[object, ...]]) -> int | None:
        for key in keys:
            ids = self._ids.get(key, [])
            while ids and ids[-1] in self._taken:
                ids.pop()
            if ids:
                return ids[-1]
        return None


def _rounds_like(row: Account) -> list[str | None]:
    return [row.round, ""] if row.round else [_ANY_ROUND]


def fingerprint_of(key: str) -> str:
    """What the keys of identical games share."""
    return key.partition("-")[0]


class Undated:
    """The stored games that no date tells from a later game with the same players and score.

    A row that matches one is surely that game only if the sheet holds the whole import that stored
    it, as the same sheet does when it has grown. One game in common could be chance.
    """

    def __init__(self) -> None:
        self._imports: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self._import_of: dict[int, int] = {}

    def add(self, import_number: int, game_id: int, key: str) -> None:
        self._imports[import_number][game_id] = fingerprint_of(key)
        self._import_of[game_id] = import_number

    def unsure(self, matches: Mapping[str, int], keys: Sequence[str]) -> list[str]:
        """The keys of the rows that may be new games, given the game that each row matched.

        `keys` are those of all the sheet's rows.
        """
        matched, in_sheet = set(matches.values()), set(map(fingerprint_of, keys))
        whole = {
            number
            for number, games in self._imports.items()
            if all(game in matched or mark in in_sheet for game, mark in games.items())
        }
        if len(matches) == 1 < len(keys):
            whole.clear()
        # An identical game that was stored as new has a later key than the row that it came from.
        twins = Counter(
            mark
            for number in whole
            for game, mark in self._imports[number].items()
            if game not in matched
        )
        found = []
        for key, game in matches.items():
            if game in self._import_of and self._import_of[game] not in whole:
                twins[fingerprint_of(key)] -= 1
                if twins[fingerprint_of(key)] < 0:
                    found.append(key)
        return found
