"""The program that trains the networks, held to the engine and to the players' own code."""

import ctypes
import shutil
from random import Random

import pytest

from euchre.actions import Discard, Play
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players.features import encode
from euchre.players.forecast import settled
from euchre.players.masks import BIT, plain
from euchre.players.thrift import Sight, spare, thrifty
from euchre.views import Phase
from tests.players.positions import view_of

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
TABLE = 44  # the whole numbers in a `Table`, of which the last is its net points


def table_for(game):
    rules, upcard = game.rules, game.hand.public.upcard
    house = not rules.stick_the_dealer, rules.canadian_loner, rules.loner_lead == "left of loner"
    cards = upcard.suit - 1, plain([upcard]), *map(plain, game.hand.held)
    return (ctypes.c_int * TABLE)(*house, *[0] * 6, *cards)


@pytest.mark.slow
def test_the_trainer_sees_allows_and_scores_what_the_expert_does():
    pytest.importorskip("numpy")
    from benchmarks.training.networks import compiled

    program, rng, features = compiled("-O0"), Random(1), (ctypes.c_short * 57)()
    for _ in range(200):
        rules = HouseRules(
            stick_the_dealer=rng.random() < 0.5,
            canadian_loner=rng.random() < 0.5,
            loner_lead=rng.choice(["left of loner", "left of dealer"]),
        )
        game = Game(rules, first_dealer=3).deal(Shuffle.random(rng))
        table = table_for(game)
        while game.turn is not None:
            view = view_of(game)
            action = view.legal[0] if rng.random() < 0.6 else rng.choice(view.legal)
            game = game.after(game.turn, action)
            if settled(view):
                continue
            present, moves = encode(view)
            allowed = program.inspect(table, features)
            assert sorted(features[1 : 1 + features[0]]) == sorted(present)
            if isinstance(action, Play | Discard):
                sight, move = Sight.of(view), BIT[view.hand.trump][action.card].bit_length() - 1
                playing = view.hand.phase is Phase.PLAY
                assert allowed == (thrifty(sight) if playing else spare(sight.hand))
            else:
                move = moves[action]
                assert allowed == sum(1 << number for number in moves.values())
            assert program.advance(table, move) == moves[action]
        assert table[-1] == game.score[0] - game.score[1]
