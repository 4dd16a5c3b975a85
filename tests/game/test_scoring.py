import pytest

from euchre.cards import PACK
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.scoring import Outcome
from tests.game.positions import (
    ALL_BUT_THE_DEALER,
    FARMER,
    LONE_MARCH,
    MARCH,
    MIXED,
    STRONG,
    THREE,
    at,
    by,
    refusal,
)
from tests.support.games import played, stacked

FOUR = "As, Ks, Tc, 9s, Ad, Jd, Td, Qd, Qc, Kh, 9h, Ac, Jh, Qh, Th, Qs, Kd, Ts, Ah, Kc"
LONE_THREE = "As, Ks, 9s, Ad, Qs, Qd, Ac, Qc, 9c, Ah, Jd, 9h, Kc, Qh, Th"
THROWN_IN = f"{ALL_BUT_THE_DEALER}, pass"


@pytest.mark.parametrize(
    ("hands", "moves", "makers_tricks", "outcome", "score"),
    [
        (MIXED, f"order, discard 9c, {FOUR}", 4, Outcome.MADE, (0, 1)),
        (STRONG, f"order, discard 9c, {MARCH}", 5, Outcome.MARCH, (0, 2)),
        (MIXED, f"order alone, discard Ts, {LONE_THREE}", 3, Outcome.MADE, (0, 1)),
        (STRONG, f"order alone, discard 9c, {LONE_MARCH}", 5, Outcome.MARCH, (0, 4)),
        (MIXED, f"pass, order, discard 9c, {THREE}", 2, Outcome.EUCHRE, (0, 2)),
        (MIXED, f"order, discard 9c, {THREE}", 3, Outcome.MADE, (0, 1)),
        (STRONG, f"pass, order, discard 9c, {MARCH}", 0, Outcome.EUCHRE, (0, 2)),
    ],
)
def test_makers_score_1_a_march_2_a_lone_march_4_and_a_euchre_2(
    hands, moves, makers_tricks, outcome, score
):
    game = at(hands, moves)
    hand = game.hand.public
    assert hand.tricks_won(hand.contract.maker % 2) == makers_tricks
    assert (hand.result.outcome, game.score) == (outcome, score)


HOPELESS = "pass, order alone, Jh, 9d, Th, Jd, Qc, Td, Ah, Kc, Qd, Kh, Ks, Kd, Qh, As, Ac"


@pytest.mark.parametrize(
    ("rules", "points"), [({}, 2), *(({"euchred_loner": n}, n) for n in (3, 4))]
)
def test_a_euchred_loner_costs_what_the_table_chose(rules, points):
    assert at(STRONG, HOPELESS, **rules).score == (0, points)
    assert at(STRONG, f"pass, order, discard 9c, {MARCH}", **rules).score == (0, 2)


def test_a_lone_defenders_euchre_is_worth_4():
    moves = "pass, order alone, pass, defend alone, Jh, 9d, Jd, Qc, Ah, Kc, Kh, Ks, Qh, As"
    assert at(STRONG, moves, defend_alone=True).score == (0, 4)


def test_a_loner_scores_no_more_for_beating_a_lone_defender():
    moves = "order alone, discard 9c, defend alone, Jh, 9d, Jd, Qc, Ah, Kc, Kh, Ks, Qh, As"
    assert at(STRONG, moves, defend_alone=True).score == (0, 4)


def test_the_deal_moves_left():
    game = at(STRONG, f"order, discard 9c, {MARCH}").deal(Shuffle(PACK))
    assert (game.hand.public.dealer, game.turn, game.public_view().number) == (1, 2, 2)


@pytest.mark.parametrize(("before", "winner"), [(7, None), (8, 1), (9, 1)])
def test_a_game_ends_when_a_side_reaches_the_target_and_the_score_is_not_capped(before, winner):
    game = at(STRONG, f"order, discard 9c, {MARCH}", score=(9, before))
    assert (game.score, game.winner, game.over) == ((9, before + 2), winner, winner is not None)


def test_a_game_of_fixed_hands_ignores_the_target():
    game = played(
        Game(at(STRONG).rules.changed({"hands": 2}), 0, (0, 9)).deal(stacked(STRONG, "9h")),
        f"order, discard 9c, {MARCH}",
    )
    assert (game.score, game.over) == ((0, 11), False)


def test_a_hand_thrown_in_counts_among_fixed_hands_and_the_game_can_tie():
    game = Game(at(MIXED).rules.changed({"hands": 1, "stick_the_dealer": False}))
    game = played(game.deal(stacked(MIXED, "9h")), THROWN_IN)
    assert (game.over, game.score, game.winner) == (True, (0, 0), None)


