"""The terms of a new night: the last night's, with whatever the organiser changes."""

from dataclasses import replace
from typing import Any

from bot.competitions.terms import CompetitionKind, CompetitionTerms
from euchre.league.standings import Measure
from storage.competitions import competitions
from storage.db.database import Reader

_FIRST = CompetitionTerms(hands=8)


async def next_terms(db: Reader, guild_id: int, **chosen: Any) -> CompetitionTerms:
    """`chosen` are fields of the terms. One that is None stays as it was last time."""
    last = await competitions.load(
        db, await competitions.latest(db, guild_id, CompetitionKind.NIGHT)
    )
    terms = last.terms if last else _FIRST
    given = {name: value for name, value in chosen.items() if value is not None}
    if "hands" in given or "points" in given:
        terms = replace(terms, hands=0, points=0)
    if given.get("in_person"):
        terms = replace(terms, computers=False)
    if given.get("bye") and terms.measure is Measure.AVERAGE:
        terms = replace(terms, measure=Measure.POINTS)  # or the bye would count for nothing
    return replace(terms, **given)
