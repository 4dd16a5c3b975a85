"""One player's statistics."""

from functools import partial

from bot.core.screens.names import escaped, in_title
from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.league.careers import Career
from bot.league.screens.words import (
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
from euchre.league.tally import FORM_GAMES
from euchre.narration import counted

_RIVALS = 5
# A figure is left out until this much play lies behind it.
_LUCK_HANDS = 100
_PARTNER_GAMES = 3


def stats_screen(
    career: Career,
    guild_id: int,
    viewer: int | None,
    *,
    share: bool = False,
    games: Button | None = None,
) -> Screen:
    """Everything in words. `games` takes the place of the button to this league's history."""
    fields = [Field(escaped(career.standings.season.name, 50), _season(career))]
    if career.play.calls or career.sheet_loners:
        fields.append(Field("Making trump", _calling(career.play, career.sheet_loners)))
    if career.play.bower_hands >= _LUCK_HANDS:
        fields.append(Field("Luck of the deal", _luck(career.play)))
    partner = career.company.best_partner()
    if partner and partner.games >= _PARTNER_GAMES and partner.wins > partner.losses:
        fields.append(Field("Best partner", _record(career, partner)))
    if career.company.opponents():
        fields.append(Field("Head to head", _head_to_head(career, viewer)))
    buttons = [games or Button("Games", button_id("history", guild_id, career.player.id, 0))]
    size, player = career.standings.size, career.player.id
    if share:
        buttons.append(Button("Share", sized(button_id("sharestats", player), size)))
    buttons += size_buttons(size, career.sizes, partial(button_id, "stats", guild_id, player))
    return Screen(
        text=_gist(career),
        title=f"Stats · {in_title(_name(career), 40)}{size_note(size)}",
        fields=tuple(fields),
        footer="Rank and rating are this season's. The rest covers every season."
        if career.standings.seasons > 1 and len(fields) > 1
        else "",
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
    lines = [place, games_of(tally)]
    if tally.games > FORM_GAMES:
        lines.append(f"Won {tally.form.count('W')} of the last {FORM_GAMES}")
    if tally.scoring_games and career.standings.ranking.measure.in_points:
        lines.append(f"{tally.average:.2f} points a game")
    rough = f", a rough guess until game {PROVISIONAL_GAMES}" if tally.provisional else ""
    return "\n".join([*lines, f"Rating **{round(tally.rating)}**{rough}"])


def _calling(play: HandCounts, sheet_loners: int) -> str:
    lines = (
        (play.calls, f"Named trump in {play.calls} of {counted(play.hands, 'hand')}"),
        (play.euchred, f"Was euchred {_times(play.euchred)}"),
        (play.marches, f"Took all five tricks {_times(play.marches)}"),
        (play.loners, f"Went alone {_times(play.loners)}"),
        (play.loners_made, f"Took all five alone {_times(play.loners_made)}"),
        (sheet_loners, f"Made {counted(sheet_loners, 'loner')} in games played in person"),
    )
    return "\n".join(line for happened, line in lines if happened)


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _luck(play: HandCounts) -> str:
    usual = play.bowers_usual
    luck = "Ordinary" if play.bowers in usual else "Good" if play.bowers > usual[0] else "Bad"
    return (
        f"**{luck} luck**: {counted(play.bowers, 'bower')} in {play.bower_hands} hands.\n"
        f"Most players get {usual[0]} to {usual[-1]}."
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
