"""Keeps the activities repeating, and notices one that is stuck or has failed."""

import asyncio
import sys
import time
import traceback
from collections import Counter

# An activity this long without progress gets this long more, with no kill, to make some.
# Choosing the daily deals can take over 10 seconds on a busy machine.
SILENT_SECONDS, RESCUE_SECONDS = 10, 30
POLL_SECONDS = 0.02
PAUSE_AFTER_FAULT_SECONDS = 1


class Supervisor:
    """Runs the activities inside `async with`. Leaving the block lets each finish its round."""

    def __init__(self, activities):
        self.waits = 0  # how often the kills were held up
        self._activities = activities
        self._ending = False
        self._rounds = {}  # activity -> the task of its round
        self._seen = {}  # activity -> how far it had got, and when that was first seen

    async def __aenter__(self):
        self._tasks = [asyncio.create_task(self._repeat(each)) for each in self._activities]
        return self

    async def __aexit__(self, kind, error, trace):
        self._ending = True
        try:
            while not error and (await asyncio.wait(self._tasks, timeout=1))[1]:
                await self.wait_for_the_silent()
        finally:
            for task in (*self._tasks, *self._rounds.values()):
                task.cancel()

    def summary(self):
        """The rounds that each kind of activity has finished, and the faults so far."""
        rounds = Counter()
        for each in self._activities:
            rounds[each.name.lower()] += each.rounds
        faults = sum(len(each.stuck) + len(each.errors) for each in self._activities)
        counts = ", ".join(f"{name} {count}" for name, count in rounds.items())
        return f"Rounds: {counts}. Stuck or failed: {faults}."

    async def wait_for_progress(self):
        """Until any activity gets further, or it is time to ask whether all are stuck."""
        before = [each.progress for each in self._activities]
        give_up = time.monotonic() + SILENT_SECONDS
        while time.monotonic() < give_up:
            await asyncio.sleep(POLL_SECONDS)
            if [each.progress for each in self._activities] != before:
                return

    async def wait_for_the_silent(self):
        """Until each silent activity has got further. One that does not starts a new round."""
        silent = list(filter(self._is_silent, self._activities))
        self.waits += bool(silent and not self._ending)
        give_up = time.monotonic() + RESCUE_SECONDS
        while silent and time.monotonic() < give_up:
            await asyncio.sleep(POLL_SECONDS)
            silent = list(filter(self._is_silent, silent))
        for activity in silent:
            _note(activity, activity.stuck, activity.situation())
            self._rounds[activity].cancel()
            del self._seen[activity]

    def _is_silent(self, activity):
        progress, now = activity.progress, time.monotonic()
        if self._seen.get(activity, [None])[0] != progress:
            self._seen[activity] = progress, now
        return not self._rounds[activity].done() and now - self._seen[activity][1] > SILENT_SECONDS

    async def _repeat(self, activity):
        while not self._ending:
            task = self._rounds[activity] = asyncio.create_task(activity.play_round())
            await asyncio.wait([task])
            if not (task.cancelled() or task.exception()):
                activity.rounds += 1
                continue
            if not task.cancelled():
                trace = "".join(traceback.format_exception(task.exception()))
                _note(activity, activity.errors, f"{trace}{activity.situation()}")
            activity.start_afresh()
            await asyncio.sleep(PAUSE_AFTER_FAULT_SECONDS)


def _note(activity, faults, case):
    faults.append(case)
    print(f"{activity.name} gave up a round: {case}", file=sys.stderr)
