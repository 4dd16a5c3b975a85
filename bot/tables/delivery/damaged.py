"""Telling the players of a game that will not replay."""

from contextlib import suppress

from bot.core.api.budget import Priority
from bot.core.api.errors import Barred, MessageGone
from bot.core.api.requests import nonce
from bot.core.screens.screen import Screen
from bot.tables.delivery.shared_state import DeliveryParts
from storage.core import posts
from storage.tables import tables


async def tell_players(parts: DeliveryParts, table_id: int) -> None:
    """Tell a game's players that it was set aside: in its channel, or by DM if it has none or is
    refused there.

    Raises if that is worth another try.
    """
    db = parts.tables.db
    channel_id, user_ids = await tables.left_stranded(db, table_id)
    words = (
        f"Game {table_id} is damaged in my records and cannot go on. It counts for nothing, "
        "and you are free to `/join` or `/practice` another."
    )

    async def send(channel_id: int, screen: Screen) -> bool:
        once = nonce("damaged", table_id, channel_id)
        with suppress(Barred, MessageGone):
            await parts.api.send(channel_id, screen, once, priority=Priority.RECORD)
            return True
        return False

    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    notice = Screen(text=f"{mentions} {words}".strip(), pings=user_ids)
    if not (channel_id and await send(channel_id, notice)):
        for user_id in user_ids:
            with suppress(Barred):
                await send(await parts.people.dm_channel(user_id), Screen(text=words))
    async with db.transaction() as tx:
        await posts.retire(tx, table_id, None)
