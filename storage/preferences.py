"""What servers and people have chosen."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from euchre.house_rules import STANDARD, HouseRules
from euchre.refusal import Refusal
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


@dataclass(frozen=True, slots=True)
class Profile:
    """What is kept about a person in every server alike."""

    notify: Notify = Notify.WHEN_SLOW
    dm_channel_id: int | None = None


async def server_settings(db: Reader, guild_id: int) -> ServerSettings:
    for rules, turn_seconds, role_id in await db.fetch(
        "SELECT rules, turn_seconds, organiser_role_id FROM servers"
        " WHERE guild_id = $1 AND rules IS NOT NULL",
        guild_id,
    ):
        return ServerSettings(_known_rules(json.loads(rules)), turn_seconds, role_id)
    return ServerSettings()


def _known_rules(chosen: dict[str, Any]) -> HouseRules:
    try:
        return HouseRules(**chosen)
    except (TypeError, Refusal):
        raise Refusal(
            "This server's settings use a house rule that I do not know. "
            "Whoever hosts me needs to install a newer release."
        ) from None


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


async def profile(db: Reader, user_id: int) -> Profile:
    for row in await db.fetch("SELECT * FROM people WHERE user_id = $1", user_id):
        return Profile(Notify(row["notify"] or Notify.WHEN_SLOW), row["dm_channel_id"])
    return Profile()


async def change_profile(tx: Transaction, user_id: int, values: Mapping[str, object]) -> None:
    """Set fields of a `Profile`, each of which is the column of the same name."""
    for column in (each.name for each in fields(Profile) if each.name in values):
        await tx.execute(
            f"INSERT INTO people (user_id, {column}) VALUES ($1, $2)"
            f" ON CONFLICT (user_id) DO UPDATE SET {column} = $2",
            user_id,
            values[column],
        )
    await tx.announce(f"person {user_id}")
