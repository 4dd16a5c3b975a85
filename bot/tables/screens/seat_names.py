"""What each seat at a table is called."""

from functools import lru_cache

from bot.core.screens.names import NAME_LENGTH, display_name, escaped
from bot.tables.model import TableFacts
from euchre.look_alikes import look_of
from euchre.user_text import short_name

COMPUTER = "🤖"
_COMPUTERS = ("Bolt", "Chip", "Dot", "Gizmo", "Pixel", "Rusty")  # by seat


def seat_names(table: TableFacts) -> tuple[str, ...]:
    """A distinct plain name for each seat, or for the person for whom it is held."""
    names, variant = {each.seat: each.person.name for each in table.held}, table.variant
    names |= {seat: holder.name for seat in variant.seats if (holder := table.holder(seat))}
    return _seat_names(tuple(map(names.get, variant.seats)), variant.seat_names)


def escaped_seat_names(table: TableFacts) -> tuple[str, ...]:
    return _escaped(seat_names(table))


@lru_cache(maxsize=1024)
def _escaped(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(escaped(name, 2 * NAME_LENGTH) for name in names)


@lru_cache(maxsize=1024)
def _seat_names(people: tuple[str | None, ...], places: tuple[str, ...]) -> tuple[str, ...]:
    whole = [
        # Only a computer carries its mark.
        f"{COMPUTER} {own}" if name is None else display_name(name.replace(COMPUTER, ""), place)
        for name, place, own in zip(people, places, _COMPUTERS, strict=False)
    ]
    names = [short_name(name, NAME_LENGTH, whole) for name in whole]
    looks = [look_of(name) for name in names]
    return tuple(
        f"{name} ({place})" if looks.count(look) > 1 else name
        for name, look, place in zip(names, looks, places, strict=True)
    )
