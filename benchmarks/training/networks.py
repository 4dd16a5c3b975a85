"""Train the expert's networks by self-play, and rewrite `euchre/players/networks.xz`.

Run as `python -m benchmarks.training.networks`. It needs `gcc`, and starts from random weights.
"""

import argparse
import ctypes
import lzma
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from tqdm import trange

from euchre.cards import PACK, SUITS
from euchre.players import network
from euchre.players.masks import BIT
from euchre.players.network import NARROW, ONE, RESULTS, SHAPES, WIDE

HANDS_A_ROUND = 100_000
RATE = 1e-3
FAST = ("-O3", "-march=native", "-ffast-math")
FEATURES, MOVES = 1056, 24  # as in network.h, which gives both networks the larger's shape
OUTPUTS = 1 + len(RESULTS)
WEIGHTS = FEATURES * WIDE + (WIDE + 1 + NARROW + 1 + MOVES * OUTPUTS) * NARROW


def compiled(*options: str) -> ctypes.CDLL:
    """`self_play.c`, told how the cards are laid out."""
    with TemporaryDirectory() as folder:
        library, source = Path(folder, "self_play.so"), Path(__file__).with_name("self_play.c")
        command = ["gcc", *options, "-shared", "-fPIC", "-o", library, source, "-lm"]
        subprocess.run(command, check=True)
        program = ctypes.CDLL(str(library))
    layouts = [BIT[trump][card] for trump in SUITS for card in PACK]
    (ctypes.c_int * len(layouts)).in_dll(program, "layouts")[:] = layouts
    program.weights_of.restype = ctypes.POINTER(ctypes.c_float)
    return program


def packed(trained: list[np.ndarray]) -> bytes:
    """The file that `network.networks` reads: the rows in use, as whole numbers."""
    parts = []
    for weights, (features, moves) in zip(trained, SHAPES, strict=True):
        unused = (MOVES - moves) * OUTPUTS * NARROW
        parts += [weights[: features * WIDE], weights[FEATURES * WIDE : WEIGHTS - unused]]
    return lzma.compress(np.rint(np.concatenate(parts) * ONE).astype("<i2").tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=134, help=f"of {HANDS_A_ROUND:,} hands")
    parser.add_argument("--slowing", type=int, default=107, help="last rounds, at a falling rate")
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    program = compiled(*FAST)
    program.start(ctypes.c_ulonglong(options.seed))
    for done in trange(options.rounds, disable=None):
        rate = RATE * min(1, (options.rounds - done) / (options.slowing + 1))
        program.train(HANDS_A_ROUND, ctypes.c_float(rate))
    trained = [np.ctypeslib.as_array(program.weights_of(which), (WEIGHTS,)) for which in (0, 1)]
    Path(network.__file__).with_name("networks.xz").write_bytes(packed(trained))


if __name__ == "__main__":
    main()
