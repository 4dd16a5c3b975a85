"""A night's overview. Games are seen only as the public's."""

from collections.abc import Sequence
from dataclasses import replace

from bot.competitions.model import Booking, Competition
from bot.competitions.namesakes import distinct_names
from bot.competitions.scene import NightScene
from bot.competitions.screens.match.cards import match_state
from bot.competitions.screens.match.score_forms import report_state
from bot.competitions.screens.match.words import (
    BODY_ROOM,
    called,
    name_of,
    names_of,
    sides_of,
    table_link,
    versus,
)
from bot.competitions.screens.night.in_person import table_buttons
from bot.competitions.screens.night.results import first_placed, leaderboard
from bot.competitions.terms import CompetitionTerms, Pairing
from bot.competitions.tournament import match_of
from bot.core.fitting import length, listed
from bot.core.screens.names import escaped, escaped_names
from bot.core.screens.screen import Button, Colour, Field, Screen, Style, button_id
from bot.league.screens.standings import ranking_rules
from bot.tables.model import Presence, Reason, Status, Table
from bot.tables.screens import status
from bot.tables.screens.seat_names import escaped_seat_names, seat_names
from euchre.narration import counted
from euchre.seats import SIDES, Score, seats_of

_MOST_FIELDS = 22  # Discord's 25, less the three that list people
_EMBED_ROOM = 5800  # of its 6,000
_FIELD_ROOM = 1000  # of its 1,024
_SHORT_NAME = 8


def overview(scene: NightScene) -> Screen:
    """Who is checked in, how each table of the latest round stands, and who leads."""
    night = scene.night
    below = [*_leaders(scene), *_attendance(scene)]
    room = _EMBED_ROOM - sum(length(name + value) for name, value in below)
    body, tables = _tables(scene, min(room, BODY_ROOM)) if night.round else (_invitation(night), [])
    return Screen(
        text=_gist(scene),
        title="League night",
        body=body,
        fields=(*tables, *below),
        footer=terms_in_words(night.terms),
        colour=Colour.FELT if night.outstanding else Colour.YOUR_TURN,
        rows=_buttons(night),
    )


def _gist(scene: NightScene) -> str:
    night = scene.night
    if not night.round:
        return f"League night: check in to play. {len(scene.expected)} in so far."
    if night.terms.in_person and night.outstanding:
        return f"Round {night.round}. Still out: " + listed(
            [_still_out(night, booking) for booking in night.outstanding], between="; "
        )
    if night.closed:
        return "League night: the last games"
    if night.unopened:
        return f"Round {night.round}: opening the tables"
    if night.playing:
        tables, due_at = counted(len(night.bookings), "table"), night.playing[0].due_at
        limit = f". Time is up {status.moment(due_at)}" if due_at else ""
        return f"Round {night.round}: {len(night.playing)} of {tables} playing{limit}"
    leaders = listed(first_placed(scene.results)) if scene.results else ""
    return f"Round {night.round} is over" + (f". In the lead: **{leaders}**" if leaders else "")


def _still_out(night: Competition, booking: Booking) -> str:
    """The table, and why if it has reported."""
    if not booking.reports:
        return called(night, booking)
    report = booking.reports[0]
    return f"{called(night, booking)} ({'reported' if report.stands_at else report_state(report)})"


def terms_in_words(terms: CompetitionTerms) -> str:
    game = counted(terms.hands, "hand") if terms.hands else f"A game to {terms.points}"
    parts = [
        f"{game} a round" + (f", in {counted(terms.minutes, 'minute')}" if terms.minutes else ""),
        f"anyone left over {'plays with computers' if terms.computers else 'has a bye'}",
    ]
    if terms.bye and not terms.computers:
        parts[-1] += f", which scores {terms.bye}"
    return " · ".join(parts if terms.pairing is Pairing.ROTATE else [*parts, terms.pairing])


def _invitation(night: Competition) -> str:
    if night.terms.in_person:
        return (
            "Tap **Check in** to play, and **Guests** for anyone with you who is not on Discord. "
            "Each round I post who sits where. You can come or go between rounds."
        )
    return (
        "Tap **Check in** to play. Each round you get a new partner, and I mention you in your "
        "table's thread. You can come or go between rounds.\n"
        "If you are waiting for another game to start, I move you when a round does."
    )


def _buttons(night: Competition) -> tuple[tuple[Button, ...], ...]:
    real, number = night.terms.in_person, night.round + 1
    at_the_table = table_buttons(night) if real and night.round else ()
    tables = Button("Tables", button_id("matches", night.id, 0, 0))
    if night.closed:
        return ((*at_the_table[1:], tables),) if real else ()
    coming = Button("Check in", button_id("night-in", night.id), Style.GOOD)
    going = Button("Drop out", button_id("night-out", night.id))
    guests = Button("Guests", button_id("night-guests", night.id, 0))
    start = Button(f"Start round {number}", button_id("night-round", night.id, number, 0))
    if real:
        running = Button("Organise", button_id("night-organise", night.id)), start
        return at_the_table, (coming, going, guests), (tables, *running) if night.round else running
    if night.playing or night.unopened:
        return ((coming, going, tables),)
    return (coming, going), (tables, start) if night.round else (start,)


