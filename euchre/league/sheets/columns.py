"""Which column holds what, told from a header as people word it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from euchre.league.sheets.headings import LONERS, WINNERS, Header, Places

EXAMPLES = "Team 1, Team 2, Score; or Name, Partner, Opponent 1, Opponent 2, Round, Total"


@dataclass(frozen=True, slots=True)
class Columns:
    """Where things stand in a row, from 0. One place for a pair means that they share a cell."""

    by_player: bool
    sides: tuple[Places, Places]
    scores: Places
    """Both sides' scores; or by player, their own and perhaps their opponents'."""
    loners: Places = ()
    hands: Places = ()
    date: int | None = None
    week: int | None = None
    round: int | None = None
    table: int | None = None
    winner: int | None = None
    game_id: int | None = None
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
        several = *self.sides[0], *self.sides[1], *self.scores, *self.loners, *self.hands
        several += self.games + self.extra_players
        return tuple(sorted(place for place in (*several, *single) if place is not None))


def find_columns(cells: Sequence[str]) -> Columns | None:
    """The columns, if this row is the header of either layout."""
    header = Header(cells)
    return None if header["hand_number"] else _by_game(header) or _by_player(header)


def shortcoming(cells: Sequence[str]) -> str | None:
    """Why a row that resembles a header is not one of games; None if it resembles none."""
    header = Header(cells)
    if header["name"] and header["standing"]:
        return (
            "these are standings, which are worked out from games and cannot be imported. "
            "Import the games file instead."
        )
    if sum(map(len, header.roles.values())) < 3:
        return None
    seated = _sides(header) or (header["name"] and (header["opponent"] or header["table"]))
    if seated and header["hand_number"]:
        cause = rows_are_hands(header, header["hand_number"])
    elif seated and not (header["score"] or header["total"] or header["hand"]):
        cause = (
            "the header lacks a score column. Rename the points to Team 1 Score and Team 2 Score, "
            "or to Score for 10-7 in one cell, or to Total with a row a player."
        )
    elif not (seated or header["partner"]) and (header["round_score"] or header["game_score"]):
        cause = (
            "no partners or opponents are given, so these are totals without games, and a league "
            f"is made of games. Give each game a row, under headings such as {EXAMPLES}."
        )
    else:
        cause = (
            "the header does not name all four players, with one score for each side. Rename the "
            "players' columns to Team 1 and Team 2; Player 1 to Player 4; or Name, Partner, "
            "Opponent 1 and Opponent 2."
        )
    return f"{cause} {header.report()}"


def rows_are_hands(header: Header, signs: Places) -> str:
    """The cause for refusing a sheet that has a row for each hand, as these columns show."""
    return (
        f"going by {header.named(signs)}, the rows are hands, not games. Give each game one row "
        "with its final score. If the rows are whole games, rename or delete what I went by."
    )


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
    if header["score0"] and header["score1"]:
        scores = header["score0"] + header["score1"]
    elif header["score"] and header["against"]:
        scores = header["score"] + header["against"]
    elif len(header["team0"]) == len(header["team1"]) == 1 and len(sides[0]) == 2:
        scores = header["score"] or header["team0"] + header["team1"]
    else:
        scores = header["score"] or header["result"] or header["total"]
    if scores == header["score"] and sides[0] > sides[1]:
        scores = scores[::-1]
    # Beside the games of a match, a score is the number of games won.
    if games := header.by_number(header["game_score"]):
        scores = ()
    elif len(scores) not in (1, 2):
        return None
    players = sides[0] + sides[1]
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
        date=header.only("date"),
        week=None if header["date"] else header.only("week"),
        round=header.only("round"),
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
        date=header.only("date"),
        week=None if header["date"] else header.only("week"),
        round=header.only("round", "game"),
        table=None if opponents else header.only("table"),
        extra_players=header["extra_player"],
    )
