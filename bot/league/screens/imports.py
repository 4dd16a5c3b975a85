"""What a score sheet would add: its questions and its preview, as messages and as plain text."""

import shlex
from collections.abc import Sequence
from heapq import nsmallest

from bot.core.fitting import fitting
from bot.core.screens.names import escaped, plain
from bot.core.screens.screen import (
    Button,
    Colour,
    Field,
    Menu,
    MenuOption,
    Screen,
    Style,
    button_id,
)
from bot.league.comparing import SheetComparison
from bot.league.importing import Imported
from bot.league.model import Season
from bot.league.new_totals import NewNight
from bot.league.screens.words import games_numbered, quotes_escaped
from bot.league.undoing import Undone
from euchre.league.sheets.dates import span_words
from euchre.league.sheets.questions import Question
from euchre.league.sheets.sheet import SheetGame, day_words, listed, quoted
from euchre.league.standings import Measure
from euchre.narration import counted

_FIELD_LENGTH = 620  # so that all nine sections fit the 6,000 characters of an embed
_READ_BACK = 3  # results
_MENU_LENGTH, _OPTION_LENGTH = 25, 100
_SENTENCE_LENGTH = 400
_ITEMS_ATTACHED = 5_000  # of each section, which keeps the file within Discord's limit
_PAIRS = "Check the new guests. If a team's name was read as two, write its players' names instead."

MenuRows = tuple[tuple[Menu, ...], ...]


def _new(found: SheetComparison, adjective: str = "") -> str:
    """`3 games`, or `16 totals of 4 nights`."""
    if found.nights:
        return (
            f"{counted(found.totals, f'{adjective}total')} of {counted(len(found.nights), 'night')}"
        )
    return counted(len(found.games), f"{adjective}game")


def _covered(found: SheetComparison) -> str:
    """The dates or the weeks of what is new."""
    days = {game.played_on for game in found.games.values()}
    days |= {night.key.day for night in found.nights}
    if dated := [day for day in days if day]:
        return f"Dated {span_words(*dated)}{', but some have no date' * (None in days)}."
    if found.nights:
        ends = dict.fromkeys(night.key.title for night in (found.nights[0], found.nights[-1]))
        return f"{' to '.join(ends)}, without dates."
    return "Without dates."


def _game_sentence(game: SheetGame) -> str:
    ahead = game.score[1] > game.score[0]
    first, second = (" & ".join(game.sides[side]) for side in (ahead, not ahead))
    verb = "tied with" if game.score[0] == game.score[1] else "beat"
    score = f"{max(game.score)}–{min(game.score)}" if game.has_points else "in one game"
    day = f" on {day_words(game.played_on)}" if game.played_on else ""
    return f"Row {game.row}: {first} {verb} {second} {score}{day}."


def _night_sentence(night: NewNight) -> str:
    scored = [
        f"{name} scored {points}" + f" with {counted(loners or 0, 'loner')}" * bool(loners)
        for _, name, points, loners in night.totals
    ]
    return f"{night.key.title}: {listed(scored, _READ_BACK + 1)}."


def _read_back(found: SheetComparison) -> list[str]:
    """The first new results, as sentences."""
    games = nsmallest(_READ_BACK, found.games.values(), key=lambda game: game.row)
    return [*map(_game_sentence, games), *map(_night_sentence, found.nights[:_READ_BACK])]


def _summary(found: SheetComparison) -> list[str]:
    counts = (
        (found.already_stored, f"{counted(found.already_stored, 'game')} already stored."),
        (found.totals_stored, f"{counted(found.totals_stored, 'total')} already stored."),
        (found.byes, f"{counted(found.byes, 'bye')} left out: a bye is not a game."),
        (len(found.odd_rows), "Some rows cannot be read. Mend them, or store the rest without."),
        (len(found.new_pairs), _PAIRS),
    )
    new = [f"{_new(found, 'new ')} for {found.season.name}.", _covered(found)]
    return [
        *(new if found.games or found.nights else ["Nothing new."]),
        *(sentence for count, sentence in counts if count),
    ]


def _sections(found: SheetComparison) -> list[tuple[str, Sequence[str], str]]:
    """Each list that the organiser should read: its heading, its items and what parts them."""
    pairs = [f"{quoted(cell)} makes {one} and {other}" for cell, one, other in found.new_pairs]
    answers = [f"{question.text} {choice.words}." for question, choice in found.answered]
    sections = (
        ("Your answers", answers, "\n"),
        ("Rows that cannot be read", found.odd_rows, "\n"),
        ("Doubts", found.doubts, "\n"),
        ("Repairs", found.repairs, "\n"),
        ("Read as two new guests, not as a team's name", pairs, "\n"),
        ("New guests", found.guests, ", "),
        ("Counted for members", found.members, ", "),
        ("Columns not read", found.unread_columns, ", "),
    )
    lists = [(f"{name} ({len(items):,})", items, mark) for name, items, mark in sections if items]
    first = _read_back(found)
    return [("How it reads", first, "\n"), *lists] if first else lists


def preview_text(found: SheetComparison, most: int | None = None) -> str:
    """The whole preview, or the first `most` items of each section."""
    parts = ["\n".join(_summary(found))]
    for heading, items, mark in _sections(found):
        parts.append(f"{heading}:\n{mark.join(items[:most])}")
    return "\n\n".join(parts) + "\n"