def _leaders(scene: NightScene) -> list[Field]:
    if not (scene.results and scene.results.rows):
        return []
    rules = f"\n*{ranking_rules(scene.results.ranking)}*"
    rows = listed(leaderboard(scene.results), _FIELD_ROOM - length(rules), "\n")
    return [Field("Leaderboard", rows + rules)]


def _attendance(scene: NightScene) -> tuple[Field, ...]:
    night = scene.night
    fields = [Field("Bye", listed(names_of(night, night.byes)))] if night.byes else []
    if not night.closed:
        names = listed(names_of(night, scene.expected), _FIELD_ROOM) or "Nobody yet"
        fields.append(Field(f"In for round {night.round + 1}: {len(scene.expected)}", names))
    return tuple(fields)


def _tables(scene: NightScene, room: int) -> tuple[str, list[Field]]:
    """A field for each table, or in a big room a line of the body."""
    night, bookings = scene.night, scene.night.this_round
    if night.terms.in_person:
        return _real_tables(night, room), []
    if len(bookings) <= _MOST_FIELDS:
        fields = [_table_in_full(scene, booking) for booking in bookings]
        if sum(length(name + value) for name, value in fields) <= room:
            return "", fields
    return listed([_table_in_brief(scene, booking) for booking in bookings], room, "\n"), []


def _real_tables(night: Competition, room: int) -> str:
    """Those still out, of any round, and then the rest of this one."""
    out = night.outstanding
    bookings = [*out, *(booking for booking in night.this_round if booking not in out)]
    entries = [
        f"**{called(night, booking)}** · {versus(night, booking)}\n"
        + ("⏳ " if booking in out else "✅ ")
        + match_state(night, booking, match_of(night, booking))
        for booking in bookings
    ]
    return listed(entries, room, "\n")


def _table_in_full(scene: NightScene, booking: Booking) -> Field:
    table, game = f"Table {booking.number}", scene.games.get(booking.table_id or 0)
    if game is None:
        sides = sides_of(booking, lambda place: escaped(name_of(scene.night, place)))
        return Field(f"{table} · {_undealt(scene.night, booking)}", sides)
    names, score = escaped_seat_names(_renamed(scene.night, game)), _score(booking, game)
    lines = [f"**{score[side]}** {' & '.join(names[s] for s in seats_of(side))}" for side in SIDES]
    thread = table_link(scene.night, booking, "open")
    if not game.live:
        lines.append(f"Game {game.id} · {thread}")
        return Field(f"{table} · {_outcome(booking, game)}", "\n".join(lines))
    if absent := [s.seat for s in game.sitters if s.presence in (Presence.AWAY, Presence.LEFT)]:
        lines.append(f"A stand-in plays for {', '.join(names[seat] for seat in absent)}")
    lines.append(f"{_awaited(game, names)} · {thread}")
    return Field(f"{table} · {status.hand_number(game.game.public_view())}", "\n".join(lines))


def _table_in_brief(scene: NightScene, booking: Booking) -> str:
    """Without a link, for which fifty tables leave no room."""
    table, game = f"**Table {booking.number}**", scene.games.get(booking.table_id or 0)
    if game is None:
        return f"{table} · {_undealt(scene.night, booking)}"
    line = "{} · {}–{}".format(table, *_score(booking, game))
    if not game.live:
        return f"{line} · {_outcome(booking, game)}"
    names = escaped_names(seat_names(_renamed(scene.night, game)), _SHORT_NAME)
    return f"{line} · hand {game.game.public_view().number} {_awaited(game, names)}"


def _renamed(night: Competition, game: Table) -> Table:
    """The game with its players named as in the night, since look-alikes may be at two tables."""
    names = distinct_names(night)
    sitters = (replace(each, name=names.get(each.user_id, each.name)) for each in game.sitters)
    return replace(game, sitters=tuple(sitters))


def _undealt(night: Competition, booking: Booking) -> str:
    return "set aside" if booking.table_id else "not played" if night.closed else "not open yet"


def _score(booking: Booking, game: Table) -> Score:
    return booking.games[0].score if booking.games else game.game.score


def _awaited(game: Table, names: Sequence[str]) -> str:
    if game.status is Status.PAUSED:
        return "⏸️ paused"
    turn = game.game.turn
    return "dealing" if turn is None else f"👉 **{names[turn]}**"


def _outcome(booking: Booking, game: Table) -> str:
    if not booking.games or booking.games[0].voided:
        return "Void" if booking.games else "No result"
    return "✅ Stopped early" if game.reason is Reason.STOPPED else "✅ Finished"
