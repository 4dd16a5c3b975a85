import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from PIL import ImageChops, ImageColor

from bot.core.drawing.shapes import GOLD
from bot.tables.pictures.table import TableScene, draw_table, pasting, prepare
from bot.tables.pictures.table.layout import lay_out
from euchre.cards import card_from_code
from euchre.scoring import Outcome
from euchre.seats import SEATS
from tests.support.games import (
    USUAL_PHASES,
    dealt,
    eventful_states,
    played,
    random_rules,
    with_unseen_cards_reshuffled,
)
from tests.support.looking import AWKWARD_NAMES, opened, words

NAMES = ("Ada", "Bram", "Cy", "🤖 West")
HANDS = "Jh Jd Ah Kh Qh / 9s Ts Qs Ks 9d / Ac Kc Qc Tc Td / As Js Jc Ad Kd"
FIRST_TRICK = "order, discard 9h, Jh, 9s, Tc, Jc"


def game(moves="", score=(5, 2), **rules):
    """West deals and turns up the nine of hearts. North holds the five best hearts."""
    return played(dealt(HANDS, "9h", 3, score, **rules), moves)


def finished(state):
    while state.turn is not None:
        state = state.after(state.turn, state.hand.legal(state.turn)[0])
    return state


def scene(state, viewer=0, names=NAMES):
    return TableScene(state.public_view(), names, viewer)


def placed(shown, kind):
    """The arguments of each sprite of this kind, by the side of the table that it is on."""

    def side(x, y):
        if abs(x - 300) > abs(y - 180):
            return "left" if x < 300 else "right"
        return "top" if y < 180 else "bottom"

    return {
        side(x, y): sprite.arguments
        for sprite, x, y in lay_out(shown)
        if sprite.draw.__name__ == kind
    }


def written(shown):
    drawings = (sprite.draw(*sprite.arguments) for sprite, _, _ in lay_out(shown))
    return " ".join(text for drawing in drawings for text in words(drawing))


def cards(**codes):
    return {side: (card_from_code(code),) for side, code in codes.items()}


@pytest.fixture
def repainted():
    """Sprites are cached for the life of a process, whose fonts do not change."""
    caches = [item for item in vars(pasting).values() if hasattr(item, "cache_clear")]
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def test_the_viewer_sits_at_the_bottom_with_partner_opposite():
    names = placed(scene(game(), viewer=1), "name")
    assert {side: name for side, (name, *_) in names.items()} == {
        "bottom": "You",
        "left": "Cy",
        "top": "🤖 West",
        "right": "Ada",
    }


def test_the_channels_picture_has_south_at_the_bottom_and_addresses_nobody():
    shown = scene(game("pass, pass"), viewer=None)
    assert placed(shown, "name")["bottom"][0] == "Cy"
    assert not {"You", "Your", "Us", "Them"} & {*written(shown).split()}
    assert "Your" not in draw_table(shown).alt


def test_each_card_lies_before_its_player_and_the_best_is_marked():
    shown = scene(game("order, discard 9h, Jd, 9s"), viewer=2)
    assert placed(shown, "face_up") == cards(top="Jd", right="9s")
    assert list(placed(shown, "winning_edge")) == ["top"]
    assert placed(shown, "awaited") == {"bottom": (True,)}
    assert len(placed(shown, "bower_mark")) == 1


def test_a_finished_trick_stays_until_the_next_is_led():
    done = scene(game(FIRST_TRICK))
    assert placed(done, "face_up") == cards(bottom="Jh", left="9s", top="Tc", right="Jc")
    assert "Trick 1 to Us" in written(done)
    led = scene(game(f"{FIRST_TRICK}, Ah"))
    assert placed(led, "face_up") == cards(bottom="Ah")
    assert "Last trick" in written(led)


def test_the_upcard_is_up_in_round_one_and_down_in_round_two():
    first, second = scene(game("pass, pass"), 3), scene(game("pass," * 5), 3)
    assert [*placed(first, "face_up").values()] == [(card_from_code("9h"),)]
    assert {*placed(first, "said")} == {"left", "top"}
    assert not placed(second, "face_up")
    assert "Turned down" in written(second)
    assert {*placed(second, "said")} == {"left"}


@pytest.mark.parametrize(
    ("state", "viewer", "expected"),
    [
        (game(offer_cut=True), 2, ["Cut or knock", "Your turn"]),
        (game("pass, order"), 0, ["Dealer discards", "Maker", "Pick it up", "Picked up"]),
        (game("order alone, discard 9h"), 1, ["Alone", "Sits out", "Us 2 Them 5"]),
        (finished(game("order")), 0, ["March!", "Us +2"]),
        (finished(game("order alone")), 1, ["Loner!", "Them +4"]),
        (finished(game("pass, order")), None, ["Euchred!", "Makers took 0 of 5", "N–S +2"]),
        (finished(game("order", score=(9, 7))), 2, ["We win!", "11–7"]),
        (finished(game("order", score=(9, 7))), 1, ["They win"]),
        (game("pass," * 8, stick_the_dealer=False), 0, ["Thrown in"]),
    ],
)
def test_each_stage_is_named(state, viewer, expected):
    shown = written(scene(state, viewer))
    assert [phrase for phrase in expected if phrase not in shown] == []


