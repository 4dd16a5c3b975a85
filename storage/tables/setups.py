"""The rules and terms that new tables start with, in a server and in each of its channels."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.tables.terms import SERVER_TERMS, Setup
from euchre.house_rules import STANDARD
from euchre.refusal import Refusal
from storage.core.preferences import server_settings, set_server_settings
from storage.core.stored_rules import NeedsNewerRelease, rules_from_text
from storage.db.database import Reader, Transaction

_LAST_RULES = (
    "SELECT rules FROM tables WHERE COALESCE(parent_id, channel_id) = $1 AND kind = 'pick-up'"
    " AND id > COALESCE((SELECT rules_since FROM servers WHERE guild_id = $2), 0)"
    " AND status <> 'set aside' ORDER BY id DESC LIMIT 1"
)


async def of_server(db: Reader, guild_id: int) -> Setup:
    """What `/settings` has chosen."""
    rules = (await server_settings(db, guild_id)).rules
    rows = await db.fetch("SELECT * FROM servers WHERE guild_id = $1", guild_id)
    chosen = {
        term.name: type(term.default)(row[term.name])
        for row in rows
        for term in SERVER_TERMS
        if row[term.name] is not None
    }
    return Setup(rules).changed(chosen)


async def of_channel(db: Reader, guild_id: int, channel_ids: Iterable[int]) -> Setup:
    """The server's setup, with the rules of the last table in the first of these that had one.

    A thread that the bot made counts as its channel. The number of players is never remembered.
    """
    setup = await of_server(db, guild_id)
    for channel_id in channel_ids:
        for (stored,) in await db.fetch(_LAST_RULES, channel_id, guild_id):
            with suppress(NeedsNewerRelease):
                rules = rules_from_text(stored, "That table")
                return setup._replace(rules=replace(rules, players=STANDARD.players))
    return setup


async def set_for_server(tx: Transaction, guild_id: int, setup: Setup, *, everywhere: bool) -> None:
    """Store a server's setup. If `everywhere`, its channels forget their last tables' rules."""
    if setup.rules.players != STANDARD.players:
        raise Refusal(
            "Every table starts with four seats, so a server has no setting for the number of "
            "players. Choose it in a table's lobby, or with `/table new`."
        )
    settings = replace(await server_settings(tx, guild_id), rules=setup.rules)
    await set_server_settings(tx, guild_id, settings)
    columns = [f"{term.name} = ${n}" for n, term in enumerate(SERVER_TERMS, 2)]
    if everywhere:
        columns.append("rules_since = (SELECT COALESCE(MAX(id), 0) FROM tables)")
    await tx.execute(
        f"UPDATE servers SET {', '.join(columns)} WHERE guild_id = $1",
        *(guild_id, *(int(setup.value(term.name)) for term in SERVER_TERMS)),
    )
