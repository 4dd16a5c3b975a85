"""A server on simcord, with the real client, cogs and database, and members to play in it."""

import re
from contextlib import asynccontextmanager
from random import Random

import discord
from simcord.actors import _dispatch_actor_interaction
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle

from bot.client import EuchreBot
from bot.core.model import Person
from bot.demo.commands import command_for
from bot.demo.simulator import OFFLINE, buttons_of, simulating, words_of
from bot.tables import seating
from bot.tables.dealer import Dealer
from bot.tables.model import Status, Table
from bot.tables.moves import no_suspense
from bot.tables.pace import Pace
from bot.tables.practice import waits_for_tap
from bot.tables.requests.options import OWN_OPTIONS
from bot.tables.terms import Setup
from euchre.house_rules import DECLARED, STANDARD
from euchre.players import simple
from euchre.refusal import Refusal
from euchre.variant import FOUR_HANDED
from storage.db.connect import connected

NAMES = ("Adi", "Barbara", "Chi-Chih", "Dabbala")
# Sweeps are far apart, so that skipping an hour is cheap.
HAND = re.compile(r"(Tied|Ahead|Behind|Won|Lost) \d+–\d+.* · Game \d+")
SHORT_BOARD = re.compile(r"^-# Hand \d+.* · Game \d+", re.MULTILINE)
PACE = Pace(board=0, sweep=60)


class StackedDealer(Dealer):
    """Seat 0 deals first. These shuffles come first, then seeded ones."""

    def __init__(self, shuffles=(), seed=0):
        super().__init__(Random(seed))
        self._shuffles = iter(shuffles)

    def first_dealer(self, variant=FOUR_HANDED):
        return 0

    def shuffle(self, variant=FOUR_HANDED):
        return next(self._shuffles, None) or super().shuffle(variant)


def text(result):
    """What an interaction was answered with."""
    assert result.acknowledged
    messages = [result.response, *result.followups]
    return "\n".join(words_of(message.message) for message in messages if message)


def labels(message, enabled=True):
    return [button.label for button in buttons_of(message) if button.disabled != enabled]


