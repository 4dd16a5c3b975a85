import pickle
from hashlib import sha256
from importlib.resources import files
from random import Random
from typing import NamedTuple, get_args

import pytest

from euchre.actions import Call, Order, Pass, read_action
from euchre.cards import Suit
from euchre.coach.review import review
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import PRESETS, HouseRules
from euchre.players.habits import Habit, Occasion, habit_of, lapse_of, occasion_of
from euchre.players.judge import JUDGE_VERSION, judge_hand, points_lost
from euchre.players.manners import natural_card
from euchre.players.par import par_of
from euchre.players.sight import Sight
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


@pytest.mark.parametrize("preset", ["two-handed", "three-handed", "six-handed", "british"])
def test_every_game_is_judged_and_reviewed(preset):
    rng, rules = Random(2), PRESETS[preset]
    game = Game(rules).deal(Shuffle.random(rng, rules.variant))
    while game.turn is not None:
        game = game.after(game.turn, rng.choice(view_of(game).legal))
    judged = judge_hand(game, 0, seed=0)
    assert 0 < abs(judged.par) <= 5
    assert sum(points_lost(judged.decisions, seat) for seat in rules.variant.seats) > 0
    assert all(verdict.reason for verdict in review(game, 0, 1, seed=0))


def test_par_is_of_the_cards_as_they_were_cut():
    shuffle = Shuffle.random(Random(1))
    game = Game(HouseRules(offer_cut=True)).deal(shuffle)
    pars = {par_of(finished(played(game, answer)), 0) for answer in ("cut", "pass")}
    assert len(pars) == 2 and par_of(finished(Game().deal(shuffle)), 0) in pars


def test_an_obvious_move_is_not_the_best_judged_play():
    game = finished(played(holding("Jh Jd Ah Kh Qh", "9h", seat=1), "order alone"))
    decisions = judge_hand(game, 0, seed=0, seats=[1]).decisions
    assert decisions and not any(each.natural for each in decisions)


def test_the_best_judged_play_is_a_right_choice_that_a_rule_of_thumb_would_miss():
    rng, plays = Random(4), []
    for _ in range(12):
        game = finished(Game().deal(Shuffle.random(rng)))
        moments = [before for before, _ in game.decisions(0)]
        found = (each for each in judge_hand(game, 0, seed=0).decisions if each.natural)
        plays += [(play, view_of(moments[play.move])) for play in found if not play.bidding]
    assert plays
    for play, view in plays:
        assert play.made == play.best != play.natural == natural_card(Sight(view))
        assert play.gain > 0.1 and play.cost == 0


def test_the_judges_version_changes_with_its_verdicts(judged):
    """After a change to the expert or the judge, raise the version and note the new digest."""
    verdicts = [f"{each.best} {each.cost:.2f} {each.gain:.2f}" for each in judged.decisions]
    fitted = b"".join((files("euchre.players") / f"networks/{n}.xz").read_bytes() for n in "2346")
    assert (JUDGE_VERSION, sha256(fitted + repr(verdicts).encode()).hexdigest()[:8]) == (
        8,
        "bc1751a4",
    )


def test_every_difference_between_two_moves_has_a_lapse():
    occasions = set()
    for game in random_decisions(13, 60, offer_cut=False):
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
