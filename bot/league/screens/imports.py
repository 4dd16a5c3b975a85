"""What a score sheet would add: as a message with a Confirm button, and as plain text."""

from collections.abc import Sequence

from bot.core.fitting import fitting
from bot.core.screens.names import escaped
from bot.core.screens.screen import Button, Colour, Field, Screen, Style, button_id
from bot.league.comparing import SheetComparison
from bot.league.importing import Imported
from bot.league.screens.words import games_numbered
from bot.league.undoing import Undone
from euchre.league.sheets.sheet import quoted
from euchre.narration import counted

_FIELD_LENGTH = 780  # so that all seven sections fit the 6,000 characters of an embed
_SENTENCE_LENGTH = 400
_ITEMS_ATTACHED = 5_000  # of each section, which keeps the file within Discord's limit
_PAIRS = "Check the new guests. If a team's name was read as two, write its players' names instead."


def _summary(found: SheetComparison) -> list[str]:
    counts = (
        (found.already_stored, f"{counted(found.already_stored, 'game')} already stored."),
        (found.byes, f"{counted(found.byes, 'bye')} left out: a bye is not a game."),
        (len(found.odd_rows), "Some rows cannot be read. Mend them, or store the rest without."),
        (len(found.new_pairs), _PAIRS),
    )
    return [
        f"{counted(len(found.games), 'new game')} for {found.season.name}."
        if found.games
        else "Nothing new.",
        *(sentence for count, sentence in counts if count),
    ]


def _sections(found: SheetComparison) -> list[tuple[str, Sequence[str], str]]:
    """Each list that the organiser should read: its heading, its items and what parts them."""
    pairs = [f"{quoted(cell)} makes {one} and {other}" for cell, one, other in found.new_pairs]
    sections = (
        ("Rows that cannot be read", found.odd_rows, "\n"),
        ("Doubts", found.doubts, "\n"),
        ("Repairs", found.repairs, "\n"),
        ("Read as two new guests, not as a team's name", pairs, "\n"),
        ("New guests", found.guests, ", "),
        ("Counted for members", found.members, ", "),
        ("Columns not read", found.unread_columns, ", "),
    )
    return [(f"{name} ({len(items):,})", items, mark) for name, items, mark in sections if items]


def preview_text(found: SheetComparison, most: int | None = None) -> str:
    """The whole preview, or the first `most` items of each section."""
    parts = ["\n".join(_summary(found))]
    for heading, items, mark in _sections(found):
        parts.append(f"{heading}:\n{mark.join(items[:most])}")
    return "\n\n".join(parts) + "\n"


def preview_screen(found: SheetComparison, ticket: str, *, attach: bool) -> Screen:
    """As much of the preview as a message holds. If that is not all, the rest is attached."""
    fields, whole = [], True
    for heading, items, mark in _sections(found):
        lines = fitting((escaped(item, _SENTENCE_LENGTH) for item in items), _FIELD_LENGTH, mark)
        if len(lines) < len(items):
            lines.append(f"and {len(items) - len(lines):,} more")
            whole = False
        fields.append(Field(heading, mark.join(lines)))
    label = f"Store {counted(len(found.games), 'game')}{', skip bad rows' * bool(found.odd_rows)}"
    buttons = _buttons(label, ticket, found.season.number)
    rest = "preview.txt has the rest." if attach else "To list the rest I need Attach Files."
    return Screen(
        text="\n".join(escaped(line, _SENTENCE_LENGTH) for line in _summary(found)),
        title="Score sheet preview",
        fields=tuple(fields),
        footer="Nothing has been stored." + ("" if whole else f" {rest}"),
        colour=Colour.YOUR_TURN if found.games else Colour.QUIET,
        rows=(buttons,) if found.games else (),
        files=()
        if whole or not attach
        else (("preview.txt", preview_text(found, _ITEMS_ATTACHED).encode()),),
    )


def retry_screen(ticket: str, season: int) -> Screen:
    """In place of a preview whose sheet could not be stored."""
    buttons = _buttons("Try again", ticket, season)
    return Screen(text="The sheet was not stored.", rows=(buttons,))


def _buttons(label: str, ticket: str, season: int) -> tuple[Button, ...]:
    store = Button(label, button_id("import", ticket, season), Style.GOOD)
    return store, Button("Cancel", button_id("noimport", ticket))


def imported_text(imported: Imported, undo: str) -> str:
    """What was stored. `undo` is the command that takes it back."""
    ids = imported.ids
    if not ids:
        return "Nothing was added: every game of the sheet is already stored."
    without = ", without the rows that cannot be read" * bool(imported.comparison.odd_rows)
    return (
        f"Stored {counted(len(ids), 'game')}, as {games_numbered(ids)}{without}. "
        f"This is import {imported.number}, which {undo} takes back."
    )


def undone_text(undone: Undone) -> str:
    """What an undo took back."""
    sheet = undone.sheet
    return (
        f"Import {sheet.number} is undone: {counted(undone.voided, 'game')} voided "
        f"({games_numbered(sheet.games)})."
    )
