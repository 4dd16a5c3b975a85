"""Who is in a league. Those who write here hold `seasons.lock`."""

from collections.abc import Sequence
from itertools import count

from bot.league.model import Entrant, KnownPlayers, LeaguePlayer
from euchre.league.sheets import name_key
from euchre.league.sheets.limits import MAX_NAME_LENGTH
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from euchre.user_text import tidy
from storage.core.servers import HAS_BOT
from storage.db.database import Reader, Transaction
from storage.db.rows import from_row

FORMER = "Former player"  # and a number: the name of someone who has been erased

_SELECT = "SELECT id, name, user_id, linked_to FROM league_players WHERE guild_id = $1"
_ROOM_FOR_A_NUMBER = MAX_NAME_LENGTH - len(" (99999)")


async def roster(db: Reader, guild_id: int) -> KnownPlayers:
    """Read it after the results that it is to name."""
    return KnownPlayers(from_row(LeaguePlayer, row) for row in await db.fetch(_SELECT, guild_id))


async def links(db: Reader, guild_id: int) -> dict[PlayerId, PlayerId]:
    """The player whom each linked guest stands for."""
    rows = await db.fetch(f"{_SELECT} AND linked_to IS NOT NULL", guild_id)
    return {row["id"]: row["linked_to"] for row in rows}


async def ids_of(db: Reader, guild_id: int, player: LeaguePlayer) -> list[PlayerId]:
    """Every id that this player's results are stored under: their own, and their guests'."""
    rows = await db.fetch(f"{_SELECT} AND linked_to = $2", guild_id, player.id)
    return [player.id, *(row["id"] for row in rows)]


async def get(db: Reader, guild_id: int, player_id: PlayerId) -> LeaguePlayer:
    """The player, or the member whom they are linked to."""
    rows = await db.fetch(f"{_SELECT} AND id = $2", guild_id, player_id)
    if not rows:
        raise Refusal("That player is no longer in this server's league.")
    player = from_row(LeaguePlayer, rows[0])
    return await get(db, guild_id, player.linked_to) if player.linked_to else player


async def find(db: Reader, guild_id: int, person: Entrant) -> LeaguePlayer | None:
    """A member by their id, anyone else by name. A link is not followed."""
    if person.user_id is not None:
        rows = await db.fetch(f"{_SELECT} AND user_id = $2", guild_id, person.user_id)
    else:
        rows = await db.fetch(f"{_SELECT} AND name_key = $2", guild_id, name_key(person.name))
    # A member may share a name with a guest linked to them. The guest is what `unlink` needs.
    return max(
        map(LeaguePlayer._make, rows), key=lambda player: bool(player.linked_to), default=None
    )


async def any_named(db: Reader, guild_id: int, names: Sequence[str]) -> bool:
    slots = ", ".join(f"${number}" for number in range(2, len(names) + 2))
    sql = f"{_SELECT} AND name_key IN ({slots})"
    return bool(await db.fetch(sql, guild_id, *map(name_key, names)))


async def guests(db: Reader, guild_id: int, typed: str) -> list[LeaguePlayer]:
    """The guests whose name holds the text, in alphabetical order."""
    rows = await db.fetch(
        "SELECT name_key, id, name, user_id, linked_to FROM league_players"
        " WHERE guild_id = $1 AND staged = 0 AND user_id IS NULL ORDER BY name_key",
        guild_id,
    )
    sought = name_key(typed)
    return [LeaguePlayer(*guest) for key, *guest in rows if sought in key]


async def by_name_key(db: Reader, guild_id: int) -> dict[str, LeaguePlayer]:
    """Who answers to each name, as `find` would have it."""
    rows = await db.fetch(
        "SELECT name_key, id, name, user_id, linked_to FROM league_players"
        " WHERE guild_id = $1 AND staged = 0 ORDER BY COALESCE(linked_to, 0)",
        guild_id,
    )
    return {key: LeaguePlayer(*player) for key, *player in rows}


