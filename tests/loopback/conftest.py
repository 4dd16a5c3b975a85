"""A real discord.py client on the loopback server, in the test's own process."""

import asyncio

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
