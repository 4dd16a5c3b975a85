"""A Discord on 127.0.0.1, for running the bot as its own process.

    async with Loopback() as discord:
        channel = discord.add_channel(discord.add_guild())
        ann = Person(discord, "Ann", channel.guild)
        async with BotProcess(discord, directory):
            answer = await ann.command(channel, "join").answer()

It follows Discord's documentation and discord.py's source, and has never been compared with the
live service. Where the documentation gives no figure, the constant says that it is assumed.
"""

from tests.loopback.chat_party import ChatParty
from tests.loopback.limits import PLENTY, ROOMY, Limits, Rate
from tests.loopback.party import Party, gather_parties
from tests.loopback.people import Person
from tests.loopback.posts import Via
from tests.loopback.process import UNPACED, BotProcess
from tests.loopback.server import Loopback
from tests.loopback.world import Permission

__all__ = [
    "PLENTY",
    "ROOMY",
    "UNPACED",
    "BotProcess",
    "ChatParty",
    "Limits",
    "Loopback",
    "Party",
    "Permission",
    "Person",
    "Rate",
    "Via",
    "gather_parties",
]
