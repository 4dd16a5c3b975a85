"""The host's fonts, and which letters each of them has."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont, features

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
_NO_SUCH_LETTER = "\uffff"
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
        return _has(self, letter)


def right_to_left(letter: str) -> bool:
    """Whether the character is of a script such as Arabic or Hebrew."""
    return unicodedata.bidirectional(letter) in ("R", "AL")


def fonts(*, emoji_first: bool = False) -> Iterator[Font]:
    """The fonts to try, in order. Each is looked for only when those before it will not do."""
    text, emoji = dict.fromkeys(TEXT_FILES), EMOJI_FILES
    for name, size in (emoji | text if emoji_first else text | emoji).items():
        if font := _find(name, size):
            yield font
    yield Font()


@cache
def _find(name: str, emoji_size: int | None) -> Font | None:
    try:
        return Font(str(ImageFont.truetype(name, emoji_size or _PROBE_SIZE).path), emoji_size)
    except OSError:
        return None


@lru_cache(maxsize=64)
def _open(path: str | None, size: int, *, shaping: bool = True) -> ImageFont.FreeTypeFont:
    if path:
        layout = None if shaping else ImageFont.Layout.BASIC
        return ImageFont.truetype(path, size, layout_engine=layout)
    built_in = ImageFont.load_default(size)
    assert isinstance(built_in, ImageFont.FreeTypeFont)
    return built_in


@lru_cache(maxsize=8192)
def _has(font: Font, letter: str) -> bool:
    # Pillow does not tell which letters a font lacks, but draws them all alike.
    ink = _ink(font, letter)
    return any(ink) and ink != _ink(font, _NO_SUCH_LETTER)


def _ink(font: Font, letter: str) -> bytes:
    face = _open(font.path, font.emoji_size or _PROBE_SIZE, shaping=False)
    left, top, right, bottom = face.getbbox(letter)
    image = Image.new("RGBA", (int(right - left), int(bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), letter, "white", face, embedded_color=True)
    return image.tobytes()
