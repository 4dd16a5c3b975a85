"""What each heading of a header means, as people word them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from euchre.league.sheets.names import name_key
from euchre.league.sheets.questions import Answers, Choice, Question, digest, key_of
from euchre.league.sheets.sheet import listed, quoted
from euchre.refusal import Refusal
from euchre.user_text import shortened, tidy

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
    "date": "(?:game|match)?date(?:played|time|[dmy]+)?|playedon|playedat|played",
    "timestamp": "timestamp",
    "round": "(?:round|rd|rnd)(?:no|num|number)?",
    "week": "(?:week|wk|night)(?:no|num|number)?",
    "game": "game(?:no|num|number)?",
    "table": "(?:table|tbl)(?:no|num|number)?",
    "numbered": f"(?:{_PLAYER}|seat)[1-4a-d](?:name)?",
    "name": "player|(?:your|my)?(?:full)?names?|playername|member",
    "partner": "(?:your|my)?(?:partner|partners?name|teammate)",
    "opponent": f"{_OPPONENT}(?:player)?[12ab]?(?:names?)?",
    "hand": f"{_SCORE}hand\\d+|(?:hand|h)\\d+(?:{_SCORE})?",
    "total": f"total|total{_SCORE}|finalscore",
    "score": f"(?:my|your|our|own|(?:your)?team)?{_SCORE}(?:for|scored)?|for|pf",
    "result": "result",
    "outcome": "wlt?|w[io]n|w[io]n(?:or)?(?:lost|loss|lose)(?:tied?)?|outcome",
    "seat_score": f"{_PLAYER}[1-4]{_SCORE}|{_SCORE}(?:{_PLAYER}[1-4]|[34])",
    "against": f"(?:{_OPPONENT}|their)(?:{_SCORE}|total)|{_SCORE}(?:against|allowed)|pa",
    "loners": LONERS,
    "winner": "winners?|winningteam|wonby",
    "team": "team|pair|side|players",
    "standing": "rank|wins|losses|games|gamesplayed",
    "game_score": f"(?:game|g|set)\\d+(?:{_SCORE}|result)?|{_SCORE}game\\d+",
    "round_score": f"(?:round|rd|r)\\d+(?:{_SCORE})?",
    "night_score": f"(?:week|wk|night)\\d+(?:{_SCORE}|total|[a-z]{{3,9}}\\d+)?",
    "hand_number": "(?:hand|deal)(?:no|num|number)?",
    "not_played": "forfeit(?:ed)?|cancell?ed|void|notplayed",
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
# These cannot change who played or what they scored, so nobody is asked about them.
_ROLES["aside"] = (
    "notes?|comments?|remarks?|paid|dues|fees?|buyin|prizes?|payout|winnings|venue|location|place"
    "|where|host|time|(?:start|end)time|day|e?mail(?:address)?|phone(?:number)?|season|league"
    "|division|id|no|number|pos(?:ition)?|avg|average|(?:best|top)\\d+|nights|weeks|attended"
    "|dealer|scorer|scorekeeper|(?:entered|recorded)by|euchres|.*loners?(?:made)?"
)
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))

IGNORE, _OTHER = "ignore", "other"
# What an organiser can say that a column is. It is then read as if the answer were its heading.
_MEANINGS = (
    Choice(IGNORE, "Nothing that changes a result"),
    Choice("date", "The date"),
    Choice("week", "The week's number"),
    Choice("round", "The round"),
    Choice("table", "The table's number"),
    Choice("team-1", "The first team, or one of its players"),
    Choice("team-2", "The second team, or one of its players"),
    Choice("team-1-score", "The first team's points"),
    Choice("team-2-score", "The second team's points"),
    Choice("score", "The score: like 10-7, or one player's points"),
    Choice("winner", "Who won"),
    Choice("won-or-lost", "Whether the first named won or lost"),
    Choice("name", "The player whose row it is"),
    Choice("partner", "Their partner"),
    Choice("opponent", "One or both of their opponents"),
    Choice("opponent-score", "Their opponents' points"),
    Choice("loners", "Loners made"),
    Choice("not-played", "A mark on games that do not count"),
    Choice(_OTHER, "Something else that changes results"),
)
_SHARED_ROLES = ("team0", "team1", "opponent")  # which two columns may have
_UNHEADED_WATCHED = 10  # columns beyond the last heading
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}

Places = tuple[int, ...]


class Header:
    """A row read as headings. Indexed by a role, it gives the places of the columns with it."""

    def __init__(self, cells: Sequence[str], answers: Answers | None = None) -> None:
        self.cells = [*cells, *[""] * _UNHEADED_WATCHED]
        self.labels = [_label(cell) if cell else "" for cell in self.cells]
        # Without its numbered headings, so that a grid is the same layout after another week.
        self.layout = digest(" ".join(label for label in self.labels if label.isalpha()))
        self.answered: dict[int, str] = {}
        if answers and (answers.given or answers.remembered):
            self._take(answers)
        self.roles: defaultdict[str | None, Places] = defaultdict(tuple)
        for place, label in enumerate(self.labels):
            if match := _ROLE.fullmatch(label):
                self.roles[match.lastgroup] += (place,)
        for role, places in self.roles.items():
            if role not in _SHARED_ROLES:
                self.roles[role] = tuple(p for p in places if p in self.answered) or places

    def _take(self, answers: Answers) -> None:
        for place in range(len(self.cells)):
            meaning = answers.if_any(self.question(place))
            if meaning == _OTHER:
                raise Refusal(
                    f"I cannot read {self.named([place])}. Work it into the names and scores, "
                    "and import the sheet again."
                )
            if meaning:
                self.answered[place], self.labels[place] = meaning, _label(meaning)

    def __getitem__(self, role: str) -> Places:
        return self.roles[role]

    def only(self, *roles: str) -> int | None:
        """The first column of the first of these roles that has one."""
        return next((self[role][0] for role in roles if self[role]), None)

    def title(self, place: int) -> str:
        """A column's heading, or its letter if that would not tell it from the others."""
        heading = shortened(tidy(self.cells[place][:80]), 40)
        if key_of(heading) and self.cells.index(self.cells[place]) == place:
            return heading
        first, last = divmod(place, 26)
        letter = chr(ord("A") + first - 1) * bool(first) + chr(ord("A") + last)
        return f"{heading} ({letter})" if heading else letter

    def question(self, place: int, samples: Sequence[str] = ()) -> Question:
        """What a column is, given some of its cells."""
        title = self.title(place)
        text = f"What is the column {quoted(title)}?"
        if samples:
            text += f" It holds {listed([quoted(cell) for cell in dict.fromkeys(samples)])}."
        key = key_of("column", title)
        return Question(key, text, _MEANINGS, about=f"{key} {self.layout}")

    def unknown(self) -> list[int]:
        """The columns whose heading is not understood, and about which nobody has been asked."""
        known = {*self.answered, *(place for places in self.roles.values() for place in places)}
        return [place for place, label in enumerate(self.labels) if label and place not in known]

    def in_order(self, places: Places) -> Places:
        """Sorted by heading, unless headings repeat and only position tells them apart."""
        if len({self.labels[place] for place in places}) < len(places):
            return places
        return tuple(sorted(places, key=lambda place: self.labels[place].removesuffix("name")[-1]))

    def by_number(self, places: Places) -> Places:
        """Sorted by the number that each of these headings has."""
        return tuple(sorted(places, key=lambda place: int(re.sub(r"\D", "", self.labels[place]))))

    def named(self, places: Iterable[int]) -> str:
        """These columns' headings, for a sentence."""
        return listed([quoted(self.title(place)) for place in places])


def _label(cell: str) -> str:
    text = re.sub(r"\((?!(?:team ?)?[12ab]\)).*?\)|\[.*?\]", "", name_key(cell[:80]))
    return "".join(_NUMBER_WORDS.get(word, word) for word in re.findall(r"[^\W_]+", text))
