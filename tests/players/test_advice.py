import pickle
from collections import Counter
from random import Random

import pytest

from euchre.actions import Order, Play
from euchre.cards import suit_of
from euchre.players.advice import advise
from euchre.players.levels import LEVELS, choose
from euchre.players.reasons import reason_for
from euchre.refusal import Refusal
from euchre.seats import partner_of, side_of
from euchre.tricks import winning
from euchre.views import Phase
from tests.players.positions import holding, random_decisions, view_of
from tests.support.games import played


@pytest.mark.parametrize("level", LEVELS)
def test_advice_is_the_levels_own_move_followed_by_every_other(level):
    games = list(random_decisions(11, 20))
    for phase in set(Phase) - {Phase.OVER}:
        view = view_of(Random(level).choice([g for g in games if g.hand.public.phase is phase]))
        advice = advise(view, 3, level)
        assert advice.best == advice.options[0].action == choose(level, view, 3)
        assert Counter(option.action for option in advice.options) == Counter(view.legal)
        assert pickle.loads(pickle.dumps(advice)) == advice


def test_a_certain_march_is_advised_at_its_exact_points():
    game = played(holding("Jh Jd Ah Kh 9s", "Qh", seat=0), "pass, pass, pass")
    alone, together, passing = advise(view_of(game), 0).options
    assert (alone.action, alone.points, alone.error) == (Order(alone=True), 4, 0)
    assert (together.action, together.points, together.error) == (Order(), 2, 0)
    assert passing.points < 2 and passing.error > 0


def test_near_the_end_the_reason_says_why_partner_comes_along():
    game = played(holding("Jh Jd Ah Kh 9s", "Qh", seat=0, score=(8, 0)), "pass, pass, pass")
    advice = advise(view_of(game), 0)
    assert advice.best == Order() and "a loner would add nothing" in advice.reason


def test_advice_out_of_turn_is_refused():
    with pytest.raises(Refusal, match="not your turn"):
        advise(holding("Jh Jd Ah Kh 9s", "Qh", seat=0).seat_view(0), 0)


def claims(game, card):
    """What a reason may say of a card, and whether it is so with all four hands in sight."""
    hand, seat, trump = game.hand.public, game.turn, game.hand.public.trump
    suit = suit_of(card, trump)
    theirs = [
        c
        for other in (seat - 1, seat - 3)
        if not hand.sits_out(other % 4)
        for c in game.hand.held[other]
    ]
    same = [c for c in game.hand.held[seat] if suit_of(c, trump) is suit]

    def takers(state):
        public = state.public
        if len(public.tricks) > len(hand.tricks):
            return {winning(public.tricks[-1], trump).seat}
        return set().union(*(takers(state.after(public.turn, a)) for a in state.legal(public.turn)))

    def certain():
        return {side_of(s) for s in takers(game.hand.after(seat, Play(card)))} == {side_of(seat)}

    return {
        "cannot beat": certain,
        "cannot lose": certain,
        "cannot take": certain,
        "takes the trick": certain,
        "and this one cannot": certain,
        "You cannot win": lambda: seat not in takers(game.hand),
        "partner is winning": lambda: winning(hand.trick, trump).seat == partner_of(seat),
        "your only": lambda: same == [card],
        "no trumps": lambda: all(suit_of(c, trump) is not trump for c in theirs),
        "no higher": lambda: all(suit_of(c, trump) is not suit or c < card for c in theirs),
        "partner has no": lambda: all(
            suit_of(c, trump) is not suit for c in game.hand.held[partner_of(seat)]
        ),
        "partner named": lambda: hand.contract.maker == partner_of(seat),
    }


def test_every_legal_move_has_one_sentence_and_what_it_claims_is_so():
    checked = set()
    for game in random_decisions(12, 45):
        view = view_of(game)
        for action in view.legal:
            reason = reason_for(view, action)
            assert reason[0].isupper() and reason.index(".") == len(reason) - 1 < 160
            if isinstance(action, Play):
                for phrase, holds in (possible := claims(game, action.card)).items():
                    if phrase in reason:
                        assert holds(), reason
                        checked.add(phrase)
    assert checked == possible.keys()


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        (0, "In hearts you have 2 trumps (with the left bower) and 1 other ace, and you and"),
        (1, "your partner gains a trump by picking up the queen of hearts."),
        (3, "With the upcard you have 3 trumps (with the left bower) and 1 other ace"),
    ],
)
def test_a_reason_to_order_counts_the_left_bower_and_the_upcard(turn, reason):
    game = played(holding("Jd 9h As 9c Tc", "Qh", seat=(turn + 1) % 4), "pass," * turn)
    assert reason in reason_for(view_of(game), Order())