class Club:
    def __init__(self, env, new_bot):
        self.env, self._new_bot = env, new_bot
        self.expects_faults = False
        self._own_tasks()
        self.guild = env.create_guild("The Club")
        self.channel = self.guild.create_text_channel("euchre")
        self.members = [self.add_member(name) for name in NAMES]
        managers = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.organiser = self.add_member("Olive", roles=[managers])

    @property
    def bot(self):
        return self.env.bot

    @property
    def services(self):
        return self.bot.services

    @property
    def db(self):
        return self.services.db

    @property
    def tables(self):
        return self.services.tables

    def add_member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def restart(self, down_for=0, db=None):
        """As after a crash: nothing is wound down. The new process may have another database."""
        old = self.services
        old.stop()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(self._new_bot(db or old.db))
        self._own_tasks()

    def _own_tasks(self):
        """Have simcord wait for the bot's tasks even when a test's direct call starts them."""
        start = self.services.tasks.start

        def as_the_bot(work, name):
            with self.env._bot_scope():
                return start(work, name)

        self.services.tasks.start = as_the_bot

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def say(self, member, command, /, **options):
        """A slash command in the channel. Returns the words of its answer."""
        return text(await member.slash(self.channel, command, **options))

    async def seat(self, members=None, channel=None, **terms):
        """Open a table on these terms and sit the members clockwise from North."""
        first, *rest = members or self.members
        channel = channel or self.channel
        if listed := [name for name in terms if name in DECLARED and name not in OWN_OPTIONS]:
            terms["rules"] = ", ".join(f"{name} {terms.pop(name)}" for name in listed)
        await first.slash(channel, "table new" if terms else "join", **terms)
        for member in rest:
            await member.slash(channel, "join")
        return await self.table(channel)

    async def deal(self, members=None, rules=STANDARD, level="simple", **terms):
        """Deal any game in the channel, with no lobby. Computers take the seats left over."""
        setup = Setup(rules).changed(terms)
        table = Table.blank(setup, guild_id=self.guild.id, channel_id=self.channel.id)
        for member in (members or self.members)[: setup.rules.players]:
            table = seating.sit(table, Person(member.id, member.name))
        with self.env._bot_scope():
            await self.tables.open(
                seating.start(table, level) if table.status is Status.LOBBY else table
            )
        await self.env.settle()
        return await self.table()

    async def table(self, channel=None):
        return await self.tables.in_channel((channel or self.channel).id)

    def posts(self, channel=None):
        """What everyone sees in the channel."""
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def board(self, channel=None):
        posts = self.posts(channel)
        return [post for post in posts if post.embeds or SHORT_BOARD.search(post.content)][-1]

    def dms(self, member):
        history = member.user.dm_channel.history(viewer=member.user)
        return [message for message in history if message.author.bot]

    def hand(self, member):
        """The newest DM that shows a hand, or the hand in the channel if they play there."""
        dms = self.dms(member)
        if dms and (moved := re.match(r"Your hand is in <#(\d+)>", dms[-1].content)):
            return self.aside(member, self._channel(int(moved[1])))
        return [message for message in dms if HAND.search(message.content)][-1]

    def aside(self, member, channel=None):
        """The newest hand that was shown privately in the channel."""
        history = (channel or self.channel).history(viewer=member)
        return [m for m in history if m.flags.ephemeral and HAND.search(m.content)][-1]

    def _channel(self, channel_id):
        return ChannelHandle(self.env, self.guild, self.env.backend.get_channel(channel_id))

    async def tap(self, member, message, starting):
        """Tap the button whose label begins so, or whose id ends so."""
        button = next(
            button
            for button in buttons_of(message)
            if (button.label or "").startswith(starting)
            or button.custom_id.endswith(f":{starting}")
        )
        in_dm = message.channel.id == member.user.dm_channel.id
        return await (member.user if in_dm else member).click(message, custom_id=button.custom_id)

    async def forge(self, member, message, custom_id):
        """A tap with any id at all, as a slow client or a modified one can send."""
        backend = self.env.backend
        stored = backend.get_message(message.channel.id, message.id)
        in_dm = message.channel.id == member.user.dm_channel.id
        return await _dispatch_actor_interaction(
            member.user if in_dm else member,
            discord.InteractionType.component.value,
            member.user.dm_channel if in_dm else self.channel,
            {"custom_id": custom_id, "component_type": discord.ComponentType.button.value},
            extra={"message": dict(serializers.message_payload(backend, stored))},
            source_message_id=message.id,
        )

    def dispatch(self, event, **payload):
        """A gateway event that simcord does not send."""
        with self.env._bot_scope():
            self.bot._connection.parsers[event](payload)

    def deny(self, *permissions):
        """Take these from the bot in the channel, and give back any others."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(target_id=self.bot.user.id, type=1, allow=0, deny=denied)
        self.env.backend.set_overwrite(self.channel.id, overwrite)

    async def by_button(self, member, action, channel=None):
        return await self.tap(member, self.hand(member), str(action))

    async def by_command(self, member, action, channel=None):
        name, options = command_for(action)
        return await member.slash(channel or self.channel, name, **options)

    async def by_dm_command(self, member, action, channel=None):
        name, options = command_for(action)
        return await member.user.slash(name, **options)

    async def by_text(self, member, action, channel=None):
        return await member.user.send_dm(str(action).removeprefix("play "))

    async def play(
        self, how=None, *, until=lambda _: False, members=None, channel=None, table=None
    ):
        """Everyone present plays as Simple would, until told to stop or the table closes."""
        table = table or await self.table(channel)
        by_id = {member.id: member for member in members or self.members}
        while table.live and not until(table):
            turn = table.game.turn
            if sitter := table.on_turn:
                action = simple.choose(table.game.seat_view(turn))
                await (how or self.by_button)(by_id[sitter.user_id], action, channel)
            elif waits_for_tap(table, turn):
                [learner] = (by_id[sitter.user_id] for sitter in table.sitters)
                await self.tap(learner, self.hand(learner), "Next hand")
            else:
                pauses = 2 if no_suspense(table) else 1
                await self.wait(PACE.next_hand if turn is None else pauses * PACE.computer)
            before, table = table, await self.tables.get(table.id)
            assert table.sequence > before.sequence, "the table is stuck"
        return table


@asynccontextmanager
async def open_club(url, *, shuffles=(), seed=0, emojis=False, pace=PACE, judging=False):
    dealer = StackedDealer(shuffles, seed)
    async with connected(url) as db:

        def new_bot(db):
            return EuchreBot(OFFLINE, db, dealer=dealer, pace=pace, emojis=emojis, judging=judging)

        async with simulating(new_bot(db)) as env:
            club = Club(env, new_bot)
            await env.settle()
            yield club
            errors = [getattr(error, "original", error) for error in env.errors]
            faults = [error for error in errors if not isinstance(error, Refusal)]
            assert club.expects_faults or not faults, faults