def test_a_redeal_does_not_count_among_fixed_hands():
    game = Game(at(MIXED).rules.changed({"hands": 1, "farmers_hand": True}))
    game = played(game.deal(stacked(FARMER, "9h")), "redeal")
    assert (game.over, game.hands_played) == (False, 0)
    assert game.deal(Shuffle(PACK)).public_view().number == 1


def test_no_move_is_made_before_the_deal_between_hands_or_after_the_game():
    march = f"order, discard 9c, {MARCH}"
    assert refusal(Game(), "pass", seat=1) == "The cards have not been dealt."
    assert refusal(at(STRONG, march), "pass", 1) == "This hand is over. Wait for the next deal."
    assert refusal(at(STRONG, march, points=2), "pass", seat=1) == "The game is over."


@pytest.mark.parametrize("moves", ["", f"order, discard 9c, {MARCH}"])
def test_no_deal_is_due_during_a_hand_or_after_the_game(moves):
    with pytest.raises(ValueError, match="no deal is due"):
        at(STRONG, moves, points=2).deal(Shuffle(PACK))


PLAYING, ALONE = "order, discard 9c", "order alone, discard 9c"
PENALISE = {"misplays": "penalise"}
AND_BIDS = {**PENALISE, "penalise_bids": True}


@pytest.mark.parametrize(
    ("moves", "seat", "move", "rules", "outcome", "score"),
    [
        (f"{PLAYING}, Ah", 2, "play Ks", PENALISE, "renege", (0, 2)),
        (f"{PLAYING}, Ah, Jd", 3, "play Tc", PENALISE, "renege", (2, 0)),
        (PLAYING, 2, "play Jd", PENALISE, "out of turn", (0, 2)),
        (f"{PLAYING}, Ah", 1, "play As", PENALISE, "out of turn", (2, 0)),
        (f"{ALONE}, Ah", 2, "play Ks", PENALISE, "renege", (0, 4)),
        (ALONE, 0, "play Qh", PENALISE, "out of turn", (0, 4)),
        (f"{ALONE}, Ah", 1, "play As", PENALISE, "out of turn", (2, 0)),
        ("", 2, "order", AND_BIDS, "out of turn", (0, 2)),
        ("", 3, "pass", AND_BIDS, "out of turn", (2, 0)),
        ("pass, pass, pass, pass", 0, "call clubs", AND_BIDS, "out of turn", (0, 2)),
    ],
)
def test_a_misplay_ends_the_hand_for_2_or_4_to_a_loner(moves, seat, move, rules, outcome, score):
    game = by(at(MIXED, moves, **rules), seat, move)
    assert (game.hand.public.result.outcome.value, game.score) == (outcome, score)
    assert (game.turn, game.next_dealer, game.hands_played) == (None, 1, 1)


@pytest.mark.parametrize(
    ("moves", "rules", "points"),
    [
        (f"{ALONE}, Ah", {"euchred_loner": 3}, 3),
        (f"{ALONE}, defend alone, Ah", {"defend_alone": True}, 4),
    ],
)
def test_a_misplay_never_costs_less_than_the_euchre_it_escapes(moves, rules, points):
    assert by(at(MIXED, moves, **PENALISE, **rules), 1, "play As").score == (points, 0)


@pytest.mark.parametrize(
    ("moves", "seat", "move"),
    [
        (PLAYING, 1, "play Jh"),  # not held
        (PLAYING, 2, "play Ah"),  # not held, and out of turn
        (f"{PLAYING}, Ah", 1, "play Ah"),  # played already
        (ALONE, 3, "play Jh"),  # sitting out
        ("", 2, "play Jd"),  # a card during the bidding
        ("order", 1, "play Ah"),  # before the discard
        ("order", 2, "pass"),  # after the bidding
        ("", 2, "call clubs"),  # a bid of the other round
        ("pass, pass, pass, pass", 2, "order"),
        ("pass, pass, pass, pass", 1, "call hearts"),  # the turned-down suit
        ("pass, pass, pass, pass", 2, "call hearts"),
        (ALL_BUT_THE_DEALER, 0, "pass"),
    ],
)
def test_a_slip_is_refused_even_where_misplays_are_penalised(moves, seat, move):
    blocked = refusal(at(MIXED, moves), move, seat)
    assert refusal(at(MIXED, moves, **AND_BIDS), move, seat) == blocked


def test_a_bid_out_of_turn_is_penalised_only_by_its_own_switch():
    assert refusal(at(MIXED, **PENALISE), "order", seat=2) == "It is not your turn."
