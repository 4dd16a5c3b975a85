"""The people at one table, who play by what their messages show them."""

import asyncio
import random
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.loopback.interactions import COMMAND
from tests.loopback.people import Person
from tests.loopback.posts import Message

MOVE, AHEAD, MY_HAND, REMATCH = "e1:move:", "e1:ahead:", "e1:hand:", "e1:rematch:"
NAMES = ("Ann", "Bob", "Cy", "Di")
TABLES_A_SERVER = 5
# Passes are favoured so that hands are of a usual length.
PASS_CHANCE = 0.7


class Stuck(Exception):
    """The table did not go on."""


class Prompt(NamedTuple):
    """A hand message that offers moves."""

    decision: int
    table: str
    person: Person
    message: Message
    actions: list[str]


class BoardUpdate(NamedTuple):
    time: float
    decision: int
    message: Message


@dataclass
class Move:
    """One decision, and each interaction by which the person tried to make it."""

    table: str
    decision: int
    person: Person = field(repr=False)
    action: str
    attempts: list = field(default_factory=list, repr=False)

    @property
    def confirmation(self):
        """The first attempt that was answered with a changed hand, not a refusal or a deferral."""
        return next(filter(self._confirmed_at, self.attempts), None)

    @property
    def confirmed(self):
        """When that hand was shown. `confirmation.answered` is when the first response came."""
        return next(filter(None, map(self._confirmed_at, self.attempts)), None)

    def _confirmed_at(self, attempt):
        if attempt.kind == COMMAND and not (attempt.showings and _is_a_hand(attempt)):
            return None
        offer = f"{MOVE}{self.table}:{self.decision}:"
        for showing in attempt.showings:
            if not any(button.startswith(offer) for button in showing.buttons):
                return showing.time
        return None


def _is_a_hand(command):
    """Whether a command's answer is a hand. A refusal is words alone, and is never changed."""
    message = command.message
    return message.components or message.attachments or message.embeds or command.showings[1:]


