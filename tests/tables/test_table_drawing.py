import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import atan2, tau
from random import Random

import pytest
from PIL import ImageChops, ImageColor

from bot.core.drawing import card_art
from bot.core.drawing.shapes import GOLD
from bot.tables.pictures.table import TableScene, corners, draw_table, pasting, prepare
from bot.tables.pictures.table.layout import lay_out
from bot.tables.pictures.table.sprites import PLAYER_LIVERIES, SHADED_PAPER
from euchre.cards import Suit, card_from_code, codes_of
from euchre.scoring import Outcome
from euchre.views import Phase
from tests.support.games import (
    any_rules,
    dealt,
    eventful_states,
    played,
    with_unseen_cards_reshuffled,
)
from tests.support.looking import AWKWARD_NAMES, assert_whole, opened, words

NAMES = ("Ada", "Bram", "Cy", "🤖 West", "Ed", "Flo")
HANDS = "Jh Jd Ah Kh Qh / 9s Ts Qs Ks 9d / Ac Kc Qc Tc Td / As Js Jc Ad Kd"
SIX_HANDS = f"{HANDS} / 7s 8s 7h 8h Th / 7c 8c 9c 7d 8d"
FIRST_TRICK = "order, discard 9h, Jh, 9s, Tc, Jc"


def game(moves="", score=(5, 2), **rules):
    """West deals and turns up the nine of hearts. North holds the five best hearts."""
    return played(dealt(HANDS, "9h", 3, score, **rules), moves)


def game_of(players, moves="", upcard="9h", **rules):
    """The last seat deals, and the first holds the five best hearts."""
    hands = "/".join(SIX_HANDS.split("/")[:players])
    return played(dealt(hands, upcard, players - 1, players=players, **rules), moves)


def finished(state):
    while state.turn is not None:
        state = state.after(state.turn, state.hand.legal(state.turn)[0])
    return state


def scene(state, viewer=0, names=NAMES):
    view = state.public_view() if viewer is None else state.seat_view(viewer)
    return TableScene(view, names[: state.variant.players])


def placed(shown, kind):
    """The arguments of each sprite of this kind, by the side of the table that it is on."""

    def side(x, y):
        if abs(x - 300) > abs(y - 172):
            return "left" if x < 300 else "right"
        return "top" if y < 172 else "bottom"

    return {
        side(x, y): sprite.arguments
        for sprite, x, y in lay_out(shown)
        if sprite.draw.__name__ == kind
    }


def every(shown, kind):
    return [sprite.arguments for sprite, _, _ in lay_out(shown) if sprite.draw.__name__ == kind]


def held(shown, paper=None):
    """The viewer's cards from left to right, or those on this paper."""
    return codes_of(card for card, on in every(shown, "held") if paper in (None, on))


def written(shown):
    drawings = (sprite.draw(*sprite.arguments) for sprite, _, _ in lay_out(shown))
    return " ".join(text for drawing in drawings for text in words(drawing))


def cards(**codes):
    return {side: (card_from_code(code),) for side, code in codes.items()}


@pytest.fixture
def repainted():
    """Sprites are cached for the life of a process, whose fonts do not change."""
    caches = [item for item in vars(pasting).values() if hasattr(item, "cache_clear")]
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


def test_the_viewer_sits_at_the_bottom_with_partner_opposite():
    names = placed(scene(game(), viewer=1), "name")
    assert {side: name for side, (name, *_) in names.items()} == {
        "bottom": "You",
        "left": "Cy",
        "top": "🤖 West",
        "right": "Ada",
    }


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_play_runs_clockwise_from_the_viewer_whose_side_is_always_blue(players):
    state = game_of(players)
    for viewer in state.variant.seats:
        layout = lay_out(scene(state, viewer))
        # Measured clockwise from straight down.
        turned = {
            sprite.arguments[0]: atan2(300 - x, y - 172) % tau
            for sprite, x, y in layout
            if sprite.draw.__name__ == "name"
        }
        others = state.variant.clockwise_from(viewer)[1:]
        assert sorted(turned, key=turned.get) == ["You", *(NAMES[seat] for seat in others)]
        assert turned["You"] == 0
        blue = [livery == PLAYER_LIVERIES[0] for livery, *_ in every(scene(state, viewer), "plate")]
        assert blue == [True, *(state.variant.are_partners(viewer, seat) for seat in others)]


def test_the_viewers_cards_are_the_largest_thing_even_while_bidding():
    shown = scene(game())
    assert held(shown) == codes_of(game().seat_view(0).cards)
    assert "Your cards: ace of hearts, king of hearts" in draw_table(shown).alt
    drawings = {s.draw.__name__: s.draw(*s.arguments) for s, _, _ in lay_out(shown)[1:]}
    assert max(drawings, key=lambda kind: drawings[kind].width * drawings[kind].height) == "held"


