"""A game that the release left in mid-trick is played out, and rematched, by its own buttons."""

import re
import sqlite3
from contextlib import closing

from bot.tables.model import Status
from euchre.players import simple
from storage.db.connect import connected
from tests.storage.snapshot import RELEASED
from tests.tables.gathering.steps import names, skip_to_end

SERVER = 1456074443980800028  # in the release's database. The simulator counts ids on from there


async def test_the_releases_live_game_plays_on_and_has_a_rematch(club, tmp_path):
    dump = (RELEASED / "schema-3.sql").read_text("utf-8")
    dump = re.sub(r"\b\d{19}\b", lambda old: str(int(old[0]) - SERVER + club.guild.id), dump)
    with closing(sqlite3.connect(tmp_path / "released.db")) as file:
        file.executescript(dump)
        file.executescript("DELETE FROM posts; DELETE FROM people")  # their ids mean nothing here
    await club.wait(600)  # to when the release stopped, so that new ids are later than its own

    async with connected(f"sqlite:///{tmp_path / 'released.db'}") as db:
        await club.restart(db=db)
        last = await club.table()
        await club.say(club.organiser, "table status")
        mover = next(member for member in club.members if member.id == last.on_turn.user_id)
        move = simple.choose(last.game.seat_view(last.game.turn))
        await club.forge(mover, club.board(), f"e1:move:3:{last.decision}:{move}")
        assert (await club.table()).decision == last.decision + 1
        await skip_to_end(club)
        for member in club.members:
            await club.forge(member, club.board(), "e1:rematch:3")
        table = await club.table()
        assert table.status is Status.PLAYING and names(table) == names(last)
        club.services.stop()
