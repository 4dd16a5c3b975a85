"""How often hands end each way between club players.

Written by `python -m benchmarks.training.chances`.
"""

from typing import Final

# How often the dealer's side nets each number of points.
RESULTS: Final = {4: 0.07, 2: 0.139, 1: 0.476, -1: 0.143, -2: 0.153, -4: 0.019}
# With a borderline hand, how much likelier each net score is after naming trump than passing.
BY_CALLING: Final = {4: -0.033, 2: -0.112, 1: 0.292, -1: -0.332, -2: 0.214, -4: -0.029}
# With a borderline loner, the chances of a euchre, a point and a march.
WITH_PARTNER: Final = (0.075, 0.688, 0.237)
WITHOUT_PARTNER: Final = (0.115, 0.74, 0.145)
