"""The players' own card logic, held to the engine's."""

from itertools import combinations, permutations
from random import Random

import pytest

from euchre.actions import Play
from euchre.cards import PACK, SUITS, suit_of, trumps_in_order
from euchre.players import club
from euchre.players.appraisal import appraise, hand_features, weigh
from euchre.players.bidding import Auction
from euchre.players.masks import BEATS, BIT, SUIT, bits, card_at, plain, ranked, sure_tricks
from euchre.players.outlook import Outlook
from euchre.players.position import club_card, history
from euchre.seats import side_of
from euchre.tricks import Played, winning
from euchre.views import Phase
from tests.players.positions import random_decisions, view_of


@pytest.mark.parametrize("trump", SUITS)
def test_every_pair_of_cards_compares_as_in_the_engine(trump):
    bit = BIT[trump]
    for led, card in permutations(PACK, 2):
        wins = winning((Played(0, led), Played(1, card)), trump).seat == 1
        assert bool(bit[card] & BEATS[bit[led]]) == wins
        assert (SUIT[bit[card]] == SUIT[bit[led]]) == (suit_of(card, trump) is suit_of(led, trump))
        assert {card_at(one, trump) for one in bits(ranked(plain([led, card]), trump))} == {
            led,
            card,
        }


def test_a_position_has_the_engines_turn_tricks_and_legal_cards():
    games = [game for game in random_decisions(1, 40) if game.hand.public.phase is Phase.PLAY]
    assert {game.hand.public.contract.players for game in games} == {2, 3, 4}
    for game in games:
        view, hand = view_of(game), game.hand.public
        position, makers = history(hand)[1], side_of(hand.contract.maker)
        playable = position.playable(ranked(plain(view.cards), hand.trump))
        assert {Play(card_at(card, hand.trump)) for card in bits(playable)} == set(view.legal)
        assert position.turn == hand.turn
        assert position.made == hand.tricks_won(makers)
        assert position.lost == hand.tricks_won(1 - makers)


def by_rules_of_thumb(game):
    """As club players finish a hand, but without the check on each card that thrift makes."""
    while game.turn is not None:
        view = view_of(game)
        action = club.choose(view)
        if isinstance(action, Play):
            trump = view.hand.trump
            card = club_card(history(view.hand)[1], ranked(plain(view.cards), trump))
            action = Play(card_at(card, trump))
        game = game.after(game.turn, action)
    return game


@pytest.mark.slow
def test_an_imagined_hand_ends_as_it_does_when_the_same_rules_finish_it_in_the_engine():
    rng, tried = Random(2), set()
    for game in random_decisions(2, 70, farmers_hand=False, ace_no_face=False, offer_cut=False):
        view, hand = view_of(game), game.hand
        action = rng.choice(view.legal)
        if view.hand.phase is Phase.PLAY and rng.random() < 0.8:
            continue
        after = game.after(view.seat, action)
        end = by_rules_of_thumb(after).hand.public
        if end.went_under != after.hand.public.went_under:
            continue  # the others' claims are not imagined
        deal = (*map(plain, hand.held), plain(hand.buried))
        net = end.result.points * (1 if end.result.side == side_of(view.seat) else -1)
        assert Outlook(view, Auction(view)).nets(deal, [action]) == [net]
        tried.add(type(action).__name__)
    assert tried == {"Pass", "Order", "Call", "Discard", "Play", "GoUnder", "DefendAlone"}


def test_sure_tricks_are_what_is_left_when_every_higher_trump_takes_one():
    trump = SUITS[0]
    trumps = trumps_in_order(trump)
    for size in range(6):
        for mine in combinations(range(7), size):
            theirs = [place for place in range(7) if place not in mine]
            lost = max(
                sum(other < own for own, other in zip(mine, order, strict=False))
                for order in permutations(theirs + [9] * size, size)
            )
            assert sure_tricks(ranked(plain(trumps[i] for i in mine), trump)) == size - lost


def test_remembering_kinds_of_hand_changes_no_appraisal():
    rng = Random(3)
    for _ in range(2000):
        hand, turn = sum(1 << place for place in rng.sample(range(24), 5)), rng.randrange(8)
        assert appraise(hand, turn) == weigh(hand_features(hand), turn)
