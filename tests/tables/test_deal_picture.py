from random import Random

import pytest

from bot.core.drawing import card_art
from bot.core.drawing.shapes import Area
from bot.tables.pictures.deal import draw_deal, lay_out
from euchre.actions import read_action
from euchre.cards import ALL_CARDS, codes_of
from euchre.refusal import Refusal
from euchre.scoring import Outcome
from tests.support.games import any_rules, dealt, eventful_states, played
from tests.support.looking import (
    AWKWARD_NAMES,
    area_of,
    assert_tidy,
    assert_whole,
    opened,
    texts,
    words,
)

NAMES = ("Ann", "Bob", "Cy", "Di")
SIX_NAMES = (*NAMES, "Ed", "Flo")
HANDS = "9s Ts 9c Tc 9d / As Jd Ah Jh Kh / Qs Ks Qc Kc Td / Js Jc Ac Qd Kd"
TRICKS = "Jh Td Qd Qh, Jd Qs Kd 9d, Ah Ks Js 9s, Kh Qc Jc Ts, As Kc Ac Tc"


def hand_after(moves, then=None, **rules):
    """Ann deals and turns up the queen of hearts. `then` is a seat and a move out of its turn."""
    hand = played(dealt(HANDS, "Qh", **rules), moves).hand
    return hand.after(then[0], read_action(then[1])) if then else hand


def one_by_one(tricks):
    return tricks.replace(" ", ",")


MARCH = hand_after("order, discard 9c, " + one_by_one(TRICKS))
GONE_UNDER = hand_after(
    "pass, pass, pass, under 9s 9c 9d" + ", pass" * 5, go_under=True, stick_the_dealer=False
)
SOON = "order, discard 9c, Jh, Td, Qd"
ENDINGS = {
    Outcome.MARCH: MARCH,
    Outcome.THROWN_IN: hand_after("pass," * 8, stick_the_dealer=False),
    Outcome.REDEAL: hand_after("pass, pass, pass, redeal", farmers_hand=True),
    Outcome.RENEGE: hand_after(SOON + ", 9s", misplays="penalise"),
    Outcome.OUT_OF_TURN: hand_after(SOON, (1, "play As"), misplays="penalise"),
}


def sheet_of(hand, viewer=0):
    return lay_out(hand, NAMES, "Hand 1", viewer)


def cards_on(drawing):
    """The cards in the order drawn, recognised by the outlines of their ranks and pips."""

    def outline(shapes):
        points = [point for shape in shapes for point in getattr(shape, "points", ())]
        (left, top), *_ = points or [(0, 0)]
        return tuple((round(x - left, 3), round(y - top, 3)) for x, y in points)

    found, shapes = [], drawing.shapes
    for card in ALL_CARDS:
        face = Area(0, 0, 52, 80)
        drawn = card_art.face(card, face)[len(card_art.blank(face)) :]
        first, whole = outline(drawn[:1]), outline(drawn)
        found += [
            (place, card)
            for place, shape in enumerate(shapes)
            if len(getattr(shape, "points", ())) == len(first)
            and outline(shapes[place : place + len(drawn)]) == whole
        ]
    return codes_of(card for _, card in sorted(found))


def test_hands_are_shown_as_dealt_with_trump_first_and_then_the_kitty_and_the_tricks():
    hands = "Ks Qs Kc Qc Td Jh Jd Ah Kh As Js Ac Jc Kd Qd Ts 9s Tc 9c 9d"
    assert cards_on(sheet_of(MARCH)) == f"{hands} Qh 9c Th 9h Ad {TRICKS.replace(',', '')}"


@pytest.mark.parametrize("viewer", range(4))
def test_the_viewer_is_at_the_bottom_and_play_runs_clockwise(viewer):
    def at_the_table(seat):
        return next(t.area for t in texts(drawing) if t.words == NAMES[seat % 4] and t.area.y > 180)

    drawing = sheet_of(MARCH, viewer)
    bottom, left, top, right = (at_the_table(viewer + turn) for turn in range(4))
    assert top.y < left.y == right.y < bottom.y
    assert left.x < top.x == bottom.x < right.x


def test_the_leader_and_taker_of_each_trick_are_marked_in_their_columns():
    tricks = "Ah Qc Jc Tc, Qd 9d Jd Td, Kd 9c Kh Kc, Qs Js 9s As, Ac Ts Jh Ks"
    drawing = sheet_of(hand_after("pass, pass, pass, pass, call clubs, " + one_by_one(tricks)))
    headings = {text.words: text.area for text in texts(drawing) if text.words in NAMES}

    def marked(note):
        spots = [text.area.x for text in texts(drawing) if text.words == note]
        return [name for x in spots for name, area in headings.items() if area.x < x < area.right]

    assert marked("Led") == ["Bob", "Di", "Di", "Cy", "Di"]
    assert marked("Won") == ["Di", "Di", "Cy", "Di", "Di"]


