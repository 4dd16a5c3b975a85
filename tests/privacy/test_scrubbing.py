"""What is erased is gone from SQLite's files, and not only from its tables."""

import sqlite3
import subprocess
from contextlib import closing

from bot.core.runtime.timing import DAY
from bot.privacy.scrubber import Scrubber
from storage import privacy
from storage.core import upkeep

NAME = "Zebedee Quill"


def held(db):
    """Read in another process, since closing a file would drop this one's locks on it."""
    return subprocess.check_output(["cat", *db.path.parent.glob(f"{db.path.name}*")])


async def leave_a_stray_copy(db):
    """Delete the name without zeroing it, as an earlier release could, and erase somebody."""
    with closing(sqlite3.connect(db.path, isolation_level=None)) as raw:
        raw.execute("PRAGMA secure_delete = OFF")
        raw.execute("INSERT INTO notes VALUES ('stray', ?)", [NAME * 10_000])
        raw.execute("DELETE FROM notes WHERE name = 'stray'")
    async with db.transaction() as tx:
        await privacy.erase_person(tx, 1)
    assert NAME.encode() in held(db)


async def test_a_name_is_in_no_file_by_the_time_that_erasing_is_confirmed(club):
    barbara = club.members[1]
    await barbara.user.slash("practice", level="simple")
    await barbara.user.slash("leave")
    await club.wait(60)
    assert b"Barbara" in held(club.db)
    asked = await barbara.user.slash("privacy")
    await club.tap(barbara, asked.response.message, "Erase my data")
    await club.tap(barbara, club.dms(barbara)[-1], "Erase for good")
    assert b"Barbara" not in held(club.db)


async def test_an_erasure_just_before_a_restart_is_scrubbed_after_it(club):
    await leave_a_stray_copy(club.db)
    await club.restart()
    await club.wait(60)
    assert NAME.encode() not in held(club.db)


async def test_an_erased_server_is_scrubbed(club):
    await club.seat()
    assert b"Barbara" in held(club.db)
    await privacy.erase_server(club.db, club.guild.id)
    await club.services.scrubber.sweep()
    assert b"Barbara" not in held(club.db)


async def test_a_backup_under_way_only_puts_the_scrub_off(club):
    await leave_a_stray_copy(club.db)
    async with club.db.snapshot() as snapshot:
        await snapshot.fetch("SELECT * FROM notes")
        await club.wait(60)
        assert await privacy.unscrubbed(club.db) == 1
    await club.wait(120)
    assert NAME.encode() not in held(club.db)


async def test_a_large_file_waits_while_people_play_but_only_for_a_day(club, monkeypatch):
    monkeypatch.setattr("storage.db.sqlite._QUICK_TO_REBUILD_BYTES", 0)
    await club.seat()
    [(_, _, now)] = await upkeep.due(club.db, float("inf"))
    scrubber = Scrubber(club.db, lambda: now)
    await scrubber.sweep()
    await leave_a_stray_copy(club.db)
    await scrubber.sweep()
    assert await privacy.unscrubbed(club.db) == 1
    now += DAY
    await scrubber.sweep()
    assert await privacy.unscrubbed(club.db) is None and NAME.encode() not in held(club.db)
