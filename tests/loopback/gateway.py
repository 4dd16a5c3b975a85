"""The websocket: sessions, shards and resuming."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 1, 2, 6, 7, 9, 10, 11
GUILDS, GUILD_MESSAGES, DM_MESSAGES = 1 << 0, 1 << 9, 1 << 12
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
# Assumed: how long a broken session can be resumed, and how many events it can have missed.
RESUME_SECONDS, RESUME_EVENTS = 60, 2000


class Connection:
    """One websocket. Frames leave in order, each after half the round trip."""

    def __init__(self, discord, socket, transport):
        self.socket, self.transport = socket, transport
        self._discord = discord
        self._frames = asyncio.Queue()
        self.silent = False

    def send(self, frame):
        if not self.silent:
            self._frames.put_nowait((time.monotonic() + self._discord.latency / 2, frame))

    def send_op(self, op, data=None):
        self.send(json.dumps({"op": op, "d": data}))

    async def write(self):
        with suppress(ConnectionError):
            while True:
                due, frame = await self._frames.get()
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                await self.socket.send_str(frame)


class Session:
    """What one IDENTIFY begins. It outlives a broken connection."""

    def __init__(self, number, identify, connection):
        self.number = number
        self.shard, self.shard_count = identify.get("shard", (0, 1))
        self.intents = identify["intents"]
        self.connection = connection
        self.expires = None
        self.sequence = 0
        self.recent = deque(maxlen=RESUME_EVENTS)

    def holds(self, guild):
        """Whether this guild's events come here. Those of no guild go to shard 0."""
        return self.shard == ((guild.id >> 22) % self.shard_count if guild else 0)

    def dispatch(self, event, data):
        self.sequence += 1
        frame = f'{{"op":0,"t":"{event}","s":{self.sequence},"d":{data}}}'
        self.recent.append(frame)
        if self.connection:
            self.connection.send(frame)


class Gateway:
    def __init__(self, discord):
        self.identifies = 0
        self.resumes = 0
        self._discord = discord
        self._sessions = {}
        self._connections = set()

    @property
    def connected(self):
        """The sessions that have a connection."""
        return [session for session in self._sessions.values() if session.connection]

    def dispatch(self, event, guild, payload, intent=0):
        """Send `payload()` to each session that holds `guild` and has `intent`."""
        if guild and not guild.has_bot and event != "INTERACTION_CREATE":
            return
        data = None
        for key, session in list(self._sessions.items()):
            if not session.connection and session.expires < time.monotonic():
                del self._sessions[key]
            elif session.holds(guild) and session.intents & intent == intent:
                data = data or json.dumps(payload())
                session.dispatch(event, data)

    def drop(self, *, resumable=True):
        """Cut every connection without a word."""
        for connection in self._connections:
            connection.transport.abort()
        if not resumable:
            self._sessions.clear()

    def silence(self, silent=True):
        """Keep every connection open, and lose all that is sent on it."""
        for connection in self._connections:
            connection.silent = silent

    def ask_to_reconnect(self):
        """Have every shard reconnect and resume, as Discord does routinely."""
        for connection in self._connections:
            connection.send_op(RECONNECT)

    async def serve(self, request):
        """Hold one websocket until it closes."""
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(self._discord, socket, request.transport)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send_op(HELLO, {"heartbeat_interval": 41_250})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                if code := self._receive(connection, json.loads(frame.data)):
                    await socket.close(code=code)
        finally:
            writer.cancel()
            self._connections.remove(connection)
        goodbye = frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001)
        for session in self.connected:
            if session.connection is connection:
                session.connection = None
                session.expires = 0 if goodbye else time.monotonic() + RESUME_SECONDS
        return socket

    def _receive(self, connection, frame):
        """Act on a frame, and return the code to close with if it is unacceptable."""
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            connection.send_op(ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self._discord.token:
            return 4004
        elif op == IDENTIFY and data["intents"] & PRIVILEGED:
            return 4014
        elif op == IDENTIFY:
            self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)
        return None

    def _identify(self, connection, data):
        self.identifies += 1
        session = Session(self.identifies, data, connection)
        self._sessions[str(session.number)] = session
        bot = self._discord.bot
        guilds = list(filter(session.holds, bot.guilds))
        ready = {
            "v": 10,
            "user": bot.payload(),
            "application": {"id": str(bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": str(session.number),
            "resume_gateway_url": self._discord.gateway_url,
            "shard": [session.shard, session.shard_count],
        }
        session.dispatch("READY", json.dumps(ready))
        for guild in guilds if session.intents & GUILDS else ():
            session.dispatch("GUILD_CREATE", json.dumps(guild.payload() | {"unavailable": False}))

    def _resume(self, connection, data):
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else None
        if session is None or missed > len(session.recent):
            connection.send_op(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.connection = connection
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.send(frame)
        session.dispatch("RESUMED", "{}")
