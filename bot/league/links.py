"""Joining a guest's games to those of a member or of another guest, and parting them again."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.league.model import Entrant, LeaguePlayer
from bot.league.standings import count_season
from euchre.league.sheets.sheet import quoted
from euchre.league.tally import PlayerId
from euchre.refusal import Refusal
from storage.db.database import Database, Transaction
from storage.league import checkpoints, players, results, seasons, staging, totals

# What else changes with a link, given the guest and whom they have become. It may refuse.
Follow: TypeAlias = Callable[[Transaction, LeaguePlayer, LeaguePlayer], Awaitable[None]]


async def link(
    db: Database, guild_id: int, guest_name: str, person: Entrant, follow: Follow | None = None
) -> tuple[str, str]:
    """Give a member or another guest a guest's games, past and to come. Returns the two names."""
    async with db.transaction() as tx:
        await seasons.lock(tx, guild_id)
        guest = await _guest(tx, guild_id, guest_name)
        if guest.linked_to:
            raise Refusal(f"{quoted(guest.name)} is already linked. /league unlink undoes that.")
        if guest.user_id:
            raise Refusal(f"{quoted(guest.name)} is not a guest, but a member's own record.")
        if person.user_id is None:
            await _guest(tx, guild_id, person.name)
        named = await players.enrol(tx, guild_id, person)
        player = await players.get(tx, guild_id, named.id)
        if player.id == guest.id:
            raise Refusal(f"{quoted(guest.name)} and {quoted(person.name)} are already one player.")
        ours, theirs = [await players.ids_of(tx, guild_id, each) for each in (guest, player)]
        if game := await results.meeting(tx, guild_id, ours, theirs):
            raise Refusal(
                f"{quoted(guest.name)} and {quoted(person.name)} both sat in game {game}, so they "
                "cannot be one person. If that game is wrong, /league correct it first."
            )
        if game := await results.same_round(tx, guild_id, ours, theirs):
            raise Refusal(
                f"{quoted(person.name)} was at another table while {quoted(guest.name)} sat in "
                f"game {game}, so they cannot be one person. If either game is wrong, "
                "/league correct it first."
            )
        nights = [await totals.nights_of(tx, guild_id, ids) for ids in (ours, theirs)]
        if shared := sorted(night.title for _, night in nights[0] & nights[1]):
            raise Refusal(
                f"{quoted(guest.name)} and {quoted(person.name)} each have a total for "
                f"{quoted(shared[0])}, so they cannot be one person."
            )
        await _set_link(tx, guild_id, guest, named.id)
        if person.user_id:
            # The guest may have been all that kept the member from their own name.
            player = await players.rename(tx, guild_id, player, person.name)
        if follow:
            await follow(tx, guest, player)
    await _recount(db, guild_id)
    return guest.name, player.name


async def unlink(db: Database, guild_id: int, guest_name: str) -> str:
    """Undo a link: games entered under the guest's name are the guest's again."""
    async with db.transaction() as tx:
        await seasons.lock(tx, guild_id)
        guest = await _guest(tx, guild_id, guest_name)
        if not guest.linked_to:
            raise Refusal(f"{quoted(guest.name)} is not linked to anyone.")
        member = await players.get(tx, guild_id, guest.id)
        await _set_link(tx, guild_id, guest, None)
        # If they shared a name, score sheets know the guest by it.
        await players.rename(tx, guild_id, member, member.name)
    await _recount(db, guild_id)
    return guest.name


async def _guest(tx: Transaction, guild_id: int, name: str) -> LeaguePlayer:
    guest = await players.find(tx, guild_id, Entrant(name))
    if guest is None:
        raise Refusal(f"There is no guest called {quoted(name)}. Choose one from the list.")
    return guest


async def _set_link(
    tx: Transaction, guild_id: int, guest: LeaguePlayer, same_as: PlayerId | None
) -> None:
    await players.set_link(tx, guild_id, guest.id, same_as)
    await checkpoints.discard(tx, guild_id)
    # An import under way has checked its games against the links as they were.
    await staging.interrupt(tx, guild_id)


async def _recount(db: Database, guild_id: int) -> None:
    for season in reversed(await seasons.seasons(db, guild_id)):
        await count_season(db, guild_id, season.number)
