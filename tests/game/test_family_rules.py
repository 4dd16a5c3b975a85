"""The Benny, no-trump, partner's best and lone defence against anyone."""

import pytest

from euchre.cards import codes_of
from tests.game.positions import (
    ALL_BUT_THE_DEALER,
    FARMER,
    MIXED,
    ROUND_TWO,
    STRONG,
    TWO,
    WITH_BENNY,
    at,
    blind,
    by,
    held,
    legal,
    played_out,
    refusal,
)
from tests.support.games import played

CALLS = {"call spades", "call hearts", "call clubs", "call diamonds"}


def test_the_benny_follows_trump_and_beats_the_right_bower():
    game = at(WITH_BENNY, "order, discard 9c, Jh", joker=True)
    assert legal(game) == {"play B"}
    assert "the Benny is a heart" in refusal(game, "play Ks")
    assert played(game, "B, Th, 9h").turn == 2


def test_the_benny_led_leads_trump():
    led = at("9s Ts Qs 9c Th / B Jd Ah Kh Qh", "order, discard 9h, B", players=2, joker=True)
    assert legal(led) == {"play Th"}
    assert "The Benny is a trump, so hearts were led" in refusal(led, "play 9s")


def test_the_benny_is_not_a_natural_trump():
    game = at(WITH_BENNY, "pass", joker=True, must_hold_trump=True)
    assert "other than the left bower or the Benny" in refusal(game, "order")


def test_a_dealer_who_turns_up_the_benny_calls_any_suit_before_seeing_a_card():
    game = blind(FARMER, must_hold_trump=True, farmers_hand=True, go_under=True)
    assert (game.turn, legal(game), game.seat_view(0).cards) == (0, CALLS, ())
    assert refusal(game, "play Ah") == refusal(game, "play As")
    assert "nobody bids" in refusal(game, "redeal", seat=1)
    assert "once you see your cards" in refusal(game, "call hearts alone")


def test_the_dealer_then_takes_the_benny_says_whether_alone_and_discards():
    game = blind(STRONG, "call spades", defend_any=True)
    assert codes_of(game.seat_view(0).cards) == "B Qs Ts 9s Tc 9c"
    assert legal(game) == {"pass", "alone"}
    hand = played(game, "alone, discard 9c").hand.public
    assert (hand.contract.maker, hand.contract.alone, hand.phase.value) == (0, True, "play")


def test_a_dealer_with_no_partner_is_not_asked_about_going_alone():
    assert "discard B" in legal(blind(TWO, "call spades", players=2))


def test_a_bid_over_the_benny_is_refused_and_never_penalised():
    game = blind(STRONG, misplays="penalise", penalise_bids=True)
    assert "the dealer names trump" in refusal(game, "pass", seat=1)


def test_no_trump_is_called_only_in_the_second_round_and_only_where_it_is_played():
    assert "only in the second round" in refusal(at(MIXED, no_trump=True), "call no trump")
    assert "does not play no trump" in refusal(at(MIXED, ROUND_TWO), "call no trump")


@pytest.mark.parametrize("moves", [ROUND_TWO, ALL_BUT_THE_DEALER])
def test_no_trump_needs_no_natural_trump_and_may_be_alone(moves):
    game = at(MIXED, moves, no_trump=True, must_hold_trump=True)
    assert {"call no trump", "call no trump alone"} <= legal(game)


def test_in_no_trump_a_jack_is_only_a_jack():
    game = at(MIXED, f"{ROUND_TWO}, call no trump, Ad", no_trump=True)
    assert legal(game) == {"play Jd"}
    assert played(game, "Jd, Kd, Qd, Ah, Qc, Jh, Qh").hand.public.takers == (1, 1)


def test_partners_best_comes_after_the_discard_and_any_lone_defence():
    moves = "order alone, discard 9c, pass, defend alone, give Jh, discard Th"
    game = at(MIXED, moves, partners_best=True, defend_alone=True)
    assert [seat for seat, _ in game.hand.moves] == [1, 0, 2, 0, 3, 1]
    assert held(game, 1) == {"Jh", "Ah", "Ad", "As", "Ac"}
    assert all(move.startswith("play") for move in legal(game))


def test_the_maker_may_discard_the_card_that_was_given():
    game = at(MIXED, "order alone, discard 9c, give Tc", partners_best=True)
    assert "took your partner's best" in refusal(game, "play Ah")
    assert held(played(game, "discard Tc"), 1) == held(at(MIXED), 1)


def test_a_dealer_whose_partner_orders_alone_picks_up_and_may_give_the_upcard():
    game = at(MIXED, "pass, order alone", partners_best=True)
    assert legal(game) == {f"give {code}" for code in ("Qh", "9s", "Ts", "Qd", "9c", "9h")}


def test_partners_best_is_seen_only_by_giver_and_taker():
    game = at(MIXED, "order alone, discard 9c, give Jh, discard Th", partners_best=True)
    views = [game.seat_view(seat) for seat in range(4)]
    assert [view.given and view.given.code for view in views] == [None, "Jh", None, "Jh"]
    assert [codes_of(view.put_away) for view in views] == ["9c", "Th", "", ""]


def test_a_partner_who_still_owes_a_card_is_not_told_that_they_sit_out():
    game = at(MIXED, "order alone", partners_best=True)
    assert refusal(game, "give Jh", seat=3) == "It is not your turn."


def test_under_defend_any_one_defender_may_take_on_a_partnership_for_four():
    game = at(STRONG, "pass, order, discard 9c, pass, defend alone", defend_any=True)
    assert played_out(game).score == (0, 4)


def test_a_lone_defender_does_not_move_the_lead():
    moves = "pass, order, discard 9c, pass, defend alone"
    assert at(STRONG, moves, defend_any=True, loner_lead="left of loner").turn == 1


def test_a_misplay_against_a_lone_defender_is_worth_the_euchre():
    moves = "pass, order, discard 9c, pass, defend alone"
    game = at(STRONG, moves, defend_any=True, misplays="penalise")
    assert by(game, 2, "play Ks").score == (0, 4)


@pytest.mark.parametrize(
    ("move", "words"),
    [("play B", "pack has no Benny"), ("play 7s", "no seven"), ("give Ah", "partner's best")],
)
def test_a_move_from_another_game_is_refused_as_such(move, words):
    assert words in refusal(at(MIXED, "order, discard 9c"), move)
