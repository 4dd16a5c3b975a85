"""Games that end sooner or later than their rules say, by their table's terms.

Each is given the number of hands that it really had. A live game and its replay get that from
the same functions, and the rules that are stored stay those that the table began with.
"""

from dataclasses import replace

from euchre.game import Game
from euchre.house_rules import DECLARED

_MOST_HANDS = max(map(int, DECLARED["hands"].allowed or ()))


def played_off(game: Game) -> Game:
    """The game with one more hand to play, if it has ended level."""
    return _lasting(game, game.hands_played + 1) if game.over and game.winner is None else game


def cut_short(game: Game) -> Game:
    """The game, ended at its present score. At least one hand must have been finished."""
    return _lasting(game, game.hands_played)


def _lasting(game: Game, hands: int) -> Game:
    return replace(game, rules=game.rules.changed({"hands": min(hands, _MOST_HANDS)}))
