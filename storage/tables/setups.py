"""The rules and terms that new tables start with, and how terms are stored."""

from collections.abc import Iterable

from bot.tables.terms import SERVER_TERMS, Setup, Term, Terms
from storage.core.preferences import server_settings
from storage.db.database import Reader, SqlRow, Transaction


def terms_in(row: SqlRow, declared: Iterable[Term]) -> Terms:
    """The terms in a row that has a column for each of these. An empty one has its default."""
    stored = (term for term in declared if row[term.name] is not None)
    return Terms(**{term.name: type(term.default)(row[term.name]) for term in stored})  # type: ignore[arg-type]


def term_values(terms: Terms, declared: Iterable[Term]) -> list[int]:
    return [int(getattr(terms, term.name)) for term in declared]


async def of_server(db: Reader, guild_id: int) -> Setup:
    """What `/settings` has chosen."""
    rules = (await server_settings(db, guild_id)).rules
    rows = await db.fetch("SELECT * FROM servers WHERE guild_id = $1", guild_id)
    return Setup(rules, terms_in(rows[0], SERVER_TERMS) if rows else Terms())


async def set_server_terms(tx: Transaction, guild_id: int, terms: Terms) -> None:
    """Store the terms of a server whose other settings have been stored."""
    columns = ", ".join(f"{term.name} = ${n}" for n, term in enumerate(SERVER_TERMS, 2))
    await tx.execute(
        f"UPDATE servers SET {columns} WHERE guild_id = $1",
        *(guild_id, *term_values(terms, SERVER_TERMS)),
    )
