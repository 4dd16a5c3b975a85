"""Add a database of today's schema to `released/`: `python -m tests.storage.snapshot`.

It is kept as SQL that both databases accept, beside the facts that must still be read from it.
"""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.core import preferences
from storage.db.schema import migrations, table_names
from storage.league import results
from storage.tables import tables
from tests.competitions.nights.evening import Evening
from tests.support.club import open_club

RELEASED = Path(__file__).with_name("released")


async def facts(db):
    """What a release must be able to read, in words that do not depend on the schema."""
    games = [await tables.load(db, number) for number in (1, 2, 3)]
    guild_id, user_id = games[0].guild_id, games[0].starters[0].user_id
    return {
        "games": [
            {
                "status": table.status,
                "differences": table.rules.differences(),
                "players": [sitter.name for sitter in table.starters],
                "score": list(table.game.score),
                "moves": [str(action) for hand in table.game.hands for _, action in hand.moves],
                "held": [" ".join(card.code for card in held) for held in table.game.hand.held],
            }
            for table in games
        ],
        "settings": (await preferences.server_settings(db, guild_id)).rules.differences(),
        "notify": (await preferences.profile(db, user_id)).notify,
        "corrected score": list((await results.get(db, guild_id, 1)).entry.score),
        "night": [list(game.score) for game in await results.of_night(db, guild_id, 1)],
    }


async def play(club):
    """A finished and corrected game, a league night's, and one stopped in mid-trick."""
    await club.say(club.organiser, "settings", points=2, rules="euchred loner 3")
    await club.say(club.members[0], "notify", when="always")
    await club.seat()
    first, second = (await club.play()).game.score
    swapped = {"team1_score": second, "team2_score": first}
    await club.say(club.organiser, "league correct", game=1, reason="A slip", **swapped)
    await club.wait(120)  # or a move typed at once might be for the game that has just ended
    evening = Evening(club, 4)
    await evening.open()
    await evening.organise("round")
    await evening.play(*evening.threads(1), club.by_dm_command)
    await club.seat()
    await club.play(until=lambda table: len(table.game.hand.public.trick) == 2)
    await club.wait(60)


def literal(value):
    if isinstance(value, str):
        return "'{}'".format(value.replace("'", "''"))
    return "NULL" if value is None else repr(value)


async def dump(db):
    lines = [*migrations(), "CREATE TABLE schema_versions (version BIGINT PRIMARY KEY);"]
    for name in ("schema_versions", *table_names()):
        for row in await db.fetch(f"SELECT * FROM {name}"):
            lines.append(f"INSERT INTO {name} VALUES ({', '.join(map(literal, row))});")
    return "\n".join(lines) + "\n"


async def main():
    stem = RELEASED / f"schema-{len(migrations())}"
    if stem.with_suffix(".sql").exists():
        raise SystemExit(f"{stem}.sql exists, and a released one is never remade")
    with TemporaryDirectory() as scratch:
        async with open_club(f"sqlite:///{scratch}/euchre.db") as club:
            await play(club)
            read = json.dumps(await facts(club.db), indent=1)
            stem.with_suffix(".json").write_text(read + "\n", "utf-8")
            stem.with_suffix(".sql").write_text(await dump(club.db), "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
