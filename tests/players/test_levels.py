import pickle
from random import Random

import pytest

from euchre.actions import Call, DefendAlone, GoUnder, Order, Pass, Redeal
from euchre.cards import Suit, cards_from_codes
from euchre.players.forecast import Outlook
from euchre.players.levels import LEVELS, choose
from euchre.players.manners import mannerly
from euchre.players.stakes import Stakes
from euchre.scoring import Outcome, Result
from euchre.views import Phase
from tests.players.positions import club_decisions, holding, random_decisions, view_of
from tests.support.games import played, with_unseen_cards_reshuffled

THINKING = pytest.mark.parametrize("level", ["club", "expert"])


def move(level, game):
    return choose(level, view_of(game), seed=1)


@pytest.fixture(scope="module")
def games():
    return [*random_decisions(9, 25), *random_decisions(9, 40, players=4, joker=True, hands=4)]


@THINKING
def test_a_legal_move_is_made_in_every_game(level, games):
    for game in Random(8).sample(games, 400):
        assert move(level, game) in view_of(game).legal


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_the_club_player_gives_up_no_card_worth_half_a_point(players):
    for game, action in club_decisions(3, 15, players=players):
        outlook = Outlook(view_of(game))
        if outlook.sight.moves:
            assert max(map(outlook.worth, mannerly(outlook))) - outlook.worth(action) < 0.3


@pytest.mark.parametrize("level", LEVELS)
def test_reshuffling_the_unseen_cards_never_changes_a_move(level, games):
    rng = Random(9)
    for phase in set(Phase) - {Phase.OVER}:
        for game in Random(9).sample([g for g in games if g.hand.public.phase is phase], 2):
            action = move(level, game)
            other = view_of(with_unseen_cards_reshuffled(game, game.turn, rng))
            assert action in other.legal
            assert choose(level, pickle.loads(pickle.dumps(other)), seed=1) == action


@THINKING
def test_a_hopeless_hand_claims_a_redeal(level):
    assert move(level, holding("9s Ts 9c Tc 9d", "Qh", seat=1, farmers_hand=True)) == Redeal()


@THINKING
def test_a_weak_hand_goes_under_and_keeps_its_trump(level):
    action = move(level, holding("9s 9c 9d Th Qs", "Qh", seat=1, go_under=True))
    assert action == GoUnder(frozenset(cards_from_codes("9s 9c 9d")))


@THINKING
def test_a_canadian_loner_is_taken_with_a_great_hand_and_not_with_a_fair_one(level):
    def bid(cards, **rules):
        return move(level, played(holding(cards, "9h", seat=2, **rules), "pass"))

    assert bid("Kh Qh Th 9s Tc") == Order()
    assert bid("Kh Qh Th 9s Tc", canadian_loner=True) == Pass()
    assert bid("Jh Jd Ah Kh As", canadian_loner=True, score=(9, 0)) == Order(alone=True)


@THINKING
def test_a_stuck_dealer_names_the_best_suit(level):
    game = played(holding("As Ks Qs 9d 9c", "9h", seat=0), "pass," * 7)
    assert move(level, game) == Call(Suit.SPADES)


@THINKING
def test_a_dealer_who_is_not_stuck_throws_a_poor_hand_in(level):
    game = played(holding("9s Th Qh Ah Kh", "9h", seat=0, stick_the_dealer=False), "pass," * 7)
    assert move(level, game) == Pass()


@THINKING
@pytest.mark.parametrize(
    ("cards", "table", "expected"),
    [
        ("Jh Jd Ah 9s 9c", {}, DefendAlone()),
        ("Qh Ts Kd 9s 9c", {}, Pass()),
        ("Jh Jd Ah 9s 9c", {"euchred_loner": 4}, Pass()),
        ("Jh Jd Ah 9s 9c", {"score": (0, 8)}, Pass()),
    ],
)
def test_a_loner_is_met_alone_only_for_a_euchre_that_pays_more(level, cards, table, expected):
    game = played(holding(cards, "9h", seat=3, defend_alone=True, **table), "pass, order alone")
    assert move(level, game) == expected


def worth(score, **rules):
    """By seat 0's points, or less than nothing by the others'."""
    game = holding("9s Ts 9c Tc 9d", "Qh", seat=1, score=score, **rules)
    stakes, others = Stakes(game.seat_view(0)), game.variant.other_sides(0)
    results = {n: Result(Outcome.MADE, (0,) if n > 0 else others, abs(n)) for n in range(-4, 5)}
    return {net: stakes.of_result(result).worth for net, result in results.items()}


def test_a_point_that_does_not_end_the_game_is_worth_less_than_two_that_do():
    assert worth((9, 9))[2] == worth((9, 9))[1]
    assert worth((9, 9), win_by_two=True)[2] > worth((9, 9), win_by_two=True)[1] > 0
    assert worth((8, 9, 2), players=3)[3] == worth((8, 9, 2), players=3)[2] > 0


def test_a_game_of_fixed_hands_is_played_for_total_points():
    assert worth((9, 9), hands=8) == worth((0, 0), points=100) == {n: n for n in range(-4, 5)}


def test_points_past_the_end_of_the_game_are_worth_nothing():
    assert worth((9, 5))[4] == worth((9, 5))[1] > 0
    assert worth((5, 9))[-1] == worth((5, 9))[-4] < 0
    assert worth((7, 5))[4] > worth((7, 5))[2] > worth((7, 5))[1]


@THINKING
def test_a_thin_hand_is_bid_when_a_euchre_costs_no_more_than_their_point(level):
    def bid(score):
        return move(level, holding("Kh Qh As Ac 9d", "Th", seat=1, score=score))

    assert (bid((9, 9)), bid((8, 2))) == (Order(), Pass())
