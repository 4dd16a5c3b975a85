import pickle
from collections import Counter
from random import Random

import pytest

from bot.core.screens.faces import Faces
from bot.tables.screens.advice import hint_notice
from euchre.actions import Order, Play, read_action
from euchre.cards import strength, suit_of
from euchre.coach.advice import advise
from euchre.coach.reasons import reason_for
from euchre.players.levels import LEVELS, choose
from euchre.refusal import Refusal
from euchre.tricks import winning
from euchre.views import Phase
from tests.players.positions import club_decisions, holding, random_decisions, view_of
from tests.support.games import dealt, played


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_advice_is_the_levels_own_move_followed_by_every_other(level):
    games = list(random_decisions(11, 40, players=4, joker=True, hands=4))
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
    assert advice.comparisons == ("score", "worse")
    assert "At this score, ordering up alone would do no more" in advice.reason
    assert "Or order up alone (+4.0): no better at this score" in hint_notice(advice, Faces())


def test_a_discard_is_explained_by_its_own_sides_aim():
    reasons = [
        (view.seat in view.hand.contract.makers, reason_for(view, action, over))
        for game, action in club_decisions(5, 60)
        if (view := view_of(game)).hand.phase is Phase.DISCARD
        for over in view.legal
    ]
    aims = [(making, "chance of taking" in each) for making, each in reasons if "chance of" in each]
    assert set(aims) == {(True, True), (False, False)}


def test_advice_out_of_turn_is_refused():
    with pytest.raises(Refusal, match="not your turn"):
        advise(holding("Jh Jd Ah Kh 9s", "Qh", seat=0).seat_view(0), 0)


def claims(game, card):
    """What a reason may say of a card, and whether it is so with all four hands in sight."""
    hand, seat, trump = game.hand.public, game.turn, game.hand.public.trump
    suit = suit_of(card, trump)
    team = set(hand.contract.team_of(seat))
    others = [other for other in game.variant.seats if other != seat and not hand.sits_out(other)]
    theirs = [c for other in others if other not in team for c in game.hand.held[other]]
    partners = [c for other in others if other in team for c in game.hand.held[other]]
    same = [c for c in game.hand.held[seat] if suit_of(c, trump) is suit]

    def takers(state):
        public = state.public
        if len(public.tricks) > len(hand.tricks):
            return {winning(public.tricks[-1], trump).seat}
        return set().union(*(takers(state.after(public.turn, a)) for a in state.legal(public.turn)))

    def certain():
        return takers(game.hand.after(seat, Play(card))) <= team

    def ends(state):
        """How the hand can end, if the seat plays its best and everyone else plays anything."""
        public = state.public
        if public.result:
            return {public.result.outcome.value}
        found = [ends(state.after(public.turn, move)) for move in state.legal(public.turn)]
        order = ["euchre", "made", "march"][:: -1 if hand.contract.maker in team else 1]
        best = min(found, key=lambda each: max(map(order.index, each)))
        return best if public.turn == seat else set().union(*found)

    def endings():
        return ends(game.hand.after(seat, Play(card)))

    return {
        "cannot beat": certain,
        "cannot lose": certain,
        "cannot take": certain,
        "takes the trick": certain,
        "and this one cannot": certain,
        "You cannot win": lambda: seat not in takers(game.hand),
        "partner is winning": lambda: winning(hand.trick, trump).seat in team,
        "makes sure of the euchre": lambda: endings() == {"euchre"},
        "makes sure of the three": lambda: "euchre" not in endings(),
        "to stop the march": lambda: "march" not in endings(),
        "your only": lambda: same == [card],
        "no trumps": lambda: all(suit_of(c, trump) is not trump for c in theirs),
        "no higher": lambda: all(suit_of(c, trump) is not suit or c < card for c in theirs),
        "partner has no": lambda: all(suit_of(c, trump) is not suit for c in partners),
        "that is out beats your best": lambda: (
            sum(
                suit_of(c, trump) is suit
                and strength(c, trump) > max(strength(own, trump) for own in same)
                for c in theirs + partners
            )
            <= 1
        ),
        "left, but your": lambda: all(suit_of(c, trump) is not suit for c in theirs),
        "partner named": lambda: hand.contract.maker in team - {seat},
    }


