"""One player's statistics."""

from functools import partial

from bot.core.screens.names import escaped, in_title
from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.league.careers import Career
from bot.league.screens.words import (
    form_of,
    games_of,
    names_in,
    numbered,
    record_of,
    shown,
    size_buttons,
    size_note,
    sized,
)
from euchre.league.company import SharedGames
from euchre.league.play import HandCounts
from euchre.league.rating import PROVISIONAL_GAMES
from euchre.narration import counted

_RIVALS = 5


def stats_screen(
    career: Career, guild_id: int, viewer: int | None, *, share: bool = False
) -> Screen:
    """Everything in words. The chart of the rating is added beside it where it can be."""
    fields = [Field(escaped(career.standings.season.name, 50), _season(career))]
    if career.play.hands or career.sheet_loners:
        fields.append(Field("Calling", _calling(career.play, career.sheet_loners)))
    if career.play.bower_hands:
        fields.append(Field("The deal", _deal(career.play)))
    if partner := career.company.best_partner():
        fields.append(Field("Best partner", _record(career, partner)))
    if career.company.opponents():
        fields.append(Field("Head to head", _head_to_head(career, viewer)))
    buttons = [Button("Games", button_id("history", guild_id, career.player.id, 0))]
    size, player = career.standings.size, career.player.id
    if share:
        buttons.append(Button("Share", sized(button_id("sharestats", player), size)))
    buttons += size_buttons(size, career.sizes, partial(button_id, "stats", guild_id, player))
    return Screen(
        text=_gist(career),
        title=f"Stats · {in_title(_name(career), 40)}{size_note(size)}",
        fields=tuple(fields),
        footer="All but the first section cover every season: "
        f"{counted(career.games, 'ranked game')}.",
        rows=(tuple(buttons),),
    )


def _name(career: Career) -> str:
    return numbered(career.player.name, names_in(career.standings.roster))


def _gist(career: Career) -> str:
    whose = f"**{shown(_name(career), 40)}** in {shown(career.standings.season.name, 50)}"
    whose += size_note(career.standings.size)
    if career.row is None:
        return f"{whose}: no ranked games yet."
    rank, tally = career.row.rank, career.row.tally
    place = f"rank {rank}" if rank else "not yet ranked"
    if not tally.games:
        return f"{whose}: {place}, after {counted(tally.nights.attended, 'night')}."
    return f"{whose}: {place}, {record_of(tally)}, rated {round(tally.rating)}."


def _season(career: Career) -> str:
    if career.row is None:
        return "No ranked games yet."
    rank, tally = career.row.rank, career.row.tally
    ranked = sum(row.rank is not None for row in career.standings.rows)
    needed = career.standings.ranking.games_needed(tally)
    place = (
        f"Rank **{rank}** of {ranked}" if rank else f"Ranked after {counted(needed, 'more game')}"
    )
    if nights := tally.nights.attended:
        place += f"\n{counted(nights, 'night')}, the highest {tally.nights.high}"
    if not tally.games:
        return place
    settling = f", provisional to game {PROVISIONAL_GAMES}" if tally.provisional else ""
    average = f"{tally.average:.2f} pts/game · " if tally.scoring_games else ""
    return (
        f"{place}\n"
        f"{games_of(tally)}\n"
        f"{average}{form_of(tally)}\n"
        f"Rating **{round(tally.rating)}**{settling}"
    )


def _calling(play: HandCounts, sheet_loners: int) -> str:
    lines = []
    if play.hands:
        lines = [
            f"Called {play.calls} of {counted(play.hands, 'hand')} ({play.calls / play.hands:.0%})",
            f"Made {play.made} · euchred {play.euchred} · marches {play.marches}",
        ]
    if play.loners:
        lines.append(f"Loners: tried {play.loners} · made {play.loners_made}")
    if sheet_loners:
        lines.append(f"Loners made on score sheets: {sheet_loners}")
    return "\n".join(lines)


def _deal(play: HandCounts) -> str:
    usual = play.bowers_usual
    return (
        f"Bowers dealt: **{play.bowers}** · expected {play.bowers_expected:.1f}\n"
        f"A fair deal gives {usual[0]} to {usual[-1]} in the upcard's suit, about 19 times in 20."
    )


def _record(career: Career, record: SharedGames) -> str:
    roster = career.standings.roster
    name = shown(roster[record.other].name, among=names_in(roster))
    return f"{name} · {record_of(record)}"


def _head_to_head(career: Career, viewer: int | None) -> str:
    """The opponents met most often, and whoever is asking."""
    roster = career.standings.roster
    return "\n".join(
        f"v {_record(career, record)}"
        for place, record in enumerate(career.company.opponents())
        if place < _RIVALS or (viewer and roster[record.other].user_id == viewer)
    )
