"""A person's own `/stats` and `/history`. These must never be shown to anyone else."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.league.screens.games import HISTORY_FOOTER, history_text, listed_game, outcome_of
from bot.league.screens.words import page_buttons, record_of, size_note
from bot.skill.figures import RANKED_HANDS, PlayerSkill
from bot.skill.model import OwnGame
from bot.skill.own_record import OwnHistory, OwnRecord, wins_and_losses
from bot.skill.screens.figures import average_words, play_lines
from bot.skill.screens.report import hiding_button
from bot.tables.kinds import Kind
from bot.tables.terms import HANDED
from euchre.narration import counted
from euchre.players.levels import LEVELS

MY_GAMES = Button("Games", button_id("mygames", 0))
_PRIVATE = "Only you see your games from other places."
_SET_DEALS = {Kind.GUIDED: "Guided game", Kind.DAILY: "Daily deals"}


def record_screen(record: OwnRecord, *, hidden: bool) -> Screen:
    """The record by itself, where there is no league to show with it."""
    ended = record_of(wins_and_losses(record.games))
    return Screen(
        text=f"You have played {counted(len(record.games), 'game')}: {ended}.",
        title="Your record",
        fields=_fields(record),
        footer=_PRIVATE,
        rows=((MY_GAMES,), *_hiding_row(record, hidden=hidden)),
    )


def with_record(stats: Screen, record: OwnRecord, skill: PlayerSkill) -> Screen:
    """A person's statistics in one league, followed by their record everywhere."""
    notes = []
    if RANKED_HANDS <= skill.league.hands != record.loss.hands:
        notes.append(f"In this league: {average_words(skill.league)}.")
    if skill.hidden:
        notes.append("Your average is hidden from others.")
    return replace(
        stats,
        fields=(*stats.fields, *_fields(record, notes)),
        footer=f"{stats.footer} {_PRIVATE}".strip(),
        rows=(*stats.rows, *_hiding_row(record, hidden=skill.hidden)),
    )


def _hiding_row(record: OwnRecord, *, hidden: bool) -> list[tuple[Button, ...]]:
    """Only someone whose games are in a league has an average that others see."""
    seen = record.loss.hands and any(game.guild_id for game in record.games)
    return [(hiding_button(hidden),)] if seen or hidden else []


def _fields(record: OwnRecord, notes: Sequence[str] = ()) -> tuple[Field, ...]:
    fields = [Field("All your games", _results(record.games))] if record.games else []
    lines = play_lines(record.loss, record.trend, "your") if record.loss.hands else []
    if habit := record.habit:
        lines.append(f"💡 **{habit.sentence}** ({habit.times} times out of {habit.chances})")
    if lines := [*lines, *notes]:
        fields.append(Field(f"Your play{size_note(record.size)}", "\n".join(lines)))
    return tuple(fields)


def _results(games: Sequence[OwnGame]) -> str:
    """By whom they were against, and then by size if any was not four-handed."""
    order = [_company(None), *map(_company, LEVELS), *_SET_DEALS.values()]
    groups = [{name: [game for game in games if _kind_of(game) == name] for name in order}]
    if any(game.size != 4 for game in games):
        groups.append(
            {
                name.capitalize(): [game for game in games if game.size == size]
                for size, name in HANDED.items()
            }
        )
    return "\n\n".join(map(_lines, groups))


def _lines(groups: Mapping[str, Sequence[OwnGame]]) -> str:
    return "\n".join(
        f"{name}: {record_of(wins_and_losses(games))}" for name, games in groups.items() if games
    )


def _kind_of(game: OwnGame) -> str:
    return (game.kind and _SET_DEALS.get(game.kind)) or _company(game.computers)


def _company(level: str | None) -> str:
    return f"v {level} computers" if level else "With friends"


def own_history_screen(history: OwnHistory, guild_id: int | None) -> Screen:
    """A page of games. Organisers' reasons for changes are given only in their own server."""
    outcomes = [
        "Void" if game.voided else outcome_of(game.score, game.side) for game in history.games
    ]
    fields = []
    for game, outcome in zip(history.games, outcomes, strict=True):
        if past := history.details.get(game.id):
            fields.append(listed_game(past, game.seat, reasons=game.guild_id == guild_id))
        else:
            words = f"{_kind_of(game)}{size_note(game.size)}\n<t:{int(game.at)}:d>"
            fields.append(Field(f"{outcome} · game {game.id}", words))
    return Screen(
        text=history_text("You have", history.total, history.page, outcomes),
        title="Your games",
        body=f"Page {history.page + 1} of {history.pages} · {counted(history.total, 'game')}",
        fields=tuple(fields),
        footer=f"{HISTORY_FOOTER} {_PRIVATE}",
        rows=page_buttons(history.page, history.pages, "mygames"),
    )
