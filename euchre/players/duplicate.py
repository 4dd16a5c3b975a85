"""Duplicate matches: each deal is played twice with the sides exchanged, so the cards cancel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeAlias

from euchre.actions import Action
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players.levels import Level, choose
from euchre.players.trial import estimate
from euchre.scoring import Outcome
from euchre.seats import SIDES, side_of

# Moves for the seat whose turn it is, given a seed.
Contestant: TypeAlias = Callable[[Game, int], Action]


@dataclass(frozen=True, slots=True)
class MatchHand:
    """One hand of a match. Players are numbered 0 and 1, whichever side they sat on."""

    net: int  # to player 0
    maker: int | None
    alone: bool
    euchred: bool


Player, Tally = Contestant, MatchHand  # their names in 1.0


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
    """Both plays of a match's numbered deal, each for points alone as a game of one hand."""
    tallies = []
    for side in SIDES:
        # The same seeds at both tables: equal players then cancel exactly.
        rng = Random(f"{seed}/{number}")
        game = Game(rules.changed({"hands": 1}), first_dealer=number % 4)
        while not game.over:
            if game.turn is None:
                game = game.deal(Shuffle.random(rng))
                moves = Random(rng.getrandbits(64))
            else:
                move = players[side_of(game.turn) ^ side](game, moves.getrandbits(64))
                game = game.after(game.turn, move)
        contract, result = game.hand.public.contract, game.hand.public.result
        assert result
        tallies.append(
            MatchHand(
                net=game.score[side] - game.score[1 - side],
                maker=side_of(contract.maker) ^ side if contract else None,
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
