"""Winners move up: a night's next round follows from how the last one went."""

from collections.abc import Sequence
from random import Random

from euchre.league.pairing.history import Foursome, History, Round, partnerships
from euchre.league.pairing.rounds import check_room, next_round
from euchre.seats import Score


def winners_move_up(
    present: Sequence[int],
    tonight: Sequence[Round],
    scores: Sequence[Score | None],
    *,
    seed: int = 0,
) -> Round:
    """Winners go a table towards the first, whose losers go to the last, and partners split.

    `scores` has one for each table of the last round, the first table first. A tie, or a table
    without a score, is settled by lot. Those who have played most sit out, from the last table
    up. Whoever comes in takes a place that was left, or else joins the last tables.
    """
    if not tonight or not tonight[-1].tables:
        return next_round(present, tonight, seed=seed)
    players = sorted(set(present))
    check_room(len(players))
    random = Random(f"{seed} {len(tonight)}")
    night = History(players, tonight)
    games = dict(zip(players, night.games, strict=True))
    earned = _earned_places(tonight[-1], scores, random)
    waiting = [player for player in random.sample(players, len(players)) if player not in earned]

    in_line = [player for player in reversed(waiting + earned) if player in games]
    byes = sorted(in_line, key=lambda player: -games[player])[: len(players) % 4]
    coming = [player for player in waiting if player not in byes]
    places = []
    # From the last table up, so that those who come in take the lowest places that were left.
    for player in reversed(earned):
        if player in games and player not in byes:
            places.append(player)
        elif coming:
            places.append(coming.pop())
    places = places[::-1] + coming
    tables = (_split(places[at : at + 4], tonight) for at in range(0, len(places), 4))
    return Round(tuple(tables), tuple(sorted(byes)))


def _earned_places(last: Round, scores: Sequence[Score | None], random: Random) -> list[int]:
    """The last round's players in their new order, four to a table."""
    places: list[int] = []
    for table, score in zip(last.tables, scores, strict=True):
        won = int(score[1] > score[0]) if score and score[0] != score[1] else random.randrange(2)
        places += table[won::2] + table[1 - won :: 2]
    return places[:2] + places[4:] + places[2:4]


def _split(four: Sequence[int], tonight: Sequence[Round]) -> Foursome:
    """The seating that parts the last round's partners, and then repeats fewest of tonight's."""
    last, night = History(four, tonight[-1:]), History(four, tonight)

    def repeats(seats: Foursome) -> list[int]:
        return [sum(each.partnered[a][b] for a, b in partnerships(seats)) for each in (last, night)]

    a, b, c, d = min((0, 1, 2, 3), (0, 1, 3, 2), (0, 2, 1, 3), key=repeats)
    return four[a], four[b], four[c], four[d]
