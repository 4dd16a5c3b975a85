"""Names that people type, and the guests who play under them."""

import re

from bot.competitions.model import Competition
from bot.core.model import Person
from bot.league.model import Entrant
from euchre.league.sheets import name_key
from euchre.league.sheets.sheet import quoted
from euchre.look_alikes import look_of
from euchre.refusal import Refusal
from euchre.user_text import appearance, visible
from storage.db.database import Transaction
from storage.league import players

LONGEST_NAME = 32  # as a member's

_MENTION = re.compile(r"^@|<[@#]|@everyone|@here")
_BETWEEN_NAMES = re.compile(r"[\n,]")
_FORMULA_STARTS = ("=", "+", "-")


class MembersName(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{quoted(name)} is a member's name. A member takes part as themselves, and a guest "
            "of that name needs an initial."
        )


def names_in(typed: str) -> list[str]:
    """The names in a list that has one a line, or commas between them."""
    return [name.strip() for name in _BETWEEN_NAMES.split(typed) if name.strip()]


def checked_name(typed: str) -> str:
    """A guest's or a team's name, as it is stored."""
    name, key = visible(typed), name_key(appearance(typed))
    if not key or len(name) > LONGEST_NAME:
        raise Refusal(f"A name takes 1 to {LONGEST_NAME} characters, unlike {quoted(name)}.")
    if _MENTION.search(key):
        raise Refusal(f"{quoted(name)} is a mention, not a name. Leave out the @ or #.")
    if key.startswith(_FORMULA_STARTS):
        raise Refusal(
            f"{quoted(name)} would be a formula in a spreadsheet. Begin it with a letter or digit."
        )
    return name


def same_name(one: str, other: str) -> bool:
    """Whether a reader would take them for the same."""
    return spelt_alike(one, other) or look_of(one) == look_of(other)


def spelt_alike(one: str, other: str) -> bool:
    """Whether they are two ways of typing one name."""
    return name_key(appearance(one)) == name_key(appearance(other))


async def enrol_guest(tx: Transaction, competition: Competition, typed: str) -> Person:
    """Find or add the guest in the league, which keeps their name from passing to a member."""
    name, guild_id = checked_name(typed), competition.guild_id
    namesakes = [p.user_id for p in competition.players if same_name(p.name, name)]
    if known := await players.find(tx, guild_id, Entrant(appearance(name))):
        known = await players.get(tx, guild_id, known.id)  # whom they are linked to or merged with
    if any(user_id > 0 for user_id in namesakes) or (known and known.user_id):
        raise MembersName(name)
    if namesakes or (known and competition.player(-known.id)):
        raise Refusal(f"{quoted(name)} is in already. Give a second of that name an initial.")
    guest = await players.enrol(tx, guild_id, Entrant(known.name if known else name))
    return Person(-guest.id, guest.name)