@pytest.mark.parametrize(
    ("outcome", "shown", "absent"),
    [
        (Outcome.MARCH, {"March!", "+2", "The makers took 5 tricks", "Discard"}, "Alone"),
        (Outcome.THROWN_IN, {"Thrown in", "Turned down"}, "Trump"),
        (Outcome.REDEAL, {"Redeal", "Upcard"}, "Maker"),
        (Outcome.RENEGE, {"Renege!", "+2", "Misplay", "Illegal", "Led"}, "Won"),
        (Outcome.OUT_OF_TURN, {"Misplay!", "Out of turn", "Illegal"}, "Won"),
    ],
)
def test_each_ending_is_named(outcome, shown, absent):
    assert ENDINGS[outcome].public.result.outcome is outcome
    labels = set(words(sheet_of(ENDINGS[outcome])))
    assert shown | {"Dealer", "Buried"} <= labels
    assert absent not in labels


def test_a_card_out_of_turn_is_shown_beside_its_players_earlier_card():
    assert cards_on(sheet_of(ENDINGS[Outcome.OUT_OF_TURN])).endswith("Jh Td Qd As")


def test_a_bid_out_of_turn_marks_its_bidder():
    hand = hand_after("", (2, "order"), misplays="penalise", penalise_bids=True)
    drawing = sheet_of(hand, viewer=1)
    assert area_of(drawing, "Misplay").right < drawing.width / 2
    assert "Illegal" not in words(drawing)


def test_going_under_shows_the_cards_taken_and_those_put_under():
    drawing = sheet_of(GONE_UNDER)
    assert cards_on(drawing).endswith("Ts 9s Tc 9c 9d Qh Th 9h Ad 9s 9c 9d")
    assert "Went under" in words(drawing)


@pytest.mark.parametrize(
    ("players", "out"), [(2, {0}), (3, {0}), (4, {0, 1, 2}), (6, {0, 2})], ids=str
)
def test_hands_of_every_game_are_tidy_and_show_every_card_and_who_sat_out(players, out):
    rng, sitting_out = Random(7), set()
    for _ in range(5):
        games = eventful_states(rng, any_rules(rng, players=players, hands=4))
        for hand in (game.hand for game in games if game.hand.public.result):
            public, seats = hand.public, hand.public.variant.seats
            drawing = lay_out(hand, SIX_NAMES[:players], "Hand 1", rng.choice(seats))
            assert_tidy(drawing)
            sat_out = sum(map(public.sits_out, seats))
            assert words(drawing).count("Sat out") == sat_out
            assert words(drawing).count("Alone") == (1 if players == 6 and sat_out else sat_out)
            sitting_out.add(sat_out)
    assert set(cards_on(drawing).split()) == {card.code for card in public.variant.cards}
    assert sitting_out == out


def test_partners_best_and_the_benny_are_shown_and_told():
    hands = HANDS.replace("9s", "B")
    game = played(dealt(hands, "Qh", joker=True, partners_best=True), "order alone, discard 9c")
    game = played(game, "give Ac, discard As")
    while game.turn is not None:
        game = game.after(game.turn, game.hand.legal(game.turn)[0])
    assert " Qh 9c Ac As " in cards_on(sheet_of(game.hand))
    alt = draw_deal(game.hand, NAMES, "Hand 1").alt
    assert "Ann, dealer: the Benny, 10 of spades" in alt
    assert "Given: A of clubs. Thrown away: A of spades." in alt


def test_the_alt_text_tells_the_result_the_cards_and_the_tricks():
    alt = draw_deal(MARCH, NAMES, "Hand 1").alt
    assert "March! Bob & Di took all five tricks. 2 points to Bob & Di." in alt
    assert "Seat 2, Bob: J of hearts, J of diamonds, A K of hearts, A of spades." in alt
    assert "Discard: 9 of clubs." in alt
    assert alt.endswith("Trick 5: Bob won with the ace of spades.")


def test_awkward_names_change_neither_the_size_nor_what_the_alt_text_puts_first(any_host):
    picture = draw_deal(MARCH, AWKWARD_NAMES[2:6], AWKWARD_NAMES[0])
    assert opened(picture.png).size == (720, sheet_of(MARCH).height)
    assert "March!" in picture.alt
    assert "Seat 4" in picture.alt


@pytest.mark.parametrize("moves", ["", "order", SOON])
def test_a_live_hand_is_refused(moves):
    with pytest.raises(Refusal, match="still being played"):
        draw_deal(hand_after(moves), NAMES, "Hand 1")


@pytest.mark.parametrize(("names", "viewer"), [(NAMES[:3], 0), (NAMES, 4)])
def test_every_seat_needs_a_name(names, viewer):
    with pytest.raises(Refusal, match="a name for each seat"):
        draw_deal(MARCH, names, "Hand 1", viewer)


def test_no_label_is_cut_short(any_width):
    for hand in (*ENDINGS.values(), GONE_UNDER):
        assert_whole(sheet_of(hand))
