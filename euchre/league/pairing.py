"""Who sits with whom at a league night."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from euchre.refusal import Refusal

MAX_PLAYERS = 200


@dataclass(frozen=True, slots=True)
class Round:
    """Each table's players clockwise, so first and third are partners, and who sits out."""

    tables: tuple[tuple[int, int, int, int], ...]
    byes: tuple[int, ...]


def next_round(
    present: Sequence[int], tonight: Sequence[Round], season: Sequence[Round] = (), *, seed: int = 0
) -> Round:
    """Seat those present, avoiding the partners and byes of earlier rounds."""
    players = sorted(set(present))
    if not 4 <= len(players) <= MAX_PLAYERS:
        raise Refusal(f"A round takes 4 to {MAX_PLAYERS} players, not {len(players)}.")
    random = Random(f"{seed} {len(tonight)}")
    byes = Counter(player for past in tonight for player in past.byes)
    partners = {frozenset(t[i::2]) for past in tonight for t in past.tables for i in (0, 1)}
    out = len(players) % 4

    def draw() -> Round:
        order = sorted(random.sample(players, len(players)), key=byes.__getitem__)
        seats = iter(random.sample(order[out:], len(order) - out))
        return Round(tuple(zip(seats, seats, seats, seats, strict=True)), tuple(order[:out]))

    return min(
        (draw() for _ in range(200)),
        key=lambda r: sum(frozenset(t[i::2]) in partners for t in r.tables for i in (0, 1)),
    )


def chart(players: int, rounds: int, *, seed: int = 0) -> list[Round]:
    """A whole night for players numbered from 0."""
    night: list[Round] = []
    for _ in range(rounds):
        night.append(next_round(range(players), night, seed=seed))
    return night
