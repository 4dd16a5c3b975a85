"""A corrected score passes the checks that it would have passed when it was first given."""

from collections.abc import Sequence

from bot.league.model import LeagueResult
from euchre.league.reported_score import check_loners, check_score
from euchre.refusal import Refusal
from euchre.seats import Score
from storage.core.preferences import server_settings
from storage.db.database import Reader
from storage.league.conditions import Conditions


class Doubtful(Refusal):
    """A corrected score is possible only if something else about its game changes too."""

    def __init__(self, game_id: int, score: Score, doubts: Sequence[str]) -> None:
        super().__init__(" ".join(doubts))
        self.game_id, self.score = game_id, score


async def rescored(
    db: Reader,
    guild_id: int,
    result: LeagueResult,
    score: Score,
    conditions: Conditions | None,
    *,
    agreed: bool,
) -> LeagueResult:
    """The result as this score leaves it, with loners and a standing that fit.

    Refuses an impossible score. Unless the organiser has `agreed`, raises `Doubtful` rather than
    drop the loners, make it a game that was cut short, or take what looks like a slip.
    A game that was recorded or imported has no `conditions`, since nobody told us its rules.
    """
    if conditions and result.ranked and not result.plays and _fault(conditions, result.entry.score):
        conditions = None  # played in person, under house rules that have changed since
    stopped, doubts = False, []
    if conditions is None:
        house = (await server_settings(db, guild_id)).rules
        usual = Conditions(house.changed({"players": len(result.entry.seats)}), knockout=False)
        if (fault := _fault(usual, score)) and not _fault(usual, result.entry.score):
            doubts.append(f"{fault} That is under this server's rules, so check it.")
    elif fault := _fault(conditions, score):
        stopped = True
        if result.night_id is None:
            raise Refusal(fault)
        check_score(conditions.rules, score, stopped=True)
        if result.ranked:
            doubts.append(f"{fault} If the game was cut short, it counts for its night only.")
            result = result._replace(ranked=False)
    elif result.night_id and _fault(conditions, result.entry.score):
        result = result._replace(ranked=all(result.entry.seats) and not conditions.stopped)
    if result.loners and any(result.loners):
        try:
            check_loners(score, result.loners)
            if conditions:
                rules, knockout, _ = conditions
                check_score(rules, score, result.loners, stopped=stopped, knockout=knockout)
        except Refusal as fault_of_loners:
            doubts.append(f"{fault_of_loners} If the score is right, I clear the game's loners.")
            result = result._replace(loners=None)
    if doubts and not agreed:
        raise Doubtful(result.id, score, doubts)
    return result


def _fault(conditions: Conditions, score: Score) -> str | None:
    """Why a whole game cannot have had this score."""
    try:
        check_score(conditions.rules, score, knockout=conditions.knockout)
    except Refusal as fault:
        return str(fault)
    return None
