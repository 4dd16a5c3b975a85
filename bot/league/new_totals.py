"""Which of a score sheet's totals the league lacks, and which night each belongs to."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from bot.league.model import LeaguePlayer
from euchre.league.nights import Night, NightKey
from euchre.league.sheets.questions import Answers, Choice, Question
from euchre.league.sheets.sheet import SheetNight, SheetTotal, quoted
from euchre.league.tally import PlayerId
from euchre.narration import counted

Named = Callable[[str], LeaguePlayer | None]

_REPLACE = Choice("replace", "Replace the stored totals with the sheet's")
_KEEP = Choice("keep", "Keep the stored totals")
_NEW = Choice("new", "It is another night")


class NewNight(NamedTuple):
    """Totals to store, for a night that is new or that the league already has."""

    season: int
    key: NightKey
    totals: Sequence[SheetTotal]


class _Likeness(NamedTuple):
    """A sheet's totals for a night, sorted by how they compare with a stored night's."""

    night: Night
    same: list[SheetTotal]
    changed: list[tuple[SheetTotal, int]]  # each with the stored points
    added: list[SheetTotal]


def new_totals(
    nights: Sequence[SheetNight],
    stored: Sequence[Night],
    season: int,
    named: Named,
    answers: Answers,
    odd_rows: list[str],
) -> tuple[list[NewNight], int]:
    """The totals to store, and how many the league has already. Asks before any is replaced."""
    free, found, already = list(stored), [], 0
    taken = {NightKey(*night.key[:2]) for night in stored if night.season == season}
    for night in nights:
        totals = _one_a_player(night.totals, named, odd_rows)
        like = _stored_as(night, totals, free, season)
        answer = answers.to(_question(night, like)) if like and like.changed else None
        if like and not (answer == _NEW.answer and _has_no_key(night)):
            free = [other for other in free if other is not like.night]
            new = like.added + [total for total, _ in like.changed if answer == _REPLACE.answer]
            already += len(totals) - len(new)
            found.append(NewNight(like.night.season, like.night.key, sorted(new)))
        else:
            taken.add(key := _free_key(night, taken))
            found.append(NewNight(season, key, list(totals.values())))
    return [night for night in found if night.totals], already


def _one_a_player(
    totals: Sequence[SheetTotal], named: Named, odd_rows: list[str]
) -> dict[PlayerId | str, SheetTotal]:
    """The totals by player, or by name for someone new."""
    found: dict[PlayerId | str, SheetTotal] = {}
    for total in totals:
        player = named(total.name)
        first = found.setdefault(player.linked_to or player.id if player else total.name, total)
        names = f"{quoted(first.name)} and {quoted(total.name)}"
        odd = f"Row {total.row}: {names} are linked as one person, who has one total a night."
        if first is not total and odd not in odd_rows:
            odd_rows.append(odd)
    return found


def _stored_as(
    night: SheetNight, totals: dict[PlayerId | str, SheetTotal], stored: list[Night], season: int
) -> _Likeness | None:
    """The stored night that this one is, by its date, its name or its totals."""
    found = []
    for other in stored:
        day, name, _ = other.key
        if night.played_on and day:
            if night.played_on == day:
                found.append(_likeness(other, totals))
        elif night.name and not day and other.season == season and _is_numbered_alike(night, name):
            if night.name == name:
                found.append(_likeness(other, totals))
        elif _resembles(like := _likeness(other, totals), loosely=_has_no_key(night)):
            found.append(like)
    return max(found, key=lambda like: len(like.same), default=None)


def _is_numbered_alike(night: SheetNight, name: str | None) -> bool:
    """Whether both are weeks, say, so that only their numbers can make them one night."""
    return (night.name or "").split()[:1] == (name or "").split()[:1]


def _has_no_key(night: SheetNight) -> bool:
    return not (night.played_on or night.name)


def _resembles(like: _Likeness, *, loosely: bool) -> bool:
    """Whether every stored total is in the sheet, or `loosely` at least half of them."""
    needed = len(like.night.scores) / (1 + loosely)
    return len(like.same) >= needed and (len(like.same) > 1 or not (like.changed or like.added))


def _likeness(night: Night, totals: dict[PlayerId | str, SheetTotal]) -> _Likeness:
    like = _Likeness(night, [], [], [])
    for player, total in totals.items():
        score = None if isinstance(player, str) else night.scores.get(player)
        if score is None:
            like.added.append(total)
        elif score.points == total.points and total.loners in (None, score.loners):
            like.same.append(total)
        else:
            like.changed.append((total, score.points))
    return like


def _question(night: SheetNight, like: _Likeness) -> Question:
    total, was = like.changed[0]
    title = quoted(like.night.key.title)
    figure = f"{total.points}, not {was}" if total.points != was else "other loners"
    text = (
        f"The league already has the night {title}, and the sheet differs from it in "
        f"{counted(len(like.changed), 'total')}. Row {total.row} gives {quoted(total.name)} "
        f"{figure}. What should be done wherever it differs?"
    )
    if _has_no_key(night):
        return Question("same-night", text, (_REPLACE, _KEEP, _NEW))
    return Question("changed", text, (_REPLACE, _KEEP))


def _free_key(night: SheetNight, taken: set[NightKey]) -> NightKey:
    """A key for a new night. One with no date or name is numbered after the season's others."""
    if _has_no_key(night):
        keys = (NightKey(name=f"Night {number}") for number in count(len(taken) + 1))
    else:
        names = (f"{night.name or ''} {n}".strip() if n > 1 else night.name for n in count(1))
        keys = (NightKey(night.played_on, name) for name in names)
    return next(key for key in keys if key not in taken)
