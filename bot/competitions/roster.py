"""The club's regulars, and telling a new guest or member from someone who is known already."""

import asyncio
from collections.abc import Sequence, Set

from bot.competitions.guests import same_name
from bot.competitions.model import Competition
from bot.core.model import Person
from bot.league.model import Entrant, LeaguePlayer
from euchre.league.nights import Total
from euchre.league.sheets.names import resemblances
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal
from storage.competitions import regulars
from storage.db.database import Reader
from storage.league import players

MOST_REGULARS = 100  # four of a form's menus


class LikeKnownGuest(Refusal):
    """A new guest's name is so like a known one that it may be a slip."""

    def __init__(self, name: str, known: Sequence[str]) -> None:
        like = " or ".join(map(quoted, known))
        super().__init__(
            f"Is {quoted(name)} the same person as {like}? I have left them out so far."
        )
        self.name, self.known = name, known
        self.total: Total | None = None  # that was typed for them, and is stored with the answer


async def absent_regulars(db: Reader, night: Competition) -> list[LeaguePlayer]:
    """Those who came last of all who could check in and have not, in alphabetical order."""
    ids = await regulars.latest_first(db, night.guild_id)
    known = await players.roster(db, night.guild_id)
    absent = [
        player
        for player in dict.fromkeys(known[each] for each in ids)
        if player.user_id or (night.terms.in_person and not _is_erased(player))
        if not night.player(player.person_id)
    ]
    return sorted(absent[:MOST_REGULARS], key=lambda player: player.name.casefold())


async def ticked(db: Reader, night: Competition, chosen: Set[str]) -> list[Person | str]:
    """The regulars whose ids these are and who are not in yet: members, and guests by name."""
    absent = await absent_regulars(db, night) if chosen else []
    return [
        Person(p.user_id, p.name) if p.user_id else p.name for p in absent if str(p.id) in chosen
    ]


def _is_erased(player: LeaguePlayer) -> bool:
    return player.name.startswith(players.FORMER)


async def _known_guests(db: Reader, guild_id: int) -> list[LeaguePlayer]:
    guests = await players.guests(db, guild_id, "")
    return [guest for guest in guests if not (guest.linked_to or _is_erased(guest))]


async def doubts_about(
    db: Reader, night: Competition, names: Sequence[str]
) -> dict[str, LikeKnownGuest]:
    """By name, the question about each that is new and like a known guest's."""
    known = [guest.name for guest in await _known_guests(db, night.guild_id)]
    new = [name for name in names if not any(same_name(p.name, name) for p in night.players)]
    alike = await asyncio.to_thread(resemblances, new, known) if known and new else {}
    of_known = {name: [other for other in like if other in known] for name, like in alike.items()}
    return {name: LikeKnownGuest(name, like) for name, like in of_known.items() if like}


async def guests_like(db: Reader, guild_id: int, member: Person) -> list[LeaguePlayer]:
    """The guests who may be this member, if the league does not know the member yet."""
    if await players.find(db, guild_id, Entrant(member.name, member.id)):
        return []
    guests = await _known_guests(db, guild_id)
    same = [guest for guest in guests if same_name(guest.name, member.name)]
    if same or not guests:
        return same[:1]
    alike = await asyncio.to_thread(resemblances, [member.name], [guest.name for guest in guests])
    return [guest for guest in guests if guest.name in alike.get(member.name, ())]


async def guest_by_id(db: Reader, guild_id: int, player_id: int) -> LeaguePlayer:
    """Refuses anyone but a guest who is not linked."""
    guest = await players.get(db, guild_id, player_id)
    if guest.user_id or guest.id != player_id or _is_erased(guest):
        raise Refusal("That guest's games have been given to someone already.")
    return guest
