"""Which column holds what, told from a header as people word it."""

import re
from dataclasses import dataclass
from itertools import pairwise

from euchre.league.sheets.headings import LONERS, WINNERS, Header, Places
from euchre.league.sheets.totals import STANDINGS, TotalsColumns, find_totals
from euchre.refusal import Refusal

EXAMPLES = "Team 1, Team 2, Score; or Name, Partner, Opponent 1, Opponent 2, Round, Total"
ONE_ROW_A_GAME = "Give each game one row with its final score."


@dataclass(frozen=True, slots=True)
class Columns:
    """Where things stand in a row, from 0. One place for a pair means that they share a cell."""

    by_player: bool
    sides: tuple[Places, Places]
    scores: Places
    """Both sides' scores; or by player, their own and perhaps their opponents'; or all four's."""
    loners: Places = ()
    hands: Places = ()
    date: int | None = None
    week: int | None = None
    round: int | None = None
    table: int | None = None
    winner: int | None = None
    outcome: int | None = None  # won or lost, for the side that is named first
    not_played: int | None = None
    game_id: int | None = None
    one_sided: bool = False  # each row is one side's account, which the other may give too
    winners_first: bool = False
    partners_assumed: bool = False
    games: Places = ()
    """With a row a match, each game's two scores, in place of `scores`."""
    extra_players: Places = ()
    """Players beyond the four, which must be blank."""

    @property
    def used(self) -> Places:
        """Every place that is read, in order."""
        single = self.date, self.week, self.round, self.table, self.winner, self.game_id
        marks = self.outcome, self.not_played
        several = *self.sides[0], *self.sides[1], *self.scores, *self.loners, *self.hands
        several += self.games + self.extra_players
        return tuple(sorted(place for place in {*several, *single, *marks} if place is not None))


def find_columns(header: Header) -> Columns | TotalsColumns | None:
    """The columns, if this row is the header of any layout. Refuses two tables side by side."""
    for gap in _seams(header):
        left, right = (_layout(Header(half)) for half in (header.cells[:gap], header.cells[gap:]))
        if left and type(left) is type(right) and len(header["name"]) != 4:
            raise Refusal(
                "there are two tables side by side. Put one under the other, or on its own tab."
            )
    return _layout(header)


def _seams(header: Header) -> list[int]:
    """Where a second table might begin: at the first gap, or the first heading that repeats."""
    labels = header.labels
    headed = [place for place, label in enumerate(labels) if label]
    gaps = [place for before, place in pairwise(headed) if place > before + 1]
    return gaps[:1] + [place for place in headed if labels.index(labels[place]) < place][:1]


def _layout(header: Header) -> Columns | TotalsColumns | None:
    if header["hand_number"]:
        return None
    games, totals = _by_game(header) or _by_player(header), find_totals(header)
    # Beside each game's points, a table's number says only where a player began.
    on_cards = totals and (totals.games or totals.nights) and games and games.by_player
    return totals if on_cards else games or totals


def hopeless(header: Header) -> str | None:
    """Why a header is of something that cannot be imported, whatever its other columns are."""
    if header["name"] and header["standing"] and (header["score"] or header["total"]):
        return STANDINGS
    if header["hand_number"] and _is_seated(header):
        return (
            f"going by {header.named(header['hand_number'])}, the rows are hands, not games. "
            f"{ONE_ROW_A_GAME} If the rows are whole games, rename or delete that column."
        )
    return None


def shortcoming(header: Header) -> str:
    """What a row of headings lacks to be the header of any layout."""
    if _is_seated(header) and not (header["score"] or header["total"] or header["hand"]):
        return "the header lacks a score column."
    return (
        "the header does not name all four players, with one score for each side. "
        f"It could be {EXAMPLES}."
    )


def _is_seated(header: Header) -> bool:
    return bool(_sides(header) or (header["name"] and (header["opponent"] or header["table"])))


