import re
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageDraw

from bot.core.drawing.card_emojis import emoji_images
from bot.core.screens.faces import EMOJI_NAMES
from euchre.cards import ALL_CARDS, SUITS, Suit
from tests.support.looking import opened

GROUNDS = {"dark": "#313338", "light": "#ffffff", "blurple": "#5865f2", "grey": "#4e5058"}


@pytest.fixture(scope="module")
def images():
    return emoji_images()


def in_grey_at_22_pixels(png, ground, opacity):
    small = opened(png).resize((22, 22))
    seen = Image.new("RGB", small.size, ground)
    seen.paste(small, mask=small.getchannel("A").point(lambda alpha: alpha * opacity))
    return seen.convert("L")


def test_every_card_the_back_and_the_suits_are_within_discords_limits(images):
    assert set(images) == {
        *(card.code for card in ALL_CARDS),
        "back",
        *(suit.word for suit in Suit),
    }
    assert set(images) == set(EMOJI_NAMES)
    assert all(re.fullmatch(r"\w{2,32}", name) for name in EMOJI_NAMES.values())
    for png in images.values():
        assert opened(png).size == (128, 128)
        assert opened(png).getpixel((0, 0))[3] == 0
        assert len(png) < 256 * 1024


def test_the_pack_is_the_same_without_fonts(images, no_fonts):
    assert emoji_images() == images


@pytest.mark.parametrize("opacity", [1, 0.5], ids=["enabled", "disabled"])
@pytest.mark.parametrize("ground", GROUNDS)
def test_any_two_differ_at_emoji_size_without_colour(images, ground, opacity):
    seen = {
        name: in_grey_at_22_pixels(png, GROUNDS[ground], opacity) for name, png in images.items()
    }
    for one, other in combinations(seen, 2):
        differences = ImageChops.difference(seen[one], seen[other]).histogram()
        assert sum(differences[round(64 * opacity) :]) >= 20, (one, other)


def test_ranks_match_just_when_suits_are_the_same_colour(images):
    corner = {suit: opened(images["J" + suit.letter]).crop((0, 0, 60, 60)) for suit in SUITS}
    for one, other in combinations(SUITS, 2):
        assert (corner[one].tobytes() == corner[other].tobytes()) == (one.next is other)


def test_rank_and_pip_never_touch(images):
    for card in ALL_CARDS:
        face = opened(images[card.code]).convert("L").point(lambda grey: 255 * (grey < 200))
        ImageDraw.floodfill(face, (86, 88), 128)
        assert min(face.point(lambda grey: grey == 128).getbbox()) >= 50, card


@pytest.mark.parametrize("suit", SUITS)
def test_a_suit_stands_out_on_the_dark_theme(images, suit):
    seen = in_grey_at_22_pixels(images[suit.word], GROUNDS["dark"], 1)
    assert seen.getpixel((5, 17)) - seen.getpixel((11, 11)) > 100
