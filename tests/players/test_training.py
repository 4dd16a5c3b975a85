"""The trainer's C program, held to the engine and to the players' own code."""

import ctypes
import shutil
from random import Random

import pytest

from benchmarks import engine_agreement
from benchmarks.training.mirror import MOVES, Mirror
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import PRESETS
from euchre.players.features import encode_bid, encode_card
from euchre.players.sight import Sight
from euchre.scoring import Contract
from euchre.views import Phase
from tests.players.positions import view_of
from tests.support.games import any_rules

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")


class Encoding(ctypes.Structure):
    _fields_ = (
        ("count", ctypes.c_short),
        ("features", ctypes.c_short * 96),
        ("rows", ctypes.c_uint8 * 2 * MOVES),
        ("rest", ctypes.c_uint64 * 2),
    )


@pytest.fixture(scope="module")
def mirror():
    return Mirror()


def test_the_two_engines_agree_on_every_turn_move_and_score(mirror):
    met = engine_agreement.compare(mirror, engine_agreement.MIXED, 400, seed=1)
    assert met.keys() >= {"order", "call", "alone", "defend", "give", "under", "redeal"}
    for preset in PRESETS:
        assert engine_agreement.compare(mirror, preset, 15, seed=1)["play"]


def test_a_wrong_score_would_be_noticed(mirror, monkeypatch):
    monkeypatch.setattr(Contract, "euchre_points", lambda *_: 2)
    with pytest.raises(engine_agreement.Disagreement, match="The points"):
        engine_agreement.compare(mirror, "british", 100, seed=1)


def test_the_trainer_sees_what_the_players_do(mirror):
    rng, theirs, phases = Random(1), Encoding(), set()
    for _ in range(300):
        game = Game(any_rules(rng, offer_cut=False))
        game = game.deal(Shuffle.random(rng, game.variant))
        mirror.deal(game.hand, game.rules)
        while game.turn is not None and not (sight := Sight(view := view_of(game))).settled:
            features, rows, _ = (encode_card if view.hand.contract else encode_bid)(sight)
            distinct = mirror.c.encoded(ctypes.byref(theirs))
            assert sorted(features) == sorted(theirs.features[: theirs.count])
            assert {mirror.number(move): each for move, each in rows.items()} == {
                move: tuple(theirs.rows[move]) for move in range(MOVES) if distinct >> move & 1
            }
            phases.add(view.hand.phase)
            move = view.legal[0] if rng.random() < 0.6 else rng.choice(view.legal)
            mirror.follow(move)
            game = game.after(game.turn, move)
    assert phases == set(Phase) - {Phase.CUT, Phase.OVER}


@pytest.mark.slow
def test_training_goes_on_from_its_checkpoint_and_writes_what_the_players_read(tmp_path):
    pytest.importorskip("numpy")
    from benchmarks.training.__main__ import train
    from euchre.players.network import read

    first = train(2, 1000, tmp_path / "checkpoint").packed(census=10)
    resumed = train(2, 1000, tmp_path / "checkpoint")
    assert resumed.packed(census=10) == first
    assert sum(map(sum, read(first).census)) == 10 and any(read(first).bids.outputs([0, 20]))


@pytest.mark.slow
def test_a_learner_can_start_from_the_network_that_the_bot_plays_with(tmp_path):
    pytest.importorskip("numpy")
    from benchmarks.training.__main__ import NETWORKS
    from benchmarks.training.learner import Learner
    from euchre.players.network import learnt, read

    learner = Learner(2, tmp_path / "checkpoint")
    learner.start_from((NETWORKS / "2.xz").read_bytes())
    copy, features = read(learner.packed(census=10)), range(0, 3000, 70)
    assert copy.bids.outputs(features) == learnt(2).bids.outputs(features)
    assert copy.cards.outputs(features) == learnt(2).cards.outputs(features)
