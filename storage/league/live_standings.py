"""Which servers' standings messages are behind their leagues."""

from typing import NamedTuple

from storage.db.database import Reader, Transaction

# Every change to the table moves one of these. A change to the past raises the revision.
_STATE = (
    "standings_channel_id || ' ' || COALESCE(last_position || ' ' || number || ' ' || revision"
    " || ' ' || measure || ' ' || minimum_games || ' ' || best_nights || ' ' || name, '')"
)
_BEHIND = (
    f"SELECT servers.guild_id, standings_channel_id, {_STATE} FROM servers"
    " LEFT JOIN leagues ON leagues.guild_id = servers.guild_id"
    " LEFT JOIN league_seasons ON league_seasons.guild_id = servers.guild_id AND number = season"
    " WHERE standings_channel_id IS NOT NULL AND removed_at IS NULL"
    f" AND COALESCE(standings_shown, '') <> {_STATE}"
)


class StaleStandings(NamedTuple):
    """A server whose standings message does not yet show the league in `state`."""

    guild_id: int
    channel_id: int
    state: str


async def stale(db: Reader, guild_id: int | None = None) -> list[StaleStandings]:
    """The messages that need bringing up to date, in every server or in one."""
    if guild_id is None:
        rows = await db.fetch(_BEHIND)
    else:
        rows = await db.fetch(f"{_BEHIND} AND servers.guild_id = $1", guild_id)
    return list(map(StaleStandings._make, rows))


async def set_shown(tx: Transaction, guild_id: int, state: str | None) -> None:
    """Record the state that a server's message shows. None has it checked against Discord."""
    if state is None:
        tx.note_change(guild_id)
    sql = "UPDATE servers SET standings_shown = $2 WHERE guild_id = $1"
    await tx.execute(sql, guild_id, state)
