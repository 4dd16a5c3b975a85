"""The one check on mentioning, seating or messaging someone who did not ask for it."""

from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.core.api.errors import Failure
from bot.core.api.requests import Api
from bot.core.messages.people import People
from bot.core.requests.access import server_of
from bot.core.requests.replies import answer
from bot.core.requests.surfaces import Surface, surface_of
from bot.core.runtime.timing import DAY, HOUR
from bot.core.screens.screen import Button, Screen, button_id
from bot.tables.delivery.departures import look_up
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.core import preferences
from storage.tables import invitations

INVITATIONS_AN_HOUR = 10


async def check_may_reach(
    tables: Tables, sender_id: int, user_ids: Iterable[int], *, limited: bool = True
) -> None:
    """Refuse if any of these people does not want to hear from the sender, or past the limit."""
    db, now, others = tables.db, tables.clock(), [each for each in user_ids if each != sender_id]
    sent = await invitations.count_sent(db, sender_id, now - HOUR)
    if limited and sent + len(others) > INVITATIONS_AN_HOUR:
        raise Refusal(
            f"You can send {INVITATIONS_AN_HOUR} invitations an hour, and have sent {sent}."
        )
    decliners = await invitations.decliners(db, sender_id, now - DAY)
    for user_id in others:
        if (await preferences.profile(db, user_id)).no_invitations:
            raise Refusal(
                f"<@{user_id}> has turned invitations off. They can change that on `/euchre`."
            )
        if user_id in decliners:
            raise Refusal(
                f"<@{user_id}> declined your last invitation, so you can ask again a day after it."
            )


async def sign_up(tables: Tables, people: People, organiser_id: int, user_ids: list[int]) -> None:
    """Check that an organiser may seat or enter these people, who are not asked first.

    There is no limit, since a room may be large. Anyone new to the bot gets no DM for it.
    """
    await check_may_reach(tables, organiser_id, user_ids, limited=False)
    for user_id in user_ids:
        if user_id != organiser_id:
            await people.withhold_dms(user_id)


async def set_invitable(people: People, interaction: discord.Interaction, *, on: bool) -> None:
    """Store whether the sender takes invitations, and answer with a button to change back."""
    await people.change(interaction.user.id, no_invitations=not on)
    if not on:
        await people.withhold_dms(interaction.user.id)  # this tap asked for no DM either
    words = "People can invite you to a game." if on else "Nobody can invite you to a game."
    undo = Button(f"Turn invitations {'off' if on else 'on'}", button_id("invitable", int(not on)))
    await answer(interaction, Screen(text=words, rows=((undo,),)))


async def check_can_come(
    api: Api, tables: Tables, interaction: discord.Interaction, channel_id: int | None, user_id: int
) -> None:
    """Refuse someone who could not answer a mention in that channel of this server."""
    if surface_of(interaction) is Surface.CHAT:
        return  # Discord does not tell the bot who is there
    with suppress(Failure):  # Discord's trouble bars nobody
        member = await look_up(api, tables, server_of(interaction), user_id)
        if member is None or not _can_see(member, channel_id):
            raise Refusal(f"<@{user_id}> cannot see this channel, so they cannot play here.")
        if member.is_timed_out():
            raise Refusal(f"<@{user_id}> cannot play just now.")


def _can_see(member: discord.Member, channel_id: int | None) -> bool:
    """Whether someone can see a channel.

    True as well if it is not cached, since its permissions are then unknown.
    """
    channel = member.guild.get_channel_or_thread(channel_id or 0)
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    return channel is None or channel.permissions_for(member).view_channel
