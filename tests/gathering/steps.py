"""Steps that the tests of gathering share."""

from bot.demo.commands import command_for
from bot.runtime.timing import HOUR
from bot.screens.hand import to_act


def channel_of(club, table):
    """The channel or thread that a table is in."""
    channels = club.guild.channels.values()
    places = [*channels, *(thread for channel in channels for thread in channel.threads)]
    return next(place for place in places if place.id == table.channel_id)


async def to_my_turn(club, table, member):
    return await club.play(table=table, until=lambda table: to_act(table, member.id))


async def slow_game(club, member, name):
    """A game against computers, with an hour a turn, that is waiting for this member."""
    channel = club.guild.create_text_channel(name)
    await member.slash(channel, "table new", turn_seconds=HOUR)
    await member.slash(channel, "table start", level="simple")
    table = max(await club.tables.games_of(member.id), key=lambda table: table.id)
    return await to_my_turn(club, table, member)


async def play_out(club, table, *members):
    """To the end, by commands in the table's own channel."""

    async def by_command(member, action, _):
        name, options = command_for(action)
        await member.slash(channel_of(club, table), name, **options)

    return await club.play(by_command, table=table, members=members)