def _sides(header: Header) -> tuple[Places, Places] | None:
    if len(header["player0"]) == len(header["player1"]) == 2:
        return header.in_order(header["player0"]), header.in_order(header["player1"])
    if len(header["numbered"]) == 4:
        places = header.in_order(header["numbered"])
        if sum(header.labels[place].startswith("partner") for place in places) == 2:
            places = tuple(sorted(places, key=lambda place: header.labels[place][-1]))
        return places[:2], places[2:]
    if len(places := tuple(sorted(header["name"] + header["partner"]))) == 4:
        return places[:2], places[2:]
    if len(header["numbered"]) == len(header["opponent"]) == 2:
        return header.in_order(header["numbered"]), header.in_order(header["opponent"])
    if len(header["team0"]) == len(header["team1"]) == 2:
        return header["team0"], header["team1"]
    first = header["team0"] or header["winner"] or header["team"][:1]
    second = header["team1"] or header["team"][1:] or (header["team"] and header["opponent"])
    return (first, second) if len(first) == len(second) == 1 else None


def _by_game(header: Header) -> Columns | None:
    if (sides := _sides(header)) is None:
        return None
    players = sides[0] + sides[1]
    each = header["score0"] + header["score1"] + header["seat_score"] or header["score"]
    if len(each) == len(players) == 4:
        beside = dict(zip(sorted(players), sorted(each), strict=True))
        scores = tuple(beside[player] for player in players)
    elif header["score0"] and header["score1"]:
        scores = header["score0"] + header["score1"]
    elif header["score"] and header["against"]:
        scores = header["score"] + header["against"]
    elif len(header["team0"]) == len(header["team1"]) == 1 and len(sides[0]) == 2:
        scores = header["score"] or header["team0"] + header["team1"]
    else:
        scores = header["score"] or header["result"] or header["total"]
    if scores == header["score"] and len(scores) == 2 and sides[0] > sides[1]:
        scores = scores[::-1]
    # Beside the games of a match, a score is the number of games won.
    if games := header.by_number(header["game_score"]):
        scores = ()
    elif len(scores) not in (1, 2, len(players)):
        return None
    loners = tuple(
        place
        for name in (header.labels[player] for player in players)
        for place, label in enumerate(header.labels)
        if re.fullmatch(f"{name}{LONERS}|{LONERS}{name}", label)
    )
    winners_first = re.match(WINNERS, header.labels[players[0]]) is not None
    return Columns(
        by_player=False,
        sides=sides,
        scores=scores,
        loners=loners if len(loners) == len(players) == 4 else (),
        date=(day := header.only("date", "timestamp")),
        week=header.only("week") if day is None else None,
        round=header.only("round"),
        outcome=None if games else _outcome(header, scores),
        not_played=header.only("not_played"),
        one_sided=sides[1][0] in header["opponent"],
        winner=None if winners_first or games else header.only("winner"),
        game_id=header.only("game_id"),
        winners_first=winners_first and not games,
        partners_assumed=len({header.labels[p] for p in header["numbered"]}) == 4,
        games=games,
        extra_players=header["extra_player"],
    )


def _by_player(header: Header) -> Columns | None:
    opponents = header.in_order(header["opponent"])
    against = header["against"]
    # “Against” heads the opponents' names in some sheets and their score in others.
    if len(opponents) > 1:
        against += tuple(place for place in opponents if header.labels[place] == "against")
        opponents = tuple(place for place in opponents if place not in against)
    seated = (header["partner"] and len(opponents) in (1, 2)) or (header["table"] and not opponents)
    if not (header["name"] and seated and (header["total"] or header["score"] or header["hand"])):
        return None
    # Beside a Score column, a Total is a running one.
    name, partner, score = (
        header.only("name"),
        header.only("partner"),
        header.only("score", "total"),
    )
    loners = header.only("loners")
    return Columns(
        by_player=True,
        sides=(tuple(place for place in (name, partner) if place is not None), opponents),
        scores=() if score is None else (score, *against[:1]),
        loners=() if loners is None else (loners,),
        hands=header["hand"],
        date=(day := header.only("date", "timestamp")),
        week=header.only("week") if day is None else None,
        outcome=_outcome(header, ()),
        not_played=header.only("not_played"),
        one_sided=True,
        round=header.only("round", "game"),
        table=None if opponents else header.only("table"),
        extra_players=header["extra_player"],
    )


def _outcome(header: Header, scores: Places) -> int | None:
    """The column that says won or lost. Beside a score, that is what Result holds."""
    return next((p for p in header["outcome"] + header["result"] if p not in scores), None)
