"""Random hands played in our engine and in OpenSpiel's, stopping at the first disagreement.

Run as `python -m benchmarks.openspiel_agreement`. It needs the `openspiel` extra.
"""

import argparse
from collections import Counter

from tests.support.openspiel import SHARED_RULES, compare_hands


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200_000, help="shared among the four tables")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    each = options.hands // len(SHARED_RULES)
    total: Counter[str] = Counter()
    for number, rules in enumerate(SHARED_RULES):
        total += compare_hands(rules, each, options.seed + number)
        print(f"{each:,} hands agree: {', '.join(rules.differences()) or 'standard'}", flush=True)
    for what, count in sorted(total.items()):
        print(f"{count:>10,} {what}")


if __name__ == "__main__":
    main()
