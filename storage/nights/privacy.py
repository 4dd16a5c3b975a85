"""What league nights know of a person, and forgetting a person or a server."""

from euchre.narration import counted
from storage.database import Reader, Transaction

_NAMING_PEOPLE = ("night_players", "night_places")


async def about_person(db: Reader, user_id: int) -> list[str]:
    """Sentences for `/privacy`. None, if no night knows this person."""
    [(nights,)] = await db.fetch("SELECT COUNT(*) FROM night_players WHERE user_id = $1", user_id)
    [(rounds,)] = await db.fetch("SELECT COUNT(*) FROM night_places WHERE user_id = $1", user_id)
    facts = (
        (nights, f"Your id and name, as checked in to {counted(nights, 'league night')}."),
        (rounds, f"Your id, name and seat or bye in {counted(rounds, 'league night round')}."),
    )
    return [sentence for held, sentence in facts if held]


async def erase_person(tx: Transaction, user_id: int) -> None:
    """Drop the person from every night. A computer takes a seat that they had yet to sit in."""
    for table in _NAMING_PEOPLE:
        await tx.execute(
            "UPDATE nights SET revision = revision + 1"
            f" WHERE id IN (SELECT night_id FROM {table} WHERE user_id = $1)",
            user_id,
        )
        await tx.execute(f"DELETE FROM {table} WHERE user_id = $1", user_id)


async def erase_server(tx: Transaction, guild_id: int) -> None:
    """Delete a server's nights. Their games and results are kept, and erased, elsewhere."""
    await tx.execute("DELETE FROM nights WHERE guild_id = $1", guild_id)
