"""Which message each live message is at present, and how far delivery has got."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from storage.db.database import Reader, Transaction
from storage.db.rows import from_row, insert_rows, to_row

# Why a DM is not sent. Schema 3 also stored a 2, once the player had been told.
DM_CLOSED, DM_WITHHELD = 1, 3


class Place(StrEnum):
    """Where one of a table's messages is."""

    BOARD = "board"  # the channel, for everyone
    DM = "dm"
    ASIDE = "aside"  # the channel, in a message that only one player sees
    MENTION = "mention"  # the channel, in a message that calls one player
    NOTICE = "notice"  # the channel, in a message that calls several
    CALL = "call"  # the channel, in a message that says who needs players for a thread's table
    ROLE_CALL = "role call"  # the channel, in a message that asks the server's role for players
    INVITATION = "invitation"  # the DM of someone for whom a seat is held


class Address(NamedTuple):
    place: Place
    user_id: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    """Which message a live message is at present, and how to reach it."""

    page: int  # which hand it shows; see `bot.tables.screens.pages`
    message_id: int | None = None  # None while a new message is needed
    serial: int = 0  # counts the messages sent to this address, and so makes their nonces
    renewed: int = 0  # the latest nudge or repost that has been served
    token: str | None = field(default=None, repr=False)  # of the reader's last interaction
    token_message_id: int | None = None  # the message that the token calls `@original`
    token_expires: float = 0
    refused: int = 0  # for a DM: `DM_CLOSED` or `DM_WITHHELD`


_KEY = "table_id", "place", "user_id"
_NAMED = "page", "message_id", "serial", "renewed"  # what is kept of a post without a table


async def load(db: Reader, table_id: int) -> dict[Address, Post]:
    return {
        from_row(Address, row): from_row(Post, row)
        for row in await db.fetch("SELECT * FROM posts WHERE table_id = $1", table_id)
    }


async def save(tx: Transaction, table_id: int, address: Address, post: Post) -> None:
    row = to_row(post, table_id=table_id, **address._asdict())
    await insert_rows(tx, "posts", row, key=_KEY)


async def save_tokens(tx: Transaction, posts: Iterable[tuple[int, Address, Post]]) -> None:
    """Update only the tokens, and only of posts that still have the same message."""
    await tx.execute_many(
        "UPDATE posts SET token = $5, token_message_id = $6, token_expires = $7"
        " WHERE table_id = $1 AND place = $2 AND user_id = $3 AND message_id = $4",
        [
            (table_id, *address, p.message_id, p.token, p.token_message_id, p.token_expires)
            for table_id, address, p in posts
        ],
    )


async def save_answer(tx: Transaction, table_id: int, address: Address, post: Post) -> None:
    """Point a live table's post at an answer, unless it already has a newer message."""
    if await tx.fetch("SELECT 1 FROM tables WHERE id = $1 AND closed_at IS NULL", table_id):
        row = to_row(post, table_id=table_id, **address._asdict())
        newer = "COALESCE(posts.message_id, 0) <= excluded.message_id"
        await insert_rows(tx, "posts", row, key=_KEY, keep=("serial", "renewed"), only_if=newer)


async def delivered(db: Reader, table_id: int) -> int:
    """The latest sequence that all of a table's messages are known to have shown."""
    rows = await db.fetch("SELECT delivered FROM tables WHERE id = $1", table_id)
    return int(rows[0][0]) if rows else 0


async def sequence_to_show(db: Reader, table_id: int) -> int | None:
    """The table's sequence, or None if it has closed and had its last message."""
    rows = await db.fetch(
        "SELECT sequence FROM tables WHERE id = $1 AND (closed_at IS NULL OR delivered < sequence)",
        table_id,
    )
    return int(rows[0][0]) if rows else None


async def mark_delivered(tx: Transaction, sequences: dict[int, int]) -> None:
    """Record, by table, the sequence that Discord has caught up with."""
    sql = "UPDATE tables SET delivered = $2 WHERE id = $1 AND delivered < $2"
    await tx.execute_many(sql, sorted(sequences.items()))


async def note_last_message(tx: Transaction, table_id: int, message_id: int | None) -> None:
    sql = "UPDATE tables SET message_id = COALESCE($2, message_id) WHERE id = $1"
    await tx.execute(sql, table_id, message_id)


async def retire(tx: Transaction, table_id: int, last_message_id: int | None) -> None:
    """Forget a closed table's messages, and their tokens with them."""
    await note_last_message(tx, table_id, last_message_id)
    await tx.execute("DELETE FROM posts WHERE table_id = $1", table_id)
    await tx.execute("UPDATE tables SET delivered = sequence WHERE id = $1", table_id)


async def show_again(tx: Transaction, table_id: int, closed_since: float) -> int | None:
    """Have a closed table's messages brought up to date, and return its new sequence.

    None if they have been retired. Those of a table that closed too long ago are retired now.
    """
    rows = await tx.fetch(
        "UPDATE tables SET sequence = sequence + 1 WHERE id = $1 AND (delivered < sequence"
        " OR (closed_at > $2 AND EXISTS (SELECT 1 FROM posts WHERE table_id = $1)))"
        " RETURNING sequence",
        table_id,
        closed_since,
    )
    if not rows:
        await retire(tx, table_id, None)
    return int(rows[0][0]) if rows else None


async def load_named(db: Reader, name: str, channel_id: int) -> Post | None:
    """The post of a message that belongs to no table, if it was last posted in this channel."""
    sql = f"SELECT {', '.join(_NAMED)} FROM messages WHERE name = $1 AND channel_id = $2"
    for row in await db.fetch(sql, name, channel_id):
        return Post(**dict(row))
    return None


async def save_named(
    tx: Transaction, name: str, guild_id: int, channel_id: int, post: Post
) -> None:
    row = {column: getattr(post, column) for column in _NAMED}
    row |= {"name": name, "guild_id": guild_id, "channel_id": channel_id}
    await insert_rows(tx, "messages", row, key=["name"])


async def forget_named(tx: Transaction, name: str) -> None:
    await tx.execute("DELETE FROM messages WHERE name = $1", name)