async def servers_of(db: Reader, user_id: int) -> list[int]:
    """The bot's servers in whose leagues this person is known."""
    sql = f"SELECT guild_id FROM league_players WHERE user_id = $1 AND {HAS_BOT} ORDER BY guild_id"
    return [guild_id for (guild_id,) in await db.fetch(sql, user_id)]


async def enrol(tx: Transaction, guild_id: int, person: Entrant) -> LeaguePlayer:
    """Find or add a player. A member's name follows their display name."""
    player = await find(tx, guild_id, person)
    if player is None:
        player = LeaguePlayer(await new_ids(tx, guild_id, 1), "", person.user_id)
        await insert(tx, guild_id, [player])
    elif person.user_id is None:
        # An unfinished import may have named this guest, who must now outlive it.
        sql = "UPDATE league_players SET staged = 0 WHERE guild_id = $1 AND id = $2 AND staged = 1"
        await tx.execute(sql, guild_id, player.id)
        return player
    if player.name and player.name == person.name:
        return player
    return await rename(tx, guild_id, player, person.name)


async def new_ids(tx: Transaction, guild_id: int, number: int) -> PlayerId:
    """The first of so many unused ids."""
    [(last,)] = await tx.fetch(
        "UPDATE leagues SET last_player = last_player + $2 WHERE guild_id = $1"
        " RETURNING last_player",
        guild_id,
        number,
    )
    return int(last) - number + 1


async def insert(
    tx: Transaction, guild_id: int, players: Sequence[LeaguePlayer], *, staged: bool = False
) -> None:
    """Add players whose names are known to be free."""
    await tx.execute_many(
        "INSERT INTO league_players (guild_id, id, name, name_key, user_id, staged)"
        " VALUES ($1, $2, $3, $4, $5, $6)",
        [(guild_id, p.id, p.name, name_key(p.name), p.user_id, int(staged)) for p in players],
    )


async def rename(tx: Transaction, guild_id: int, player: LeaguePlayer, wanted: str) -> LeaguePlayer:
    """Give the name, numbered like `Sam (2)` if someone else has it."""
    wanted = tidy(wanted)[:MAX_NAME_LENGTH] if name_key(wanted) else "Player"
    for number in count(1):
        name = f"{wanted[:_ROOM_FOR_A_NUMBER]} ({number})" if number > 1 else wanted
        if not await tx.fetch(
            f"{_SELECT} AND name_key = $2 AND COALESCE(linked_to, id) <> $3",
            *(guild_id, name_key(name), player.linked_to or player.id),
        ):
            break
    await tx.execute(
        "UPDATE league_players SET name = $3, name_key = $4 WHERE guild_id = $1 AND id = $2",
        *(guild_id, player.id, name, name_key(name)),
    )
    return player._replace(name=name)


async def make_anonymous(tx: Transaction, guild_id: int, player: LeaguePlayer) -> None:
    """Cut a player from their name and account. Their results stay, for everyone else's sake."""
    await rename(tx, guild_id, player, f"{FORMER} {player.linked_to or player.id}")
    await tx.execute(
        "UPDATE league_players SET user_id = NULL WHERE guild_id = $1 AND id = $2",
        guild_id,
        player.id,
    )


async def set_link(
    tx: Transaction, guild_id: int, guest: PlayerId, same_as: PlayerId | None
) -> None:
    """Link a guest to a player, or to nobody. Guests who are linked to this guest follow."""
    await tx.execute(
        "UPDATE league_players SET same_as = $3, linked_to = $3, staged = 0"
        " WHERE guild_id = $1 AND id = $2",
        *(guild_id, guest, same_as),
    )
    sql = "SELECT id, same_as FROM league_players WHERE guild_id = $1 AND same_as IS NOT NULL"
    chain: dict[PlayerId, PlayerId] = dict(map(tuple, await tx.fetch(sql, guild_id)))

    def end_of(player: PlayerId) -> PlayerId:
        while player in chain:
            player = chain[player]
        return player

    await tx.execute_many(
        "UPDATE league_players SET linked_to = $3"
        " WHERE guild_id = $1 AND id = $2 AND linked_to <> $3",
        [(guild_id, player, end_of(player)) for player in chain],
    )
