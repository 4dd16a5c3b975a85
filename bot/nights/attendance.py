"""Which of those who checked in can be seated."""

from collections.abc import Iterable
from contextlib import suppress

from bot.tables.service import Tables
from storage.model import Status, Table
from storage.nights.model import Attendee, Night
from storage.tables import Damaged, Unreadable


async def tables_of(tables: Tables, night: Night) -> dict[int, Table]:
    """The games of the latest round, by id, without any that has been set aside."""
    found = {}
    for booking in night.bookings:
        if booking.table_id:
            with suppress(Unreadable):
                found[booking.table_id] = await tables.get(booking.table_id)
    return found


def expected(night: Night, games: Iterable[Table]) -> list[Attendee]:
    """Those checked in, less any who gave up their seat this round and have not said they stay."""
    gone = {sitter.user_id for game in games for sitter in game.sitters if not sitter.seated}
    return [p for p in night.players if p.user_id not in gone or p.round == night.round]


def gives_way(other: Table, night: Night) -> bool:
    """Whether a quick seat is given up for the night's: only if no one else's game suffers."""
    return other.status is Status.LOBBY and other.guild_id == night.guild_id


async def is_busy(tables: Tables, night: Night, user_id: int) -> bool:
    """Whether this person has a quick game that they keep. Games that can wait do so."""
    try:
        other = await tables.quick_game_of(user_id)
    except Unreadable as unreadable:
        return not isinstance(unreadable, Damaged)  # which has just been set aside, freeing them
    return other is not None and not gives_way(other, night)
