"""The Python engine beside the trainer's C engine: `python -m benchmarks.engine_agreement`.

The two were written apart, from the rules alone. They play the same random games, and must agree
on every turn, legal move, card held and score, on what a misplay costs, and on when a game ends.
Cutting and dealing are the Python engine's alone. Exits 1 at a disagreement.
"""

import argparse
import ctypes
from collections import Counter
from dataclasses import replace
from random import Random

from tqdm import trange

from benchmarks.training.mirror import GO_UNDER, SOURCE, Mirror, set_of
from euchre.actions import GoUnder, Pass, Play
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.hand import Hand
from euchre.house_rules import PRESETS, HouseRules
from euchre.legality import misplay
from euchre.scoring import Outcome
from euchre.views import Phase
from tests.support.games import any_rules

MIXED = "mixed"  # new random rules for each game


class Disagreement(Exception):
    pass


def agree(what: str, hand: Hand, python: object, c: object) -> None:
    if python != c:
        moves = ", ".join(str(action) for _, action in hand.moves)
        raise Disagreement(
            f"{what}: {python} in Python and {c} in C.\n{hand.public.rules}\n"
            f"Dealer {hand.public.dealer}, {hand.dealt}\n{moves}"
        )


def check_hand(mirror: Mirror, hand: Hand, rules: HouseRules, rng: Random) -> Hand:
    """Play a hand to its end on both engines. How often its players pass varies by the hand."""
    c, passing, sides = mirror.c, rng.choice([0.2, 0.6, 0.9]), rules.variant.sides
    if hand.public.phase is Phase.CUT:
        hand = hand.after(hand.public.turn, rng.choice(hand.legal(hand.public.turn)))
    mirror.deal(hand, rules)
    while (seat := hand.public.turn) is not None:
        legal = hand.legal(seat)
        agree("The turn", hand, seat, c.turn())
        agree("The moves", hand, sum({1 << mirror.number(move) for move in legal}), c.legal())
        agree("The cards", hand, set_of(hand.held[seat] or hand.face_down), c.held(seat))
        if rules.misplays == "penalise" and rng.random() < 0.1:
            check_misplay(mirror, hand, rng)
        passes = legal[0] == Pass() and rng.random() < passing
        move = legal[0] if passes else rng.choice(legal)
        if isinstance(move, GoUnder):
            check_going_under(mirror, hand, move)
        else:
            mirror.follow(move)
        hand = hand.after(seat, move)
    result = hand.public.result
    agree("The turn", hand, -1, c.turn())
    agree("The redeal", hand, result.outcome is Outcome.REDEAL, c.redealt())
    agree("The points", hand, list(map(result.points_to, sides)), list(map(c.points, sides)))
    return hand


def check_going_under(mirror: Mirror, hand: Hand, move: GoUnder) -> None:
    swaps = [each for each in hand.legal(hand.public.turn) if isinstance(each, GoUnder)]
    mirror.c.follow(GO_UNDER)
    agree("The low cards", hand, set_of({c for s in swaps for c in s.cards}), mirror.c.legal())
    for card in move.cards:
        mirror.c.follow(mirror.number(Play(card)))


def check_misplay(mirror: Mirror, hand: Hand, rng: Random) -> None:
    """Try a move that may be a misplay, without going on from it."""
    variant = hand.public.variant
    seat = rng.choice(variant.seats)
    move = rng.choice([Pass(), *map(Play, hand.held[seat])])
    if move not in hand.legal(seat) and misplay(hand.public, seat, hand.held[seat], move):
        after = hand.after(seat, move)
        penalties = [mirror.c.penalty(seat, side) for side in variant.sides]
        agree("The penalty", after, [*map(after.public.result.points_to, variant.sides)], penalties)


def compare(mirror: Mirror, name: str, hands: int, seed: int) -> Counter[str]:
    """Check this many hands of a preset or of `MIXED` rules, and count what was met."""
    rng, game, met = Random(f"{seed} {name}"), None, Counter[str]()
    for _ in trange(hands, desc=name, leave=False, disable=None):
        if game is None:
            rules = any_rules(rng) if name == MIXED else PRESETS[name]
            game, played = Game(rules, rng.choice(rules.variant.seats)), 0
            score = (ctypes.c_int * len(rules.variant.sides))()
        dealt = game.deal(Shuffle.random(rng, rules.variant)).hand
        hand = check_hand(mirror, dealt, rules, rng)
        game, played = replace(game, hands=(*game.hands, hand)), played + (not mirror.c.redealt())
        for side in rules.variant.sides:
            score[side] += mirror.c.points(side)
        over = mirror.c.game_over(
            score, len(score), rules.points, rules.win_by_two, rules.hands, played
        )
        agree("The score, and the end", hand, (game.score, game.over), (tuple(score), over))
        met.update(str(action).split()[0] for _, action in hand.moves)
        game = None if over else game
    return met


def main() -> None:
    names = [*PRESETS, MIXED]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=names, default=names)
    parser.add_argument("--hands", type=int, default=100_000, help="of each")
    parser.add_argument("--seed", type=int, default=930_001)
    options = parser.parse_args()
    mirror = Mirror(SOURCE, "-O2")
    for name in options.rules:
        moves = compare(mirror, name, options.hands, options.seed).total()
        print(f"{name}: {options.hands:,} hands and {moves:,} moves, all agreed", flush=True)


if __name__ == "__main__":
    main()
