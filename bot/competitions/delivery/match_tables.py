"""Opening one table of a stored match. Every step can be repeated, so a crash strands nobody."""

from functools import partial

from bot.competitions.attendance import gives_way, is_busy
from bot.competitions.matches import call_off_deal, can_be_dealt
from bot.competitions.model import Booking, Competition
from bot.competitions.screens.match.threads import summons, thread_name
from bot.core.api.budget import Priority
from bot.core.api.errors import ChannelGone, Trouble
from bot.core.api.requests import Api, nonce
from bot.core.model import Person
from bot.tables import seating
from bot.tables.kinds import Kind
from bot.tables.model import Status, Table
from bot.tables.service import ChannelTaken, SeatedElsewhere, Tables
from storage.competitions import matches
from storage.db.database import Reader
from storage.tables import setups

# The expert thinks less when the host is busy, which a result must not depend on.
_COMPUTERS = "club"


async def open_table(api: Api, tables: Tables, competition: Competition, booking: Booking) -> None:
    """Start its thread unless it has one, call its players there, and deal."""

    async def keep(thread_id: int | None) -> None:
        async with tables.db.transaction() as tx:
            await matches.set_thread(tx, booking.id, thread_id)

    if not (competition.is_night or can_be_dealt(competition, booking)):
        # A player has been erased since, and no computer may win or lose a team's match.
        await call_off_deal(tables.db, competition, booking.id, tables.clock())
        return
    thread_id = booking.thread_id
    if thread_id is None:
        name = thread_name(competition, booking)
        await keep(thread_id := await api.start_thread(competition.channel_id, name))
    table = await _seated(tables.db, competition, booking, thread_id)
    try:
        call, once = summons(competition, booking, table.rules), nonce(thread_id, booking.deals)
        await api.send(thread_id, call, once, priority=Priority.PROMPT)
        await _deal(tables, competition, table)
    except (ChannelGone, ChannelTaken):
        await keep(None)
        raise Trouble("the thread was deleted or taken, so another is needed") from None


async def _seated(db: Reader, competition: Competition, booking: Booking, thread_id: int) -> Table:
    usual, night = await setups.of_server(db, competition.guild_id), competition.is_night
    table = Table.blank(
        usual._replace(rules=competition.terms.rules(usual.rules)),
        kind=Kind.NIGHT if night else Kind.TOURNAMENT,
        guild_id=competition.guild_id,
        channel_id=thread_id,
        night_id=competition.id if night else None,
        match_id=booking.id,
        stop_at=booking.due_at if night else None,
        play_off=booking.knockout,
    )
    for place in booking.places:
        table = seating.sit(table, Person(place.user_id, place.name), place.seat)
    return seating.start(table, _COMPUTERS) if table.status is Status.LOBBY else table


async def _deal(tables: Tables, competition: Competition, table: Table) -> None:
    """Someone who has begun another game since the pairing has a stand-in until they come."""
    while True:
        try:
            await tables.open(table)
        except SeatedElsewhere as elsewhere:
            user_id = elsewhere.user_id
            if await is_busy(tables, competition, user_id):
                table = seating.leave(table, user_id)
            elif other := await tables.quick_game_of(user_id):
                await tables.change(other.id, partial(_stand_up, competition, user_id))
        else:
            return


def _stand_up(competition: Competition, user_id: int, other: Table) -> Table:
    """Judged again under the table's lock: a lobby may have filled meanwhile."""
    return seating.leave(other, user_id) if gives_way(other, competition) else other
