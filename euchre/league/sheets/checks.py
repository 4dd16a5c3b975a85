"""What is doubtful about a tab's games."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from euchre.league.sheets.columns import ONE_ROW_A_GAME
from euchre.league.sheets.limits import MAX_GAMES_WON, MAX_ROWS, over_limit
from euchre.league.sheets.questions import Answers, Choice, Question
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import UNNAMED_KEY, Remarks, SheetGame, quoted, rows_named
from euchre.refusal import Refusal

# Twelve hands, each a loner made.
_HIGHEST_LIKELY_SCORE = 48
_SHORTEST_GAME, _USUAL_GAME = 5, 10  # in points
_SCORES = (
    Choice("points", "Points, in one game"),
    Choice("games-won", "Games won, in a match"),
    Choice("hands", "Points, in one hand"),
)


def as_scored(
    games: list[SheetGame], answers: Answers, layout: str, remarks: Remarks
) -> list[SheetGame]:
    """The games, after asking what the scores are if they are too low to be points."""
    low = [game for game in games if max(game.score) < _SHORTEST_GAME]
    full = sum(max(game.score) >= _USUAL_GAME for game in games)
    if len(low) <= full:
        return games
    first, second = low[0].score
    text = f"Row {low[0].row} has the score {first}–{second}. Are these points, or games won?"
    answer = answers.to(Question("scores", text, _SCORES, f"scores {layout}"))
    if answer == "hands":
        raise Refusal(f"Then the rows are hands, not games. {ONE_ROW_A_GAME}")
    if answer == "points":
        return games
    played = []
    for match in games:
        if not 0 < sum(match.score) <= MAX_GAMES_WON:
            cause = f"Row {match.row}: a match has from 1 to {MAX_GAMES_WON} games."
            remarks.leave_out(Refusal(cause))
            continue
        played += _games_of(match)
        if len(played) > MAX_ROWS:
            raise over_limit(f"{MAX_ROWS:,} games")
    return played


def _games_of(match: SheetGame) -> list[SheetGame]:
    """A game without points for each win, taken in turns, with the match's winners last."""
    wins = sorted(
        (turn, won, side) for side, won in enumerate(match.score) for turn in range(-won, 0)
    )
    return [
        replace(match, score=(1 - side, side), loners=None, has_points=False) for *_, side in wins
    ]


def check_games(games: list[SheetGame], roster: Roster, remarks: Remarks) -> None:
    """Doubt an unlikely score, and a player at two tables at once."""
    for game in games:
        if not 0 < max(game.score) <= _HIGHEST_LIKELY_SCORE:
            ours, theirs = game.score
            remarks.doubts.append(f"Row {game.row}: {ours}–{theirs} is an unlikely score.")
    remarks.doubts += _double_seatings(games, roster)


def _double_seatings(games: list[SheetGame], roster: Roster) -> Iterator[str]:
    """For each round, a doubt about the first player who is at two of its tables."""
    rounds = defaultdict(list)
    for game in games:
        if game.round:
            rounds[game.played_on, game.round].append(game)
    for played in rounds.values():
        seated: dict[str, SheetGame] = {}
        twice = (
            (key, first.row, game.row)
            for game in played
            for key in _players(game)
            if key != UNNAMED_KEY
            and (first := seated.setdefault(key, game)) is not game
            and _players(first) != _players(game)
        )
        for key, *rows in islice(twice, 1):
            yield f"{rows_named(rows)}: {quoted(roster.name(key))} is at two tables in one round."


def _players(game: SheetGame) -> list[str]:
    return sorted(game.sides[0] + game.sides[1])
