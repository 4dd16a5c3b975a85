"""No card is wasted and no sure thing risked: in set positions, and by the audit's own rules."""

import json

import pytest

from benchmarks import audit
from euchre.actions import Order
from euchre.players.levels import choose
from euchre.records.egn_reader import read_record
from euchre.records.referee import position
from tests.players.positions import holding, in_every_suit, view_of
from tests.support.games import dealt, played
from tests.support.shared import SHARED, needs_shared

THINKING = pytest.mark.parametrize("level", ["club", "expert"])


@needs_shared
@THINKING
def test_the_outside_positions_get_an_acceptable_move(level):
    cases = json.loads((SHARED / "cases/positions.json").read_text())
    for seed, case in enumerate(cases):
        view = position(read_record(json.dumps(case["position"]).encode()))
        assert str(choose(level, view, seed)) in case["acceptable"], case["kind"]


@pytest.mark.parametrize(("level", "hands"), [("club", 120), ("expert", 4)])
@pytest.mark.slow
def test_the_audit_finds_nothing(level, hands):
    choices, found = audit.audit(level, hands, seed=1)
    assert choices > 10 * hands and not found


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


@THINKING
@pytest.mark.parametrize("seat", [1, 3])
def test_nobody_goes_alone_into_a_higher_trump_that_the_dealer_picks_up(level, seat):
    for cards, upcard in in_every_suit("Jd Ah Kh Qh As", "Jh") + in_every_suit(
        "Kh Qh Th 9h As", "Ah"
    ):
        view = view_of(played(holding(cards, upcard, seat), "pass," * (seat - 1)))
        assert choose(level, view, 0) != Order(alone=True)
        assert bool(audit.findings(view, "order alone")) == upcard.startswith("J")
