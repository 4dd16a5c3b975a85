"""Numbered, forward-only migrations. The version lives inside the database."""

import re
from importlib import resources

from euchre.refusal import Refusal
from storage.db.database import Database

_MIGRATION_LOCK = 0xE0C40000


class NoSchema(Exception):
    """A database has none of the bot's tables, and was not to be given them."""


def migrations() -> list[str]:
    """The text of each, oldest first. A released one is never edited."""
    files = (resources.files("storage.db") / "migrations").iterdir()
    ordered = sorted((file for file in files if file.name.endswith(".sql")), key=str)
    return [file.read_text("utf-8") for file in ordered]


def table_names() -> list[str]:
    """Every table, each after those that it refers to."""
    scripts = "\n".join(migrations())
    dropped = re.findall(r"^DROP TABLE (\w+)", scripts, re.MULTILINE)
    created = re.findall(r"^CREATE TABLE (\w+)", scripts, re.MULTILINE)
    return [name for name in dict.fromkeys(created) if name not in dropped]


async def migrate(db: Database, *, create: bool = True) -> None:
    """Bring the schema up to date, wholly or not at all."""
    scripts = migrations()
    async with db.transaction() as tx:
        if db.shared:
            await tx.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
        await tx.execute("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)")
        [(version,)] = await tx.fetch("SELECT COALESCE(MAX(version), 0) FROM schema_versions")
        if not (version or create):
            raise NoSchema
        if version > len(scripts):
            raise Refusal(
                f"The database has schema {version}, but this release knows only {len(scripts)}. "
                "Upgrade the bot, or restore a backup made before the upgrade."
            )
        if 0 < version < len(scripts) and not db.shared:
            # Refuses if an older release is still serving from the file.
            await db.begin_serving(lambda message: None)
        for number, script in enumerate(scripts[version:], version + 1):
            await tx.execute_script(script)
            await tx.execute("INSERT INTO schema_versions (version) VALUES ($1)", number)
