"""No card is wasted and no sure thing risked: in set positions, and by the audit's own rules."""

import json
from random import Random

import pytest

from benchmarks import audit
from benchmarks.strength.matches import GAMES
from euchre.actions import Order, Pass
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import STANDARD
from euchre.players.forecast import Outlook
from euchre.players.levels import choose
from euchre.players.manners import mannerly
from euchre.records.egn_reader import read_record
from euchre.records.referee import position
from tests.players.positions import holding, in_every_suit, view_of
from tests.support.games import dealt, played
from tests.support.shared import SHARED, needs_shared

THINKING = pytest.mark.parametrize("level", ["club", "expert"])


def candidates(view):
    return mannerly(Outlook(view))


@needs_shared
@THINKING
def test_the_maker_does_not_lead_the_nine_from_left_bower_ace_and_nine(level):
    for line in (SHARED / "cases/maker-leads.jsonl").read_bytes().splitlines():
        view = position(read_record(line))
        card = choose(level, view, 0).card
        assert card.code != "9" + view.hand.trump.letter


def test_good_manners_give_way_to_real_points():
    view = view_of(holding("Ts Jh Th Kd Jd", "Ad", seat=1))
    assert Pass() not in candidates(view) and choose("expert", view, 0) == Pass()


@needs_shared
@THINKING
def test_the_outside_positions_get_an_acceptable_move(level):
    cases = json.loads((SHARED / "cases/positions.json").read_text())
    for seed, case in enumerate(cases):
        view = position(read_record(json.dumps(case["position"]).encode()))
        assert str(choose(level, view, seed)) in case["acceptable"], case["kind"]


@THINKING
def test_the_audit_finds_nothing(level):
    found = audit.audit(level, 8, seed=1, rules=STANDARD)
    assert found.choices > 80 and not found.faults


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_the_audit_passes_every_mannerly_card(rules):
    """So that retraining, which changes the choices among them, cannot bring a fault back."""
    rng, checked = Random(1), 0
    for _ in range(15):
        game = Game(rules).deal(Shuffle.random(rng, rules.variant))
        while game.turn is not None:
            view = view_of(game)
            moves = candidates(view) if view.hand.contract else [choose("club", view, 0)]
            if view.hand.upcard:
                assert not [fault for move in moves for fault in audit.findings(view, str(move))]
            checked += len(moves) > 1
            game = game.after(game.turn, rng.choice(moves))
    assert checked > 30


# Hearts are trump, and seat 0 deals. Each has a position, its faulty move, and the moves allowed.
HANDS = "Jh Ah Kh Ac 9d/Jd 9h Qs Ts Td/As Ks Kc Qc Kd/9s Js 9c Tc Ad"
ORDERED = "pass, pass, pass, order, discard 9d"
LONE = "9s Ts Qs Ks As/Ac 9c Tc 9d Td/Jh Jd Ah Kh 9h/Qh Th Qd Kd Ad"
FAULTS = [
    (audit.HIGHER, HANDS, "Qh", f"{ORDERED}, Qs, As", "Js", "9s"),
    (audit.HIGHER, HANDS, "Qh", f"{ORDERED}, Qs, As, 9s, Qh, Jh", "Jd", "9h"),
    (audit.EQUAL, HANDS, "Qh", f"{ORDERED}, Qs", "As", "Ks"),
    (audit.ACE, HANDS, "Qh", f"{ORDERED}, Qs, As, 9s, Qh, Jh, 9h, Kd", "Ad", "9c Js"),
    (audit.TRUMP, HANDS, "Qh", f"{ORDERED}, Td, Kd, Ad", "Jh", "Qh"),
    (audit.MARCH, LONE, "Js", "pass," * 5 + "call hearts alone, Ac", "9h", "Kh"),
]


@pytest.mark.parametrize(("kind", "hands", "upcard", "moves", "fault", "allowed"), FAULTS)
def test_each_kind_of_fault_is_seen_by_the_audit_and_made_by_neither_player(
    kind, hands, upcard, moves, fault, allowed
):
    view = view_of(played(dealt(hands, upcard), moves))
    assert audit.findings(view, f"play {fault}") == [kind]
    for level in "club", "expert":
        assert choose(level, view, 0).card.code in allowed.split()


@THINKING
def test_a_certain_third_trick_keeps_its_guard(level):
    hands = "Js Kc Qd Kd Td/Ts Qs Ac Th Ad/9s Ks Qc Jh Ah/As 9c Jd Kh 9d"
    game = played(dealt(hands, "9h"), "pass, order, discard Td, Qs, 9s, As, Js, 9c, Kc, Ac, Qc")
    view = view_of(played(game, "Ts, Ks"))
    assert audit.findings(view, "play Kh") == [audit.EUCHRE]
    assert str(choose(level, view, 0)) in ("play 9d", "play Jd")


def test_a_loner_who_is_sure_of_a_point_either_way_takes_the_trick_and_keeps_the_ace():
    hands = "Ac Tc 9c As Qd/Js 9h Th Qh Kh/9s Ts Qs Ks Ah/Jc 9d Td Kd Ad"
    game = played(dealt(hands, "Kc"), "pass, pass, pass, order alone, discard Qd, Js, Jc, 9c, 9d")
    assert list(map(str, candidates(view_of(game)))) == ["play Kc"]


def test_partners_winner_is_trumped_when_only_the_lead_makes_three_tricks_certain():
    hands = "Ts Jh 9d Td Qd/9s Jc Ks Kc Jd/Js 9h 9c Tc Qc/Qs Kh As Kd Ad"
    game = played(dealt(hands, "Ac"), "pass," * 4 + "call spades, 9s, Js, Qs, Ts, 9h, Kh, Jh")
    view = view_of(game)
    assert list(map(str, candidates(view))) == ["play Ks"]
    assert audit.findings(view, "play Ks") == []
    assert audit.findings(view, "play Jd") == [audit.EUCHRE]


def test_a_hand_of_trumps_that_will_draw_the_last_one_plays_low_under_partners_winner():
    hands = "Js Tc 9c Qd Td/Ts Qc 9h Th Qh/Jc Kc Kh Ah 9d/9s Qs Ks Kd Ad"
    game = played(dealt(hands, "Ac"), "pass, order, discard Td, Ts, Jc, 9s, Qd, Kc, Qs")
    view = view_of(game)
    assert list(map(str, candidates(view))) == ["play 9c"]
    assert audit.findings(view, "play 9c") == []


@THINKING
@pytest.mark.parametrize("seat", [1, 3])
def test_nobody_goes_alone_into_a_higher_trump_that_the_dealer_picks_up(level, seat):
    for cards, upcard in in_every_suit("Jd Ah Kh Qh As", "Jh") + in_every_suit(
        "Kh Qh Th 9h As", "Ah"
    ):
        view = view_of(played(holding(cards, upcard, seat), "pass," * (seat - 1)))
        assert choose(level, view, 0) != Order(alone=True)
        assert bool(audit.findings(view, "order alone")) == upcard.startswith("J")
