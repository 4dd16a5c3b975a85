"""What the league's screens have in common: names, records and page buttons."""

import re
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Protocol

from bot.core.screens.names import escaped, plain
from bot.core.screens.refusals import RefusalWithButtons
from bot.core.screens.screen import LABEL_LENGTH, Button, Screen, button_id
from bot.league.model import KnownPlayers
from bot.tables.terms import HANDED
from euchre.league.standings import Standing
from euchre.league.tally import Tally
from euchre.look_alikes import told_apart
from euchre.narration import counted
from euchre.refusal import Refusal
from euchre.user_text import short_name

_QUOTED = re.compile("(?<=“).+(?=”)", re.DOTALL)


def shown(name: str, length: int = 18, among: Sequence[str] = ()) -> str:
    """A league name, escaped and cut short so that it stays different from those `among`."""
    return escaped(short_name(numbered(name, among), length, among), length)


def numbered(name: str, among: Sequence[str]) -> str:
    """The name as it is shown, with `#2` or later if it looks like one of those `among`."""
    return told_apart({each: each for each in (*among, name)})[name]


def names_in(roster: KnownPlayers) -> list[str]:
    """Every name in a league."""
    return [player.name for player in roster.players.values()]


def quotes_escaped(sentence: str) -> str:
    """One of our sentences, with whatever it quotes made safe to show."""
    return _QUOTED.sub(lambda quote: escaped(quote[0], len(quote[0])), sentence)


@asynccontextmanager
async def escaping_refusals() -> AsyncIterator[None]:
    """Decorates a command whose refusals quote names and cells, which must stay text."""
    try:
        yield
    except RefusalWithButtons:
        raise  # a screen, which is escaped already
    except Refusal as refusal:
        raise Refusal(quotes_escaped(str(refusal))) from None


class _Record(Protocol):
    """Anything that counts games won, lost and tied."""

    @property
    def wins(self) -> int: ...
    @property
    def losses(self) -> int: ...
    @property
    def ties(self) -> int: ...


def record_of(record: _Record) -> str:
    """`5 won, 2 lost`, and ties only if there were any."""
    ties = f", {record.ties} tied" if record.ties else ""
    return f"{record.wins} won, {record.losses} lost{ties}"


def games_of(tally: Tally) -> str:
    """`7 games: 5 won, 2 lost`"""
    return f"{counted(tally.games, 'game')}: {record_of(tally)}"


def place_of(row: Standing) -> str:
    """`3.`, or a dash for too few games."""
    return f"{row.rank}." if row.rank else "–"


def games_numbered(ids: range) -> str:
    """`games 4 to 9`, or `game 4`."""
    return f"games {ids[0]} to {ids[-1]}" if len(ids) > 1 else f"game {ids[0]}"


def page_buttons(
    page: int, pages: int, verb: str, *arguments: object, size: int = 4
) -> tuple[tuple[Button, ...], ...]:
    """A row to go back and on, if there is anywhere to go. The page and `size` end the route."""
    buttons = tuple(
        Button(label, sized(button_id(verb, *arguments, to), size), disabled=not 0 <= to < pages)
        for label, to in (("◀ Previous", page - 1), ("Next ▶", page + 1))
    )
    return (buttons,) if pages > 1 else ()


def sized(route: str, size: int) -> str:
    """A button's id with a number of players as its last argument, which is four if left off."""
    return route if size == 4 else f"{route}:{size}"


def size_buttons(shown: int, sizes: Sequence[int], route: Callable[[int], str]) -> list[Button]:
    """A button for each of these numbers of players but the one that is being shown."""
    return [Button(HANDED[size].capitalize(), route(size)) for size in sizes if size != shown]


def size_note(size: int) -> str:
    """` · two-handed` for a title. Four-handed goes without saying."""
    return "" if size == 4 else f" · {HANDED[size]}"


def server_choice(names: Mapping[str, str], above: Screen | None = None) -> Screen:
    """A button for each server, given its name by the button's id, under any screen `above`."""
    buttons = [
        Button(plain(name, LABEL_LENGTH) or "A server", route) for route, name in names.items()
    ]
    rows = tuple(tuple(buttons[at : at + 5]) for at in range(0, len(buttons), 5))
    if above is None:
        return Screen(text="Which server?", rows=rows)
    text = f"{above.text} Tap a server for your statistics there."
    return replace(above, text=text, rows=(*rows, *above.rows)[:5])
