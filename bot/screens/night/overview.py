"""A night's overview. Games are seen only as the public's."""

from collections.abc import Sequence

from bot.fitting import length, listed
from bot.nights.scene import NightScene
from bot.screens import status
from bot.screens.names import escaped, escaped_names, escaped_seat_names, seat_names
from bot.screens.night.words import BODY_ROOM, names_of, sides_of, table_link
from bot.screens.screen import Button, Colour, Field, Screen, Style, button_id
from euchre.narration import counted
from euchre.seats import SIDES, Score, seats_of
from storage.model import Presence, Status, Table
from storage.nights.model import Booking, Night

_MOST_FIELDS = 23  # Discord's 25, less the two that list people
_FIELD_ROOM = 1000  # of its 1,024
_SHORT_NAME = 8


def overview(scene: NightScene) -> Screen:
    """Who is checked in, and how each table of the latest round stands."""
    night = scene.night
    left_over = "plays with computers" if night.computers else "has a bye"
    body, tables = _tables(scene) if night.round else (_invitation(), [])
    return Screen(
        title=_title(night),
        body=body,
        fields=(*tables, *_attendance(scene)),
        footer=f"{counted(night.hands, 'hand')} a round · anyone left over {left_over}",
        colour=Colour.FELT if night.playing else Colour.YOUR_TURN,
        rows=() if night.closed else _buttons(night),
    )


def _title(night: Night) -> str:
    if not night.round:
        return "League night: check in"
    if night.closed:
        return "League night: the last games"
    if night.unopened:
        return f"Round {night.round}: opening the tables"
    if night.playing:
        tables = counted(len(night.bookings), "table")
        return f"Round {night.round}: {len(night.playing)} of {tables} playing"
    return f"Round {night.round} is over"


def _invitation() -> str:
    return (
        "Tap **Check in** to play. Each round you get a new partner, and I mention you in your "
        "table's thread. You can come or go between rounds.\n"
        "A round takes you from a practice game, or a table here that has not started."
    )


def _buttons(night: Night) -> tuple[tuple[Button, ...], ...]:
    coming = Button("Check in", button_id("night-in", night.id), Style.GOOD)
    going = Button("Drop out", button_id("night-out", night.id))
    number = night.round + 1
    start = Button(f"Start round {number}", button_id("night-round", night.id, number, 0))
    return ((coming, going) if night.playing or night.unopened else (coming, going, start),)


def _attendance(scene: NightScene) -> tuple[Field, ...]:
    night = scene.night
    fields = [Field("Bye", listed(names_of(night.byes)))] if night.byes else []
    if not night.closed:
        names = listed(names_of(scene.expected), _FIELD_ROOM) or "Nobody yet"
        fields.append(Field(f"In for round {night.round + 1}: {len(scene.expected)}", names))
    return tuple(fields)


def _tables(scene: NightScene) -> tuple[str, list[Field]]:
    """A field for each table, or in a big room a line of the body."""
    bookings = scene.night.bookings
    if len(bookings) <= _MOST_FIELDS:
        fields = [_table_in_full(scene, booking) for booking in bookings]
        if sum(length(name + value) for name, value in fields) <= BODY_ROOM:
            return "", fields
    return listed([_table_in_brief(scene, booking) for booking in bookings], BODY_ROOM, "\n"), []


def _table_in_full(scene: NightScene, booking: Booking) -> Field:
    table, game = f"Table {booking.number}", scene.games.get(booking.table_id or 0)
    if game is None:
        sides = sides_of(booking, lambda place: escaped(place.name))
        return Field(f"{table} · {_undealt(scene.night, booking)}", sides)
    names, score = escaped_seat_names(game), _score(scene, game)
    lines = [f"**{score[side]}** {' & '.join(names[s] for s in seats_of(side))}" for side in SIDES]
    thread = table_link(scene.night, booking, "open")
    if not game.live:
        lines.append(f"Game {game.id} · {thread}")
        return Field(f"{table} · {_outcome(scene, game)}", "\n".join(lines))
    if absent := [s.seat for s in game.sitters if s.presence in (Presence.AWAY, Presence.LEFT)]:
        lines.append(f"A stand-in plays for {', '.join(names[seat] for seat in absent)}")
    lines.append(f"{_awaited(game, names)} · {thread}")
    return Field(f"{table} · {status.hand_number(game.game.public_view())}", "\n".join(lines))


def _table_in_brief(scene: NightScene, booking: Booking) -> str:
    """Without a link, for which fifty tables leave no room."""
    table, game = f"**Table {booking.number}**", scene.games.get(booking.table_id or 0)
    if game is None:
        return f"{table} · {_undealt(scene.night, booking)}"
    line = "{} · {}–{}".format(table, *_score(scene, game))
    if not game.live:
        return f"{line} · {_outcome(scene, game)}"
    names = escaped_names(seat_names(game), _SHORT_NAME)
    return f"{line} · hand {game.game.public_view().number} {_awaited(game, names)}"


def _undealt(night: Night, booking: Booking) -> str:
    return "set aside" if booking.table_id else "not played" if night.closed else "not open yet"


def _score(scene: NightScene, game: Table) -> Score:
    entry = scene.entries.get(game.id)
    return entry.score if entry else game.game.score


def _awaited(game: Table, names: Sequence[str]) -> str:
    if game.status is Status.PAUSED:
        return "⏸️ paused"
    turn = game.game.turn
    return "dealing" if turn is None else f"👉 **{names[turn]}**"


def _outcome(scene: NightScene, game: Table) -> str:
    entry = scene.entries.get(game.id)
    return "No result" if entry is None else "Void" if entry.voided else "✅ Finished"
