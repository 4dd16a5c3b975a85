"""Duplicate matches: each deal is played once from each side, so the cards cancel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean
from typing import TypeAlias

from euchre.actions import Action
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players.levels import Level, choose
from euchre.players.weighing import estimate
from euchre.scoring import Outcome

# Moves for the seat whose turn it is, given a seed.
Contestant: TypeAlias = Callable[[Game, int], Action]


@dataclass(frozen=True, slots=True)
class MatchHand:
    """One hand of a match. Players are numbered 0 and 1, whichever side they sat on."""

    net: float  # to player 0: its points, less the average of the other sides'
    maker: int | None
    alone: bool
    euchred: bool


@dataclass(frozen=True, slots=True)
class Rates:
    """The share of hands that a player called, and of those calls that were alone or euchred."""

    calls: float
    loners: float
    euchres: float


@dataclass(frozen=True, slots=True)
class Summary:
    """A match's result: net points a hand to the first player, with their standard error."""

    deals: int
    net: float
    error: float
    rates: tuple[Rates, Rates]


def player(level: Level) -> Contestant:
    """This level as a player, shown only its own seat's view."""
    return partial(_move, level)


def _move(level: Level, game: Game, seed: int) -> Action:
    assert game.turn is not None
    return choose(level, game.seat_view(game.turn), seed)


def play_deal(
    players: tuple[Contestant, Contestant], rules: HouseRules, seed: int, number: int
) -> tuple[MatchHand, ...]:
    """Play a match's numbered deal with the first player on each side in turn.

    The second player has the other seats. Each play is a game of one hand, for points alone.
    """
    tallies, variant = [], rules.variant
    for side in variant.sides:
        who = [int(variant.side_of(seat) != side) for seat in variant.seats]
        # The same seeds at every table: equal players then cancel exactly.
        rng = Random(f"{seed}/{number}")
        game = Game(rules.changed({"hands": 1}), first_dealer=number % variant.players)
        while not game.over:
            if game.turn is None:
                game = game.deal(Shuffle.random(rng, variant))
                moves = Random(rng.getrandbits(64))
            else:
                move = players[who[game.turn]](game, moves.getrandbits(64))
                game = game.after(game.turn, move)
        contract, result = game.hand.public.contract, game.hand.public.result
        assert result
        tallies.append(
            MatchHand(
                net=game.score[side] - fmean(map(result.points_to, variant.other_sides(side))),
                maker=who[contract.maker] if contract else None,
                alone=bool(contract and contract.alone),
                euchred=result.outcome is Outcome.EUCHRE,
            )
        )
    return tuple(tallies)


def summarise(deals: Sequence[Sequence[MatchHand]]) -> Summary:
    """The result of two or more deals."""
    net = estimate([sum(tally.net for tally in deal) / len(deal) for deal in deals])
    hands = [tally for deal in deals for tally in deal]

    def rates(who: int) -> Rates:
        called = [tally for tally in hands if tally.maker == who]
        return Rates(
            calls=len(called) / len(hands),
            loners=sum(tally.alone for tally in called) / (len(called) or 1),
            euchres=sum(tally.euchred for tally in called) / (len(called) or 1),
        )

    return Summary(len(deals), net.mean, net.error, (rates(0), rates(1)))
