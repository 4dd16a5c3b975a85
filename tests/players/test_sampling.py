from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from euchre.cards import PACK, Rank, Suit, card_from_code, suit_of
from euchre.players.bidding import Auction
from euchre.players.inference import Evidence
from euchre.players.masks import plain
from euchre.players.sampling import BURIED, Sampler
from euchre.refusal import Refusal
from euchre.seats import SEATS
from euchre.tricks import Played, led_suit
from euchre.views import Phase
from tests.players.positions import holding, random_decisions, view_of
from tests.support.games import dealt, played


def cards_in(mask):
    return {card for card in PACK if plain([card]) & mask}


def draw(view, count, seed=0):
    return Sampler(view, Evidence(view, Auction(view)).likelihood).draw(count, Random(seed))


def voids(hand):
    return {
        (seat, led_suit(trick, hand.trump))
        for trick in (*hand.tricks, hand.trick)
        for seat, card in trick
        if suit_of(card, hand.trump) is not led_suit(trick, hand.trump)
    }


def test_sampled_deals_never_contradict_what_is_known():
    met = Counter()
    for game in Random(6).sample(list(random_decisions(6, 60, offer_cut=False)), 250):
        view, hand = view_of(game), game.hand.public
        plays = [played for trick in (*hand.tricks, hand.trick) for played in trick]
        gone = {card for _, card in plays} | set(view.put_away)
        for deal in draw(view, 4):
            piles = [cards_in(mask) for mask in deal]
            held = [card for pile in piles for card in pile]
            assert len(held) == len(set(held)) and not gone & set(held)
            assert piles[view.seat] == set(view.cards)
            assert [len(piles[seat]) for seat in SEATS] == list(map(len, game.hand.held))
            for seat, suit in voids(hand):
                assert all(suit_of(card, hand.trump) is not suit for card in piles[seat])
                met["void"] += 1
            if hand.upcard in held:
                assert hand.picked_up and hand.upcard in piles[hand.dealer]
                met["upcard"] += 1
            if hand.went_under not in (None, view.seat):
                assert [card.rank <= Rank.TEN for card in piles[BURIED]] == [True] * 3
                met["under"] += 1
            if hand.contract and hand.rules.must_hold_trump and hand.contract.maker != hand.dealer:
                maker = hand.contract.maker
                dealt_to = piles[maker] | {card for seat, card in plays if seat == maker}
                assert any(card.suit is hand.trump for card in dealt_to)
                met["must hold"] += 1
    assert met.keys() == {"void", "upcard", "under", "must hold"}


def test_without_evidence_every_possible_deal_is_equally_likely():
    game = dealt("Jh Ah 9s Tc Ad/As Ks Qs 9h 9d/Ts Js Ac Kc Th/Qh Kh Qc Jc Td", "9c")
    game = played(game, "pass, pass, pass, pass, call hearts, As, Ts, Qh, 9s, Qc, Tc, 9h, Kc")
    view = view_of(played(game, "9d, Th, Td, Ad"))
    unseen = cards_in(plain(PACK)) - {*view.cards, view.hand.upcard}
    unseen -= {card for trick in view.hand.tricks for _, card in trick}

    def hands(seat, cards):
        fit = [c for c in cards if (seat, suit_of(c, Suit.HEARTS)) not in voids(view.hand)]
        return map(set, combinations(fit, 2))

    deals = [
        (first, second, third)
        for first in hands(0, unseen)
        for second in hands(1, unseen - first)
        for third in hands(3, unseen - first - second)
    ]
    sampler, rng, drawn = Sampler(view, lambda *_: 1), Random(7), Counter()
    for _ in range(100):
        drawn += sampler.draw(100, rng)
    for place, seat in enumerate((0, 1, 3)):
        for card in unseen:
            exact = sum(card in deal[place] for deal in deals) / len(deals)
            found = sum(count for deal, count in drawn.items() if deal[seat] & plain([card]))
            assert found / 10_000 == pytest.approx(exact, abs=0.03)


def test_a_bid_makes_the_right_bower_likelier_in_the_bidders_hand_and_a_loner_more_so():
    def share(bids):
        view = view_of(played(holding("9s Ts 9c Tc 9d", "Qh", seat=0), bids))
        right = plain([card_from_code("Jh")])
        batches = [draw(view, 100, seed) for seed in range(8)]
        return sum(n for deals in batches for deal, n in deals.items() if deal[3] & right) / 800

    assert share("pass, pass, pass") < 0.35 < share("pass, pass, order")
    assert share("pass, pass, order alone") > 0.6


def test_a_record_that_no_deal_fits_is_refused():
    game = played(holding("9s Ts 9c Tc 9d", "Qc", seat=1), "pass, pass, pass, pass, call spades")
    view = view_of(game)
    # Nobody follows to a heart, though more hearts are unseen than the three buried cards.
    trick = tuple(map(Played, (1, 2, 3, 0), map(card_from_code, ("9h", "Ad", "Kd", "Qd"))))
    view = replace(view, cards=view.cards[:4], hand=replace(view.hand, tricks=(trick,)))
    assert view.hand.phase is Phase.PLAY
    with pytest.raises(Refusal, match="No deal of the unseen cards fits"):
        draw(view, 4)
