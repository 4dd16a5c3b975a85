from random import Random

import pytest

from euchre.league.sheets import names as sheet_names
from euchre.saved_text import printable
from euchre.user_text import appearance, short_name, shortened, tidy, visible

FAMILY, SCOTLAND = (
    "👨\u200d👩\u200d👧",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
)


def test_visible_text_is_one_line_without_controls_or_blanks():
    assert visible(" Ada\n\tLove\u202e\x1blace\u3164\u2800 e\u0301\ud83d") == "Ada Lovelace é"
    assert visible("a\x1bb", gap=" ") == "a b"


@pytest.mark.parametrize("name", [FAMILY, SCOTLAND, "❤\ufe0f", "می\u200cخواهم"])
def test_what_shapes_emoji_and_scripts_is_kept(name):
    assert visible(name) == tidy(name) == name


@pytest.mark.parametrize("unseen", "\u200b\u200d\u2061\u061c\u034f\ufe0f\u3164\u2800\U000e0041")
def test_an_invisible_character_does_not_change_appearance(unseen):
    assert appearance(f"Ada{unseen}") == "Ada"
    assert appearance(unseen * 3) == ""


def test_prose_keeps_its_beginning():
    assert (shortened("abcd", 4), shortened("ab cde", 4)) == ("abcd", "ab…")


@pytest.mark.parametrize(
    ("name", "limit", "short"),
    [
        ("Lakeside Jokers | Bram", 20, "Lakeside Jokers…Bram"),
        ("Lakeside Jokers | Bram", 8, "Lak…Bram"),
        ("🇨🇦" * 9, 8, "🇨🇦🇨🇦…🇨🇦"),
        ("Bram | Lakeside Jokers", 12, "Bram…Jokers"),
        ("Bartholomew Cubbins (2)", 12, "Bartholo…(2)"),
    ],
)
def test_a_name_keeps_both_ends(name, limit, short):
    assert short_name(name, limit) == short


def test_names_that_differ_in_the_middle_are_shown_from_there():
    names = [f"Lakeside Jokers {name} of Michigan" for name in ("Ada", "Bram")]
    assert [short_name(name, 18, names) for name in names] == [
        "…Ada of Michigan",
        "…Bram of Michigan",
    ]


def test_short_names_fit_and_stay_different():
    rng = Random(1)
    for _ in range(300):
        parts = ("Lakeside", "Jokers", "|", "Ada", "Bram", "山田")
        stem = rng.choices(parts, k=6)
        names = {" ".join(stem).replace(rng.choice(stem), rng.choice(parts), 1) for _ in range(4)}
        limit = rng.randint(12, 20)
        short = {short_name(name, limit, names) for name in names}
        assert len(short) == len(names), names
        assert max(map(len, short)) <= limit


def test_the_released_cleaners_still_work():
    assert printable(" a\x1b[2J\n\u202eb\u200dc ") == "a [2J b\u200dc"
    assert printable("abcdef", 3) == "abc"
    assert sheet_names.tidy(" Ada\u200b  L ") == "Ada L"
