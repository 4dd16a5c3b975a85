"""Who played for a named team. If it has had more than two players, the organiser is asked."""

from collections.abc import Mapping, Sequence

from euchre.league.sheets.names import name_key
from euchre.league.sheets.questions import Answers, Choice, Question, key_of
from euchre.league.sheets.sheet import Partners, quoted

_ONWARD = ",onward"
_MOST_PAIRS = 12  # each is offered in two ways, and a menu holds 25


class Lineups:
    """The pairs of the teams that one tab names."""

    def __init__(self, teams: Mapping[str, Sequence[Partners]], answers: Answers, tab: str) -> None:
        self._teams = {name_key(name): pairs for name, pairs in teams.items()}
        self._answers, self._tab = answers, tab
        self._of_night: dict[tuple[str, str], Partners] = {}
        self._onward: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._teams)

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._teams

    def pair(self, name: str, row: int, night: str, texts: Sequence[str]) -> Partners | None:
        """The two who played for this team in a row, or None if no team has the name.

        `night` is the row's date or week, if it has one. A team has one pair all night.
        """
        team = name_key(name)
        pairs = self._teams.get(team, ())
        if len(pairs) < 2:
            return pairs[0] if pairs else None
        occasion = team, night or f"row {row}"
        if occasion not in self._of_night:
            by_answer = {"+".join(sorted(map(name_key, p))): p for p in pairs[:_MOST_PAIRS]}
            question = self._question(name, row, night, texts, by_answer)
            answer = self._answers.if_any(question) or self._onward.get(team)
            answer = answer or self._answers.to(question)
            if answer not in by_answer:
                answer = self._onward[team] = answer.removesuffix(_ONWARD)
            # Rows that are added to the sheet later may be another pair's.
            self._answers.remember(question, answer)
            self._of_night[occasion] = by_answer[answer]
        return self._of_night[occasion]

    def _question(
        self, name: str, row: int, night: str, texts: Sequence[str], pairs: Mapping[str, Partners]
    ) -> Question:
        only = "that night" if night else "that row"
        choices = tuple(
            Choice(answer + ending, f"{' & '.join(pair)}, {words}")
            for answer, pair in pairs.items()
            for ending, words in (("", f"{only} only"), (_ONWARD, "from that row down"))
        )
        return Question(
            key_of("team", name, self._tab, "row", row),
            f"The team {quoted(name)} has had more than two players. Who played for it in row "
            f"{row}{f' ({quoted(night)})' * bool(night)}?",
            choices,
            about="\n".join(("team", name, *texts, "" if night else str(row))),
        )
