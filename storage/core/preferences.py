"""What servers and people have chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum

from bot.core.model import ServerSettings
from storage.core.stored_rules import rules_as_text, rules_from_text
from storage.db.database import Reader, Transaction
from storage.db.rows import from_row, insert_rows, to_row


class Notify(StrEnum):
    ALWAYS = "always"
    WHEN_SLOW = "when slow"
    NEVER = "never"


@dataclass(frozen=True, slots=True)
class Profile:
    """What is kept about a person in every server alike."""

    notify: Notify = Notify.WHEN_SLOW
    dm_channel_id: int | None = None
    full_text: bool = False  # their hand in words, with no picture
    hides_average: bool = False  # their points lost, from everyone else
    no_invitations: bool = False
    dms_withheld: bool = False  # until they next use the bot
    remind_at: float | None = None  # of the daily deals, if they have asked for that


async def server_settings(db: Reader, guild_id: int) -> ServerSettings:
    sql = "SELECT * FROM servers WHERE guild_id = $1 AND rules IS NOT NULL"
    for row in await db.fetch(sql, guild_id):
        rules = rules_from_text(row["rules"], "Euchre in this server")
        return from_row(ServerSettings, row, rules=rules)
    return ServerSettings()


async def set_server_settings(tx: Transaction, guild_id: int, settings: ServerSettings) -> None:
    row = to_row(settings, guild_id=guild_id, rules=rules_as_text(settings.rules))
    await insert_rows(tx, "servers", row, key=["guild_id"])


async def profile(db: Reader, user_id: int) -> Profile:
    for row in await db.fetch("SELECT * FROM people WHERE user_id = $1", user_id):
        return from_row(Profile, row, notify=Notify(row["notify"] or Notify.WHEN_SLOW))
    return Profile()


async def change_profile(tx: Transaction, user_id: int, values: Mapping[str, object]) -> None:
    """Set fields of a `Profile`, each of which is the column of the same name."""
    for column in (each.name for each in fields(Profile) if each.name in values):
        await tx.execute(
            f"INSERT INTO people (user_id, {column}) VALUES ($1, $2)"
            f" ON CONFLICT (user_id) DO UPDATE SET {column} = $2",
            user_id,
            int(value) if isinstance(value := values[column], bool) else value,
        )
    await tx.announce(f"person {user_id}")
