"""Which drill to put to someone next, and when one that they miss comes back."""

from dataclasses import replace
from itertools import zip_longest

from bot.core.runtime.timing import DAY, HOUR
from bot.skill.model import OwnDrill, new_drill
from euchre.coach.drills import Theme, mined
from euchre.refusal import Refusal
from storage.db.database import Database, Reader
from storage.skill import drills

# How long a drill waits, by the right answers that it still takes. Each is a little short of
# whole days, so that it is due at tomorrow's sitting.
_WAITS = {2: DAY - 6 * HOUR, 1: 3 * DAY - 6 * HOUR, 0: 0}


async def next_drill(db: Reader, user_id: int, now: float, theme: Theme | None) -> OwnDrill:
    """One that is due, or else the stored drill that they have met least, of any theme given."""
    if theme is None and (due := await drills.next_due(db, user_id, now)):
        return due
    answered = await drills.answered(db, user_id)
    stored = (answered.get(drill.id, drill) for drill in _stored(user_id, theme))
    return min(stored, key=lambda drill: (drill.due_at > now, drill.answers))


async def find(db: Reader, user_id: int, drill_id: int) -> OwnDrill:
    """One of this person's drills, or a stored one that they have yet to answer."""
    stored = (drill for drill in _stored(user_id) if drill.id == drill_id)
    if drill := await drills.get(db, user_id, drill_id) or next(stored, None):
        return drill
    raise Refusal("That drill is gone. **Drills** on `/euchre` has another.")


async def record_answer(db: Database, drill: OwnDrill, now: float, *, right: bool) -> OwnDrill:
    """A drill that is missed takes two right answers, on later days."""
    owed = max(drill.owed - 1, 0) if right else max(_WAITS)
    drill = replace(drill, answers=drill.answers + 1, owed=owed, due_at=now + _WAITS[owed])
    async with db.transaction() as tx:
        await drills.save(tx, drill)
    return drill


def _stored(user_id: int, theme: Theme | None = None) -> list[OwnDrill]:
    """The stored drills of one theme, or of each in turn."""
    themes = zip_longest(*(mined()[each] for each in Theme if theme in (None, each)))
    return [new_drill(user_id, text) for turn in themes for text in turn if text]
