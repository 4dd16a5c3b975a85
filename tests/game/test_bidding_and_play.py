import pytest

from euchre.cards import Suit
from euchre.views import Phase
from tests.game.positions import (
    ALL_BUT_THE_DEALER,
    MIXED,
    ROUND_TWO,
    STRONG,
    at,
    held,
    legal,
    refusal,
)


def test_bidding_goes_twice_round_from_the_dealers_left():
    assert [at(MIXED, "pass," * passes).turn for passes in range(8)] == [1, 2, 3, 0] * 2


def test_round_one_offers_only_the_upcards_suit():
    assert legal(at(MIXED)) == {"pass", "order", "order alone"}
    assert at(MIXED, "order").hand.public.trump is Suit.HEARTS


def test_round_two_bars_the_suit_that_was_turned_down():
    suits = ("spades", "clubs", "diamonds")
    calls = {f"call {suit}{alone}" for suit in suits for alone in ("", " alone")}
    assert legal(at(MIXED, ROUND_TWO)) == {"pass", *calls}


@pytest.mark.parametrize("passes", range(4))
def test_the_dealer_picks_up_whoever_orders(passes):
    game = at(MIXED, "pass," * passes + "order")
    assert (game.turn, game.hand.public.phase) == (0, Phase.DISCARD)
    assert legal(game) == {f"discard {card}" for card in ("Qh", "9s", "Ts", "Qd", "9c", "9h")}


def test_the_dealer_may_discard_the_upcard():
    assert held(at(MIXED, "order, discard 9h"), 0) == held(at(MIXED), 0)


def test_only_the_dealer_sees_the_discard():
    game = at(MIXED, "order, discard 9c")
    assert [repr(game.seat_view(seat).put_away) for seat in range(4)] == ["(9c,)", "()", "()", "()"]
    assert "9c" not in repr(game) + repr(game.public_view()) + repr(game.seat_view(0))


def test_nobody_picks_up_in_round_two():
    game = at(MIXED, f"{ROUND_TWO}, call clubs")
    assert (game.hand.public.phase, held(game, 0)) == (Phase.PLAY, held(at(MIXED), 0))


@pytest.mark.parametrize("passes", range(4))
def test_the_dealers_left_leads_whoever_made_trump(passes):
    assert at(MIXED, "pass," * passes + "order, discard 9c").turn == 1


def test_the_winner_of_a_trick_leads_the_next():
    assert at(MIXED, "order, discard 9c, Ah, Jd, Jh, Qh").turn == 3


def test_suit_must_be_followed():
    assert legal(at(MIXED, "order, discard 9c, As")) == {"play Ks", "play Qs"}


def test_a_player_who_cannot_follow_may_play_anything():
    assert len(legal(at(MIXED, "order, discard 9c, As, Ks"))) == 5


def test_the_left_bower_must_follow_trump():
    assert legal(at(MIXED, "order, discard 9c, Ah")) == {"play Jd"}


def test_the_left_bower_does_not_follow_its_printed_suit():
    assert len(legal(at(MIXED, "order, discard 9c, Ad"))) == 5


def test_leading_the_left_bower_leads_trump():
    assert legal(at(STRONG, "order, discard 9c, Jd, 9d")) == {"play Th"}


def test_a_loners_partner_is_skipped_and_three_cards_make_a_trick():
    (trick,) = at(STRONG, "order alone, discard 9c, Jh, 9d, 9h").hand.public.tricks
    assert [played.seat for played in trick] == [1, 2, 0]


def test_the_lead_passes_on_when_the_dealers_left_sits_out():
    assert at(MIXED, "pass, pass, order alone, discard 9c").turn == 2


def test_a_dealer_who_sits_out_does_not_pick_up():
    game = at(MIXED, "pass, order alone")
    assert (game.hand.public.phase, game.turn) == (Phase.PLAY, 1)
    assert "9h" not in held(game, 0)


PLAYING = "order, discard 9c"


@pytest.mark.parametrize(
    ("moves", "move", "sentence"),
    [
        (
            f"{PLAYING}, Ah",
            "play Ks",
            "Hearts were led and your J♦ is a heart: it is the left bower. "
            "Play the jack of diamonds.",
        ),
        (
            f"{PLAYING}, As",
            "play Kc",
            "Spades were led and you must follow suit. "
            "Play the king of spades or the queen of spades.",
        ),
        (PLAYING, "play Jh", "You do not hold the jack of hearts. Choose a card from your hand."),
        ("order", "discard As", "You do not hold the ace of spades. Choose a card from your hand."),
        (
            ROUND_TWO,
            "call hearts",
            "Hearts were turned down and cannot be trump: name another suit.",
        ),
        (ROUND_TWO, "order", "The upcard was turned down: call another suit, or pass."),
        (
            "",
            "call clubs",
            "This is the first round of bidding: order up the upcard's suit, or pass.",
        ),
        ("order", "play Qh", "You picked up the upcard: discard one of your six cards first."),
        (PLAYING, "pass", "The bidding is over: play a card."),
        (ALL_BUT_THE_DEALER, "pass", "The dealer is stuck and may not pass: call a suit."),
        (ALL_BUT_THE_DEALER, "order", "The dealer is stuck and may not pass: call a suit."),
        (ALL_BUT_THE_DEALER, "play Qh", "The dealer is stuck and may not pass: call a suit."),
        ("", "redeal", "This table has no redeals."),
        ("", "under 9s Ts 9c", "This table does not play go under."),
        ("", "defend alone", "This table does not play defend alone."),
    ],
)
def test_a_refusal_says_why_and_what_to_do(moves, move, sentence):
    assert refusal(at(MIXED, moves), move) == sentence


def test_the_left_bower_played_to_its_printed_suit_is_explained():
    game = at(MIXED, f"{ROUND_TWO}, call diamonds, Ah, Qs")
    assert refusal(game, "play Jh") == (
        "Hearts were led and your J♥ is a diamond: it is the left bower. Play the king of hearts."
    )


def test_only_the_seat_whose_turn_it_is_may_move():
    assert refusal(at(MIXED), "pass", seat=2) == "It is not your turn."
    assert refusal(at(MIXED, PLAYING), "play Jd", seat=2) == "It is not your turn."


def test_a_loners_partner_is_told_that_they_sit_out():
    game = at(MIXED, "order alone, discard 9c")
    assert "you sit this hand out" in refusal(game, "play Jh", seat=3)