@pytest.mark.slow
def test_every_legal_move_has_one_sentence_and_what_it_claims_is_so():
    checked, rng = set(), Random(12)
    for game in [*random_decisions(12, 20), *(game for game, _ in club_decisions(12, 30))]:
        view = view_of(game)
        for action in view.legal:
            # Rivals are given late in the hand, where every way to finish it can be tried.
            late = (
                isinstance(action, Play)
                and len(view.legal) > 1
                and len(view.cards) * game.rules.players <= 12
            )
            rivals = [other for other in view.legal if other != action]
            over = rng.choice(rivals) if late and rng.random() < 0.25 else None
            reason = reason_for(view, action, over)
            assert reason[0].isupper() and reason.index(".") == len(reason) - 1 < 160
            if isinstance(action, Play):
                for phrase, holds in (possible := claims(game, action.card)).items():
                    if phrase in reason:
                        assert holds(), reason
                        checked.add(phrase)
    assert checked == possible.keys()


@pytest.mark.parametrize("score", [(0, 0), (8, 9)])
@pytest.mark.slow
def test_a_runner_up_that_shows_as_many_points_is_always_explained(score):
    words = {"as good": "is fine", "score": "the game", "rule": "The figures favour"}
    level = 0
    for game, _ in club_decisions(14, 1, score):
        advice = advise(view_of(game), 0)
        best, *others = advice.options
        for other, comparison in zip(others, advice.comparisons, strict=True):
            if round(other.points, 1) >= round(best.points, 1):
                level += 1
                assert words[comparison] in advice.reason
        assert ("is fine" in advice.reason) == ("as good" in advice.comparisons)
    assert level >= 3


HANDS = "Jh Ah Kh Ac 9d/Jd 9h Qs Ts Td/As Ks Kc Qc Kd/9s Js 9c Tc Ad"
ORDERED = "pass, pass, pass, order, discard 9d"


@pytest.mark.parametrize(
    ("moves", "card", "over", "reason"),
    [
        ("Td, Kd, Ad", "Qh", "Jh", "as surely as your higher card"),
        ("Qs, As, 9s", "Ac", "Qh", "Your partner is winning the trick, so keep your queen"),
        ("Qs, As, 9s, Qh, Jh", "9h", "Jd", "makes sure of a trick"),
        ("Qs, As, 9s, Qh", "Jh", "Ac", "cannot beat this trump"),
        ("Td, Kd, Ad", "Qh", "Ac", "this trump takes the trick"),
        ("", "Td", "Qs", "It is your only diamond"),
    ],
)
def test_a_reason_is_what_sets_a_card_apart_from_its_rival(moves, card, over, reason):
    view = view_of(played(dealt(HANDS, "Qh"), f"{ORDERED}, {moves}"))
    assert reason in reason_for(view, read_action(f"play {card}"), read_action(f"play {over}"))


def test_a_trump_that_makes_a_lone_march_certain_is_said_to():
    game = dealt("9s Ts Qs Ks As/Ac 9c Tc 9d Td/Jh Jd Ah Kh 9h/Qh Th Qd Kd Ad", "Js")
    view = view_of(played(game, "pass," * 5 + "call hearts alone, Ac"))
    reason = reason_for(view, read_action("play Kh"), read_action("play 9h"))
    assert reason == "This makes sure of all five tricks, however the other cards lie."


def test_equal_cards_get_no_reason_but_that_either_is_fine():
    advice = advise(view_of(played(dealt(HANDS, "Qh"), f"{ORDERED}, Qs")), 0)
    assert advice.best == read_action("play Ks")
    assert advice.reason == "It is too close to call against the ace of spades, so either is fine."
    assert advice.options[0].points == advice.options[1].points
    assert "): also fine" in hint_notice(advice, Faces())


@pytest.mark.parametrize(
    ("cards", "upcard", "move", "over", "reason"),
    [
        ("Jh Jd Ah Kh Qh", "9h", "order alone", "order", "all five tricks nearly always"),
        ("Jd Ah Kh Qh As", "Jh", "order", "order alone", "lose a trick to the dealer's jack of"),
        ("9s Ts 9c Tc 9d", "Jh", "pass", "order", "would be euchred nearly always"),
        ("Jh Jd Ah 9s 9c", "9h", "order", "pass", "the three tricks that you need are certain"),
    ],
)
def test_a_bids_reason_answers_its_rival(cards, upcard, move, over, reason):
    view = view_of(holding(cards, upcard, seat=1))
    assert reason in reason_for(view, read_action(move), read_action(over))


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        (0, "In hearts you have 2 trumps (with the left bower) and 1 other ace, and your side"),
        (1, "your partner gains a trump by picking up the queen of hearts."),
        (3, "With the upcard you have 3 trumps (with the left bower) and 1 other ace"),
    ],
)
def test_a_reason_to_order_counts_the_left_bower_and_the_upcard(turn, reason):
    game = played(holding("Jd 9h As 9c Tc", "Qh", seat=(turn + 1) % 4), "pass," * turn)
    assert reason in reason_for(view_of(game), Order())
