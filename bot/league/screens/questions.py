"""What an organiser is asked before a change that is easy to make by mistake."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.core.screens.refusals import RefusalWithButtons
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.league.days import day_at
from bot.league.history import PastGame
from bot.league.model import Season, SheetImport
from bot.league.score_checks import Doubtful
from bot.league.screens.games import game_screen
from bot.league.screens.words import games_numbered, shown
from bot.league.seasons import MAX_SEASON_NAME
from euchre.league.sheets.sheet import day_words
from euchre.narration import counted

# Colons part a button's id, so a name carries this in their place. `tidy` leaves none in a name.
_COLON = "\N{NO-BREAK SPACE}"


def _choice(label: str, route: str, style: Style) -> tuple[tuple[Button, ...], ...]:
    return ((Button(label, route, style), Button("Cancel", button_id("nochange"))),)


def season_question(old: Season, new: Season) -> Screen:
    """Whether to archive a season. Its button carries the next one's number and name."""
    was, next_one = (shown(season.name, MAX_SEASON_NAME) for season in (old, new))
    route = button_id("season", new.number, name_as_argument(new.name))
    return Screen(
        text=f"Archive **{was}** and begin **{next_one}**? I will post the final table here, and "
        "standings and ratings start afresh. Nothing is deleted, but a season cannot be reopened.",
        rows=_choice("Archive the season", route, Style.RISKY),
    )


def name_as_argument(name: str) -> str:
    """A name as a button's id can carry it."""
    return name.replace(":", _COLON)


def name_in(argument: str) -> str:
    """The name that `name_as_argument` put into a button."""
    return argument.replace(_COLON, ":")


def repeat_question(game: PastGame, guild_id: int) -> Screen:
    """Whether a game that was just recorded has really been played twice."""
    number = game.result.id
    return replace(
        game_screen(game, guild_id),
        text=f"This game was recorded moments ago, as game {number}, so I have not stored it "
        "again. Did they play a second game with the same score?",
        rows=_choice("Record a second game", button_id("recordagain", number), Style.PRIMARY),
    )


@contextmanager
def asking_about_doubts() -> Iterator[None]:
    """A corrected score that would change more than the score is put as a question."""
    try:
        yield
    except Doubtful as doubt:
        first, second = doubt.score
        route = button_id("rescore", doubt.game_id, first, second)
        question = Screen(
            text=f"Nothing has changed yet. {doubt} The button changes the score only.",
            rows=_choice(f"It was {first}–{second}", route, Style.RISKY),
        )
        raise RefusalWithButtons(question) from None


def import_words(sheet: SheetImport, zone: ZoneInfo | None) -> str:
    """`Import 3 of 4 Mar 2025: 36 games`"""
    day = day_words(day_at(sheet.at, zone))
    held = counted(sheet.totals, "total") if sheet.totals else counted(len(sheet.games), "game")
    return f"Import {sheet.number} of {day}: {held}"


def undo_question(sheet: SheetImport, zone: ZoneInfo | None, current: Season) -> Screen:
    """Whether to take an import back."""
    archived = " This changes an archived season's final table." * (sheet.season != current.number)
    effect = "takes its totals out, and brings back any that they replaced"
    if sheet.games:
        effect = f"voids {games_numbered(sheet.games)}, which `/history` will show with your name"
    return Screen(
        text=f"{import_words(sheet, zone)}. Undo it? That {effect}. "
        "The sheet can then be imported again." + archived,
        rows=_choice(f"Undo import {sheet.number}", button_id("undo", sheet.number), Style.RISKY),
    )
