"""The two demonstrations: play against three computers, or watch four simulated members."""

import asyncio
import sys
from collections.abc import Callable

import discord
import simcord

from bot.client import EuchreBot
from bot.demo import terminal
from bot.demo.commands import command_for, read_command
from bot.demo.simulator import Simulator, words_of
from bot.tables.model import Status
from bot.tables.practice import waits_for_tap
from bot.tables.screens.hand import to_act
from euchre.players import club
from euchre.refusal import Refusal

_WELCOME = """\
This is the real bot on a simulated Discord. Nothing leaves this computer.
Type a button's number, a move (Jh, pass, pick it up, hearts) or a command
(/play Jh, /hint, /review, /rules, /help). `quit` ends the demo."""
# A person at a terminal needs time to read; a pipe does not.
_READING_SECONDS = 0.4 if sys.stdout.isatty() else 0


class Room:
    """A server with one channel, told line by line."""

    def __init__(self, simulator: Simulator, bot: EuchreBot) -> None:
        self.simulator, self.bot = simulator, bot
        self.guild = simulator.create_guild("Demo")
        # A terminal shows no pictures, and a channel that takes no files gets the full text.
        no_files = discord.PermissionOverwrite(attach_files=False)
        self.channel = self.guild.create_text_channel(
            "euchre", overwrites={self.guild.default_role: no_files}
        )
        self._ticker = terminal.Ticker()

    def member(self, name: str) -> simcord.MemberActor:
        return self.guild.add_member(self.simulator.create_user(name))

    def narrate(self) -> None:
        self._ticker.follow(self.channel.history())

    async def let_time_pass(self) -> None:
        await asyncio.sleep(_READING_SECONDS)
        await self.simulator.advance_time(self.bot.services.tables.pace.computer)
        self.narrate()


async def watch(room: Room) -> None:
    """Four simulated members play a whole game by slash commands."""
    members = [room.member(name) for name in ("Ada", "Ben", "Cleo", "Dev")]
    print("Four simulated members play on a simulated Discord, by slash commands.")
    await room.simulator.settle()
    for member in members:
        await member.slash(room.channel, "join")
    while table := await room.bot.services.tables.in_channel(room.channel.id):
        if (turn := table.game.turn) is None or table.plays_itself:
            await room.let_time_pass()
        else:
            name, options = command_for(club.choose(table.game.seat_view(turn)))
            await members[turn].slash(room.channel, name, **options)
            if _READING_SECONDS:
                await asyncio.sleep(_READING_SECONDS / 4)
                room.narrate()
    room.narrate()
    standings = await members[0].slash(room.channel, "standings")
    assert standings.response
    terminal.panel("/standings", words_of(standings.response.message))


class TerminalPlayer:
    """The person at the keyboard."""

    def __init__(self, room: Room, read_line: Callable[[], str | None]) -> None:
        self._room, self._read_line = room, read_line
        self._me = room.member("Player")
        self._seen: dict[int, str] = {}
        self._buttons: list[tuple[discord.Message, discord.Button]] = []

    async def play(self) -> None:
        print(_WELCOME)
        await self._room.simulator.settle()
        await self._room.bot.services.people.change(self._me.id, full_text=True)
        for command in ("join", "table start"):
            await self._me.slash(self._room.channel, command)
        self._news(self._private_messages())
        self._seen.pop(self._dms()[-1].id)
        while True:
            await self._catch_up()
            line = self._read_line()
            if line is None or line.strip().lower() in ("quit", "exit", "q", "/quit"):
                return
            try:
                await self._do(line.strip())
            except (Refusal, simcord.SetupError) as refusal:
                print(refusal)

    async def _catch_up(self) -> None:
        room = self._room
        room.narrate()
        while table := await room.bot.services.tables.of_person(self._me.id):
            mine = to_act(table, self._me.id) or waits_for_tap(table, table.game.turn)
            if table.status is not Status.PLAYING or mine:
                break
            await room.let_time_pass()
        news = self._news(self._private_messages())
        # A hand is both in the DM and, after a command, in the channel. Once is enough.
        for message in {words_of(message): message for message in news}.values():
            heading = "only you can see this" if message.flags.ephemeral else "your DM"
            if buttons := terminal.show_with_buttons(heading, message):
                self._buttons = [(message, button) for button in buttons]

    def _dms(self) -> list[discord.Message]:
        return [m for m in self._me.user.dm_channel.history(viewer=self._me.user) if m.author.bot]

    def _private_messages(self) -> list[discord.Message]:
        asides = [m for m in self._room.channel.history(viewer=self._me) if m.flags.ephemeral]
        return asides + self._dms()

    def _news(self, messages: list[discord.Message]) -> list[discord.Message]:
        news = [message for message in messages if self._seen.get(message.id) != words_of(message)]
        self._seen |= {message.id: words_of(message) for message in news}
        return news

    async def _do(self, line: str) -> None:
        me = self._me
        if line.startswith("/"):
            name, options = read_command(line, self._room.bot.tree)
            await me.slash(self._room.channel, name, **options)
        elif line in [str(number + 1) for number in range(len(self._buttons))]:
            message, button = self._buttons[int(line) - 1]
            await (me if message.flags.ephemeral else me.user).click(
                message, custom_id=button.custom_id
            )
        elif line:
            await me.user.send_dm(line[:2000])
