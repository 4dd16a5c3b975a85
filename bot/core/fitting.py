"""Fitting text into the room that Discord allows."""

from collections.abc import Iterable, Sequence


def length(text: str) -> int:
    """A text's length as Discord may count it, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fitting(items: Iterable[str], room: int, between: str) -> list[str]:
    """As many of the first items as there is room for, once joined."""
    kept, room = [], room + length(between)
    for item in items:
        room -= length(item + between)
        if room < 0:
            break
        kept.append(item)
    return kept


def listed(items: Sequence[str], room: int = 400, between: str = ", ") -> str:
    """Join as many items as there is room for, and add a count of the rest."""
    kept = fitting(items, room - length(f"{between}and {len(items)} more"), between)
    if len(kept) < len(items):
        kept.append(f"and {len(items) - len(kept)} more")
    return between.join(kept)