def test_trumps_are_tinted_and_cards_that_cannot_follow_are_shaded_on_the_viewers_turn():
    led = "order, discard 9h, Jh, 9s"
    assert held(scene(game(led), 0), card_art.TRUMP_PAPER) == "Jd Ah Kh Qh"
    assert held(scene(game("order, discard Ad, Jh, 9s"), 3), SHADED_PAPER) == ""
    assert held(scene(game("order, discard Ad, Jh, 9s, Tc"), 3), SHADED_PAPER) == "As Js Jc Kd"
    careless = game("order, discard Ad, Jh, 9s, Tc", misplays="penalise")
    assert held(scene(careless, 3), SHADED_PAPER) == ""
    assert held(scene(game("order alone, discard 9h"), 2), SHADED_PAPER) == "Ac Kc Qc Tc Td"


def test_a_card_chosen_ahead_is_the_only_one_not_shaded():
    shown = replace(scene(game("order, discard 9h, Jh"), viewer=2), ahead=(card_from_code("Kc"),))
    assert held(shown, card_art.PAPER) == "Kc" and len(held(shown, SHADED_PAPER).split()) == 4


def test_a_finished_hand_shows_the_cards_played_with_a_crown_on_each_that_took_a_trick():
    done = finished(game("order"))
    assert held(scene(done, 0)) == "Jh Jd Ah Kh Qh"
    assert [len(every(scene(done, seat), "winning_mark")) for seat in (0, 1)] == [5, 0]


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_dealer_who_turns_up_the_benny_has_cards_face_down_until_they_call(players):
    state, dealer = game_of(players, upcard="B", joker=True), players - 1
    blind = scene(state, dealer)
    assert (held(blind), len(every(blind, "held_face_down"))) == ("", 5)
    assert "Your cards are face down." in draw_table(blind).alt
    assert len(every(scene(state, 0), "held")) == 5
    called = scene(played(state, "call clubs"), dealer)
    assert held(called).startswith("B ") and len(every(called, "held")) == 6


def test_three_players_have_a_score_each_and_two_defenders_share_the_tricks_needed():
    shown = scene(game_of(3, "pass, order, discard 9h, Jh, 9s, Tc", score=(4, 7, 9)), 2)
    assert "You 9 Ada 4 Bram 7" in written(shown)
    assert every(shown, "tricks_taken") == [(0, 2), (1, 2), (0, 3)]
    assert draw_table(shown).alt.endswith("Score: Cy 9, Ada 4, Bram 7.")


def test_the_channels_picture_has_south_at_the_bottom_and_addresses_nobody():
    shown = scene(game("pass, pass"), viewer=None)
    assert placed(shown, "name")["bottom"][0] == "Cy"
    assert not {"You", "Your", "Us", "Them"} & {*written(shown).split()}
    assert "Your" not in draw_table(shown).alt
    assert not held(shown)
    assert PLAYER_LIVERIES[0] not in {livery for livery, *_ in every(shown, "plate")}


def test_each_card_lies_before_its_player_and_the_best_is_marked():
    shown = scene(game("order, discard 9h, Jd, 9s"), viewer=2)
    assert placed(shown, "face_up") == cards(top="Jd", right="9s")
    assert list(placed(shown, "winning_edge")) == ["top"]
    assert placed(shown, "awaited") == {"bottom": (True,)}
    assert len(placed(shown, "trump_mark")) == 1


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
        (game("pass, order"), 0, ["Dealer discards", "Maker", "Pick it up"]),
        (game("pass, order, discard 9h"), 0, ["Trump Hearts", "Picked up"]),
        (game("order alone, discard 9h"), 1, ["Alone", "Sits out", "Us 2 Them 5"]),
        (finished(game("order")), 0, ["March!", "Us +2"]),
        (finished(game("order alone")), 1, ["Loner!", "Them +4"]),
        (finished(game("pass, order")), None, ["Euchred!", "Makers took 0 of 5", "N–S +2"]),
        (finished(game("order", score=(9, 7))), 2, ["We win!", "11–7"]),
        (finished(game("order", score=(9, 7))), 1, ["They win"]),
        (game("pass," * 8, stick_the_dealer=False), 0, ["Thrown in"]),
        (game("pass," * 4 + "call no trump", no_trump=True), 0, ["No trump", "Turned down"]),
        (game("order alone, discard 9h", partners_best=True), 2, ["Partner's best", "Your turn"]),
        (game("order alone, discard 9h, give Ac", partners_best=True), 1, ["Maker discards"]),
        (game_of(4, "call clubs", "B", joker=True), 3, ["Going alone?"]),
        (game_of(6, "order alone, discard 9h"), 1, ["Sits out Sits out"]),
        (finished(game_of(6, "order alone")), None, ["Loner!", "North +5"]),
        (finished(game_of(3, "pass, order")), 2, ["Maker took 0 of 5", "You +2 Ada +2"]),
        (finished(game_of(3, "order", score=(8, 9, 2))), 1, ["Ada wins", "11–9–2"]),
        (finished(game_of(2, "order", score=(9, 3))), 0, ["You win!"]),
    ],
)
def test_each_stage_is_named(state, viewer, expected):
    shown = written(scene(state, viewer))
    assert [phrase for phrase in expected if phrase not in shown] == []


