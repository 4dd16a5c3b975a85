"""A night's overview, and what is said as its rounds open. Games are seen only as the public's."""

from collections.abc import Callable, Iterable, Sequence

from bot.nights.rounds import Seated
from bot.nights.scene import Scene
from bot.screens import status
from bot.screens.names import COMPUTER, escaped, escaped_seat_names, seat_names
from bot.screens.screen import Button, Colour, Field, Screen, Style, button_id
from euchre.narration import counted
from euchre.seats import SIDES, Score, seats_of
from storage.model import Presence, Status, Table
from storage.nights.model import Booking, Night, Place, Player

# Discord allows 4,096 in a body, 1,024 in a field, and 6,000 in all.
BODY_ROOM, _LIST_ROOM, _SHORT_LIST_ROOM = 4000, 1000, 400
_SHORT_NAME = 10


def length(text: str) -> int:
    """As Discord may count it, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def listed(items: Sequence[str], room: int = _SHORT_LIST_ROOM, between: str = ", ") -> str:
    """As many as there is room for, and a count of the rest."""
    room -= length(f"{between}and {len(items)} more")
    for fitted, item in enumerate(items):
        room -= length(item + between)
        if room < 0:
            return between.join([*items[:fitted], f"and {len(items) - fitted} more"])
    return between.join(items)


def _names(people: Iterable[Player | Place], room: int = _SHORT_LIST_ROOM) -> str:
    return listed([escaped(person.name) for person in people], room)


def table_name(night: Night, booking: Booking) -> str:
    """What its thread is called."""
    return f"Table {booking.number} · Round {night.round}"


def _sides(booking: Booking, show: Callable[[Place], str]) -> str:
    shown = {place.seat: show(place) for place in booking.places}
    return " v ".join(
        " & ".join(shown.get(seat, COMPUTER) for seat in seats_of(side)) for side in SIDES
    )


def summons(night: Night, booking: Booking) -> Screen:
    """A thread's first message. The mentions bring its players in."""
    return Screen(
        text=f"{_sides(booking, lambda place: f'<@{place.user_id}>')}\n"
        f"This is your table for round {night.round}: {counted(night.hands, 'hand')}. "
        "Your cards come by DM, and `/hand` shows them here.",
        pings=tuple(place.user_id for place in booking.places),
    )


def overview(scene: Scene) -> Screen:
    """Who is checked in, and how each table of the latest round stands."""
    night = scene.night
    left_over = "plays with computers" if night.computers else "has a bye"
    return Screen(
        title=_title(night),
        body=_tables(scene) if night.round else _invitation(),
        fields=_attendance(scene),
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
        "-# A round takes you from a practice game, or a table here that has not started."
    )


def _buttons(night: Night) -> tuple[tuple[Button, ...], ...]:
    coming = Button("Check in", button_id("night-in", night.id), Style.GOOD)
    going = Button("Drop out", button_id("night-out", night.id))
    number = night.round + 1
    start = Button(f"Start round {number}", button_id("night-round", night.id, number, 0))
    return ((coming, going) if night.playing or night.unopened else (coming, going, start),)


def _attendance(scene: Scene) -> tuple[Field, ...]:
    night = scene.night
    fields = [Field("Bye", _names(night.byes))] if night.byes else []
    if not night.closed:
        names = _names(scene.expected, _LIST_ROOM) or "Nobody yet"
        fields.append(Field(f"In for round {night.round + 1}: {len(scene.expected)}", names))
    return tuple(fields)


def _tables(scene: Scene) -> str:
    """A few short lines a table, or in a big room one."""
    bookings = scene.night.bookings
    body = "\n\n".join(_table_in_full(scene, booking) for booking in bookings)
    if length(body) <= BODY_ROOM:
        return body
    return listed([_table_in_brief(scene, booking) for booking in bookings], BODY_ROOM, "\n")


