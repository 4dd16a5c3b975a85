"""What people hold against computer partners, in set positions and across many played hands."""

from itertools import combinations, product

import pytest

from euchre.actions import Call, Order, Pass, Play
from euchre.cards import (
    Card,
    Rank,
    Suit,
    codes_of,
    left_bower,
    right_bower,
    suit_of,
    trumps_in_order,
)
from euchre.players.levels import choose
from euchre.seats import partner_of
from euchre.tricks import Played, led_suit, winning
from euchre.views import Phase
from tests.players.positions import club_decisions, holding, in_every_suit, view_of
from tests.support.games import dealt, played

THINKING = pytest.mark.parametrize("level", ["club", "expert"])
# The expert is slower, so it tries one turn on each side of the table in each round.
EVERY_TURN = pytest.mark.parametrize(
    ("level", "turn"), [*product(["club"], range(8)), *product(["expert"], (0, 3, 5, 6))]
)


def move(level, game):
    return choose(level, view_of(game), seed=2)


def at_turn(turn, cards, upcard, **table):
    return played(holding(cards, upcard, seat=(turn + 1) % 4, **table), "pass," * turn)


def in_hearts(turn, cards, **table):
    """A turn to bid at which hearts may be named."""
    return at_turn(turn, cards, "9h" if turn < 4 else "Qs", **table)


@pytest.fixture(scope="module")
def club_moves():
    return [(view_of(game), action) for game, action in club_decisions(10, 150)]


@EVERY_TURN
def test_a_loner_is_played_only_where_four_points_matter(level, turn):
    def alone(ours, **rules):
        score = (ours, 5) if turn % 2 else (5, ours)
        return move(level, in_hearts(turn, "Jh Jd Ah Kh As", score=score, **rules)).alone

    assert [alone(7 if level == "expert" else 6), alone(8), alone(9)] == [True, False, False]
    assert alone(9, hands=8)
    assert not alone(13, points=15)


@EVERY_TURN
def test_a_hand_that_needs_help_is_not_played_alone(level, turn):
    assert not getattr(move(level, in_hearts(turn, "Ah Qh 9s Tc Td")), "alone", False)


@pytest.mark.slow
def test_most_calls_take_partner_along(club_moves):
    alone = [action.alone for _, action in club_moves if isinstance(action, Order | Call)]
    assert 0.05 < sum(alone) / len(alone) < 0.25


@pytest.mark.parametrize("turn", range(8))
def test_the_club_player_never_passes_a_sure_hand(turn):
    trumps = trumps_in_order(Suit.HEARTS)[:6]
    sure = [(*trumps[:2], third) for third in trumps[2:]]
    sure += [*combinations(trumps[:5], 4), *combinations(trumps, 5)]
    for cards in sure:
        hand = " ".join([*codes_of(cards).split(), "Js", "Jc"][:5])
        for score in (0, 0), (9, 0), (0, 9), (8, 8):
            assert move("club", in_hearts(turn, hand, score=score)) != Pass()


@pytest.mark.parametrize("turn", [0, 2, 3, 4])
def test_the_expert_never_passes_a_sure_hand(turn):
    assert move("expert", in_hearts(turn, "Jh Jd Ah Js Jc", score=(9, 9))) != Pass()
    assert move("expert", in_hearts(turn, "Jh Jd Kh Qh 9c")) != Pass()


@EVERY_TURN
def test_three_high_trumps_are_bid_from_every_seat(level, turn):
    assert move(level, in_hearts(turn, "Jh Ah Kh 9s Tc")) != Pass()
    assert move(level, in_hearts(turn, "Jd Ah Kh As Ac")) != Pass()


@THINKING
def test_the_same_hand_is_bid_or_passed_by_who_gets_the_upcard(level):
    for cards, upcard in in_every_suit("Kh Th As 9c Tc", "Jh"):
        bids = [move(level, at_turn(turn, cards, upcard)) != Pass() for turn in (0, 2, 3)]
        assert bids == [False, False, True]


