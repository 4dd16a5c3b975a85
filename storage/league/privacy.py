"""What leagues know of a person, and forgetting a person or a server."""

import json
import re
from collections.abc import Sequence

from bot.league.model import Entrant, LeaguePlayer
from euchre.narration import counted
from storage.db.database import Database, Reader, Transaction
from storage.league import amendments, checkpoints, order, players, results, seasons, totals

_RESULTS = "guild_id = $1 AND season IN (SELECT number FROM league_seasons WHERE guild_id = $1)"
_TABLES = (
    "leagues",
    "league_seasons",
    "league_players",
    "league_amendments",
    "league_imports",
    "league_totals",
    "league_answers",
    "skill_totals",
)
_SHORTEST_PART_OF_A_NAME = 3


async def about_person(db: Reader, user_id: int) -> list[str]:
    """Sentences for `/privacy`. There are none if no league knows this person."""
    servers = await players.servers_of(db, user_id)
    games = nights = changes = 0
    for guild_id in servers:
        ids = [player.id for player in await _identities(db, guild_id, user_id)]
        games += await results.count_of(db, guild_id, ids)
        nights += len(await totals.nights_of(db, guild_id, ids))
        sql = "SELECT organiser FROM league_amendments WHERE guild_id = $1"
        changes += sum(organiser in ids for (organiser,) in await db.fetch(sql, guild_id))
    facts = (
        (servers, f"Your id and name, in the league of {counted(len(servers), 'server')}."),
        (games, f"Your results in {counted(games, 'game')}, with who else played."),
        (nights, f"Your totals for {counted(nights, 'night')}."),
        (changes, f"{counted(changes, 'change')} that you made to results, with your reasons."),
    )
    return [sentence for held, sentence in facts if held]


async def erase_person(tx: Transaction, user_id: int) -> None:
    """Take the person's id and names out of every league. No result or rating changes."""
    for guild_id in await players.servers_of(tx, user_id):
        await seasons.lock(tx, guild_id)
        identities = await _identities(tx, guild_id, user_id)
        await _erase_from_reasons(tx, guild_id, user_id, identities)
        for player in identities:
            await players.make_anonymous(tx, guild_id, player)
        # The new revision takes the name off the server's standings message.
        await checkpoints.discard(tx, guild_id)


async def erase_results(db: Database, guild_id: int) -> None:
    """Delete a server's results a few at a time, which leaves `erase_server` little to do."""
    deleted = 1
    while deleted:
        async with db.transaction() as tx:
            await checkpoints.discard(tx, guild_id)
            some = f"SELECT id FROM league_results WHERE {_RESULTS} LIMIT {order.PAGE}"
            deleted = await tx.execute(f"DELETE FROM league_results WHERE id IN ({some})", guild_id)


async def erase_server(tx: Transaction, guild_id: int) -> None:
    """Delete a server's whole league."""
    await tx.execute(f"DELETE FROM league_results WHERE {_RESULTS}", guild_id)
    for table in _TABLES:
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = $1", guild_id)


async def _identities(db: Reader, guild_id: int, user_id: int) -> list[LeaguePlayer]:
    """The member, and the guests linked to them."""
    member = await players.find(db, guild_id, Entrant("", user_id))
    ids = await players.ids_of(db, guild_id, member) if member else []
    roster = await players.roster(db, guild_id)
    return [roster.players[player] for player in ids]


async def _erase_from_reasons(
    tx: Transaction, guild_id: int, user_id: int, identities: Sequence[LeaguePlayer]
) -> None:
    """Organisers write people into their reasons: by name, by part of a name, or by mention.

    A part, such as Will, may be a plain word, so it goes only from the person's own games.
    """
    names = {re.sub(r" \(\d+\)$", "", player.name) for player in identities}
    words = {word for name in names for word in re.findall(r"[^\W\d_]+", name)}
    parts = {word for word in words if len(word) >= _SHORTEST_PART_OF_A_NAME}
    elsewhere, own = _spelling(user_id, names), _spelling(user_id, names | parts)
    ids = {player.id for player in identities}
    rows = await tx.fetch(
        "SELECT result_id, serial, reason, seats FROM league_amendments trail"
        " JOIN league_results ON id = result_id WHERE trail.guild_id = $1",
        guild_id,
    )
    for result_id, serial, reason, seated in rows:
        if not own.search(reason):
            continue
        seats = json.loads(seated)
        for amendment in await amendments.trail(tx, guild_id, result_id):
            seats += amendment.was.seats
        await tx.execute(
            "UPDATE league_amendments SET reason = $4"
            " WHERE guild_id = $1 AND result_id = $2 AND serial = $3",
            *(guild_id, result_id, serial),
            (elsewhere if ids.isdisjoint(seats) else own).sub("[erased]", reason),
        )


def _spelling(user_id: int, names: set[str]) -> re.Pattern[str]:
    longest_first = sorted({str(user_id), *names}, key=len, reverse=True)
    whole_words = "|".join(map(re.escape, longest_first))
    return re.compile(rf"<@!?{user_id}>|(?<!\w)(?:{whole_words})(?!\w)", re.IGNORECASE)
