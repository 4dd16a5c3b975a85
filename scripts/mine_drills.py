"""Find the stored drills in computers' games: `python -m scripts.mine_drills`.

It rewrites `euchre/coach/drills.txt`. Run it when the networks change.
"""

import argparse
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

from euchre.coach.card_reasons import NO_RULE
from euchre.coach.drills import Drill, Theme, drill_from
from euchre.coach.explaining import explain
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.players import club, simple
from euchre.players.forecast import Outlook

FILE = Path(__file__).parents[1] / "euchre/coach/drills.txt"
EACH = 20
OBVIOUS = 0.7  # points behind, from which a move tempts nobody


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    rng, found, lines = Random(parser.parse_args().seed), Counter(), []
    for hands in count(1):
        game = Game(first_dealer=hands % 4).deal(Shuffle.random(rng))
        while game.turn is not None:
            view = game.seat_view(game.turn)
            move, outlook = club.choose(view), Outlook(view)
            best = max(view.legal, key=outlook.worth)
            # The simple player's slips fill the themes in which the club player makes few.
            for tempting in dict.fromkeys((move, simple.choose(view))):
                theme = Drill(game, best, tempting).theme
                wanted = theme and found[theme] < EACH
                tempts = 0 < outlook.worth(best) - outlook.worth(tempting) < OBVIOUS
                wanted = wanted and tempts and NO_RULE not in explain(view, best, tempting)
                if wanted and (drill := drill_from(game, tempting, hands)):
                    found[theme] += 1
                    lines.append(f"{theme}|{drill.as_text()}\n")
                    break
            game = game.after(game.turn, best)  # so that no drill follows from a poor move
        if found.total() == EACH * len(Theme):
            break
    FILE.write_text("".join(lines), "utf-8")
    print(f"{len(lines)} drills from {hands:,} hands")


if __name__ == "__main__":
    main()
