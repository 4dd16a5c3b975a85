"""The one form that records or corrects a game, and reading what was typed in it."""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from bot.core.screens.form import Form, TextInput
from bot.core.screens.screen import button_id
from bot.league.days import day_of
from bot.league.history import PastGame
from bot.league.model import Entrant
from bot.league.scorekeeping import MAX_REASON
from euchre.league.sheets.sheet import day_words, quoted
from euchre.league.typed import read_day, read_score, score_as_typed
from euchre.refusal import Refusal
from euchre.seats import SIDES, Score

REASON_KEY = "reason"

_TEAM_KEYS = "team1", "team2"
_NOBODY = "?"  # a computer, or an unnamed guest
_BETWEEN_PARTNERS = r"\s*&\s*", r"\s*[,+/]\s*", r"\s+and\s+"


class TypedGame(NamedTuple):
    """What the form says. In a correction, None is whatever was left as it was."""

    seated: list[Entrant | None]
    score: Score
    loners: tuple[int, ...] | None
    day: date | None


def game_form(game: PastGame | None) -> Form:
    """Blank for a new game. A correction starts from the game, with only what can be changed."""
    now = _shown(game)
    team = "Two names, like Ann & Bob. A name that I do not know is a new guest."
    score = "Team 1 first, like 10-4"
    if not (game and game.result.plays):
        score += ", or with loners 10-4, Ann 2"
    boxes = (
        *(TextInput(key, f"Team {side}", 250, team) for side, key in enumerate(_TEAM_KEYS, 1)),
        TextInput("score", "Score", 500, score),
        TextInput("day", "Date" if game else "Date, if not today", 30, "Like 4 March", False),
        TextInput(REASON_KEY, "The reason", MAX_REASON, "Everyone can read this."),
    )
    inputs = tuple(box._replace(value=now[box.key]) for box in boxes if box.key in now)
    number = game.result.id if game else 0
    title = f"Correct game {number}" if game else "Record a game"
    return Form(title, button_id("game-in", number), inputs)


def _names(game: PastGame) -> list[str]:
    return [game.roster[seat].name if seat else _NOBODY for seat in game.result.entry.seats]


def _shown(game: PastGame | None) -> dict[str, str]:
    """By key, the text that each of the form's boxes starts with."""
    if game is None:
        return dict.fromkeys((*_TEAM_KEYS, "score", "day"), "")
    result, names = game.result, _names(game)
    loners = None if result.plays else result.loners
    shown = {"score": score_as_typed(result.entry.score, loners, names), REASON_KEY: ""}
    if len(names) == 4:
        shown |= {_TEAM_KEYS[side]: " & ".join(names[side::2]) for side in SIDES}
    if not (result.plays or result.night_id):
        day = day_of(result, game.zone)
        shown["day"] = day_words(day) if day else ""
    return shown


def read_game(typed: Callable[[str], str], game: PastGame | None, today: date) -> TypedGame:
    """`typed` gives the text of a box by its key."""
    changed = {
        key: text for key, was in _shown(game).items() if (text := typed(key)) not in (was, "")
    }
    were = _names(game) if game else [""] * 4
    names = list(were)
    for side, key in enumerate(_TEAM_KEYS):
        if key in changed or not game:
            names[side::2] = _partners(typed(key))
    if any(name == _NOBODY != was for name, was in zip(names, were, strict=True)):
        raise Refusal("Give a name for each player. Only a seat that had none can stay as ?.")
    seated = [None if name == was else Entrant(name) for name, was in zip(names, were, strict=True)]
    day = read_day(changed["day"], today) if "day" in changed else None
    if game is None:
        return TypedGame(seated, *read_score(typed("score"), names), None if day == today else day)
    entry = game.result.entry
    if "score" not in changed:
        return TypedGame(seated, entry.score, None, day)
    score, loners = read_score(changed["score"], names, len(entry.score))
    if game.result.plays and loners:
        raise Refusal("I dealt that game, so its loners are those that were played.")
    return TypedGame(seated, score, None if game.result.plays else loners or (0,) * len(names), day)


def _partners(typed: str) -> list[str]:
    for between in _BETWEEN_PARTNERS:
        if len(names := re.split(between, typed)) == 2 and all(names):
            return names
    raise Refusal(f"{quoted(typed)} is not two names, like Ann & Bob.")
