from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from euchre.cards import Rank, card_from_code, cards_from_codes, suit_of
from euchre.players.layouts import imagined_games
from euchre.refusal import Refusal
from euchre.tricks import Played, led_suit
from tests.players.positions import finished, holding, random_decisions, view_of
from tests.support.games import dealt, played


def draw(view, count):
    return list(islice(imagined_games(view, seed=0), count))


def voids(hand):
    return {
        (seat, led_suit(trick, hand.trump))
        for trick in (*hand.tricks, hand.trick)
        for seat, card in trick
        if suit_of(card, hand.trump) is not led_suit(trick, hand.trump)
    }


def test_imagined_games_never_contradict_what_is_known():
    met = Counter()
    for game in Random(6).sample(list(random_decisions(6, 60, offer_cut=False)), 300):
        view, hand = view_of(game), game.hand.public
        plays = [played for trick in (*hand.tricks, hand.trick) for played in trick]
        (other,) = draw(view, 1)
        assert replace(view_of(other), number=view.number) == view
        piles = other.hand.held
        held = [card for pile in piles for card in pile]
        assert len(held) == len(set(held))
        assert not {*(card for _, card in plays), *view.put_away} & set(held)
        assert list(map(len, piles)) == list(map(len, game.hand.held))
        for seat, suit in voids(hand):
            assert all(suit_of(card, hand.trump) is not suit for card in piles[seat])
            met["void"] += 1
        if hand.upcard in held:
            assert hand.picked_up and (hand.upcard in piles[hand.dealer] or hand.partner_gave)
            met["upcard"] += 1
        if hand.went_under not in (None, view.seat):
            assert sum(card.rank <= Rank.TEN for card in other.hand.buried) >= 3
            met["under"] += 1
        contract = hand.contract if hand.rules.must_hold_trump and not hand.partner_gave else None
        if contract and contract.maker != hand.dealer and hand.trump.letter != "n":
            dealt_to = {*piles[contract.maker], *(c for seat, c in plays if seat == contract.maker)}
            assert any(card.suit is hand.trump for card in dealt_to)
            met["must hold"] += 1
    assert met.keys() == {"void", "upcard", "under", "must hold"}


def test_an_imagined_game_can_be_played_on():
    view = view_of(played(holding("9s Ts 9c Tc 9d", "Qh", seat=0), "pass"))
    assert len({finished(game).score for game in draw(view, 8)}) > 1


def test_a_bid_makes_the_right_bower_likelier_in_the_bidders_hand_and_a_loner_more_so():
    def share(bids):
        view = view_of(played(holding("9s Ts 9c Tc 9d", "Qh", seat=0), bids))
        return sum(card_from_code("Jh") in game.hand.held[3] for game in draw(view, 200)) / 200

    assert share("pass, pass, pass") < 0.4 < share("pass, pass, order")
    assert share("pass, pass, order alone") > 0.6


def test_a_record_that_no_deal_fits_is_refused():
    game = played(holding("9s Ts 9c Tc 9d", "Qc", seat=1), "pass, pass, pass, pass, call spades")
    view = view_of(game)
    # Nobody follows to a heart, though more hearts are unseen than the three buried cards.
    trick = tuple(map(Played, (1, 2, 3, 0), map(card_from_code, ("9h", "Ad", "Kd", "Qd"))))
    hand = replace(view.hand, tricks=(trick,))
    with pytest.raises(Refusal, match="No deal of the unseen cards fits"):
        draw(replace(view, cards=view.cards[:4], legal=view.legal[:4], hand=hand), 1)


def test_a_card_that_would_sooner_have_been_played_is_seldom_imagined():
    """The dealer plays the ten under the queen, last: not from the nine, the king or the ace."""
    game = dealt("Ts 9d Td Qd Kd/Qs Jh Ah Kh Ac/Js Ks As 9s Ad/9c Tc Jc Qc Kc", "9h")
    view = view_of(played(game, "order, discard 9d, Qs, Js, 9c, Ts"))
    spades = set(cards_from_codes("9s Ks As"))
    with_one = sum(not spades.isdisjoint(each.hand.held[0]) for each in draw(view, 1000))
    assert 0 < with_one < 150  # the network alone would have it three times in four
