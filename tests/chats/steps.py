"""What the tests of chats have in common."""

import sqlite3
from contextlib import closing

from tests.loopback import ChatParty
from tests.loopback.party import MOVE

# So long that nobody taps twice, and a table that needed it to go on would be stuck.
PATIENT = {"patience": 40, "stuck_seconds": 39}


async def dealt(discord, channel=None, people=4, **terms):
    party = ChatParty(discord, channel, people=people, **PATIENT)
    await party.sit(**terms)
    await party.next_prompt()
    await discord.until(lambda: party.newest("e1:ask-leave:"))  # which only the board has
    return party


async def at_rest(discord, bot, party):
    """Wait until the bot has stored that it owes this table no message. Others may be busy."""
    owed = "SELECT 1 FROM tables WHERE id = ? AND delivered < sequence"
    await discord.until(lambda: not sql(bot, owed, party.prompt.table), 40)


async def answer(discord, interaction):
    """The message that answers an interaction, once it says something."""
    await discord.until(lambda: interaction.showings or interaction.follow_ups, 40)
    return interaction.message if interaction.showings else interaction.follow_ups[0]


def hand_of(party, person):
    return [m for m in party.channel.history(person) if m.buttons(MOVE, disabled_too=True)][-1]


def sql(bot, statement, *values):
    with closing(sqlite3.connect(bot.database, timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()


def counted_since(discord, start):
    """The requests that needed the bot's own token, its upkeep aside."""
    requests = (each for each in discord.requests[start:] if each.counted)
    return [each.path for each in requests if "channels" in each.path or "guilds/" in each.path]
