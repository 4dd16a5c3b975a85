"""What the tests of a faulty world have in common."""

import asyncio
import re
import socket
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import aiohttp

from tests.loopback import ROOMY, UNPACED, BotProcess, Party
from tests.loopback.interactions import TOKEN_PREFIX
from tests.loopback.party import MOVE, MY_HAND, REMATCH
from tests.process import hasty

HOST = "127.0.0.1"
# Whether answers are in time is for the benchmarks to say, on a quiet machine.
PATIENT = replace(ROOMY, answer_seconds=60)
CARD = re.compile(r"\b[9TJQKA][cdhs]\b|[♣♦♥♠]|\b(club|diamond|heart|spade)s\b")


def free_port():
    with socket.create_server((HOST, 0)) as taken:
        return taken.getsockname()[1]


def hasty_bot(discord, directory, sweep=0.25, **settings):
    """A process that logs all it can, and serves its health."""
    settings = {**UNPACED, "LOG_LEVEL": "DEBUG", "HEALTH_PORT": free_port(), **settings}
    command = (sys.executable, hasty.__file__, str(sweep))
    return BotProcess(discord, directory, command=command, **settings)


def check_log(bot, *secrets):
    """No crash, no token and no card."""
    log = bot.log
    for secret in (bot.settings["DISCORD_TOKEN"], TOKEN_PREFIX, "Traceback", *secrets):
        assert secret not in log, log[max(0, log.index(secret) - 300) :][:3000]
    assert not CARD.search(log)


async def get(bot, path):
    """The status and text of a page on the health port."""
    url = f"http://{HOST}:{bot.settings['HEALTH_PORT']}{path}"
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.text()


async def metric(bot, name):
    _, text = await get(bot, "/metrics")
    return float(re.search(rf"^{re.escape(name)} (\S+)$", text, re.MULTILINE)[1])


async def eventually(ask, expected):
    """Ask until the answer is as expected."""
    async with asyncio.timeout(30):
        while await ask() != expected:
            await asyncio.sleep(0.05)


async def seated(discord, channel=None, *, rules=None, **manner):
    """A party at a game of one point, with its hands and its board showing."""
    channel = channel or discord.add_channel(discord.add_guild())
    party = Party(discord, channel, stuck_seconds=40, **manner)
    await party.sit(**rules or {"points": 1})
    await caught_up(discord, party)
    await discord.until(lambda: all(person.dm.messages for person in party.people))
    return party


async def caught_up(discord, party):
    """Wait until the channel shows the decision that is being prompted, and return its board."""
    await party.next_prompt()

    def current():
        if prompt := party.prompt:
            button = f"{MY_HAND}{prompt.table}:{prompt.decision}"
            return [m for m in party.channel.history() if button in m.buttons()]
        return None

    return (await discord.until(current))[-1]


def tap(prompt, person=None):
    """Tap the prompt's first move, even if it is no longer shown."""
    person = person or prompt.person
    button = f"{MOVE}{prompt.table}:{prompt.decision}:{prompt.actions[0]}"
    return person.tap(person.dm.history()[-1], button, unchecked=True)


def newest_dm(person):
    return person.dm.history()[-1:]


async def play_until(done, people, look, after=lambda person, move: None):
    """Each taps a move that is offered in the messages that they `look` at. Counts the moves."""
    tapped = set()
    async with asyncio.timeout(120):
        while not done():
            for person in people:
                for message in look(person):
                    offers = message.buttons(MOVE)
                    if offers and (decision := tuple(offers[0].split(":")[2:4])) not in tapped:
                        tapped.add(decision)
                        person.tap(message, offers[-1])
                        after(person, len(tapped))
            await asyncio.sleep(0.02)
    return len(tapped)


async def reply(discord, interaction):
    """The words of the new message that answers a tap, whether or not it was deferred."""

    def said():
        messages = [interaction.message, *interaction.follow_ups]
        return [each.text for each in messages if each and each is not interaction.source]

    return (await discord.until(said, 40))[0]


def check_told_once(party):
    """After any hello, the channel has one lobby, one message for each hand, and one result."""
    posts = [m for m in party.channel.history() if not (m.mentions or "Hello!" in m.text)]
    hands = Counter(re.search(r"Hand \d+", message.text)[0] for message in posts[1:-1])
    assert hands == {f"Hand {number}": 1 for number in range(1, len(posts) - 1)} and hands
    assert [message for message in posts if message.buttons(REMATCH)] == posts[-1:]


class Relay:
    """A TCP relay on 127.0.0.1 that a test can cut or stall."""

    def __init__(self, host, port):
        self._target = host, port
        self._writers, self._tasks = set(), set()
        self._flowing = asyncio.Event()
        self.mend()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, HOST, 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def cut(self):
        """Break every connection, and each new one."""
        self._refusing = True
        self._flowing.set()
        for writer in self._writers:
            writer.transport.abort()

    def stall(self):
        """Keep connections open, and pass nothing on."""
        self._flowing.clear()

    def mend(self):
        self._refusing = False
        self._flowing.set()

    async def _join(self, near_reader, near_writer):
        self._tasks.add(asyncio.current_task())
        far_reader, far_writer = await asyncio.open_connection(*self._target)
        self._writers |= {near_writer, far_writer}
        if self._refusing:
            self.cut()
        await asyncio.gather(
            self._pump(near_reader, far_writer), self._pump(far_reader, near_writer)
        )

    async def _pump(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65_536):
                await self._flowing.wait()
                writer.write(data)
        writer.close()
