import pytest
from PIL import ImageChops, ImageFont

from bot.core.drawing.fonts import fonts
from bot.core.drawing.glyphs import glyphs
from bot.core.drawing.lettering import fit, paint_text
from bot.core.drawing.shapes import Area, Text
from tests.support.looking import AWKWARD_NAMES


def written(words):
    return "".join(glyph.text for glyph in glyphs(words, "Seat 1"))


def needs(letters):
    if not all(any(font.has(each) for font in fonts()) for each in letters):
        pytest.skip(f"no font here has {letters}")


def fitted(words, width, height):
    lines, size = fit(Text(Area(0, 0, width, height), words, 30))
    return ["".join(glyph.text for glyph in line) for line in lines], size


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë Søß Łukasz", "Zoe Soss Lukasz"),
        ("Nguye\u0302\u0303n", "Nguyen"),
        ("𝓐𝓵𝓲𝓬𝓮 Ｂ ᴀʙ", "Alice B ab"),
        ("🎉 Ann 👍🏽 Lee 🇨🇦", "Ann Lee"),
        ("Bob 李明", "Bob …"),
        ("3–1", "3-1"),
        ("two\nlines\x00\u202e", "two lines"),
        ("Дмитрий 2", "Seat 1"),
        ("山田太郎", "Seat 1"),
        ("محمد", "Seat 1"),
        ("🎉", "Seat 1"),
    ],
)
def test_without_fonts_a_name_is_simplified_or_stood_in_for(no_fonts, name, shown):
    assert written(name) == shown


@pytest.mark.parametrize("name", ["", "  ", "\u3164", "\u200b\u200d", "\u0301", "\U0010fffd"])
def test_a_name_that_would_be_blank_or_a_box_is_stood_in_for(any_host, name):
    assert written(name) == "Seat 1"


@pytest.mark.parametrize("name", ["Дмитрий", "Ωμέγα", "محمد", "Bob李", "김민수", "Ann🎉"])
def test_a_name_is_written_whole_where_fonts_have_it(name):
    needs(name)
    assert written(name) == name


def test_arabic_is_not_written_backwards_where_pillow_cannot_shape_it(monkeypatch):
    needs("محمد")
    monkeypatch.setattr(ImageFont.core, "HAVE_RAQM", False)
    assert written("محمد") == "Seat 1"


def test_an_emoji_is_never_cut_in_half():
    needs("👨👩👧🇨🇦👍🏽")
    assert len(glyphs("👨‍👩‍👧🇨🇦🇨🇦👍🏽")) == 4


@pytest.mark.parametrize(("name", "on_the_left"), [("Ann 🟥", False), ("محمد 🟥", True)])
def test_an_emoji_follows_a_name_in_the_names_direction(name, on_the_left):
    needs(name.replace(" ", ""))
    image = paint_text(Text(Area(0, 0, 200, 40), name, 30, align="centre"))
    red = ImageChops.subtract(image.getchannel("R"), image.getchannel("G"), offset=-100)
    assert (red.getbbox()[0] < 100) == on_the_left


def test_words_shrink_then_wrap_then_lose_their_middle(no_fonts):
    name = "Bartholomew Cubbins"
    assert fitted(name, 400, 40) == ([name], 30)
    assert fitted(name, 260, 40) == ([name], 24)
    assert fitted(name, 180, 60) == (["Bartholomew", "Cubbins"], 24)
    assert fitted(name, 180, 40) == (["Barthol…ubbins"], 24)


@pytest.mark.parametrize("size", [(140, 52), (272, 42)])
def test_no_name_is_blank_or_reaches_the_ends_of_its_area(any_host, size):
    for name in AWKWARD_NAMES:
        image = paint_text(Text(Area(0, 0, *size), name, 26, align="centre", stand_in="Seat 1"))
        left, _, right, _ = image.getbbox()
        assert 0 < left < right < image.width, name
