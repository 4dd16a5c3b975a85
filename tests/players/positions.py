"""Positions for the computer players' tests."""

from random import Random

from euchre.cards import PACK, SUITS, Card, cards_from_codes
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players import club
from tests.support.games import random_rules, random_states


def random_decisions(seed, games, **fixed):
    """Every decision in games of random moves, each under random house rules."""
    rng = Random(seed)
    for _ in range(games):
        states = random_states(rng, random_rules(rng, **fixed))
        yield from (game for game in states if game.turn is not None)


def club_decisions(seed, hands, score=(0, 0), **rules):
    """Every decision in hands played by four club players, with the move that was made."""
    rng = Random(seed)
    for number in range(hands):
        game = Game(HouseRules(**rules), number % 4, score).deal(Shuffle.random(rng))
        while game.turn is not None:
            action = club.choose(view_of(game))
            yield game, action
            game = game.after(game.turn, action)


def finished(game):
    """The game once club players have finished its hand."""
    while game.turn is not None:
        game = game.after(game.turn, club.choose(view_of(game)))
    return game


def view_of(game):
    return game.seat_view(game.turn)


def holding(cards, upcard, seat, score=(0, 0), **rules):
    """A deal by seat 0 that gives `seat` these cards. Nobody has bid."""
    cards, (upcard,) = cards_from_codes(cards), cards_from_codes(upcard)
    rest = [card for card in PACK if card not in (*cards, upcard)]
    Random(0).shuffle(rest)
    hands = [rest[:5], rest[5:10], rest[10:15]]
    hands.insert(seat, cards)
    return Game(HouseRules(**rules), 0, score).deal(Shuffle.stacked(0, hands, upcard))


def in_every_suit(*texts):
    """The same notation four times over, with the suits turned so that colours stay paired."""

    def turned(word, by):
        if len(word) != 2:
            return word
        (card,) = cards_from_codes(word)
        return Card(card.rank, SUITS[(card.suit - 1 + by) % 4]).code

    spaced = [text.replace(",", " , ").replace("/", " / ").split() for text in texts]
    return [[" ".join(turned(word, by) for word in words) for words in spaced] for by in range(4)]
