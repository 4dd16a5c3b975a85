"""The neural networks, in whole numbers so that every machine gets the same answer.

Each row of weights is packed into one Python integer, 32 bits a weight, so that a whole layer is
one sum of products. `python -m benchmarks.training` writes the files in `networks/`.
"""

import lzma
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO
from struct import Struct, unpack
from typing import Final, NamedTuple

ONE: Final = 512  # the whole number that stands for a weight of 1
ZERO: Final = 0x8080  # added to a stored weight, so that its high byte seldom varies


class Layer:
    """A row of weights for each input."""

    def __init__(self, stream: BytesIO) -> None:
        """Read the numbers of rows and columns, every weight's low byte, then every high one."""
        count, width = unpack("<2H", stream.read(4))
        self._lanes = Struct(f"<{width}i")
        lanes, size = bytearray(4 * count * width), self._lanes.size
        lanes[0::4], lanes[1::4] = stream.read(count * width), stream.read(count * width)
        ones = int.from_bytes(b"\1\0\0\0" * width, "little")
        zeros, self._signs = ZERO * ones, ones << 31
        self.rows = [
            int.from_bytes(lanes[start : start + size], "little") - zeros
            for start in range(0, len(lanes), size)
        ]

    def unpacked(self, total: int) -> Sequence[int]:
        # Lifting each lane above zero undoes what the negative ones borrowed from their neighbours.
        lanes = (total + self._signs) ^ self._signs
        return self._lanes.unpack(lanes.to_bytes(self._lanes.size, "little"))

    def feed(self, values: Sequence[int], scale: int) -> Sequence[int]:
        """The outputs, in units of `ONE` squared. The last row is the bias."""
        rows, half = self.rows, scale // 2
        active = [(v + half) // scale * rows[unit] for unit, v in enumerate(values) if v > 0]
        return self.unpacked(sum(active, ONE * rows[-1]))


class Network:
    """Three hidden layers over a few active features."""

    def __init__(self, stream: BytesIO) -> None:
        self._first, self._second, *self._rest = (Layer(stream) for _ in range(4))

    def outputs(self, features: Iterable[int]) -> Sequence[int]:
        """Every output, in units of `ONE` squared."""
        values = self._first.unpacked(sum(map(self._first.rows.__getitem__, features)))
        values = self._second.feed(values, 1)
        for layer in self._rest:
            values = layer.feed(values, ONE)
        return values


class Learnt(NamedTuple):
    """All that self-play taught about one number of players."""

    # For each side from the dealer's, the hands in which it made trump and was euchred, made a
    # point, marched, and marched alone.
    census: tuple[tuple[int, ...], ...]
    bids: Network
    cards: Network


def read(packed: bytes) -> Learnt:
    stream = BytesIO(lzma.decompress(packed))
    census = tuple(unpack("<4H", stream.read(8)) for _ in range(3))
    return Learnt(census, Network(stream), Network(stream))


@cache
def learnt(players: int) -> Learnt:
    return read((files(__package__) / f"networks/{players}.xz").read_bytes())
