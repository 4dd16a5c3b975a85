"""A finished picture, and the words for those who cannot see it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from bot.core.drawing.shapes import Drawing
from bot.core.fitting import fitting, length
from euchre.user_text import short_name, visible

ALT_LIMIT = 1024  # Discord's, for an attachment's description


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG ready to upload."""

    png: bytes = field(repr=False)
    filename: str
    alt: str

    def __post_init__(self) -> None:
        if not 0 < len(self.alt) <= ALT_LIMIT:
            raise ValueError(f"alt text takes 1 to {ALT_LIMIT} characters, not {len(self.alt)}")

    def drawn(self) -> "Picture":
        return self


class Drawable(Protocol):
    """A picture, or what one is drawn from. Equal ones look the same."""

    def drawn(self) -> Picture: ...


def png_of(drawing: Drawing) -> bytes:
    """The drawing as a full-colour PNG."""
    from bot.core.drawing import painting  # loads Pillow

    return painting.encode(painting.paint(drawing))


def fits_alt(text: str) -> bool:
    """Whether the text is short enough, even if Discord counts an emoji as two characters."""
    return length(text) <= ALT_LIMIT


def alt_text(sentences: Iterable[str]) -> str:
    """As many of the sentences as fit, whole and in order."""
    lines = [" ".join(words) for words in map(str.split, sentences) if words]
    return whole if fits_alt(whole := " ".join(lines)) else " ".join(fitting(lines, ALT_LIMIT, " "))


def in_alt(text: str, limit: int = 100) -> str:
    """Users' text, cut so that it leaves room for the rest of a description."""
    return short_name(visible(text), limit)
