"""Train the computer players' networks by self-play, and rewrite `euchre/players/networks/`.

Run as `python -m benchmarks.training FOLDER`. Stop it at any time: run again with the same folder,
it goes on from where it was. A second run beside the first shares the work. It needs `gcc`.
"""

import argparse
from pathlib import Path

from tqdm import tqdm

from benchmarks.training.learner import Learner
from benchmarks.training.mixes import mix

HANDS = {4: 12_200_000, 2: 1_500_000, 3: 1_800_000, 6: 2_700_000}
ROUND = 20_000  # hands at one rate
RATE = 1e-3
SLOWING = 0.8  # the last share of the hands, over which the rate falls to nothing
NETWORKS = Path(__file__).parents[2] / "euchre/players/networks"


def train(players: int, hands: int, checkpoint: Path) -> Learner:
    learner = Learner(players, checkpoint)
    with tqdm(desc=f"{players} players", total=hands, initial=learner.hands, disable=None) as bar:
        while (left := hands - learner.hands) > 0:
            rate, size = RATE * min(1, left / hands / SLOWING), min(ROUND, left)
            learner.train(mix(players, learner.hands), size, rate)
            bar.update(learner.hands - bar.n)
    return learner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the checkpoints are kept")
    parser.add_argument("--players", type=int, nargs="+", choices=HANDS, default=list(HANDS))
    parser.add_argument("--hands", type=int, help="in all, for each network")
    parser.add_argument("--to", type=Path, default=NETWORKS, help="where the networks are written")
    options = parser.parse_args()
    for folder in options.folder, options.to:
        folder.mkdir(parents=True, exist_ok=True)
    for players in options.players:
        checkpoint = options.folder / f"{players}.checkpoint"
        learner = train(players, options.hands or HANDS[players], checkpoint)
        (options.to / f"{players}.xz").write_bytes(learner.packed())


if __name__ == "__main__":
    main()
