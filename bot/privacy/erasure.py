"""Showing a person what is stored about them, and erasing it."""

from bot.core.messages.people import People
from bot.core.screens.screen import Screen
from bot.privacy.screens import privacy_page
from bot.privacy.scrubber import Scrubber
from storage import privacy
from storage.db.database import Database, Reader


async def what_is_stored(db: Reader, user_id: int) -> Screen:
    return privacy_page(await privacy.about_person(db, user_id))


async def erase(db: Database, people: People, scrubber: Scrubber, user_id: int) -> None:
    """Erase a person from the database, from this process's memory and from the files."""
    async with db.transaction() as tx:
        await privacy.erase_person(tx, user_id)
    people.forget(user_id)
    await scrubber.sweep()
