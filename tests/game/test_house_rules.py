import json

import pytest

from euchre.cards import PACK
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import DECLARED, PRESETS, STANDARD, HouseRules
from euchre.refusal import Refusal
from euchre.scoring import Outcome
from euchre.views import Phase
from tests.game.positions import (
    ACE_NO_FACE,
    ALL_BUT_THE_DEALER,
    FARMER,
    MIXED,
    ROUND_TWO,
    STRONG,
    TWO_POOR,
    at,
    held,
    legal,
    refusal,
)
from tests.support.games import dealt, played
from tests.support.shared import ROOT


def test_a_stuck_dealer_must_call():
    assert "pass" not in legal(at(MIXED, ALL_BUT_THE_DEALER))


def test_without_stick_the_dealer_eight_passes_throw_the_hand_in_and_the_deal_moves_left():
    game = at(MIXED, f"{ALL_BUT_THE_DEALER}, pass", stick_the_dealer=False)
    assert game.hand.public.result.outcome is Outcome.THROWN_IN
    assert (game.score, game.next_dealer) == ((0, 0), 1)


def test_the_cut_is_offered_to_the_dealers_right_before_any_card_is_seen():
    game = Game(HouseRules(offer_cut=True)).deal(Shuffle(PACK, cut=6))
    assert (game.turn, legal(game)) == (3, {"cut", "pass"})
    assert (game.hand.public.upcard, game.seat_view(3).cards) == (None, ())
    assert refusal(game, "order") == "The cards are not dealt yet: cut, or pass to knock."


@pytest.mark.parametrize(
    ("offered", "move", "upcard"), [(True, "cut", "Js"), (True, "pass", "Jd"), (False, "", "Js")]
)
def test_a_knock_leaves_the_pack_and_a_cut_not_offered_is_made_anyway(offered, move, upcard):
    game = played(Game(HouseRules(offer_cut=offered)).deal(Shuffle(PACK, cut=6)), move)
    assert (game.hand.public.upcard.code, game.turn) == (upcard, 1)


def test_canadian_loner_binds_the_dealers_partner_in_round_one_only():
    def may(moves):
        return legal(at(MIXED, moves, canadian_loner=True))

    assert may("pass") == {"pass", "order alone"}
    assert all("order" in may("pass," * passes) for passes in (0, 2, 3))
    assert "call clubs" in may(f"{ROUND_TWO}, pass")
    assert "only by going alone" in refusal(at(MIXED, "pass", canadian_loner=True), "order")


@pytest.mark.parametrize(
    ("lead", "leaders"), [("left of dealer", [1, 1, 2, 1]), ("left of loner", [2, 3, 0, 1])]
)
def test_the_lead_against_a_loner_is_the_tables_choice(lead, leaders):
    calls = [f"{ROUND_TWO}, {'pass,' * passes} call clubs alone" for passes in range(4)]
    assert [at(MIXED, moves, loner_lead=lead).turn for moves in calls] == leaders
    assert at(MIXED, f"{ROUND_TWO}, pass, call clubs", loner_lead=lead).turn == 1


def test_must_hold_trump_does_not_count_the_left_bower():
    game = at(MIXED, "pass", must_hold_trump=True)
    assert legal(game) == {"pass"}
    assert refusal(game, "order") == (
        "At this table you must hold a heart, other than the left bower, to name it."
    )
    assert "order" in legal(played(game, "pass"))


def test_must_hold_trump_does_not_count_the_upcard():
    assert legal(at(STRONG, "pass, pass, pass", must_hold_trump=True)) == {"pass"}


def test_must_hold_trump_applies_in_round_two():
    game = at(MIXED, f"{ROUND_TWO}, pass, pass", must_hold_trump=True)
    assert {move.split()[1] for move in legal(game) - {"pass"}} == {"clubs", "diamonds"}
    assert "must hold a spade" in refusal(game, "call spades")


@pytest.mark.parametrize("stuck", [True, False])
def test_only_a_stuck_dealer_is_exempt_from_holding_trump(stuck):
    game = at(STRONG, ALL_BUT_THE_DEALER, must_hold_trump=True, stick_the_dealer=stuck)
    assert ("call diamonds" in legal(game)) == stuck


def test_each_defender_of_a_loner_is_asked_after_the_discard_from_the_makers_left():
    game = at(MIXED, "pass, pass, order alone, discard 9c", defend_alone=True)
    assert (game.turn, legal(game)) == (0, {"pass", "defend alone"})
    assert "whether you defend alone" in refusal(game, "play Qh")
    assert played(game, "pass").turn == 2
    assert played(game, "pass, pass").hand.public.phase is Phase.PLAY


def test_a_lone_defenders_partner_sits_out_and_two_cards_make_a_trick():
    game = at(MIXED, "pass, pass, order alone, discard 9c, defend alone", defend_alone=True)
    (trick,) = played(game, "Jh, Qh").hand.public.tricks
    assert [play.seat for play in trick] == [3, 0]


