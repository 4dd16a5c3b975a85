"""The learner of `self_play.c`, as a Python object."""

import ctypes
import lzma
import mmap
from collections.abc import Sequence
from io import BytesIO
from math import prod
from pathlib import Path

import numpy as np

from benchmarks.training.mixes import usual_rules
from benchmarks.training.native import FAST, Rules, compiled
from euchre.players.network import ONE, ZERO

FEATURES, OUTPUTS = 3200, 576  # as in network.h
WIDTHS = {2: (128, 64), 3: (128, 64), 4: (256, 64), 6: (128, 64)}
Census = ctypes.c_uint16 * 12


class Learner:
    """A network for one number of players, with all that training needs to go on.

    It lives in its checkpoint, mapped into memory. So training can be stopped at any moment, and
    several processes can train one network at once.
    """

    def __init__(self, players: int, checkpoint: Path) -> None:
        self.players, (self.wide, self.narrow) = players, WIDTHS[players]
        sizes = f"-DWIDE={self.wide}", f"-DNARROW={self.narrow}"
        self._c = c = compiled(Path(__file__).with_name("self_play.c"), *FAST, *sizes)
        c.weights_of.restype = ctypes.POINTER(ctypes.c_float)
        c.features_met.restype = ctypes.POINTER(ctypes.c_bool)
        size = c.state_size() + ctypes.sizeof(ctypes.c_int64)
        if not checkpoint.exists():
            checkpoint.write_bytes(bytes(size))
        if checkpoint.stat().st_size != size:
            raise SystemExit(f"{checkpoint} is of another network. Delete it to start again.")
        with checkpoint.open("r+b") as file:
            state = mmap.mmap(file.fileno(), size)
        self._hands = ctypes.c_int64.from_buffer(state, c.state_size())
        c.attach(ctypes.byref(ctypes.c_char.from_buffer(state)))
        if not self.hands:
            c.start()

    @property
    def hands(self) -> int:
        """How many hands it has been dealt."""
        return self._hands.value

    def train(
        self, rules: Sequence[Rules], hands: int, rate: float, rival: float | None = None
    ) -> None:
        """Learn from hands under rules drawn from a list: by self-play, or against the rival.

        `rival` is then its boldness: the points by which it overrates naming trump.
        """
        self._c.seed(ctypes.c_uint64(self.hands))
        self._hands.value += hands
        choices, boldness = (Rules * len(rules))(*rules), ctypes.c_float(rival or 0)
        self._c.train(choices, len(rules), hands, ctypes.c_float(rate), rival is not None, boldness)

    def fix_rival(self) -> None:
        """Keep the network as it is now, to be played against."""
        self._c.fix_rival()

    def duel(self, rules: Rules, deals: int, seed: int, boldness: float = 0) -> np.ndarray:
        """The network's net points a hand against the rival, on each duplicate deal."""
        nets = (ctypes.c_float * deals)()
        self._c.seed(ctypes.c_uint64(seed))
        self._c.duel(ctypes.byref(rules), deals, ctypes.c_float(boldness), nets)
        return np.array(nets)

    def packed(self, census: int = 50_000) -> bytes:
        """The file that `euchre.players.network` reads, with a census of so many hands."""
        counts, rules = Census(), usual_rules(self.players)
        self._c.seed(ctypes.c_uint64(0))
        self._c.census(ctypes.byref(rules), census, counts)
        parts = [np.array(counts, "<u2").tobytes()]
        for layer in *self._layers(0), *self._layers(1):
            stored = (np.rint(layer * ONE) + ZERO).astype("<u2")
            parts += [np.array(layer.shape, "<u2").tobytes()]
            parts += [plane.astype("u1").tobytes() for plane in (stored & 0xFF, stored >> 8)]
        return lzma.compress(b"".join(parts))

    def start_from(self, packed: bytes) -> None:
        """Take the weights in a file that `packed` wrote, in place of random ones."""
        stream = BytesIO(lzma.decompress(packed))
        stream.seek(ctypes.sizeof(Census))
        for half in 0, 1:
            for weights in self._weights(half):
                shape = np.frombuffer(stream.read(4), "<u2").tolist()
                low, high = np.frombuffer(stream.read(2 * prod(shape)), "u1").reshape(2, *shape)
                weights[:] = ((low + 256.0 * high - ZERO) / ONE)[: len(weights)]
        self._c.take_averages()

    def _layers(self, half: int) -> list[np.ndarray]:
        """A row for each input, and in all but the first layer a last row of biases."""
        first, second, third, last = self._weights(half)
        met = np.ctypeslib.as_array(self._c.features_met(half), (FEATURES, 1))
        return [first * met, second, third, np.vstack([last, np.zeros(OUTPUTS)])]

    def _weights(self, half: int) -> list[np.ndarray]:
        """Each layer's weights where they lie in the checkpoint, with a row for each input."""
        wide, narrow = self.wide, self.narrow
        ends = np.cumsum([FEATURES * wide, *(n * narrow for n in (wide + 1, narrow + 1, OUTPUTS))])
        weights = np.ctypeslib.as_array(self._c.weights_of(half), (ends[-1],))
        first, *later = np.split(weights, ends[:-1])
        second, third, last = (each.reshape(-1, narrow) for each in later)
        return [first.reshape(-1, wide), second, third, last.T]
