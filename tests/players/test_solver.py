import shutil
from random import Random

import pytest

from benchmarks.strength import pimc
from euchre.players.masks import BIT, plain, ranked
from euchre.players.position import EUCHRED, MADE, MARCHED, history
from euchre.players.solver import solve
from euchre.scoring import Outcome
from euchre.seats import side_of
from euchre.views import Phase
from tests.players.positions import random_decisions

ENDINGS = {Outcome.EUCHRE: EUCHRED, Outcome.MADE: MADE, Outcome.MARCH: MARCHED}


def choice(public):
    return max if side_of(public.turn) == side_of(public.contract.maker) else min


def brute_force(hand):
    """Every line of play, in the engine, with nothing pruned or remembered."""
    public = hand.public
    if public.result:
        return ENDINGS[public.result.outcome]
    return choice(public)(
        brute_force(hand.after(public.turn, play)) for play in hand.legal(public.turn)
    )


def hands_in_play(seed, games):
    hands = (game.hand for game in random_decisions(seed, games))
    return [hand for hand in hands if hand.public.phase is Phase.PLAY]


def laid_open(hand):
    return history(hand.public)[1], [ranked(plain(held), hand.public.trump) for held in hand.held]


def cards_left(hand):
    return sum(len(held) for seat, held in enumerate(hand.held) if not hand.public.sits_out(seat))


@pytest.mark.slow
def test_the_solver_agrees_with_brute_force():
    hands = [hand for hand in hands_in_play(4, 30) if 7 <= cards_left(hand) <= 12]
    seen = set()
    for hand in Random(4).sample(hands, 40):
        public, endings = hand.public, []
        for play in hand.legal(public.turn):
            endings.append(brute_force(hand.after(public.turn, play)))
            assert solve(*laid_open(hand), BIT[public.trump][play.card]) == endings[-1]
        assert solve(*laid_open(hand)) == choice(public)(endings)
        seen |= {("players", public.contract.players), *endings}
    assert seen == {("players", 2), ("players", 3), ("players", 4), EUCHRED, MADE, MARCHED}


@pytest.mark.skipif(not shutil.which("gcc"), reason="the baseline's solver needs gcc")
def test_the_baselines_compiled_solver_agrees_from_the_first_lead_on():
    for hand in hands_in_play(5, 30):
        assert pimc.solve(*laid_open(hand)) == solve(*laid_open(hand))
