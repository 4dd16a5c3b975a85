"""What servers and people have chosen."""

import json
from dataclasses import dataclass
from enum import StrEnum

from euchre.house_rules import STANDARD, HouseRules
from storage.database import Reader, Transaction
from storage.model import DEFAULT_TURN_SECONDS


@dataclass(frozen=True, slots=True)
class ServerSettings:
    rules: HouseRules = STANDARD
    turn_seconds: int = DEFAULT_TURN_SECONDS
    organiser_role_id: int | None = None


class Notify(StrEnum):
    ALWAYS = "always"
    WHEN_SLOW = "when slow"
    NEVER = "never"


async def server_settings(db: Reader, guild_id: int) -> ServerSettings:
    for rules, turn_seconds, role_id in await db.fetch(
        "SELECT rules, turn_seconds, organiser_role_id FROM servers"
        " WHERE guild_id = $1 AND rules IS NOT NULL",
        guild_id,
    ):
        return ServerSettings(HouseRules(**json.loads(rules)), turn_seconds, role_id)
    return ServerSettings()


async def set_server_settings(tx: Transaction, guild_id: int, settings: ServerSettings) -> None:
    await tx.execute(
        "INSERT INTO servers (guild_id, rules, turn_seconds, organiser_role_id)"
        " VALUES ($1, $2, $3, $4) ON CONFLICT (guild_id)"
        " DO UPDATE SET rules = $2, turn_seconds = $3, organiser_role_id = $4",
        guild_id,
        json.dumps(settings.rules.as_dict()),
        settings.turn_seconds,
        settings.organiser_role_id,
    )


async def notify(db: Reader, user_id: int) -> Notify:
    rows = await db.fetch("SELECT notify FROM people WHERE user_id = $1", user_id)
    return Notify(rows[0][0]) if rows and rows[0][0] else Notify.WHEN_SLOW


async def set_notify(tx: Transaction, user_id: int, choice: Notify) -> None:
    await tx.execute(
        "INSERT INTO people (user_id, notify) VALUES ($1, $2)"
        " ON CONFLICT (user_id) DO UPDATE SET notify = $2",
        user_id,
        choice,
    )


async def dm_channel(db: Reader, user_id: int) -> int | None:
    rows = await db.fetch("SELECT dm_channel_id FROM people WHERE user_id = $1", user_id)
    return rows[0][0] if rows else None


async def set_dm_channel(tx: Transaction, user_id: int, channel_id: int | None) -> None:
    await tx.execute(
        "INSERT INTO people (user_id, dm_channel_id) VALUES ($1, $2)"
        " ON CONFLICT (user_id) DO UPDATE SET dm_channel_id = $2",
        user_id,
        channel_id,
    )