def test_nobody_defends_alone_against_a_partnership():
    assert at(MIXED, "order, discard 9c", defend_alone=True).hand.public.phase is Phase.PLAY


@pytest.mark.parametrize("rule", ["farmers_hand", "ace_no_face"])
@pytest.mark.parametrize(
    ("hands", "claim"),
    [
        (FARMER, "farmers_hand"),
        (ACE_NO_FACE, "ace_no_face"),
        (ACE_NO_FACE.replace("Ad", "Qd"), None),
        ("Ks Kh Qh Jh Jd / 9s Ts 9c Ah Ad / As Tc Qs Js Td / Ac Kc Qc Jc Th", None),
    ],
)
def test_a_redeal_takes_the_very_hand_that_its_rule_names(rule, hands, claim):
    assert ("redeal" in legal(at(hands, **{rule: True}))) == (rule == claim)


def test_after_a_redeal_the_same_dealer_deals_and_nobody_scores():
    game = at(FARMER, "redeal", farmers_hand=True)
    assert (game.turn, game.next_dealer, game.score) == (None, 0, (0, 0))


def test_a_claim_is_made_on_ones_own_first_turn_to_bid():
    rules = {"farmers_hand": True, "go_under": True}
    late = at(FARMER, ROUND_TWO, **rules)
    assert refusal(late, "redeal") == (
        "A redeal needs five nines and tens, as dealt, on your first turn to bid."
    )
    assert "on your first turn to bid" in refusal(late, "under 9s Ts 9c")
    assert refusal(at(FARMER, "pass", **rules), "redeal", seat=1) == "It is not your turn."


def test_going_under_swaps_three_chosen_cards_for_the_buried_ones_and_keeps_the_turn():
    game = at(FARMER, go_under=True)
    assert sum(move.startswith("under") for move in legal(game)) == 10
    game = played(game, "under 9s Tc 9d")
    assert (game.turn, held(game, 1)) == (1, {"Ts", "9c", "Qd", "Kd", "Ad"})
    assert [repr(game.seat_view(seat).put_away) for seat in (0, 1)] == ["()", "(9s, 9d, Tc)"]


def test_only_nines_and_tens_go_under():
    assert "three nines and tens" in refusal(at(TWO_POOR, go_under=True), "under 9s Ts Qs")


def test_one_player_a_hand_may_go_under():
    assert "under 9d Tc Td" in legal(at(TWO_POOR, "pass", go_under=True))
    game = at(TWO_POOR, "under 9s Ts 9c, pass", go_under=True)
    assert legal(game) == {"pass", "order", "order alone"}


def test_no_redeal_is_claimed_with_cards_got_by_going_under():
    hands = "Ah Kh Qh Jh Jd / 9s Ts 9c Tc 9d / As Ks Qs Js Qd / Ac Kc Qc Jc Kd"
    game = played(dealt(hands, "Ad", go_under=True, farmers_hand=True), "under 9s Ts 9c")
    assert held(game, 1) == {"Tc", "9d", "9h", "Th", "Td"}
    assert legal(game) == {"pass", "order", "order alone"}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"penalise_bids": True}, "cannot be penalised while misplays are blocked"),
        ({"points": 5, "hands": 8}, "Choose one of them"),
        ({"points": 0}, "Points to win must be a number from 1 to 100"),
        ({"points": True}, "Points to win must be a number"),
        ({"euchred_loner": 5}, "from 2 to 4"),
        ({"misplays": "ignore"}, "block or penalise"),
        ({"go_under": 1}, "true or false"),
        ({"pepper": True}, "no house rule called pepper"),
        ({"joker": True, "no_trump": True}, "cannot be played with no trump"),
        ({"players": 5}, "Players must be 2, 3, 4 or 6"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(changes, reason):
    with pytest.raises(Refusal, match=reason):
        STANDARD.changed(changes)


def test_changing_a_rule_drops_those_that_it_would_contradict():
    assert PRESETS["league"].changed({"points": 5}) == PRESETS["quick"]
    assert PRESETS["quick"].changed({"hands": 8}) == PRESETS["league"]
    strict = HouseRules(misplays="penalise", penalise_bids=True)
    assert strict.changed({"misplays": "block"}) == STANDARD


def test_a_table_shows_where_it_differs_from_standard():
    assert STANDARD.differences() == []
    assert HouseRules(points=7, stick_the_dealer=False).differences() == [
        "Points to win: 7",
        "Stick the dealer: off",
    ]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_rules_are_stored_whole(rules):
    stored = json.loads(json.dumps(rules.as_dict()))
    assert (stored.keys(), HouseRules(**stored)) == (DECLARED.keys(), rules)


def test_the_players_reference_covers_every_house_rule_and_preset():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert [name for name in DECLARED if f"| `{name}` |" not in page] == []
    for name, rules in PRESETS.items():
        assert f"| `{name}` | {'; '.join(rules.differences()) or 'None'} |" in page
