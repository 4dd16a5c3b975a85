"""Erasing a person, and reading the whole database to see what is left."""

from storage.db.schema import table_names


async def everything(db):
    return repr([tuple(row) for t in table_names() for row in await db.fetch(f"SELECT * FROM {t}")])


async def erase(club, member):
    asked = await member.user.slash("privacy")
    await club.tap(member, asked.response.message, "Erase my data")
    return await club.tap(member, club.dms(member)[-1], "Erase for good")