def test_a_tied_game_has_no_winner():
    view = replace(finished(game("order")).seat_view(0), score=(7, 7), game_over=True)
    shown = TableScene(view, NAMES[:4])
    assert "Tied game" in written(shown)
    assert "The game is tied." in draw_table(shown).alt


def test_the_turn_shows_in_the_pixels():
    def ring(viewer):
        image = opened(draw_table(scene(game(), viewer)).png).convert("RGB")
        return image.getpixel((300, 335))

    assert ring(0) == ImageColor.getrgb(GOLD) != ring(1)


def test_the_alt_text_tells_the_trick():
    alt = draw_table(scene(game(f"{FIRST_TRICK}, Jd"), viewer=1)).alt
    assert "Your turn to play. Your cards: king of spades," in alt
    assert "Ada made hearts trump." in alt
    assert "On the table: Ada jack of diamonds. Ada is winning." in alt
    assert "Ada takes it with the right bower." in alt
    assert alt.endswith("Score: Bram & 🤖 West 2, Ada & Cy 5.")


@cache
def states_of_every_game():
    """One position of each kind, by what makes it that kind."""
    rng, seen = Random(5), {}
    for _ in range(60):
        for state in eventful_states(rng, any_rules(rng)):
            hand = state.hand.public
            ending = hand.result and (hand.result.outcome, state.over)
            playing = hand.trick and hand.contract.players
            seen[hand.phase, ending, hand.variant.players, playing, hand.partner_gave] = state
    return seen


def test_every_phase_and_ending_is_among_the_states():
    assert {phase for phase, *_ in states_of_every_game()} == {*Phase}
    assert {ending[0] for _, ending, *_ in states_of_every_game() if ending} == {*Outcome}


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_every_state_is_drawn_small_and_from_what_its_viewer_knows(players):
    rng = Random(players)
    for state in states_of_every_game().values():
        if state.variant.players != players:
            continue
        for viewer in (*state.variant.seats, None):
            other = with_unseen_cards_reshuffled(state, viewer, rng)
            assert scene(other, viewer) == scene(state, viewer)
        viewer = rng.choice([*state.variant.seats, None])
        picture = draw_table(scene(state, viewer))
        opened(picture.png).verify()
        image = opened(picture.png)
        assert (image.mode, image.size) == ("P", (600, 344 if viewer is None else 480))
        assert len(picture.png) <= 25_000
        other = with_unseen_cards_reshuffled(state, viewer, rng)
        assert draw_table(scene(other, viewer)) == picture


def test_none_of_the_tables_own_words_is_broken_or_cut(any_width):
    names = ("Al", "Bo", "Cy", "Di", "Ed", "Fi")
    scenes = [scene(state, 0, names) for state in states_of_every_game().values()]
    shown = {sprite for each in scenes for sprite, _, _ in lay_out(each)}
    for sprite in shown | {corners.trump_suit(suit) for suit in Suit}:
        assert_whole(sprite.draw(*sprite.arguments))


def test_no_plate_panel_or_card_on_the_table_covers_another():
    solid = {"plate", "panel", "face_up", "awaited", "banner"}
    for state in states_of_every_game().values():
        boxes = []
        for sprite, x, y in lay_out(scene(state)):
            if sprite.draw.__name__ in solid:
                drawing = sprite.draw(*sprite.arguments)
                boxes.append((x, y, drawing.width / 2, drawing.height / 2))
        for (x, y, wide, tall), (x2, y2, wide2, tall2) in combinations(boxes, 2):
            # A card's sprite has a clear margin, for the winner's edge.
            assert max(abs(x - x2) - wide - wide2, abs(y - y2) - tall - tall2) >= -2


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
        assert 7 <= top < bottom <= 55


def test_pillow_is_loaded_only_to_draw_and_another_process_draws_the_same_bytes():
    code = (
        "import sys; from bot.tables.pictures.table import *\n"
        "from tests.support.games import dealt\n"
        "assert 'PIL' not in sys.modules\n"
        f"view = dealt({HANDS!r}, '9h', 3, (5, 2)).seat_view(0)\n"
        f"print(draw_table(TableScene(view, {NAMES[:4]!a})).filename)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == draw_table(scene(game())).filename


@pytest.mark.slow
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
    assert image.crop((240, 15, 360, 47)).tobytes() != image.crop((240, 297, 360, 329)).tobytes()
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
        assert len(draw_table(scene(state, 0, names)).png) <= 25_000
