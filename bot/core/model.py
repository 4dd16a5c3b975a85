"""The values that every feature shares."""

from typing import NamedTuple


class Person(NamedTuple):
    """Someone on Discord, with the name to call them by."""

    id: int
    name: str