def preview_screen(
    found: SheetComparison, ticket: str, menus: MenuRows = (), *, attach: bool
) -> Screen:
    """As much of the preview as a message holds. If that is not all, the rest is attached."""
    fields, whole = [], True
    for heading, items, mark in _sections(found):
        lines = fitting((escaped(item, _SENTENCE_LENGTH) for item in items), _FIELD_LENGTH, mark)
        if len(lines) < len(items):
            lines.append(f"and {len(items) - len(lines):,} more")
            whole = False
        fields.append(Field(heading, mark.join(lines)))
    what = counted(found.totals, "total") if found.nights else _new(found)
    label = f"Store {what}{', skip bad rows' * bool(found.odd_rows)}"
    new = bool(found.games or found.nights)
    changes = _change_menu(found, ticket) if new or found.answered else ()
    rest = "preview.txt has the rest." if attach else "To list the rest I need Attach Files."
    return Screen(
        text="\n".join(escaped(line, _SENTENCE_LENGTH) for line in _summary(found)),
        title="Score sheet preview",
        fields=tuple(fields),
        footer="Nothing has been stored." + ("" if whole else f" {rest}"),
        colour=Colour.YOUR_TURN if new else Colour.QUIET,
        rows=(*menus, *changes, _buttons(label, ticket)) if new else changes,
        files=()
        if whole or not attach
        else (("preview.txt", preview_text(found, _ITEMS_ATTACHED).encode()),),
    )


def _change_menu(found: SheetComparison, ticket: str) -> MenuRows:
    """The menu that asks an answered question again, or what any column is."""
    words = {each.question.key: each.choice.words for each in found.answered}
    options = tuple(
        MenuOption(
            plain(question.text, _OPTION_LENGTH),
            str(number),
            plain(words.get(question.key, ""), _OPTION_LENGTH),
        )
        for number, question in enumerate(found.changeable[:_MENU_LENGTH])
    )
    return ((Menu("Change how it is read", button_id("sheetchange", ticket), options),),)


def season_menu(seasons: Sequence[Season], chosen: int, ticket: str) -> MenuRows:
    """The menu of the seasons that a sheet can go into, if there are several."""
    options = tuple(
        MenuOption(
            f"Into {plain(season.name, 50)}", str(season.number), "", season.number == chosen
        )
        for season in reversed(seasons[-_MENU_LENGTH:])
    )
    return ((Menu("Season", button_id("sheetseason", ticket), options),),) if options[1:] else ()


def question_screen(
    question: Question, number: int, ticket: str, menus: MenuRows = (), back_to: int | None = None
) -> Screen:
    """A question with a menu of its answers. `back_to` is the season of a preview that it hides."""
    options = tuple(
        MenuOption(plain(choice.words, _OPTION_LENGTH), str(place))
        for place, choice in enumerate(question.choices)
    )
    leave = Button("Cancel", button_id("noimport", ticket))
    if back_to:
        leave = Button("Back", button_id("sheetseason", ticket, back_to))
    memory = " I will remember the answer for sheets like this one." * bool(question.about)
    return Screen(
        text=f"{quotes_escaped(question.text)}\n-# Nothing has been stored.{memory}",
        rows=(
            (Menu("Choose", button_id("sheetanswer", ticket, number), options),),
            *menus,
            (leave,),
        ),
    )


def question_text(question: Question) -> str:
    """A question for the command line, with the option that gives each answer."""
    options = [f"--answer {shlex.quote(f'{question.key}={c.answer}')}" for c in question.choices]
    width = max(map(len, options))
    lines = (f"  {o:{width}}  {c.words}" for o, c in zip(options, question.choices, strict=True))
    return "\n".join((f"{question.text} Nothing has been stored. Add one of these:", *lines))


def retry_screen(ticket: str) -> Screen:
    """In place of a preview whose sheet could not be stored."""
    return Screen(text="The sheet was not stored.", rows=(_buttons("Try again", ticket),))


def _buttons(label: str, ticket: str) -> tuple[Button, ...]:
    store = Button(label, button_id("import", ticket), Style.GOOD)
    return store, Button("Cancel", button_id("noimport", ticket))


def imported_text(imported: Imported, undo: str) -> str:
    """What was stored. `undo` is the command that takes it back."""
    found = imported.comparison
    if imported.number is None:
        return "Nothing was added: every result of the sheet is already stored."
    numbers = f", as {games_numbered(imported.ids)}" if imported.ids else ""
    without = ", without the rows that cannot be read" * bool(found.odd_rows)
    unranked = found.nights and not found.season.ranking.measure.counts_totals
    return (
        f"Stored {_new(found)}{numbers}{without}. "
        f"This is import {imported.number}, which {undo} takes back."
        + f" To rank the season by them, use `/league ranking by:{Measure.NIGHTS.value}`."
        * bool(unranked)
    )


def undone_text(undone: Undone) -> str:
    """What an undo took back."""
    sheet = undone.sheet
    if sheet.totals:
        return f"Import {sheet.number} is undone: {counted(sheet.totals, 'total')} taken back."
    return (
        f"Import {sheet.number} is undone: {counted(undone.voided, 'game')} voided "
        f"({games_numbered(sheet.games)})."
    )
