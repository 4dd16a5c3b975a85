"""The deals that the rule tests share. Seat 0 deals and seat 1 speaks first."""

import pytest

from euchre.actions import read_action
from euchre.legality import IllegalMove
from tests.support.games import dealt, played

# With hearts trump, seat 1 cannot lose a trick.
STRONG = "9s Ts Qs 9c Tc / Jh Jd Ah Kh Qh / Ks As Qc Kc 9d / Th Ac Td Qd Kd"
MARCH = "Jh, 9d, Th, 9h, Jd, Qc, Td, 9s, Ah, Kc, Qd, Ts, Kh, Ks, Kd, Qs, Qh, As, Ac, Tc"
LONE_MARCH = "Jh, 9d, 9h, Jd, Qc, 9s, Ah, Kc, Ts, Kh, Ks, Qs, Qh, As, Tc"

# With hearts trump, seat 2 has the left bower for its only heart, and no true diamond.
MIXED = "Qh 9s Ts Qd 9c / Ah Ad As Ac Th / Jd Ks Qs Kc Qc / Jh Kh Kd Td Tc"
# Seats 1 and 3 take three of its tricks.
THREE = "As, Ks, Tc, 9s, Ac, Qc, Td, 9h, Qd, Ad, Jd, Kd, Qs, Kh, Ts, Th, Jh, Qh, Ah, Kc"

# Seat 1 has a farmer's hand, seat 2 an ace and no face, seat 3 neither.
FARMER = "Ah Kh Qh Jh Jd / 9s Ts 9c Tc 9d / As Ks Qs Js Td / Ac Kc Qc Jc Th"
ACE_NO_FACE = "Ah Kh Qh Jh Jd / 9s Ts 9c Tc Ad / As Ks Qs Js Td / Ac Kc Qc Jc Th"
TWO_POOR = "Ah Kh Qh Jh Jd / 9s Ts 9c Ks Qs / Tc 9d Td As Js / Ac Kc Qc Jc Th"

# For other sizes. With hearts trump, seat 1 cannot lose a trick unless the Benny is out.
TWO = "9s Ts Qs 9c Tc / Jh Jd Ah Kh Qh"
TRIO = f"{TWO} / Ks As Qc Kc 9d"
SIX = f"{STRONG} / 7s 8s 7c 8c 7d / 8d Ad Js Jc 7h"
# For the joker. With hearts trump, it is seat 2's only trump.
WITH_BENNY = STRONG.replace("9d", "B")

ROUND_TWO = "pass, pass, pass, pass"
ALL_BUT_THE_DEALER = f"{ROUND_TWO}, pass, pass, pass"


def at(hands, moves="", **rules):
    """The game after these moves, the nine of hearts having been turned up."""
    return played(dealt(hands, "9h", **rules), moves)


def blind(hands, moves="", **rules):
    """The game after these moves, the Benny having been turned up."""
    return played(dealt(hands, "B", joker=True, **rules), moves)


def played_out(game):
    """The hand finished, with everyone making their first legal move."""
    while game.turn is not None:
        game = game.after(game.turn, game.hand.legal(game.turn)[0])
    return game


def legal(game):
    return {str(action) for action in game.hand.legal(game.turn)}


def held(game, seat):
    return {card.code for card in game.hand.held[seat]}


def by(game, seat, move):
    return game.after(seat, read_action(move))


def refusal(game, move, seat=None):
    with pytest.raises(IllegalMove) as refused:
        by(game, game.turn if seat is None else seat, move)
    return str(refused.value)