def test_a_tied_game_has_no_winner():
    view = replace(finished(game("order")).public_view(), score=(7, 7), game_over=True)
    shown = TableScene(view, NAMES, 0)
    assert "Tied game" in written(shown)
    assert "The game is tied." in draw_table(shown).alt


def test_the_turn_shows_in_the_pixels():
    def ring(viewer):
        image = opened(draw_table(scene(game(), viewer)).png).convert("RGB")
        return image.getpixel((300, 355))

    assert ring(0) == ImageColor.getrgb(GOLD) != ring(1)


def test_the_alt_text_tells_the_trick():
    alt = draw_table(scene(game(f"{FIRST_TRICK}, Jd"), viewer=1)).alt
    assert "Your turn to play. Ada made hearts trump." in alt
    assert "On the table: Ada jack of diamonds. Ada is winning." in alt
    assert "Ada takes it with the right bower." in alt
    assert alt.endswith("Score: Bram & 🤖 West 2, Ada & Cy 5.")


def test_every_state_is_drawn_small_and_from_public_facts_alone():
    rng, seen = Random(4), {}
    for _ in range(40):
        for state in eventful_states(
            rng, random_rules(rng, misplays="penalise", farmers_hand=True)
        ):
            hand = state.hand.public
            ending = hand.result and hand.result.outcome
            players = hand.contract and hand.contract.players
            seen[hand.phase, ending, players, len(hand.trick), state.over] = state
    assert {key[0] for key in seen} == USUAL_PHASES
    assert {key[1] for key in seen} == {None, *Outcome}
    for state in seen.values():
        viewer = rng.choice([*SEATS, None])
        picture = draw_table(scene(state, viewer))
        image = opened(picture.png)
        assert (image.mode, image.size) == ("P", (600, 360))
        assert len(picture.png) <= 20_000
        other = with_unseen_cards_reshuffled(state, viewer, rng)
        assert draw_table(scene(other, viewer)) == picture


def test_the_file_is_named_after_its_content():
    first, second = (draw_table(scene(game(moves))) for moves in ("", "pass"))
    assert first.filename != second.filename
    assert first.filename.endswith(".png")


def test_awkward_names_stay_on_their_plates(any_host, repainted):
    state = finished(game("order", score=(9, 7)))
    usual = opened(draw_table(scene(state, None)).png).convert("RGB")
    for name in AWKWARD_NAMES:
        picture = draw_table(scene(state, None, (name, *NAMES[1:])))
        changed = ImageChops.difference(usual, opened(picture.png).convert("RGB")).getbbox()
        left, top, right, bottom = changed
        assert 218 <= left < right <= 382
        assert 7 <= top < bottom <= 61


def test_pillow_is_loaded_only_to_draw_and_another_process_draws_the_same_bytes():
    code = (
        "import sys; from bot.tables.pictures.table import *\n"
        "from tests.support.games import dealt\n"
        "assert 'PIL' not in sys.modules\n"
        f"view = dealt({HANDS!r}, '9h', 3, (5, 2)).public_view()\n"
        f"print(draw_table(TableScene(view, {NAMES!a}, 0)).filename)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == draw_table(scene(game())).filename


def test_after_preparing_a_table_needs_only_its_names_painted(repainted):
    prepare()
    before = pasting.packed.cache_info().misses
    draw_table(scene(game(f"{FIRST_TRICK}, Ah"), viewer=3))
    assert pasting.packed.cache_info().misses - before == 3


@pytest.mark.parametrize(
    "form", ["Lakeside Jokers | {}", "WWWWWWWWWWWWWWW {}", "湖畔小丑俱樂部湖畔小丑 {} 密西根州代表"]
)
def test_names_that_share_a_clan_tag_are_drawn_differently(form):
    names = (form.format("Ada"), "Cy", form.format("Bram"), "Di")
    image = opened(draw_table(scene(game("order"), None, names)).png)
    assert image.crop((240, 10, 360, 58)).tobytes() != image.crop((240, 302, 360, 350)).tobytes()
    shown = placed(scene(game(), None, names), "name")
    assert ("A" in shown["top"][0], "B" in shown["bottom"][0]) == (True, True)


def test_four_intricate_names_do_not_make_the_file_too_large():
    names = (
        "鬱鑑麤龘靈觀響鷹驚變體魔",
        "😀🦄🎉🍕🌈🐙🎲🚀🦜🍉",
        "龜鑿釁籤灣廳欖纜鑽鸞黷齷",
        "🐶🌻🏆🎸🍔🦋🐠🎃🌍🧩",
    )
    for state in (game(FIRST_TRICK), finished(game("order", score=(9, 7)))):
        assert len(draw_table(scene(state, None, names)).png) <= 20_000
