"""The server itself, and what a test can make happen on it."""

import asyncio
import time
from datetime import UTC, datetime, timedelta

from aiohttp import web

from tests.loopback import messages
from tests.loopback.channels import EDITABLE_SECONDS
from tests.loopback.faults import Faults
from tests.loopback.gateway import GUILDS, Gateway
from tests.loopback.limits import Limits, SlidingWindow
from tests.loopback.rest import PREFIX, Rest
from tests.loopback.schema import DOCUMENT
from tests.loopback.sizes import REQUEST_BYTES
from tests.loopback.world import EVERYONE, Channel, Guild, Snowflakes, User

HOST = "127.0.0.1"


class Loopback:
    """Serves inside `async with`. `latency` is a round trip in seconds; `seed` decides faults.

    `limits` and `latency` may be changed while it runs. Requests and replies are checked against
    Discord's schema where `../shared` has it, unless `checked` is false.

    Leaving the block raises whatever went wrong in the server, such as an invalid reply or a route
    that is not modelled, and fails if a request was invalid. A test that means to send one takes
    it out of `invalid`.
    """

    token = "loopback.bot.token"

    def __init__(self, *, limits=Limits(), latency=0.0, shards=1, seed=0, checked=True):  # noqa: B008
        self.limits, self.latency, self.shards = limits, latency, shards
        self.checked = checked and DOCUMENT.exists()
        self.snowflake = Snowflakes()
        self.bot = User(self.snowflake(), "Euchre", bot=True)
        # The application's owner shares no server with the bot, until a test puts a `Person` here.
        self.owner = User(self.snowflake(), "Owner")
        self.team = None  # or a list of the owner's team-mates, if a team owns the application
        # As Discord sets them for a new application.
        commands_only = {"scopes": ["applications.commands"], "permissions": "0"}
        self.installs = {kind: {"oauth2_install_params": commands_only} for kind in "01"}
        self.public = True  # whether anyone but its owner may add the bot
        self.flagged = False  # as spam, so that it may begin no DM
        self.dms_opened = SlidingWindow()
        self.users = {user.id: user for user in (self.bot, self.owner)}
        self.channels, self.nonces = {}, {}
        self.commands, self.emojis = {}, {}  # by name
        self.interactions = {}  # by token
        self.requests, self.invalid = [], []
        self.faults = Faults(seed)
        self.gateway = Gateway(self)
        self._rest = Rest(self)
        self._guilds_made = 0
        self._errors = []

    async def __aenter__(self):
        app = web.Application(client_max_size=REQUEST_BYTES)
        app.router.add_route("*", "/{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://{HOST}:{port}{PREFIX}"
        self.gateway_url = f"ws://{HOST}:{port}/ws"
        return self

    async def __aexit__(self, *exception):
        self.gateway.drop()
        self._rest.close()
        await self._runner.cleanup()
        if self._errors:
            raise self._errors[0]
        assert not self.invalid, f"{len(self.invalid)} invalid requests: {self.invalid[:5]}"

    async def _serve(self, request):
        part = self.gateway if request.path.rstrip("/") == "/ws" else self._rest
        try:
            return await part.serve(request)
        except ConnectionError:  # the bot was killed in mid-handshake
            return web.Response(status=400)
        except web.HTTPException:
            raise
        except Exception as error:
            self._errors.append(error)
            return web.Response(status=501)

    async def until(self, condition, seconds=20):
        """Poll until `condition()` is true, and return its value."""
        async with asyncio.timeout(seconds):
            while not (value := condition()):
                await asyncio.sleep(0.005)
        return value

    async def quiet(self, seconds=0.3, within=20):
        """Wait until the bot has sent no request for `seconds`."""
        began = time.monotonic()
        await self.until(
            lambda: time.monotonic() - max(began, self.requests[-1].time) > seconds, within
        )

    def add_guild(self, name="Card club", *, shard=None, bot=True):
        """A server. Unless `shard` is given, servers take the shards in turn."""
        self._guilds_made += 1
        shard = self._guilds_made if shard is None else shard
        # Dated in the past, so that its id can be picked freely.
        milliseconds = (10**9 + self._guilds_made) * self.shards + shard % self.shards
        guild = Guild(milliseconds << 22, name, self.bot)
        if bot:
            self.add_bot(guild)
        return guild

    def add_chat(self, *members):
        """A group chat or, for two people, their DM. The bot is in neither."""
        chat = Channel(self.snowflake(), "Family", members=list(members))
        self.channels[chat.id] = chat
        return chat

    def add_channel(self, guild, name="euchre"):
        """A text channel."""
        return self._open(Channel(self.snowflake(), name, guild), "CHANNEL_CREATE")

    def add_thread(self, parent, name="table", *, creator=None, starter=None, private=False):
        """A thread, by default not the bot's. It takes the id of its `starter`."""
        thread = Channel(starter.id if starter else self.snowflake(), name, parent.guild, parent)
        thread.creator, thread.private = creator or self.owner, private
        return self._open(thread, "THREAD_CREATE")

    def add_to_thread(self, thread):
        """Make the bot a member of a thread, as mentioning it there does."""
        thread.has_bot = True
        self._tell("THREAD_CREATE", thread)

    def dm_with(self, user):
        """The bot's DM channel with a user."""
        if not user.dm:
            user.dm = Channel(self.snowflake(), user.name, recipient=user)
            self.channels[user.dm.id] = user.dm
        return user.dm

    def delete_message(self, message):
        """Delete a message, as a moderator would."""
        messages.delete(self, message)

    def delete_channel(self, channel):
        """Delete a thread, or a channel with its threads."""
        for each in [each for each in channel.guild.channels if channel in (each, each.parent)]:
            channel.guild.channels.remove(each)
            del self.channels[each.id]
        self._tell("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel)

    def archive(self, thread, *, archived=True, locked=False):
        """Archive a thread, or reopen it."""
        thread.archived, thread.locked = archived, locked
        self._tell("THREAD_UPDATE", thread)

    def deny(self, channel, permissions):
        """Take permissions from the bot in a channel and its threads."""
        channel.denied |= permissions
        channel.granted &= ~permissions
        self._tell("CHANNEL_UPDATE", channel)

    def allow(self, channel, permissions=EVERYONE):
        """Give permissions back, or give one that the bot lacks by default."""
        channel.granted |= permissions & ~EVERYONE
        channel.denied &= ~permissions
        self._tell("CHANNEL_UPDATE", channel)

    def add_bot(self, guild):
        """Invite the bot to a server."""
        self.bot.guilds[guild] = EVERYONE
        self.gateway.dispatch("GUILD_CREATE", guild, guild.payload, GUILDS)

    def remove_bot(self, guild):
        """Kick the bot from a server."""
        self.gateway.dispatch("GUILD_DELETE", guild, lambda: {"id": str(guild.id)}, GUILDS)
        del self.bot.guilds[guild]

    def kick(self, person, guild):
        """Remove someone from a server. The bot is not told."""
        person.leave(guild)

    def time_out(self, person, guild, seconds=3600):
        """Stop someone from writing or tapping in a server. The bot is not told."""
        person.timeouts[guild] = datetime.now(UTC) + timedelta(seconds=seconds)

    def expire_tokens(self):
        """Make every interaction so far too old to use."""
        for interaction in self.interactions.values():
            interaction.expires = 0

    def make_old(self, message):
        """Make a message too old to edit through its channel."""
        message.posted -= EDITABLE_SECONDS

    def _open(self, channel, event):
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        self._tell(event, channel)
        return channel

    def _tell(self, event, channel):
        if channel.open_to_bot:
            self.gateway.dispatch(event, channel.guild, channel.payload, GUILDS)
