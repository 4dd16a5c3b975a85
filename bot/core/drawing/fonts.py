"""The host's fonts, and which letters each of them has."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, starmap

import uharfbuzz  # type: ignore[import-untyped]
from PIL import ImageFont, features

# In order of preference. Pillow looks for each name in the system's font folders.
TEXT_FILES = (
    # Latin, Greek and Cyrillic, and in most of them Arabic and Hebrew
    *("LiberationSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "NotoSans-Bold.ttf"),
    *("DejaVuSans-Bold.ttf", "DejaVuSans.ttf", "segoeuib.ttf"),
    # Chinese, Japanese and Korean
    *("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc"),
    *("msyhbd.ttc", "YuGothB.ttc", "malgunbd.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
    # Other scripts, and symbols
    *(
        f"NotoSans{script}-Bold.ttf"
        for script in ("Arabic", "Hebrew", "Devanagari", "Bengali", "Tamil", "Thai")
    ),
    *("NirmalaB.ttf", "LeelaUIb.ttf", "seguisym.ttf", "Arial Unicode.ttf", "FreeSansBold.ttf"),
)
# Most emoji fonts hold bitmaps, and open only at the size of those.
EMOJI_FILES = {"NotoColorEmoji.ttf": 109, "Apple Color Emoji.ttc": 96, "seguiemj.ttf": 96}

_PROBE_SIZE = 24
_INDIC = range(0x0900, 0x0E00)


@dataclass(frozen=True, slots=True)
class Font:
    """A font file, or without a path the small Latin font inside Pillow."""

    path: str | None = None
    emoji_size: int | None = None

    @property
    def shapes(self) -> bool:
        """Whether letters are joined and reordered as their script demands. It takes FriBiDi."""
        return self.path is not None and bool(features.check_feature("raqm"))

    def at(self, size: int) -> ImageFont.FreeTypeFont:
        """The font opened at this size, or at its own if it is an emoji font."""
        return _open(self.path, self.emoji_size or size)

    def has(self, letter: str) -> bool:
        """Whether the character comes out as itself: not a box, a blank or back to front."""
        if (right_to_left(letter) or ord(letter) in _INDIC) and not self.shapes:
            return False
        table = _glyph_table(self.path)
        glyph = table.get_nominal_glyph(ord(letter))
        return bool(glyph and (ink := table.get_glyph_extents(glyph)) and ink.width)


def right_to_left(letter: str) -> bool:
    """Whether the character is of a script such as Arabic or Hebrew."""
    return unicodedata.bidirectional(letter) in ("R", "AL")


def fonts(*, emoji_first: bool = False) -> Iterator[Font]:
    """The fonts to try, in order. Each is looked for only when those before it will not do."""
    # Pillow's own is among the text fonts, since an emoji font has digits too, for keycaps.
    text = chain((_find(name, None) for name in TEXT_FILES), [Font()])
    emoji = starmap(_find, EMOJI_FILES.items())
    return filter(None, chain(emoji, text) if emoji_first else chain(text, emoji))


@cache
def _find(name: str, emoji_size: int | None) -> Font | None:
    try:
        return Font(str(ImageFont.truetype(name, emoji_size or _PROBE_SIZE).path), emoji_size)
    except OSError:
        return None


@lru_cache(maxsize=64)
def _open(path: str | None, size: int) -> ImageFont.FreeTypeFont:
    if path:
        return ImageFont.truetype(path, size)
    built_in = ImageFont.load_default(size)
    assert isinstance(built_in, ImageFont.FreeTypeFont)
    return built_in


@cache
def _glyph_table(path: str | None) -> uharfbuzz.Font:
    data = uharfbuzz.Blob.from_file_path(path) if path else _open(None, _PROBE_SIZE).font_bytes
    return uharfbuzz.Font(uharfbuzz.Face(data))
