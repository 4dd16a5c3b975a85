"""Two, three and six players, bigger packs, and the ways in which a game can end."""

import pytest

from euchre.cards import Suit, codes_of, pack_of, trumps_in_order
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import PRESETS, HouseRules
from euchre.quick_finish import tricks_to_settle
from tests.game.positions import SIX, STRONG, TRIO, TWO, at, by, held, legal, played_out, refusal
from tests.support.games import played, stacked

HANDS = {2: TWO, 3: TRIO, 4: STRONG, 6: SIX}


def sized(players, moves="", **rules):
    return at(HANDS[players], moves, players=players, **rules)


@pytest.mark.parametrize(
    ("rules", "cards"),
    [({"pack": 28}, 28), ({"pack": 32, "joker": True}, 33), ({"players": 6, "pack": 24}, 32)],
)
def test_the_pack_grows_but_everyone_is_dealt_five(rules, cards):
    variant = HouseRules(**rules).variant
    hands, _, buried = Shuffle(variant.cards).deal(0, variant)
    assert [len(hand) for hand in hands] == [5] * variant.players
    assert 5 * variant.players + 1 + len(buried) == cards


def test_a_shuffle_of_another_games_pack_is_not_dealt():
    with pytest.raises(ValueError, match="does not belong"):
        Game(PRESETS["british"]).deal(Shuffle(pack_of(24)))


def test_sevens_and_eights_rank_below_the_nine():
    assert codes_of(trumps_in_order(Suit.CLUBS, pack_of(32))) == "Jc Js Ac Kc Qc Tc 9c 8c 7c"


def test_sevens_and_eights_count_as_nines_and_tens():
    game = at("Ah Kh Qh Jh Jd / 7s 8s 9c Tc 7d", players=2, pack=32, farmers_hand=True)
    assert "redeal" in legal(game)


def test_going_under_takes_the_three_cards_beneath_the_upcard():
    game = at("Ah Kh Qh Jh Jd / 9s Ts 9c Ad Kd", players=2, go_under=True)
    beneath = {card.code for card in game.hand.buried[:3]}
    assert held(played(game, "under 9s Ts 9c"), 1) == beneath | {"Ad", "Kd"}


@pytest.mark.parametrize("players", HANDS)
def test_bidding_goes_twice_round_from_eldest_and_eldest_leads(players):
    game = sized(players, "pass, " * (2 * players - 1))
    assert [seat for seat, _ in game.hand.moves] == [*range(1, players), 0, *range(1, players)]
    assert "pass" not in legal(game)
    assert played(game, "call clubs").turn == 1


@pytest.mark.parametrize("players", [2, 3])
def test_nobody_goes_alone_without_a_partner(players):
    game = sized(players, canadian_loner=True)
    assert legal(game) == {"pass", "order"}
    assert "nobody has a partner" in refusal(game, "order alone")


def test_both_partners_of_a_six_handed_loner_sit_out():
    game = played_out(sized(6, "order alone"))
    assert {seat for trick in game.hand.public.tricks for seat, _ in trick} == {0, 1, 2, 4}


@pytest.mark.parametrize("passes", [1, 3])
def test_with_six_canadian_loner_binds_both_of_the_dealers_partners(passes):
    assert legal(sized(6, "pass, " * passes, canadian_loner=True)) == {"pass", "order alone"}


@pytest.mark.parametrize(
    ("players", "moves", "rules", "score"),
    [
        (2, "order", {}, (0, 2)),
        (2, "pass, order", {"euchred_loner": 4}, (0, 2)),
        (3, "order", {}, (0, 3, 0)),
        (3, "pass, order", {"euchred_loner": 4}, (2, 2, 0)),
        (6, "order", {}, (0, 2)),
        (6, "order alone", {}, (0, 5)),
        (6, "pass, order", {"euchred_loner": 3}, (0, 2)),
        (6, "pass, order alone", {"euchred_loner": 3}, (0, 3)),
    ],
)
def test_marches_and_euchres_score_by_the_size_of_the_table(players, moves, rules, score):
    assert played_out(sized(players, moves, **rules)).score == score


@pytest.mark.parametrize(
    ("players", "moves", "seat", "move", "score"),
    [
        (2, "order, discard 9c", 0, "play 9s", (0, 2)),
        (3, "", 2, "pass", (2, 2, 0)),
        (3, "pass, order, discard 9c", 2, "play Ks", (2, 2, 0)),
        (3, "order, discard 9c", 2, "play Ks", (0, 3, 0)),
        (6, "order alone, discard 9c", 4, "play 7s", (0, 5)),
    ],
)
def test_misplays_score_by_the_size_of_the_table(players, moves, seat, move, score):
    game = sized(players, moves, misplays="penalise", penalise_bids=True)
    assert by(game, seat, move).score == score


def test_three_handed_defenders_take_tricks_together():
    hands = "As Ac 9d Td Qd / 9s 9c Ad Th Qh / Ts Tc Kd Jh Jd"
    tricks = "9s, Ts, As, Ac, 9c, Tc, 9d, Ad, Kd"
    hand = at(hands, f"pass, order, discard 9h, {tricks}", players=3).hand.public
    assert (hand.takers, hand.makers_tricks, tricks_to_settle(hand)) == ((0, 0, 1), 0, 3)


@pytest.mark.parametrize(
    ("rules", "score", "over", "winner"),
    [
        ({"players": 3}, (10, 10, 4), False, None),
        ({"players": 3}, (10, 11, 4), True, 1),
        ({"win_by_two": True}, (10, 9), False, None),
        ({"win_by_two": True}, (9, 7), False, None),
        ({"win_by_two": True}, (11, 13), True, 1),
        ({"win_by_two": True, "players": 3}, (2, 9, 10), False, None),
    ],
)
def test_a_game_ends_when_one_side_has_reached_the_score_and_leads(rules, score, over, winner):
    game = Game(HouseRules(**rules), opening_score=score)
    assert (game.over, game.winner) == (over, winner)


def test_a_shared_top_score_after_fixed_hands_is_a_tie():
    game = Game(HouseRules(players=3, hands=1, win_by_two=True))
    game = played_out(played(game.deal(stacked(TRIO, "9h", 0, game.variant)), "pass, order"))
    assert (game.score, game.over, game.winner) == ((2, 2, 0), True, None)


LONERS = {"canadian_loner", "loner_lead", "euchred_loner"}
FOURS = {"defend_alone", "defend_any", "partners_best"}


@pytest.mark.parametrize(
    ("rules", "ignored"),
    [
        ({"players": 2}, LONERS | FOURS),
        ({"players": 3}, LONERS | FOURS),
        ({"players": 6}, FOURS | {"go_under", "pack"}),
        ({"hands": 8}, {"win_by_two"}),
    ],
)
def test_some_rules_mean_nothing_at_some_tables(rules, ignored):
    assert set(HouseRules().applicable) - set(HouseRules(**rules).applicable) == {
        rule for rule in HouseRules().applicable if rule.name in ignored
    }


def test_a_rule_that_means_nothing_is_kept_but_neither_shown_nor_applied():
    game = sized(6, "order alone, discard 9c", partners_best=True, defend_any=True)
    assert game.rules.partners_best and game.rules.differences() == ["Players: 6"]
    assert all(move.startswith("play") for move in legal(game))