class Party:
    """One to four new people in `channel`; computers fill the other seats.

    They tap buttons or, if `typed`, send slash commands from their DMs. Someone who gets no answer
    within `patience` seconds does the same thing again. After `stuck_seconds` they raise `Stuck`.
    """

    def __init__(
        self, discord, channel, *, people=4, typed=False, seed=0, patience=3, stuck_seconds=20
    ):
        self.channel = channel
        self.people = [Person(discord, name, channel.guild) for name in NAMES[:people]]
        self.moves = []
        # What they have seen, by table.
        self.prompted = defaultdict(dict)  # decision -> when it was first offered
        self.pictured = set()  # the table and decision of each prompt that had a picture
        self.boards = defaultdict(list)
        self.endings = {}  # -> when the Rematch button appeared
        self._typed, self._rng = typed, random.Random(seed)
        self._patience, self._stuck_seconds = patience, stuck_seconds
        self._hands = {}  # person -> their newest hand message
        self._settled = defaultdict(lambda: -1)  # table -> the last decision made
        self._in_channel = []
        self._rematch = None
        self._changed = asyncio.Event()
        channel.watchers.append(self._watch_channel)
        for person in self.people:
            person.dm.watchers.append(self._watch_dm)

    @property
    def prompt(self):
        """The decision now offered to one of them, if any."""
        offers = []
        for person, message in self._hands.items():
            if buttons := [] if message.deleted else message.buttons(MOVE):
                table, decision = buttons[0].split(":")[2:4]
                if table not in self.endings and int(decision) > self._settled[table]:
                    actions = [button.split(":")[4] for button in buttons]
                    offers.append(Prompt(int(decision), table, person, message, actions))
        return max(offers, key=lambda offer: offer.decision, default=None)

    async def sit(self, **rules):
        """Take their seats, at a table opened with `rules` if there are any."""
        first, *others = self.people
        await self._insist(first.command, self.channel, "table new" if rules else "join", **rules)
        for person in others:
            await self._insist(person.command, self.channel, "join")
        if len(self.people) < len(NAMES):
            await self._insist(first.command, self.channel, "table start")

    async def move_to_channel(self, count):
        """The first few ask for their hands in the channel, and play there from now on."""
        await self._until(lambda: self.boards, self._stuck_seconds)
        [*_, updates] = self.boards.values()
        board = updates[-1].message
        self._in_channel = self.people[:count]
        for person in self._in_channel:
            self._hands.pop(person, None)  # a tap in the DM would move them back there
            await self._insist(person.tap, board, board.buttons(MY_HAND)[0], unchecked=True)

    async def next_prompt(self):
        """Wait until it is someone's turn. None when the game is over."""
        if not await self._until(lambda: self._rematch or self.prompt, self._stuck_seconds):
            raise Stuck(f"nobody was prompted in {self.channel.name} after {self.moves[-1:]}")
        return self.prompt

    async def move(self):
        """Make the next move, and return it once it has gone through. None if the game is over."""
        if not (prompt := await self.next_prompt()):
            return None
        passing = "pass" in prompt.actions and self._rng.random() < PASS_CHANCE
        action = "pass" if passing else self._rng.choice(prompt.actions)
        self.moves.append(move := Move(prompt.table, prompt.decision, prompt.person, action))

        def offered():
            now = self.prompt
            return now if now and (now.table, now.decision) == (move.table, move.decision) else None

        give_up = time.monotonic() + self._stuck_seconds
        while not move.confirmation and (prompt := offered()):
            if time.monotonic() > give_up:
                raise Stuck(f"{move} was not accepted in {self.channel.name}")
            move.attempts.append(self._attempt(move, prompt.message))
            await self._until(lambda: move.confirmation or not offered(), self._patience)
        self._settled[move.table] = move.decision
        return move

    async def finish(self):
        """Play to the end of the game, as fast as the bot allows."""
        while await self.move():
            pass

    async def rematch(self):
        """Sit at the next table."""
        message, self._rematch = self._rematch, None
        (button,) = message.buttons(REMATCH)
        for person in self.people:
            await self._insist(person.tap, message, button, unchecked=True)

    def go_home(self):
        """Stop watching the channel, so that another party can use it."""
        self.channel.watchers.remove(self._watch_channel)

    def _attempt(self, move, message):
        person = move.person
        if not self._typed:
            return person.tap(message, f"{MOVE}{move.table}:{move.decision}:{move.action}")
        name, *words = move.action.split()
        options = {"alone": True} if "alone" in words else {}
        if words and words[0] != "alone":
            options["suit" if name == "call" else "card"] = words[0]
        return person.command(person.dm, name, **options)

    async def _insist(self, act, *arguments, **options):
        give_up = time.monotonic() + self._stuck_seconds
        while not await (attempt := act(*arguments, **options)).wait(self._patience):
            if time.monotonic() > give_up:
                raise Stuck(f"{attempt.data} was not answered in {self.channel.name}")

    async def _until(self, condition, seconds):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._changed.clear()
                    await self._changed.wait()
        return bool(condition())

    def _watch_dm(self, message):
        if message.buttons((MOVE, AHEAD), disabled_too=True):
            self._watch_hand(message.channel.recipient, message)
        self._changed.set()

    def _watch_hand(self, person, message):
        last = self._hands.get(person, message)
        if person in self._in_channel:
            elsewhere = not message.ephemeral
        else:
            elsewhere = message.ephemeral and message.channel is not last.channel
        if not elsewhere and (message.id >= last.id or message.channel is not last.channel):
            self._hands[person] = message
            for button in message.buttons(MOVE)[:1]:
                table, decision = button.split(":")[2:4]
                self.prompted[table].setdefault(int(decision), time.monotonic())
                if message.attachments:
                    self.pictured.add((table, int(decision)))

    def _watch_channel(self, message):
        if message.ephemeral:
            if message.buttons((MOVE, AHEAD), disabled_too=True):
                self._watch_hand(message.interaction.user, message)
        elif not (message.deleted or message.mentions):  # a summons has My hand too, but pings
            for button in message.buttons(MY_HAND, disabled_too=True):
                table, decision = button.split(":")[2:4]
                self.boards[table].append(BoardUpdate(time.monotonic(), int(decision), message))
        if not (message.ephemeral or message.deleted):
            for button in message.buttons(REMATCH):
                if (table := button.split(":")[2]) not in self.endings:
                    self.endings[table], self._rematch = time.monotonic(), message
        self._changed.set()


def gather_parties(discord, count, seed, **manner):
    """Parties in channels of their own, a few to a server."""
    guilds = [discord.add_guild() for _ in range(0, count, TABLES_A_SERVER)]
    channels = [discord.add_channel(guilds[n // TABLES_A_SERVER], f"t{n}") for n in range(count)]
    return [Party(discord, each, seed=f"{seed}:{each.name}", **manner) for each in channels]
