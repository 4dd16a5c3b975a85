"""Who had the cards: the points that a deal promises before anyone has made a choice."""

from math import exp
from typing import Final

from euchre.actions import Action, Redeal
from euchre.game import Game
from euchre.players.forecast import Outlook
from euchre.players.manners import mannerly
from euchre.players.masks import mask_of
from euchre.players.sight import Sight
from euchre.players.stakes import MAKERS_TRICKS, net_points
from euchre.players.tactics import Playout
from euchre.scoring import score_tricks
from euchre.seats import Score
from euchre.views import Phase

_DOUBT: Final = 0.15  # points by which one bidder's judgement differs from another's
_UNLIKELY: Final = 0.03  # a line of bidding with less chance than this is not followed


def par_of(game: Game, index: int) -> float:
    """The net points that seat 0's side can expect from the cards dealt in `game.hands[index]`.

    A close bid goes each way by its chance, and rules of thumb play the cards. It looks at every
    hand, so it is for finished hands only. Having the deal counts as luck too.
    """
    hand = game.hands[index]
    if hand.public.upcard is None:
        return 0.0
    start = Game(game.rules.changed({"hands": 1})).deal(hand.shuffle, hand.public.dealer)
    if start.hand.public.upcard is None:
        start = start.after(*hand.moves[0])  # the cut
    return sum(chance * net_points(gains, 0) for chance, gains in lines_from(start))


def lines_from(game: Game, chance: float = 1.0) -> list[tuple[float, Score]]:
    """Each likely way for the hand to go from here: its chance, and the score after it."""
    if (seat := game.turn) is None:
        return [(chance, game.score)]
    view = game.seat_view(seat)
    if (contract := view.hand.contract) and view.hand.phase is Phase.PLAY:
        playout = Playout(Sight(view))
        layout = [mask_of(cards, contract.trump) for cards in game.hand.held]
        tricks = MAKERS_TRICKS[playout.ending(layout, playout.card())]
        return [(chance, score_tricks(contract, tricks, view.hand.rules).added_to(game.score))]
    outlook = Outlook(view)
    moves: list[Action] = [move for move in mannerly(outlook) if move != Redeal()]
    best = max(moves, key=outlook.worth)
    weights = {best: 1.0}
    for move in moves if view.hand.bidding else ():
        if (
            chance * (weight := exp((outlook.worth(move) - outlook.worth(best)) / _DOUBT))
            > _UNLIKELY
        ):
            weights[move] = weight
    return [
        line
        for move, weight in weights.items()
        for line in lines_from(game.after(seat, move), chance * weight / sum(weights.values()))
    ]
