"""What every activity has: people who ask until they are answered, and what they last saw."""

import asyncio
import random
import re
import time
from abc import ABC, abstractmethod
from collections import Counter, deque

from benchmarks.crashes.posts import PostHistory
from tests.loopback import Person

PATIENCE_SECONDS = 0.5
LOST, DOUBLED = "lost", "doubled"
# Answers which say that nothing has been done, and that asking again may work.
_NOT_NOW = re.compile(r"[Tt]ry again|slow to open the form")


class UnexpectedAnswer(Exception):
    """The bot's answer is neither a confirmation nor word that the thing was done before."""


class Activity(ABC):
    """Something that people do in a server, round after round."""

    name: str

    def __init__(self, discord, guild, seed):
        self.discord, self.guild = discord, guild
        self.rng = random.Random(f"{seed}:{self.name}")
        self.rounds = 0
        self.done = Counter()  # for the report, by what was done
        self.moves = []  # of an activity that has no party
        self.parties, self.stuck, self.errors = [], [], []
        self.repeated = 0  # the requests that were sent more than once
        self._steps = 0
        self._channel = None
        self._waiting_for = []
        self._answers = deque(maxlen=6)

    @abstractmethod
    async def play_round(self):
        """Do it once, from start to finish."""

    @abstractmethod
    def audit(self, db):
        """Yield `LOST` or `DOUBLED`, and a description, for each fault in a finished round."""

    @property
    def progress(self):
        """Changes whenever its people get further."""
        return self._steps, len(self.parties[-1].moves) if self.parties else 0

    def start_afresh(self):
        """Move to a new server, away from whatever a failed round has left open."""
        self.guild = self.discord.add_guild()

    def new_channel(self):
        """A channel for this round, and the history of what is posted in it."""
        self._channel = self.discord.add_channel(self.guild)
        return self._channel, PostHistory(self._channel)

    def new_person(self, name, *, organiser=False):
        return Person(self.discord, name, self.guild, organiser=organiser)

    async def see(self, what, find):
        """Wait until `find()` returns something, and return that."""
        self._waiting_for.append(what)
        try:
            found = await self.discord.until(find, None)
        finally:
            self._waiting_for.remove(what)
        self._steps += 1
        return found

    async def ask(self, expected, act, /, *arguments, **options):
        """Repeat a command, tap or form until it is answered, and return the answered attempt.

        A deferral is not an answer, since the bot may be killed before it acts. The answer's text,
        or its form's id, must match the pattern `expected`.
        """
        attempts = [act(*arguments, **options)]

        def answered():
            for attempt in attempts:
                if (text := answer_to(attempt)) is not None and not _NOT_NOW.search(text):
                    return attempt
            if time.monotonic() > attempts[-1].created + PATIENCE_SECONDS:
                attempts.append(act(*arguments, **options))
            return None

        asked = attempts[0].data.get("custom_id") or f"/{attempts[0].data['name']}"
        attempt = await self.see(f"an answer to {asked}", answered)
        self.repeated += len(attempts) > 1
        text = answer_to(attempt)
        self._answers.append(
            f"{attempt.user.name}, {asked} ({len(attempts)} tries): {text[:120]!r}"
        )
        if not re.search(expected, text):
            raise UnexpectedAnswer(f"{asked} was answered {text!r}")
        return attempt

    async def tap(self, expected, person, message, button):
        """`ask`, with a button that an unanswered tap may have taken off its message."""
        return await self.ask(expected, person.tap, message, button, unchecked=True)

    def situation(self):
        """What its people are waiting for and can see, to explain a fault."""
        lines = [f"waiting for {self._waiting_for}", *self._answers]
        channels = [self._channel] if self._channel else []
        for party in self.parties[-1:]:
            lines.append(f"last move {party.moves[-1:]}")
            channels += [person.dm for person in party.people]
        for channel in channels:
            lines += [
                f"in {channel.name}, {m.via.value}: {m.text[:120]!r} {m.buttons()[:2]}"
                for m in list(channel.messages.values())[-3:]
            ]
        return "\n    ".join(lines)


def answer_to(attempt):
    """The text that answers an interaction, or the id of its form. None until there is one."""
    if attempt.form:
        return attempt.form["custom_id"]
    if attempt.follow_ups:
        return attempt.follow_ups[-1].text
    return attempt.message.text if attempt.showings else None


async def together(steps):
    """Run coroutines side by side, and return their results. If one fails, the rest stop."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(step) for step in steps]
    return [task.result() for task in tasks]


def compare(what, expected, found):
    """Yield a fault for each item that `found` has less often than `expected`, or more often."""
    expected, found = Counter(expected), Counter(found)
    yield from ((LOST, f"{what}: missing {item}") for item in expected - found)
    yield from ((DOUBLED, f"{what}: extra {item}") for item in found - expected)


def exactly_one(what, found):
    """Yield a fault unless the list has one item."""
    if len(found) != 1:
        yield DOUBLED if found else LOST, f"{what}: {len(found)} in place of 1"
