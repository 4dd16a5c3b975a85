"""Which column holds what, told from a header as people word it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from euchre.league.sheets.names import name_key
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal

# Headings are matched in lower case, with everything but letters and digits taken out.
_SCORE = "(?:final|total|game)?(?:scores?|points?|pts)"
_PLAYER = "(?:player(?:name)?|name|member|partner|p)"
_OPPONENT = "(?:opponents?|opp|opposition|opposingteam|against|vs)"
_LONERS = "(?:(?:successful|made)(?:loners?|lones?)|(?:loners?|lones?)(?:made|won)?)"
_WINNERS = "winners?|winning(?:team|side|pair)?"
_SIDES = (
    f"(?:(?:team|side|pair|t)?[1a]|us|we|home(?:team)?|ns|northsouth|{_WINNERS})",
    "(?:(?:team|side|pair|t)?[2b]|them|they|away(?:team)?|visitors?|ew|eastwest"
    "|losers?|losing(?:team|side|pair)?)",
)
_ROLES = {
    "game_id": "gameid",
    "date": "(?:game|match)?date(?:played|time|[dmy]+)?|playedon|playedat|played|timestamp",
    "round": "(?:round|rd|rnd)(?:no|num|number)?",
    "week": "(?:week|wk|night)(?:no|num|number)?",
    "game": "game(?:no|num|number)?",
    "table": "(?:table|tbl)(?:no|num|number)?",
    "numbered": f"(?:{_PLAYER}|seat)[1-4a-d](?:name)?",
    "name": "player|name|playername|fullname|member",
    "partner": "partner|partners?name|teammate",
    "opponent": f"{_OPPONENT}(?:player)?[12ab]?(?:names?)?",
    "hand": f"{_SCORE}hand\\d+|(?:hand|h)\\d+(?:{_SCORE})?",
    "total": f"total|total{_SCORE}|finalscore",
    "score": f"(?:my|our|own|team)?{_SCORE}(?:for|scored)?|for|pf",
    "result": "result",
    "against": f"(?:{_OPPONENT}|their)(?:{_SCORE}|total)|{_SCORE}(?:against|allowed)|pa",
    "loners": _LONERS,
    "winner": "winners?|winningteam|wonby",
    "team": "team|pair|side|players",
    "standing": "rank|wins|losses|games|gamesplayed",
}
for _number, (_side, _seats) in enumerate(zip(_SIDES, ("north|south", "east|west"), strict=True)):
    _ROLES[f"player{_number}"] = (
        f"{_PLAYER}?{_side}{_PLAYER}?[12ab](?:name)?|{_side}(?:player|partner)"
        f"|{_PLAYER}[12ab](?=team|side){_side}|{_seats}"
    )
    _ROLES[f"team{_number}"] = f"(?![12ab]$){_side}(?:players|names?)?"
    _ROLES[f"score{_number}"] = (
        f"{_side}(?:{_SCORE}|total)|{_SCORE}(?:for)?(?:{_side}|{('12', '34')[_number]})"
    )
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4"}

Places = tuple[int, ...]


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

    @property
    def used(self) -> Places:
        """Every place that is read, in order."""
        single = self.date, self.week, self.round, self.table, self.winner, self.game_id
        several = *self.sides[0], *self.sides[1], *self.scores, *self.loners, *self.hands
        return tuple(sorted(place for place in (*several, *single) if place is not None))


class _Header:
    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        self.labels = [_label(cell) for cell in cells]
        self.roles: defaultdict[str | None, Places] = defaultdict(tuple)
        for place, label in enumerate(self.labels):
            if match := _ROLE.fullmatch(label):
                self.roles[match.lastgroup] += (place,)

    def __getitem__(self, role: str) -> Places:
        return self.roles[role]

    def only(self, *roles: str) -> int | None:
        """The column of the first of these roles that has one."""
        places = next((self[role] for role in roles if self[role]), ())
        if len(places) > 1:
            first, second = (quoted(self.cells[place]) for place in places[:2])
            raise Refusal(f"the columns {first} and {second} mean the same. Rename one of them.")
        return places[0] if places else None

    def in_order(self, places: Places) -> Places:
        """Sorted by heading, unless headings repeat and only position tells them apart."""
        if len({self.labels[place] for place in places}) < len(places):
            return places
        return tuple(sorted(places, key=lambda place: self.labels[place].removesuffix("name")[-1]))


def _label(cell: str) -> str:
    text = re.sub(r"\((?!(?:team ?)?[12ab]\)).*?\)|\[.*?\]", "", name_key(cell[:80]))
    return "".join(_NUMBER_WORDS.get(word, word) for word in re.findall(r"[^\W_]+", text))


def find_columns(cells: Sequence[str]) -> Columns | None:
    """The columns, if this row is the header of either layout."""
    header = _Header(cells)
    return _by_game(header) or _by_player(header)


def shortcoming(cells: Sequence[str]) -> str | None:
    """Why a row that resembles a header is not one of games; None if it resembles none."""
    header = _Header(cells)
    if header["name"] and header["standing"]:
        return (
            "these are standings, which are worked out from games and cannot be imported. "
            "Import the games file instead."
        )
    if sum(map(len, header.roles.values())) < 3:
        return None
    if _sides(header) or (header["name"] and (header["opponent"] or header["table"])):
        return "the header lacks a score column, such as Team 1 Score and Team 2 Score, or Total."
    return (
        "the header does not name all four players. Use Team 1 and Team 2; Player 1 to "
        "Player 4; or Name, Partner, Opponent 1 and Opponent 2."
    )


def _sides(header: _Header) -> tuple[Places, Places] | None:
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


def _by_game(header: _Header) -> Columns | None:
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
    if len(scores) not in (1, 2):
        return None
    players = sides[0] + sides[1]
    loners = tuple(
        place
        for name in (header.labels[player] for player in players)
        for place, label in enumerate(header.labels)
        if re.fullmatch(f"{name}{_LONERS}|{_LONERS}{name}", label)
    )
    winners_first = re.match(_WINNERS, header.labels[players[0]]) is not None
    return Columns(
        by_player=False,
        sides=sides,
        scores=scores,
        loners=loners if len(loners) == len(players) == 4 else (),
        date=header.only("date"),
        week=None if header["date"] else header.only("week"),
        round=header.only("round"),
        winner=None if winners_first else header.only("winner"),
        game_id=header.only("game_id"),
        winners_first=winners_first,
        partners_assumed=len({header.labels[p] for p in header["numbered"]}) == 4,
    )


def _by_player(header: _Header) -> Columns | None:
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
    )
