"""The values that every feature shares."""

from dataclasses import dataclass
from typing import NamedTuple

from euchre.house_rules import STANDARD, HouseRules


class Person(NamedTuple):
    """Someone on Discord, with the name to call them by."""

    id: int
    name: str


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """What a server has chosen. Each field is the column of `servers` with the same name."""

    rules: HouseRules = STANDARD
    organiser_role_id: int | None = None
    time_zone: str | None = None
    standings_channel_id: int | None = None
    players_role_id: int | None = None
