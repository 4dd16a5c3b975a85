import pickle

import pytest

from euchre.actions import Order, Pass, read_action
from euchre.coach.review import review
from euchre.refusal import Refusal
from tests.players.positions import finished, holding
from tests.support.games import dealt, played

HANDS = "Jh Ah Kh Ac 9d/Jd 9h Qs Ts Td/As Ks Kc Qc Kd/9s Js 9c Tc Ad"
ORDERED = "pass, pass, pass, order, discard 9d"


def test_throwing_the_left_bower_under_the_right_is_a_mistake():
    game = finished(played(dealt(HANDS, "Qh"), f"{ORDERED}, Qs, As, 9s, Qh, Jh, Jd"))
    verdicts = review(game, 0, 1, seed=0)
    assert [v.moment for v in verdicts[:3]] == ["First round of bidding", "Trick 1", "Trick 2"]
    (mistake,) = [verdict for verdict in verdicts if verdict.mistake]
    assert (mistake.made, mistake.best) == (read_action("play Jd"), read_action("play 9h"))
    assert mistake.cost > mistake.margin > 0
    assert pickle.loads(pickle.dumps(verdicts)) == verdicts


def test_a_choice_between_equal_cards_is_never_a_mistake():
    game = finished(played(dealt(HANDS, "Qh"), f"{ORDERED}, Qs, As"))
    for seed in range(3):
        verdict = next(v for v in review(game, 0, 2, seed) if v.moment == "Trick 1")
        assert not verdict.mistake and verdict.cost < 0.05


def test_a_bid_is_judged_the_same_however_the_other_cards_lay():
    def verdict(hands):
        game = finished(played(dealt(hands, "9h"), "order"))
        return game.score, review(game, 0, 1, seed=0)[0]

    lucky = verdict("9s Ts Qs 9c Tc/Kh Qh Th As Ac/Ah Js Qc 9d Td/Jh Jd Ks Kc Ad")
    unlucky = verdict("Jh Jd Ah 9c Tc/Kh Qh Th As Ac/Qs Js Qc 9d Td/9s Ts Ks Kc Ad")
    assert lucky[0][1] > 0 and unlucky[0] == (2, 0)
    assert lucky[1] == unlucky[1] and not unlucky[1].mistake


@pytest.mark.parametrize(("score", "mistake"), [((0, 0), True), ((8, 0), False)])
def test_a_missed_loner_is_a_mistake_only_where_it_matters(score, mistake):
    game = played(holding("Jh Jd Ah Kh 9s", "Qh", seat=0, score=score), "pass, pass, pass, order")
    verdict = review(finished(game), 0, 0, seed=0)[0]
    assert (verdict.best, verdict.mistake) == (Order(alone=mistake), mistake)


def test_a_penalised_renege_is_a_mistake_even_with_one_legal_card():
    game = dealt(HANDS, "Qh", misplays="penalise")
    game = played(game, f"{ORDERED}, Td, Kd, 9c")
    *_, verdict = review(game, 0, 3, seed=0)
    assert (verdict.made, verdict.best) == (read_action("play 9c"), read_action("play Ad"))
    assert verdict.mistake and "follow suit" in verdict.reason


def test_a_move_out_of_turn_and_the_cut_get_no_verdict():
    game = dealt(HANDS, "Qh", misplays="penalise", penalise_bids=True, offer_cut=True)
    game = played(game, "cut").after(3, Pass())
    assert game.turn is None and review(game, 0, 3, seed=0) == ()


def test_a_live_hand_is_not_reviewed():
    with pytest.raises(Refusal, match="still being played"):
        review(dealt(HANDS, "Qh"), 0, 1, seed=0)
