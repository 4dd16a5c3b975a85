"""A real discord.py client on the loopback server, in the test's own process."""

import asyncio

import aiohttp
import discord as library
import pytest
import yarl
from discord.gateway import DiscordWebSocket

from tests.loopback import Loopback, Person
from tests.loopback.idle_bot import IdleBot


@pytest.fixture
async def discord(monkeypatch):
    async with Loopback(shards=2) as server:
        monkeypatch.setattr(library.http.Route, "BASE", server.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.gateway_url))
        yield server


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild(shard=1))


@pytest.fixture
def ann(discord, channel):
    return Person(discord, "Ann", channel.guild)


@pytest.fixture
async def client(discord, channel):
    async with IdleBot() as bot:
        await bot.login(discord.token)
        connection = asyncio.create_task(bot.connect())
        await discord.until(lambda: len(bot.shards) == 2 and bot.get_channel(channel.id))
        yield bot
    await connection


@pytest.fixture
def target(client, channel):
    """The channel, as the client writes to it."""
    return client.get_partial_messageable(channel.id)


@pytest.fixture
async def http(discord):
    """Sends a request as the bot with no library between, and returns the whole reply."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:

        async def send(method, path, **options):
            reply = await session.request(method, discord.api_url + path, **options)
            await reply.read()
            return reply

        yield send
