"""Steps that the tests of gathering share."""

from dataclasses import replace

from bot.core.runtime.timing import HOUR
from bot.demo.commands import command_for
from bot.tables.screens.hand import to_act
from euchre.players import simple
from tests.support.club import labels


def channel_of(club, table):
    """The channel or thread that a table is in."""
    channels = club.guild.channels.values()
    places = [*channels, *(thread for channel in channels for thread in channel.threads)]
    return next(place for place in places if place.id == table.channel_id)


def private(club, member, channel=None):
    """The newest message that only this member sees in the channel."""
    history = (channel or club.channel).history(viewer=member)
    return [message for message in history if message.flags.ephemeral][-1]


def post_with(club, label, channel=None):
    """The newest public message that has this button."""
    return [message for message in club.posts(channel) if label in labels(message)][-1]


def pinged(message):
    return {user.id for user in message.mentions}


def names(table):
    """Clockwise from North, with None for a seat that nobody has."""
    return [sitter and sitter.name for sitter in map(table.holder, table.variant.seats)]


async def choose(member, message, verb, *values):
    """Choose in the menu whose id has this verb."""
    menus = (menu for row in message.components for menu in row.children)
    menu = next(menu for menu in menus if menu.custom_id.split(":")[1] == verb)
    return await member.select(message, values, custom_id=menu.custom_id)


async def finish(club, members=None):
    """Play the channel's game to its end, by commands."""
    return await play_out(club, await club.table(), *(members or club.members))


async def skip_to_end(club):
    """Finish the channel's game in one change, where only what comes after it matters."""

    def played_out(table):
        game = table.game
        while not game.over:
            if game.turn is None:
                game = game.deal(club.tables.dealer.shuffle(game.variant))
            game = game.after(game.turn, simple.choose(game.seat_view(game.turn)))
        return replace(table, game=game)

    with club.env._bot_scope():
        table = await club.tables.change((await club.table()).id, played_out)
    await club.env.settle()
    return table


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


async def fill_form(member, shown, **changes):
    """Send a form in as it was filled in, but for these inputs."""
    controls = [item["component"] for item in shown.modal["components"]]
    values = {c["custom_id"]: [o["value"] for o in c["options"] if o["default"]] for c in controls}
    return await member.submit_modal(shown, values | changes)


async def rules_form(club, member):
    await club.tap(member, club.board(), "Rules")
    return await club.tap(member, private(club, member), "Players, rules")


async def set_rules(club, member, **changes):
    """Change the lobby's rules in its form."""
    return await fill_form(member, await rules_form(club, member), **changes)


async def open_seats(club, member):
    """Bring up the menus of seats, as someone who is seated does."""
    await club.tap(member, club.board(), "Join")
    await club.tap(member, private(club, member), "Seats")


async def call_players(club, member):
    await club.tap(member, club.board(), "Invite")
    return await club.tap(member, private(club, member), "Call for players")
