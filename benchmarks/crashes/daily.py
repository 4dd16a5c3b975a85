"""One new person after another plays the daily deals, and reads their result."""

import re
import time
from typing import NamedTuple

from benchmarks.crashes.activity import (
    PATIENCE_SECONDS,
    Activity,
    answer_to,
    compare,
)
from tests.loopback import Person
from tests.loopback.party import MOVE, PASS_CHANCE, Move, Prompt

RESULT = "e1:daily-result:"


class FinishedTry(NamedTuple):
    person: Person
    daily: int
    table: int
    points: list[int]  # on each deal, as their result showed them


class DailyDeals(Activity):
    """A round is one person's try. They play wherever their hand is: the channel, or their DM."""

    name = "Daily deals"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._tries = {}  # by standings channel
        self._standings = None

    async def play_round(self):
        if not self._standings:
            await self._choose_standings_channel()
        (channel, _), person = self.new_channel(), self.new_person(f"Player {self.rounds}")
        await self.ask("", person.command, channel, "daily")

        def messages():
            return [*channel.history(person), *person.dm.history()]

        def ending():
            return next(((m, *m.buttons(RESULT)) for m in messages() if m.buttons(RESULT)), None)

        move = None
        while not ending():
            await self.see("a turn", lambda: ending() or _prompt(person, messages(), move))  # noqa: B023
            if not ending() and (prompt := _prompt(person, messages(), move)):
                move = await self._move(prompt, messages)
        message, button = ending()
        result = answer_to(await self.tap("You finished", person, message, button))
        points = re.search(r"`([-+\d ]+)\|.*\*\*You\*\*", result)[1].split()
        daily, tries = int(button.removeprefix(RESULT)), self._tries[self._standings]
        tries.append(FinishedTry(person, daily, int(move.table), list(map(int, points))))
        await self.see("the day's table", lambda: sum(_listed(self._standings)) >= len(tries))
        self.done["Daily tries finished"] += 1

    async def _choose_standings_channel(self):
        (channel, _), organiser = self.new_channel(), self.new_person("Organiser", organiser=True)
        await self.ask("", organiser.command, channel, "settings", standings_channel=channel)
        self._standings, self._tries[channel] = channel, []

    async def _move(self, prompt, messages):
        """Tap until the hand changes, or the choice is no longer offered."""
        passing = "pass" in prompt.actions and self.rng.random() < PASS_CHANCE
        action = "pass" if passing else self.rng.choice(prompt.actions)
        self.moves.append(move := Move(prompt.table, prompt.decision, prompt.person, action))
        button = f"{MOVE}{move.table}:{move.decision}:{action}"

        def settled():
            offering = [message for message in messages() if button in message.buttons()]
            if move.confirmation or not offering or _prompt(move.person, messages(), move):
                return True
            if not move.attempts or time.monotonic() > move.attempts[-1].created + PATIENCE_SECONDS:
                move.attempts.append(move.person.tap(max(offering, key=lambda m: m.id), button))
            return False

        await self.see(f"an answer to {button}", settled)
        return move

    def start_afresh(self):
        super().start_afresh()
        self._standings = None

    def audit(self, db):
        for standings, tries in self._tries.items():
            for person, daily, table, points in tries:
                stored = db.execute(
                    "SELECT daily_id, table_id, points FROM daily_tries WHERE user_id = ?",
                    [person.id],
                )
                yield from compare(
                    f"the try of {person.name}",
                    [(daily, table, *points)],
                    [(*ids, *map(int, re.findall(r"-?\d+", text or ""))) for *ids, text in stored],
                )
                seats = db.execute("SELECT table_id FROM seats WHERE user_id = ?", [person.id])
                yield from compare(f"tables of {person.name}", [(table,)], seats)
            days = [each.daily for each in tries]  # more than one, in a run that passes midnight
            yield from compare(
                "players in each day's table", map(days.count, set(days)), _listed(standings)
            )


def _prompt(person, messages, last_move):
    """The latest decision that any of the messages offers, if it comes after that move."""
    offers = []
    for message in messages:
        if buttons := message.buttons(MOVE):
            table, decision = buttons[0].split(":")[2:4]
            if not last_move or int(decision) > last_move.decision:
                actions = [button.split(":")[4] for button in buttons]
                offers.append(Prompt(int(decision), table, person, message, actions))
    return max(offers, key=lambda offer: offer.decision, default=None)


def _listed(standings):
    """How many players each day's table in the channel counts."""
    found = (re.search(r"(\d+) players?\. A score is", m.text) for m in standings.history())
    return [int(each[1]) for each in found if each]
