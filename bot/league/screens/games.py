"""Past games: a player's history, and one game with its trail."""

from collections.abc import Sequence

from bot.core.screens.names import escaped, in_title
from bot.core.screens.screen import Field, Screen
from bot.league.days import day_at
from bot.league.history import HistoryPage, PastGame
from bot.league.model import HOST, Amendment, Entry
from bot.league.scorekeeping import Recorded
from bot.league.screens.words import (
    names_in,
    numbered,
    page_buttons,
    quotes_escaped,
    shown,
)
from bot.tables.screens.seat_names import COMPUTER
from euchre.league.sheets.sheet import UNNAMED_GUEST, day_words
from euchre.league.tally import best_against, verdict
from euchre.narration import counted
from euchre.seats import Score, Seat, Side
from euchre.user_text import shortened

HISTORY_FOOTER = "Give a game's number to /history for its changes, or to /review for its cards."
_VERDICTS = {"W": "Won", "L": "Lost", "T": "Tied"}
_STEPS_SHOWN = 6  # as many of the longest as one message holds
_REASON_IN_A_LIST = 80


def history_screen(history: HistoryPage, guild_id: int) -> Screen:
    """A page of games, each from the player's own side."""
    buttons = page_buttons(history.page, history.pages, "history", guild_id, history.player.id)
    name = numbered(history.player.name, names_in(history.games[0].roster))
    seats = [(game, _own_seat(game, history)) for game in history.games]
    outcomes = [_outcome(*each) for each in seats]
    return Screen(
        text=history_text(f"{shown(name, 40)} has", history.total, history.page, outcomes),
        title=f"Games · {in_title(name, 40)}",
        body=f"Page {history.page + 1} of {history.pages} · {counted(history.total, 'game')}",
        fields=tuple(listed_game(*each) for each in seats),
        footer=HISTORY_FOOTER,
        rows=buttons,
    )


def history_text(who_has: str, total: int, page: int, outcomes: Sequence[str]) -> str:
    """A page of games in one line, for those who do not see embeds."""
    which = "Earlier" if page else "The latest"
    return f"{who_has} played {counted(total, 'game')}. {which}: {', '.join(outcomes).lower()}."


def game_screen(game: PastGame, guild_id: int, page: int = 0) -> Screen:
    """A game as it stands, and then its changes, newest first."""
    result, trail = game.result, game.trail
    entries = [*(amendment.was for amendment in trail), result.entry]
    steps = [
        Field(
            _change(entries[step], entries[step + 1]),
            f"By {_organiser(game, amendment)}, {_day(game, amendment.at)}\n"
            f"“{escaped(amendment.reason, len(amendment.reason))}”\n"
            f"Was: {', '.join(_sides(game, amendment.was))}",
        )
        for step, amendment in enumerate(trail)
    ][::-1]
    pages = -(-len(steps) // _STEPS_SHOWN)
    page = max(0, min(page, pages - 1))
    sides = _sides(game, result.entry)
    teams = [f"Team {number}: {side}" for number, side in enumerate(sides, 1)]
    buttons = page_buttons(page, pages, "game", guild_id, result.id)
    state = " is void" if result.entry.voided else ", as corrected" if trail else ""
    return Screen(
        text=f"Game {result.id}{state}: {', '.join(sides)}.",
        title=f"Game {result.id}",
        body="\n".join([*teams, " · ".join(_notes(game))]),
        fields=tuple(steps[page * _STEPS_SHOWN :][:_STEPS_SHOWN]),
        rows=buttons,
    )


def recorded_screen(recorded: Recorded, guild_id: int) -> Screen:
    """A game just entered. New guests are named, since a typing error makes one."""
    lines = ["Recorded."]
    if recorded.guests:
        names = ", ".join(shown(name, 40) for name in recorded.guests)
        lines.append(f"New to the league: {names}. `/league correct` mends a mistyped name.")
    lines += map(quotes_escaped, recorded.doubts)
    if recorded.twin:
        lines.append(
            f"Game {recorded.twin} has the same players and score. "
            "If it is the same game, `/league void` one of them."
        )
    return game_screen(recorded.game, guild_id).with_notice("\n".join(lines))


def _own_seat(game: PastGame, history: HistoryPage) -> Seat:
    players = [seat and game.roster[seat].id for seat in game.result.entry.seats]
    return players.index(history.player.id) if history.player.id in players else 0


def _outcome(game: PastGame, seat: Seat) -> str:
    entry = game.result.entry
    return "Void" if entry.voided else outcome_of(entry.score, entry.variant.side_of(seat))


def outcome_of(score: Score, side: Side) -> str:
    """`Won 10–6`, or `Lost 7–10–4`, with this side's own points first."""
    word = _VERDICTS[verdict(score[side], best_against(score, side))]
    return f"{word} {'–'.join(map(str, (score[side], *score[:side], *score[side + 1 :])))}"


def listed_game(game: PastGame, seat: Seat, *, reasons: bool = True) -> Field:
    """A game from one seat, with its last change. `reasons` adds who made that, and why."""
    entry = game.result.entry
    variant = entry.variant
    partners = " & ".join(_name(game, entry.seats[each]) for each in variant.partners_of(seat))
    others = [_team(game, entry, side) for side in variant.other_sides(variant.side_of(seat))]
    lines = [
        partners and f"with {partners}",
        f"v {' and '.join(others)}",
        " · ".join(_notes(game)),
    ]
    if game.trail:
        last = game.trail[-1]
        why = escaped(shortened(last.reason, _REASON_IN_A_LIST), _REASON_IN_A_LIST)
        lines.append(
            f"✏️ {_change(last.was, entry)}" + f" by {_organiser(game, last)}: {why}" * reasons
        )
    heading = f"{_outcome(game, seat)} · game {game.result.id}"
    return Field(heading, "\n".join(filter(None, lines)))


def _notes(game: PastGame) -> list[str]:
    result, day = game.result, game.night_day or game.result.played_on
    notes = (
        day_words(day) if day else result.played_at is not None and _day(game, result.played_at),
        result.round and f"round {escaped(result.round, 12)}",
        result.night_id and "league night",
        "void" if result.entry.voided else not result.ranked and "unranked",
        f"[see it]({game.link})" if game.link else not result.plays and "in person",
    )
    return [note for note in notes if isinstance(note, str)]


def _day(game: PastGame, moment: float) -> str:
    """By the server's time zone, or else by the reader's."""
    return day_words(day_at(moment, game.zone)) if game.zone else f"<t:{int(moment)}:d>"


def _organiser(game: PastGame, amendment: Amendment) -> str:
    return "the bot's host" if amendment.organiser == HOST else _name(game, amendment.organiser)


def _change(before: Entry, after: Entry) -> str:
    return "Voided" if after.voided else "Restored" if before.voided else "Corrected"


def _name(game: PastGame, player: int | None) -> str:
    if not player:
        return f"{COMPUTER} computer" if game.result.plays else UNNAMED_GUEST
    return shown(game.roster[player].name, among=names_in(game.roster))


def _team(game: PastGame, entry: Entry, side: Side) -> str:
    return " & ".join(_name(game, entry.seats[seat]) for seat in entry.variant.seats_of(side))


def _sides(game: PastGame, entry: Entry) -> list[str]:
    return [f"{_team(game, entry, side)} **{entry.score[side]}**" for side in entry.variant.sides]
