"""Positions for the computer players' tests."""

from random import Random

from euchre.cards import SUITS, Card, cards_from_codes
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players import club
from tests.support.games import any_rules, random_states


def random_decisions(seed, games, **fixed):
    """Every decision in games of random moves, each of a random kind."""
    rng = Random(seed)
    for _ in range(games):
        states = random_states(rng, any_rules(rng, **fixed))
        yield from (game for game in states if game.turn is not None)


def club_decisions(seed, hands, score=(), **rules):
    """Every decision in hands played by club players, with the move that was made."""
    rng, table = Random(seed), HouseRules(**rules)
    for number in range(hands):
        game = Game(table, number % table.players, score).deal(Shuffle.random(rng, table.variant))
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


def holding(cards, upcard, seat, score=(), **rules):
    """A deal by seat 0 that gives `seat` these cards. Nobody has bid."""
    cards, (upcard,) = cards_from_codes(cards), cards_from_codes(upcard)
    table = HouseRules(**rules)
    rest = [card for card in table.variant.cards if card not in (*cards, upcard)]
    Random(0).shuffle(rest)
    hands = [rest[5 * other : 5 * other + 5] for other in range(table.players - 1)]
    hands.insert(seat, cards)
    return Game(table, 0, score).deal(Shuffle.stacked(0, hands, upcard, table.variant))


def in_every_suit(*texts):
    """The same notation four times over, with the suits turned so that colours stay paired."""

    def turned(word, by):
        if len(word) != 2:
            return word
        (card,) = cards_from_codes(word)
        return Card(card.rank, SUITS[(card.suit - 1 + by) % 4]).code

    spaced = [text.replace(",", " , ").replace("/", " / ").split() for text in texts]
    return [[" ".join(turned(word, by) for word in words) for words in spaced] for by in range(4)]
