"""OpenSpiel's information-set Monte Carlo tree search as a player. It needs `open_spiel`."""

import pyspiel

from euchre.actions import Action
from euchre.game import Game
from euchre.players import expert
from tests.support.openspiel import Mirror, shared_moves

SIMULATIONS = 1000
EXPLORATION = 2.0


def move(game: Game, seed: int) -> Action:
    """The move for the seat whose turn it is. OpenSpiel's sampler sees the buried cards."""
    assert game.turn is not None
    legal = game.hand.legal(game.turn)
    if len(legal) == 1:
        return legal[0]
    seed %= 2**31
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(seed, rollouts, EXPLORATION, SIMULATIONS, -1, most_visited)
    return _mirror(game).choose(game.turn, bot.step)


def opponent(game: Game, seed: int) -> Action:
    """The expert, kept from discarding the upcard because OpenSpiel has no such move."""
    assert game.turn is not None
    view, shared = game.seat_view(game.turn), shared_moves(game.hand)
    action = expert.choose(view, seed)
    if action in shared:
        return action
    return next(option.action for option in expert.options(view, seed) if option.action in shared)


def _mirror(game: Game) -> Mirror:
    hand = game.hand
    mirror = Mirror(hand.begin(game.rules, hand.public.dealer, hand.shuffle))
    for seat, action in hand.moves:
        mirror.follow(seat, action)
    return mirror
