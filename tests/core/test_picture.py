import pickle
import subprocess
import sys

import pytest

from bot.core.drawing.picture import Picture, alt_text, in_alt
from bot.league.pictures.podium import Placing, draw_podium

WORKER = """
import pickle, sys
import bot.core.drawing.card_emojis, bot.tables.pictures.deal
import bot.league.pictures.podium, bot.league.pictures.rating
draw, arguments = pickle.load(sys.stdin.buffer)
loaded = {"PIL", "discord"} & sys.modules.keys()
pickle.dump((loaded, draw(*arguments)), sys.stdout.buffer)
"""


def test_another_process_draws_the_same_picture_and_loads_pillow_only_to_do_it():
    arguments = "Friday", ["Points"], [Placing(1, "Zoë", ("9",))]
    job = pickle.dumps((draw_podium, arguments))
    done = subprocess.run(
        [sys.executable, "-c", WORKER], input=job, capture_output=True, check=True
    )
    assert pickle.loads(done.stdout) == (set(), draw_podium(*arguments))


@pytest.mark.parametrize("alt", ["", "x" * 1025])
def test_a_picture_has_alt_text_that_discord_accepts(alt):
    with pytest.raises(ValueError, match="1 to 1024"):
        Picture(b"", "deal.png", alt)


def test_alt_text_ends_at_a_whole_sentence_and_counts_an_emoji_twice():
    assert alt_text(["One\ntwo.", "🎉" * 510, "Three."]) == "One two."


def test_long_names_are_in_alt():
    assert (in_alt("abcd", 4), in_alt("abcde", 4)) == ("abcd", "abc…")
