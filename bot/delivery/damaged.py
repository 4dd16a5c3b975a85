"""The last word on a game that will not replay."""

from contextlib import suppress

from bot.delivery.budget import Priority
from bot.delivery.depot import Depot
from bot.delivery.outlet import Barred, MessageGone, nonce
from bot.screens.screen import Screen
from storage import posts, tables


async def tell_players(depot: Depot, table_id: int) -> None:
    """In its channel, or by DM if it has none or is refused there. Raises if worth another try."""
    channel_id, user_ids = await tables.left_stranded(depot.db, table_id)
    words = (
        f"Game {table_id} is damaged in my records and cannot go on. It counts for nothing, "
        "and you are free to `/join` or `/practice` another."
    )

    async def send(channel_id: int, screen: Screen) -> bool:
        await depot.budget.ticket(Priority.RECORD)
        with suppress(Barred, MessageGone):
            await depot.outlet.send(channel_id, screen, nonce("damaged", table_id, channel_id))
            return True
        return False

    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    notice = Screen(text=f"{mentions} {words}".strip(), pings=user_ids)
    if not (channel_id and await send(channel_id, notice)):
        for user_id in user_ids:
            await depot.budget.ticket(Priority.RECORD)
            with suppress(Barred):
                await send(await depot.outlet.open_dm(user_id), Screen(text=words))
    async with depot.db.transaction() as tx:
        await posts.retire(tx, table_id, None)
