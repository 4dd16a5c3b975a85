"""A small neural network, in whole numbers so that every machine gets the same answer.

`python -m benchmarks.training.networks` trains the two that are in `networks.xz`.
"""

import lzma
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO
from operator import mul
from struct import unpack
from typing import Final

ONE: Final = 512  # the whole number that stands for a weight of 1
WIDE: Final = 256
NARROW: Final = 128
RESULTS: Final = (-4, -2, -1, 1, 2, 4)
# The features and the moves of the network for bids, and of the one for cards.
SHAPES: Final = ((307, 9), (1050, 24))

_Rows = Sequence[Sequence[int]]


@dataclass(frozen=True, slots=True)
class Network:
    """Three hidden layers. `second` and `third` end with a row of biases."""

    first: _Rows
    second: _Rows
    third: _Rows
    last: _Rows  # for each move, a row for its net points and one for each of RESULTS

    def outputs(self, features: Iterable[int], moves: Iterable[int]) -> list[list[float]]:
        """For each move, its net points and then the chance of each of RESULTS."""
        values = list(map(sum, zip(*(self.first[each] for each in features), strict=True)))
        for rows in self.second, self.third:
            active = [(value, rows[unit]) for unit, value in enumerate([*values, ONE]) if value > 0]
            inputs, weights = zip(*active, strict=True)
            values = [sum(map(mul, inputs, column)) // ONE for column in zip(*weights, strict=True)]
        values = [max(value, 0) for value in values]
        each = 1 + len(RESULTS)
        return [
            [sum(map(mul, values, row)) / ONE**2 for row in self.last[move * each :][:each]]
            for move in moves
        ]


@cache
def networks() -> tuple[Network, ...]:
    """The network for bids and the network for cards."""
    stream = BytesIO(lzma.decompress((files(__package__) / "networks.xz").read_bytes()))

    def rows(count: int, width: int) -> _Rows:
        return [array("h", unpack(f"<{width}h", stream.read(2 * width))) for _ in range(count)]

    return tuple(
        Network(
            rows(features, WIDE),
            rows(WIDE + 1, NARROW),
            rows(NARROW + 1, NARROW),
            rows(moves * (1 + len(RESULTS)), NARROW),
        )
        for features, moves in SHAPES
    )
