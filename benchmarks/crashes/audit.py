"""Puts the audits of the games, of each activity and of the bot's files into one outcome."""

import re
import sqlite3
import traceback
from contextlib import closing
from typing import NamedTuple

from benchmarks.crashes.activity import DOUBLED, LOST
from benchmarks.crashes.games import audit_games, automatic_moves

# What Python prints when the bot is killed between starting a worker and telling it what to run.
_ORPHANED_WORKER = re.compile(r".*\n(  .*\n)*  .*load\(from_parent\)\n(  .*\n)*EOFError")


class Outcome(NamedTuple):
    """What was done, and the cases of each thing that must not happen."""

    done: dict[str, int]
    faults: dict[str, list]


async def audit(bot, activities):
    """Compare what the people did and saw with what the bot, which has stopped, has stored."""
    parties = [party for activity in activities for party in activity.parties]
    moves = [move for each in (*parties, *activities) for move in each.moves]
    automatic = await automatic_moves(bot.database)
    with closing(sqlite3.connect(bot.database)) as db:
        done, faults = audit_games(db, parties, moves, automatic)
        for activity in activities:
            done |= activity.done
            for kind, cases in _faults_of(activity, db).items():
                faults.setdefault(f"{activity.name}: {kind}", []).extend(cases)
        checks = [text for (text,) in db.execute("PRAGMA integrity_check")]
    done["Other requests sent more than once"] = sum(each.repeated for each in activities)
    faults["Damage to the database"] = [text for text in checks if text != "ok"]
    faults["Tracebacks in the bot's log"] = [
        text[:3000] for text in bot.log.split("Traceback")[1:] if not _ORPHANED_WORKER.match(text)
    ]
    return Outcome(done, faults)


def _faults_of(activity, db):
    faults = {LOST: [], DOUBLED: [], "stuck": [*activity.stuck], "errors": [*activity.errors]}
    try:
        for kind, case in activity.audit(db):
            faults[kind].append(case)
    except Exception:
        faults["errors"].append(traceback.format_exc())
    return faults
