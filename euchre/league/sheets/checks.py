"""What is doubtful about a tab's games, and about the columns that they were not read from."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from euchre.league.sheets.columns import Columns, rows_are_hands
from euchre.league.sheets.headings import Header
from euchre.league.sheets.roster import Roster
from euchre.league.sheets.sheet import UNNAMED_KEY, Remarks, SheetGame, quoted, rows_named
from euchre.refusal import Refusal
from euchre.user_text import shortened, tidy

# Twelve hands, each a loner made.
_HIGHEST_LIKELY_SCORE = 48
_HAND_SCORES = {(0, 0), (0, 1), (0, 2), (0, 4)}
_ENOUGH_TO_BE_HANDS = 4


def check_columns(
    header: Header, columns: Columns, games: list[SheetGame], remarks: Remarks
) -> None:
    """Name every column that is not read. Refuses a tab whose rows are plainly hands."""
    if games and all((min(game.score), max(game.score)) in _HAND_SCORES for game in games):
        if header["call"]:
            raise Refusal(f"By the scores, and {rows_are_hands(header, header['call'])}")
        if len(games) >= _ENOUGH_TO_BE_HANDS and columns.game_id is None:
            remarks.doubts.append("Every score is that of one hand, but each counts as a game.")
    if columns.partners_assumed:
        remarks.doubts.append(f"The columns {header.named(columns.sides[0])} are read as partners.")
    used = set(columns.used)
    unread = [
        place for place, cell in enumerate(header.cells) if cell.strip() and place not in used
    ]
    remarks.unread_columns += (shortened(tidy(header.cells[place]), 40) for place in unread)
    if doubtful := list(filter(header.looks_like_player_or_score, unread)):
        remarks.doubts.append(
            f"Not read, though it may hold players or points: {header.named(doubtful)}."
        )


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
