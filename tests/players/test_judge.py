import pickle
from hashlib import sha256
from importlib.resources import files
from random import Random
from typing import NamedTuple, get_args

import pytest

from euchre.actions import Call, Order, Pass, read_action
from euchre.cards import Suit
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players.habits import Habit, Occasion, habit_of, lapse_of, occasion_of
from euchre.players.judge import JUDGE_VERSION, best_judged, judge_hand, points_lost
from euchre.players.par import par_of
from euchre.players.review import review
from euchre.players.weights import ALONE, CALL
from tests.players.positions import finished, holding, random_decisions, view_of
from tests.support.games import dealt, played

HANDS = "Jh Ah Kh Ac 9d/Jd 9h Qs Ts Td/As Ks Kc Qc Kd/9s Js 9c Tc Ad"
BLUNDER = "pass, pass, pass, order, discard 9d, Qs, As, 9s, Qh, Jh, Jd"


@pytest.fixture(scope="module")
def game():
    return finished(played(dealt(HANDS, "Qh"), BLUNDER))


@pytest.fixture(scope="module")
def judged(game):
    return judge_hand(game, 0, seed=0)


def test_every_choice_of_every_seat_is_judged_and_no_forced_move(game, judged):
    choices = [
        (number, *move)
        for number, (before, move) in enumerate(game.decisions(0))
        if len(view_of(before).legal) > 1
    ]
    assert [(each.move, each.seat, each.made) for each in judged.decisions] == choices
    assert [each.bidding for each in judged.decisions[:6]] == [True] * 4 + [False] * 2
    assert pickle.loads(pickle.dumps(judged)) == judged


def test_a_blunder_is_costed_and_classed(judged):
    (blunder,) = [each for each in judged.decisions if each.made == read_action("play Jd")]
    assert (blunder.seat, blunder.best) == (1, read_action("play 9h"))
    assert (blunder.occasion, blunder.lapse, blunder.mistake) == ("follow", "too high", True)
    bidding, play = (points_lost(judged.decisions, 1, bidding=each) for each in (True, False))
    assert play >= blunder.cost > bidding
    assert points_lost(judged.decisions, 1) == pytest.approx(bidding + play)


def test_a_seat_judged_alone_or_reviewed_has_the_same_figures(game, judged):
    own = tuple(each for each in judged.decisions if each.seat == 1)
    assert judge_hand(game, 0, seed=0, seats=[1]).decisions == own
    assert [verdict.cost for verdict in review(game, 0, 1, 0)] == [each.cost for each in own]


@pytest.mark.parametrize(("seat", "sign"), [(1, -1), (2, 1)])
def test_par_goes_to_the_side_with_the_cards_whatever_it_did_with_them(seat, sign):
    game = holding("Jh Jd Ah Kh Qh", "9h", seat=seat, stick_the_dealer=False)
    assert sign * par_of(played(game, "pass," * 8), 0) == pytest.approx(4, abs=0.2)


def test_par_is_of_the_cards_as_they_were_cut():
    shuffle = Shuffle.random(Random(1))
    game = Game(HouseRules(offer_cut=True)).deal(shuffle)
    pars = {par_of(finished(played(game, answer)), 0) for answer in ("cut", "pass")}
    assert len(pars) == 2 and par_of(finished(Game().deal(shuffle)), 0) in pars


def test_an_obvious_move_is_not_the_best_judged_play():
    game = finished(played(holding("Jh Jd Ah Kh Qh", "9h", seat=1), "order alone"))
    decisions = judge_hand(game, 0, seed=0, seats=[1]).decisions
    assert decisions and best_judged(decisions) is None


def test_the_best_judged_play_is_a_right_choice_that_the_club_player_would_miss():
    game = dealt("Tc Qc Ts Js Qd/Ad Kc Kh Qs Jc/As Td Ac Kd 9d/Ks Qh 9h Th Ah", "9s", dealer=3)
    game = played(game, "pass, pass, pass, order, discard 9h, Tc, Kc, Ac, 9s, Ah, Ts, Kh, 9d, Js")
    play = best_judged(judge_hand(finished(game), 0, seed=0, seats=[0]).decisions)
    assert (play.made, play.natural) == (read_action("play Js"), read_action("play Qc"))
    assert play.gain > 0.4 and play.cost == 0


def test_the_judges_version_changes_with_its_verdicts(judged):
    """After a change to the expert or the judge, raise the version and note the new digest."""
    verdicts = [f"{each.best} {each.cost:.2f} {each.gain:.2f}" for each in judged.decisions]
    fitted = (files("euchre.players") / "networks.xz").read_bytes() + repr((CALL, ALONE)).encode()
    assert (JUDGE_VERSION, sha256(fitted + repr(verdicts).encode()).hexdigest()[:8]) == (
        6,
        "b8e5d311",
    )


def test_every_difference_between_two_moves_has_a_lapse():
    occasions = set()
    for game in random_decisions(13, 25, offer_cut=False):
        view = view_of(game)
        occasions.add(occasion_of(view))
        best, *others = view.legal
        assert lapse_of(view, best, best) is None
        assert all(lapse_of(view, other, best) not in (None, "reneged") for other in others)
    assert occasions == set(get_args(Occasion))


@pytest.mark.parametrize(
    ("made", "best", "lapse"),
    [
        (Pass(), Order(), "passed"),
        (Call(Suit.CLUBS), Pass(), "called"),
        (Call(Suit.CLUBS, alone=True), Call(Suit.CLUBS), "went alone"),
        (Call(Suit.CLUBS), Call(Suit.CLUBS, alone=True), "took partner"),
        (Call(Suit.CLUBS), Call(Suit.SPADES), "wrong suit"),
    ],
)
def test_a_bid_is_classed_by_how_it_differs(made, best, lapse):
    assert lapse_of(view_of(played(dealt(HANDS, "Qh"), "pass," * 4)), made, best) == lapse


class Row(NamedTuple):
    occasion: str
    lapse: str | None
    cost: float


def as_dealer(sound, passed, called=0, cost=0.4):
    lapses = ["passed"] * passed + ["called"] * called
    return [Row("dealer", None, 0)] * sound + [Row("dealer", each, cost) for each in lapses]


def test_a_lapse_that_recurs_one_way_is_a_habit():
    habit = habit_of(as_dealer(40, passed=16, called=1))
    assert habit == Habit("dealer", "passed", 16, 57, pytest.approx(6.4))
    assert habit.sentence == "You pass too often as dealer."


@pytest.mark.parametrize(
    "rows",
    [
        [],
        as_dealer(10, passed=4, cost=2),
        as_dealer(40, passed=16, called=12),
        as_dealer(1000, passed=16),
        as_dealer(40, passed=16, cost=0.01),
    ],
    ids=["no decisions", "too few", "both ways", "too rare", "too cheap"],
)
def test_weak_evidence_names_no_habit(rows):
    assert habit_of(rows) is None
