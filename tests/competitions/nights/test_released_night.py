"""A night that the first release left open goes on, by the buttons that it posted."""

import re

from bot.demo.simulator import words_of
from storage.db.connect import connected, sqlite_path
from storage.db.postgres import Postgres
from storage.db.sqlite import SQLite
from tests.competitions.nights.evening import Evening
from tests.storage.snapshot import RELEASED
from tests.support.club import open_club, text

GUILD, CHANNEL, FIRST_MEMBER = 1456074443980800028, 1456074443980800031, 1456074443980800032
ORGANISER = 1456074443980800037
# Game 3, stopped in mid-trick, becomes the night's second round.
SECOND_ROUND = f"""
UPDATE nights SET round = 2;
UPDATE tables SET night_id = 1 WHERE id = 3;
INSERT INTO night_tables VALUES (1, 2, 1, {CHANNEL});
INSERT INTO night_places SELECT 1, 2, user_id, name, 1, seat, 0 FROM seats WHERE table_id = 3;
DELETE FROM posts;
UPDATE people SET dm_channel_id = NULL;
"""


async def test_a_released_night_goes_on_in_mid_round(database_url, tmp_path):
    async with open_club(f"sqlite:///{tmp_path / 'before.db'}") as club:
        ids = {GUILD: club.guild.id, CHANNEL: club.channel.id}
        ids |= {FIRST_MEMBER + at: member.id for at, member in enumerate(club.members)}
        ids[ORGANISER] = club.organiser.id
        dump = (RELEASED / "schema-3.sql").read_text("utf-8") + SECOND_ROUND
        path = sqlite_path(database_url)
        unmigrated = await (SQLite.open(path) if path else Postgres.open(database_url))
        async with unmigrated.transaction() as tx:
            await tx.execute_script(
                re.sub(r"\d{19}", lambda n: str(ids.get(int(n[0]), n[0])), dump)
            )
        await unmigrated.close()

        async with connected(database_url) as db:
            await club.restart(db=db)
            evening = Evening(club, 5)
            evening.keep_workers_busy()

            async def tap(member, posted_id):
                words = text(await club.forge(member, evening.overview(), posted_id))
                await evening.catch_up()
                return words

            await evening.catch_up()
            assert "Round 2: 1 of 1 table playing" in evening.shown()
            assert "from round 3" in await tap(evening.members[4], "e1:night-in:1")
            assert "You are out" in await tap(evening.members[0], "e1:night-out:1")
            assert "Round 2 is not over" in await tap(club.organiser, "e1:night-round:1:3:0")
            assert "opening 1 table" in await tap(club.organiser, "e1:night-round:1:3:1")
            [table] = await evening.tables(3)
            assert (table.rules.hands, table.seated(evening.members[4].id)) == (1, True)
            await evening.organise("close")
            await tap(club.organiser, "e1:night-end:1")
            assert "1 game in 3 rounds" in words_of(evening.results()[0])
            club.services.stop()
