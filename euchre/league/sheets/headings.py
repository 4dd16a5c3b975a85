"""What each heading of a header means, as people word them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from euchre.league.sheets.names import name_key
from euchre.league.sheets.sheet import listed, quoted
from euchre.refusal import Refusal
from euchre.user_text import tidy

# Headings are matched in lower case, with everything but letters and digits taken out.
_SCORE = "(?:final|total|game)?(?:scores?|points?|pts)"
_PLAYER = "(?:player(?:name)?|name|member|partner|p)"
_OPPONENT = "(?:opponents?|opp|opposition|opposingteam|against|vs)"
LONERS = "(?:(?:successful|made)(?:loners?|lones?)|(?:loners?|lones?)(?:made|won)?)"
WINNERS = "winners?|winning(?:team|side|pair)?"
_SIDES = (
    f"(?:(?:team|side|pair|t)?[1a]|us|we|home(?:team)?|ns|northsouth|{WINNERS})",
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
    "name": "player|(?:your|my)?(?:full)?name|playername|member",
    "partner": "(?:your|my)?(?:partner|partners?name|teammate)",
    "opponent": f"{_OPPONENT}(?:player)?[12ab]?(?:names?)?",
    "hand": f"{_SCORE}hand\\d+|(?:hand|h)\\d+(?:{_SCORE})?",
    "total": f"total|total{_SCORE}|finalscore",
    "score": f"(?:my|your|our|own|(?:your)?team)?{_SCORE}(?:for|scored)?|for|pf",
    "result": "result",
    "against": f"(?:{_OPPONENT}|their)(?:{_SCORE}|total)|{_SCORE}(?:against|allowed)|pa",
    "loners": LONERS,
    "winner": "winners?|winningteam|wonby",
    "team": "team|pair|side|players",
    "standing": "rank|wins|losses|games|gamesplayed",
    "game_score": f"(?:game|g|set)\\d+(?:{_SCORE}|result)?|{_SCORE}game\\d+",
    "round_score": f"(?:round|rd|r|week|wk)\\d+(?:{_SCORE})?",
    "hand_number": "(?:hand|deal)(?:no|num|number)?",
    "call": "caller|calledby|makers?|trumps?(?:suit)?",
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
_ROLES["extra_player"] = (
    f"(?!\\d+$){_PLAYER}?(?:{'|'.join(_SIDES)}){_PLAYER}?[3-9c](?:name)?"
    f"|(?:{_PLAYER}|seat)[5-9ef](?:name)?|{_OPPONENT}(?:player)?[3-9c](?:name)?"
    f"|{_PLAYER}[3-9c](?=team|side)(?:{'|'.join(_SIDES)})|(?:team|pair)[3c](?:{_PLAYER}[12ab])?"
)
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))
# Leaving one of these unread may leave out a player or some points.
_PLAYER_OR_SCORE = re.compile(
    "|".join(
        pattern
        for role, pattern in _ROLES.items()
        if re.search("numbered|name|partner|opponent|player|hand|total|score|against", role)
    )
    + f"|.*(?:player|partner|opponent|{_SCORE}).*"
    + "|sub(?:stitute)?s?\\d*|bonus.*|.*(?:game|round)\\d+"
)
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}

Places = tuple[int, ...]


class Header:
    """A row read as headings. Indexed by a role, it gives the places of the columns with it."""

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

    def by_number(self, places: Places) -> Places:
        """Sorted by the number that each of these headings has."""
        return tuple(sorted(places, key=lambda place: int(re.sub(r"\D", "", self.labels[place]))))

    def looks_like_player_or_score(self, place: int) -> bool:
        return _PLAYER_OR_SCORE.fullmatch(self.labels[place]) is not None

    def named(self, places: Iterable[int]) -> str:
        """These columns' headings, for a sentence."""
        return listed([quoted(tidy(self.cells[place])) for place in places])

    def report(self) -> str:
        """Which headings are understood, and which are not."""
        known = sorted(place for places in self.roles.values() for place in places)
        unknown = [place for place, label in enumerate(self.labels) if label and place not in known]
        understood = f"Understood: {self.named(known)}." if known else ""
        return (
            f"{understood} Not understood: {self.named(unknown)}.".strip()
            if unknown
            else understood
        )


def _label(cell: str) -> str:
    text = re.sub(r"\((?!(?:team ?)?[12ab]\)).*?\)|\[.*?\]", "", name_key(cell[:80]))
    return "".join(_NUMBER_WORDS.get(word, word) for word in re.findall(r"[^\W_]+", text))
