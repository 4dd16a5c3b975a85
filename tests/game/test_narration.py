import pytest

from euchre.narration import Narrator
from tests.game.positions import (
    ALL_BUT_THE_DEALER,
    FARMER,
    LONE_MARCH,
    MARCH,
    MIXED,
    ROUND_TWO,
    SIX,
    STRONG,
    THREE,
    TRIO,
    TWO,
    WITH_BENNY,
    at,
    blind,
    by,
    played_out,
)

NAMES = ("Ann", "Bo", "Cy", "Di")


def story(game):
    return Narrator((*NAMES, "Ed", "Flo")[: game.rules.players], str).story(game.hand.public)


def test_a_hand_is_told_from_the_deal_to_the_score():
    assert story(at(MIXED, f"pass, pass, order, discard 9c, {THREE}")) == [
        "Ann deals and turns up 9♥.",
        "Bo passes. Cy passes. Di orders up hearts.",
        "Ann picks it up and discards.",
        "Trumps, high to low: J♥ (right bower), J♦ (left bower), A K Q 10 9 of hearts.",
        "Trick 1: Bo A♠ · Cy K♠ · Di 10♣ · Ann 9♠",
        "Bo takes it with the highest spade.",
        "Trick 2: Bo A♣ · Cy Q♣ · Di 10♦ · Ann 9♥",
        "Ann takes it with the only trump.",
        "Trick 3: Ann Q♦ · Bo A♦ · Cy J♦ · Di K♦",
        "Cy takes it with the left bower.",
        "Trick 4: Cy Q♠ · Di K♥ · Ann 10♠ · Bo 10♥",
        "Di takes it with the highest trump.",
        "Trick 5: Di J♥ · Ann Q♥ · Bo A♥ · Cy K♣",
        "Di takes it with the right bower.",
        "Made it: Bo & Di took 3 tricks of five. 1 point to Bo & Di.",
    ]


def test_a_card_names_its_suit_in_words_by_default():
    assert Narrator(NAMES).deal(at(MIXED).hand.public) == "Ann deals and turns up 9♥ hearts."


@pytest.mark.parametrize(
    ("moves", "rules", "line"),
    [
        ("", {"offer_cut": True}, "Ann shuffles and offers Di the cut."),
        ("cut", {"offer_cut": True}, "Di cuts. Ann deals and turns up 9♥."),
        ("pass", {"offer_cut": True}, "Di knocks. Ann deals and turns up 9♥."),
        ("order", {}, "Ann picks it up."),
        ("order, discard 9c, As", {}, "Trick 1: Bo A♠"),
        (ROUND_TWO, {}, "Bo passes. Cy passes. Di passes. Ann passes. Hearts are turned down."),
        (f"{ROUND_TWO}, call clubs alone", {}, "Bo calls clubs, alone."),
        ("pass, order alone", {}, "Ann sits out."),
        (
            f"{ALL_BUT_THE_DEALER}, call clubs",
            {},
            "Bo passes. Cy passes. Di passes. Ann is stuck and calls clubs.",
        ),
        (
            "pass, order alone, pass, defend alone",
            {"defend_alone": True},
            "Ann sits out. Di does not defend alone. Bo defends alone. Di sits out.",
        ),
        (
            "pass, pass, pass, under 9s Ts 9c, pass",
            {"go_under": True},
            "Bo passes. Cy passes. Di passes. Ann goes under. Ann passes. Hearts are turned down.",
        ),
    ],
)
def test_each_decision_is_told_in_fixed_words(moves, rules, line):
    assert line in story(at(MIXED, moves, **rules))