def _table_in_full(scene: Scene, booking: Booking) -> str:
    game = scene.games.get(booking.table_id or 0)
    if game is None:
        return f"{_undealt(scene.night, booking)}\n{_sides(booking, lambda p: escaped(p.name))}"
    names, score = escaped_seat_names(game), _score(scene, game)
    lines = [f"<#{booking.thread_id}>"]
    for side in SIDES:
        lines.append(f"**{score[side]}** {' & '.join(names[seat] for seat in seats_of(side))}")
    if game.live:
        lines.append(f"{status.hand_number(game.game.public_view())} · {_awaited(game, names)}")
        absent = [s.seat for s in game.sitters if s.presence in (Presence.AWAY, Presence.LEFT)]
        if absent:
            lines.append(f"-# A stand-in plays for {', '.join(names[seat] for seat in absent)}")
    else:
        lines.append(f"{_outcome(scene, game)} · game {game.id}")
    return "\n".join(lines)


def _table_in_brief(scene: Scene, booking: Booking) -> str:
    game = scene.games.get(booking.table_id or 0)
    if game is None:
        return _undealt(scene.night, booking)
    line = "<#{}> **{}–{}**".format(booking.thread_id, *_score(scene, game))
    if not game.live:
        return f"{line} {_outcome(scene, game)}"
    names = [escaped(name, _SHORT_NAME) for name in seat_names(game)]
    return f"{line} {game.game.public_view().number}/{scene.night.hands} {_awaited(game, names)}"


def _undealt(night: Night, booking: Booking) -> str:
    why = "set aside" if booking.table_id else "not played" if night.closed else "not open yet"
    return f"**Table {booking.number}** · {why}"


def _score(scene: Scene, game: Table) -> Score:
    entry = scene.entries.get(game.id)
    return entry.score if entry else game.game.score


def _awaited(game: Table, names: Sequence[str]) -> str:
    if game.status is Status.PAUSED:
        return "⏸️ paused"
    turn = game.game.turn
    return "dealing" if turn is None else f"👉 **{names[turn]}**"


def _outcome(scene: Scene, game: Table) -> str:
    entry = scene.entries.get(game.id)
    return "No result" if entry is None else "Void" if entry.voided else "✅ Finished"


def hindrances(night: Night, opening: Exception | None, posting: Exception | None = None) -> str:
    """Why tables are not opening, or the overview is not being posted."""
    lines = []
    if opening and night.unopened:
        tables = counted(len(night.unopened), "table")
        lines.append(f"⚠️ I cannot open {tables}: {opening}. `/night round` tries again.")
    if posting:
        lines.append(f"⚠️ I cannot post in <#{night.channel_id}>: {posting}.")
    return "\n".join(lines)


def round_seated(seated: Seated) -> str:
    """For the organiser: the round that is opening, and who is not in it."""
    night = seated.night
    tables = counted(len(night.bookings), "table")
    notes: dict[str, Sequence[Player | Place]] = {
        "Bye": night.byes,
        "At another table, so not in this round": seated.busy,
        "Gave up their seat, so dropped until they check in again": seated.gone,
    }
    lines = [f"{why}: {_names(people)}." for why, people in notes.items() if people]
    return "\n".join([f"Round {night.round}: opening {tables}, each in its own thread.", *lines])


def _still_playing(night: Night) -> str:
    return f"Still playing: {listed([f'<#{booking.thread_id}>' for booking in night.playing])}."


def round_unfinished(night: Night) -> Screen:
    """In place of a new round, while games of the last go on."""
    number = night.round + 1
    route = button_id("night-round", night.id, number, 1)
    return Screen(
        text=f"Round {night.round} is not over. {_still_playing(night)}\n"
        "Wait, or end those games without a result.",
        rows=((Button(f"End them and start round {number}", route, Style.RISKY),),),
    )


def closing(night: Night) -> Screen:
    """For the organiser who has closed the night."""
    where = f"The results go to <#{night.channel_id}>"
    if not night.playing:
        return Screen(text=f"The night is closed. {where}, and `/night status` shows them too.")
    return Screen(
        text=f"The night is closed. {_still_playing(night)}\n{where} when the last game ends.",
        rows=(
            (Button("End them without a result", button_id("night-end", night.id), Style.RISKY),),
        ),
    )