# East defends with the left bower and one guard. North holds the right.
GUARDED = "Jh Ah Kh Ac 9d/Jd 9h Qs Ts Td/As Ks Kc Qc Kd/9s Js 9c Tc Ad"
ORDERED = "pass, pass, pass, order, discard 9d"


@THINKING
@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("", "Qs Ts Td"),  # does not lead the guard
        ("Qs, As, 9s, Qh, Jh", "9h"),  # gives the guard to the right bower
    ],
)
def test_the_left_bower_keeps_its_guard(level, moves, expected):
    for hands, upcard, line, cards in in_every_suit(GUARDED, "Qh", f"{ORDERED}, {moves}", expected):
        assert move(level, played(dealt(hands, upcard), line)).card.code in cards.split()


@pytest.mark.slow
def test_a_club_defender_parts_with_the_guard_only_to_follow_or_win(club_moves):
    met = 0
    for view, action in club_moves:
        hand, trump = view.hand, view.hand.trump
        if hand.phase is not Phase.PLAY or (view.seat - hand.contract.maker) % 2 == 0:
            continue
        trumps = [card for card in view.cards if suit_of(card, trump) is trump]
        gone = [card for trick in (*hand.tricks, hand.trick) for _, card in trick]
        if len(trumps) != 2 or trumps[0] != left_bower(trump) or right_bower(trump) in gone:
            continue
        if trumps[1].rank is Rank.ACE or Card(Rank.ACE, trump) in gone:
            continue  # the two may be equals, and then the lower is played
        met += 1
        if action == Play(trumps[1]) and led_suit(hand.trick, trump) is not trump:
            assert hand.trick
            trick = (*hand.trick, Played(view.seat, action.card))
            assert winning(trick, trump).seat == view.seat or len(view.cards) == 2
    assert met > 20


@THINKING
def test_no_trump_is_led_once_both_opponents_have_shown_out(level):
    hands = "Jh Th 9c Td Qc/As Ks Ac Kc Ad/Jd Ah Kh 9s 9d/Qs Js Tc Kd Qd"
    line = "pass, pass, pass, order, discard Qc, As, 9s, Js, Th, Jh, Ks, Kh, Tc"
    for cards, upcard, moves in in_every_suit(hands, "Qh", line):
        game = played(dealt(cards, upcard), moves)
        trump = game.hand.public.trump
        assert suit_of(move(level, game).card, trump) is not trump


@pytest.mark.slow
def test_the_club_player_never_draws_trumps_that_only_partner_can_hold(club_moves):
    met = 0
    for view, action in club_moves:
        hand, trump = view.hand, view.hand.trump
        if hand.phase is not Phase.PLAY or hand.trick:
            continue
        out = {seat for seat in range(4) if hand.sits_out(seat)} | {
            seat
            for trick in hand.tricks
            for seat, card in trick
            if led_suit(trick, trump) is trump and suit_of(card, trump) is not trump
        }
        seen = {hand.upcard, *view.cards, *(card for trick in hand.tricks for _, card in trick)}
        if out - {view.seat} == {0, 1, 2, 3} - {view.seat, partner_of(view.seat)}:
            suits = {suit_of(card, trump) for card in view.cards}
            if trump in suits and len(suits) > 1 and set(trumps_in_order(trump)) - seen:
                met += 1
                assert suit_of(action.card, trump) is not trump
    assert met >= 1


@THINKING
def test_a_partners_winning_ace_is_not_trumped(level):
    hands = "Jh Ah Kh Ks 9d/As Qs Ac Tc Td/9s Ts Kc Qc Kd/9h Th 9c Jc Qd"
    for cards, upcard, moves in in_every_suit(hands, "Qh", f"{ORDERED}, As, 9s"):
        game = played(dealt(cards, upcard), moves)
        trump = game.hand.public.trump
        assert suit_of(move(level, game).card, trump) is not trump
