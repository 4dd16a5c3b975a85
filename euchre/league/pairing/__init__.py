"""Who sits with whom at a league night."""

from euchre.league.pairing.history import Round
from euchre.league.pairing.move_up import winners_move_up
from euchre.league.pairing.rounds import MAX_PLAYERS, MAX_ROUNDS, USUAL_NIGHT, chart, next_round
from euchre.league.pairing.whist import perfect_chart, perfect_round

__all__ = [
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "USUAL_NIGHT",
    "Round",
    "chart",
    "next_round",
    "perfect_chart",
    "perfect_round",
    "winners_move_up",
]