@pytest.mark.parametrize(
    ("hands", "moves", "rules", "line"),
    [
        (
            STRONG,
            f"order, discard 9c, {MARCH}",
            {},
            "March! Bo & Di took all five tricks. 2 points to Bo & Di.",
        ),
        (
            STRONG,
            f"order alone, discard 9c, {LONE_MARCH}",
            {},
            "March! Bo, alone, took all five tricks. 4 points to Bo & Di.",
        ),
        (
            MIXED,
            f"pass, order, discard 9c, {THREE}",
            {},
            "Euchred! Ann & Cy made trump but took 2 of the 3 tricks needed. 2 points to Bo & Di.",
        ),
        (
            STRONG,
            "pass, order alone, pass, defend alone, Jh, 9d, Jd, Qc, Ah, Kc, Kh, Ks, Qh, As",
            {"defend_alone": True},
            "Euchred! Cy, alone, made trump but took 0 of the 3 tricks needed against a lone "
            "defender. 4 points to Bo & Di.",
        ),
        (
            MIXED,
            f"{ALL_BUT_THE_DEALER}, pass",
            {"stick_the_dealer": False},
            "Everyone passed twice. The hand is thrown in and the deal moves left.",
        ),
        (
            FARMER,
            "redeal",
            {"farmers_hand": True},
            "Bo claims a redeal. The same dealer deals again.",
        ),
    ],
)
def test_the_last_line_says_why_a_hand_scores_what_it_does(hands, moves, rules, line):
    assert story(at(hands, moves, **rules))[-1] == line


@pytest.mark.parametrize(
    ("moves", "move", "line"),
    [
        ("", "order", "Misplay! Cy bid out of turn. 2 points"),
        ("order, discard 9c", "play Ks", "Misplay! Cy played K♠ out of turn. 2 points"),
        (
            "order alone, discard 9c, Ah",
            "play Ks",
            "Renege! Cy played K♠ while able to follow hearts with a lone hand at stake. 4 points",
        ),
    ],
)
def test_a_misplay_is_told_with_its_penalty(moves, move, line):
    game = by(at(MIXED, moves, misplays="penalise", penalise_bids=True), 2, move)
    assert story(game)[-1] == f"{line} to Bo & Di."


@pytest.mark.parametrize(
    ("game", "line"),
    [
        (blind(STRONG), "Nobody bids: Ann must name trump without looking."),
        (blind(STRONG, "call clubs"), "Ann calls clubs without looking."),
        (blind(STRONG, "call clubs, pass"), "Ann picks up the Benny."),
        (
            blind(STRONG, "call clubs, alone, discard 9s"),
            "Ann goes alone. Cy sits out. Ann picks up the Benny and discards.",
        ),
        (
            at(WITH_BENNY, "order", joker=True, pack=28),
            "Trumps, high to low: Benny, J♥ (right bower), J♦ (left bower), "
            "A K Q 10 9 8 of hearts.",
        ),
        (
            at(WITH_BENNY, "order, discard 9c, Jh, B, Th, 9h", joker=True),
            "Cy takes it with the Benny.",
        ),
        (at(MIXED, f"{ROUND_TWO}, call no trump", no_trump=True), "Bo calls no trump."),
        (
            at(MIXED, f"{ROUND_TWO}, call no trump, Ad, Jd, Kd, Qd", no_trump=True),
            "Bo takes it with the highest diamond.",
        ),
        (
            at(MIXED, "pass, order alone, give 9h, discard Qc", partners_best=True),
            "Ann picks it up. Ann gives a card face down and sits out. Cy discards.",
        ),
        (at(TWO, "pass, pass", players=2), "Bo passes. Ann passes. Hearts are turned down."),
        (at(SIX, "pass, order alone", players=6), "Ann and Ed sit out."),
        (
            played_out(at(SIX, "order", players=6)),
            "March! Bo & Di & Flo took all five tricks. 2 points to Bo & Di & Flo.",
        ),
        (
            played_out(at(TRIO, "pass, order", players=3)),
            "Euchred! Cy made trump but took 0 of the 3 tricks needed. "
            "2 points each to Ann and Bo.",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_game_is_told(game, line):
    assert line in story(game)


def test_a_reader_with_no_partner_is_you_and_not_us():
    narrator = Narrator(("You", "Bo", "Cy"), reader=0)
    hand = played_out(at(TRIO, "pass, order", players=3)).hand.public
    assert narrator.result(hand).endswith("2 points each to you and Bo.")
    assert (narrator.wins(0), narrator.wins(1)) == ("You win", "Bo wins")
