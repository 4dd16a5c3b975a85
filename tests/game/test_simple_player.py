import pytest

from euchre.cards import PACK, cards_from_codes, codes_of
from euchre.players import simple
from tests.game.positions import ALL_BUT_THE_DEALER, FARMER, MIXED, ROUND_TWO, STRONG, at, blind


def choice(game):
    return str(simple.choose(game.seat_view(game.turn)))


def holding(seat, codes):
    """A deal in which this seat has these cards, and the nine of hearts is left to turn up."""
    rest = [card for card in PACK if card not in cards_from_codes(f"{codes} 9h")]
    hands = [codes_of(rest[start : start + 5]) for start in (0, 5, 10)]
    hands.insert(seat, codes)
    return "/".join(hands)


@pytest.mark.parametrize(
    ("cards", "bid"),
    [("Qh Jd 9s Ts 9c", "order"), ("Jh Th As Ac Ad", "pass"), ("Kh Js Jc Qd Kd", "pass")],
)
def test_it_orders_up_with_two_high_trumps(cards, bid):
    assert choice(at(holding(1, cards))) == bid


@pytest.mark.parametrize(
    ("cards", "bid"), [("Jh 9s Ts 9c Tc", "call diamonds"), ("Js Jc As Ks Td", "pass")]
)
def test_in_round_two_it_calls_the_upcards_colour_with_one_high_trump(cards, bid):
    assert choice(at(holding(1, cards), ROUND_TWO)) == bid


@pytest.mark.parametrize(("stuck", "bid"), [(True, "call diamonds"), (False, "pass")])
def test_a_stuck_dealer_calls_that_colour_regardless(stuck, bid):
    game = at(STRONG, ALL_BUT_THE_DEALER, stick_the_dealer=stuck, must_hold_trump=True)
    assert choice(game) == bid


@pytest.mark.parametrize(("cards", "lowest"), [("Jd Th 9d 9c As", "9c"), ("Jd Th Qh Kh Ah", "9h")])
def test_it_discards_its_lowest_card_even_the_upcard(cards, lowest):
    assert choice(at(holding(0, cards), "order")) == f"discard {lowest}"


@pytest.mark.parametrize(("hands", "lead"), [(MIXED, "Ad"), (STRONG, "Jh")])
def test_it_leads_its_highest_plain_card_or_else_its_highest_trump(hands, lead):
    assert choice(at(hands, "order, discard 9c")) == f"play {lead}"


@pytest.mark.parametrize(("led", "card"), [("As", "Ks"), ("Ah", "Jd"), ("Ad", "Qs")])
def test_it_follows_high_and_otherwise_throws_its_lowest_card(led, card):
    assert choice(at(MIXED, f"order, discard 9c, {led}")) == f"play {card}"


def test_it_goes_alone_where_it_must_and_passes_where_its_bid_is_forbidden():
    assert choice(at(holding(2, "Jh Ah 9s Ts 9c"), "pass", canadian_loner=True)) == "order alone"
    assert choice(at(holding(1, "Jh 9s Ts 9c Tc"), ROUND_TWO, must_hold_trump=True)) == "pass"


def test_it_never_cuts_claims_or_defends_alone():
    assert choice(at(MIXED, offer_cut=True)) == "pass"
    assert choice(at(FARMER, farmers_hand=True, go_under=True)) == "pass"
    assert choice(at(MIXED, "pass, order alone", defend_alone=True)) == "pass"


def test_it_calls_blind_keeps_its_partner_and_gives_its_highest_card():
    assert choice(blind(STRONG)) == "call spades"
    assert choice(blind(STRONG, "call spades")) == "pass"
    assert choice(at(MIXED, "order alone, discard 9c", partners_best=True)) == "give Jh"
