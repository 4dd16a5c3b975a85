"""Our engine against OpenSpiel's euchre, which we did not write."""

from random import Random

import pytest

from euchre.dealing import Shuffle
from euchre.hand import Hand

pytest.importorskip("pyspiel", reason="open_spiel is not installed: it is the `openspiel` extra")

from tests.support.openspiel import SHARED_RULES, Mirror, compare_hands

each_table = pytest.mark.parametrize(
    "rules", SHARED_RULES, ids=lambda rules: ", ".join(rules.differences()) or "standard"
)


@each_table
def test_random_hands_agree_on_the_turn_the_legal_moves_and_the_score(rules):
    seen = compare_hands(rules, 500, seed=SHARED_RULES.index(rules))

    assert {"1 to the makers", "2 to the makers", "2 to the defenders"} <= seen.keys()
    assert bool(seen["stuck dealers"]) == rules.stick_the_dealer != bool(seen["thrown in"])
    assert bool(seen["4 to the defenders"]) == rules.defend_alone


@each_table
def test_an_openspiel_bot_only_makes_moves_that_we_allow(rules):
    rng = Random(1)
    for dealer in range(20):
        hand = Hand.begin(rules, dealer % 4, Shuffle.random(rng))
        mirror = Mirror(hand)
        while (seat := hand.public.turn) is not None:
            action = mirror.choose(seat, lambda state: rng.choice(state.legal_actions()))
            assert action in hand.legal(seat)
            mirror.follow(seat, action)
            hand = hand.after(seat, action)
        assert abs(mirror.net_points()) == hand.public.result.points
