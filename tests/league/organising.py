"""Short ways to give the league's commands through the real client."""

import re

from bot.league.model import Entrant
from bot.league.scorekeeping import record
from tests.league.leagues import NOW
from tests.support.club import text


def teams(*players, score=(10, 6)):
    """The options of `/league record`: the first two are partners."""
    names = [getattr(player, "mention", player) for player in players]
    options = ("team1_a", "team1_b", "team2_a", "team2_b", "team1_score", "team2_score")
    return dict(zip(options, (*names, *score), strict=True))


async def ask(club, member, command, /, **options):
    """The message that answers a command."""
    result = await member.slash(club.channel, command, **options)
    return [result.response, *result.followups][-1].message


def lines_of(page):
    """A table's lines, as they look: without their Markdown, and with single spaces."""
    lines = page.embeds[0].description.splitlines()
    return [" ".join(re.sub(r"`|\*\*", "", line).split()) for line in lines]


async def choose(club, message, label, member=None):
    """Choose the option whose label holds these words, and return the message as it then is."""
    menus = [
        part for row in message.components for part in row.children if hasattr(part, "options")
    ]
    menu, option = next((m, o) for m in menus for o in m.options if label in o.label)
    chooser = member or club.organiser
    result = await chooser.select(message, [option.value], custom_id=menu.custom_id)
    return result.response.message


async def organise(club, command, **options):
    return text(await club.organiser.slash(club.channel, f"league {command}", **options))


async def confirm(club, command, label, **options):
    """Give an organiser's command, and tap a button of the question that it asks."""
    question = await ask(club, club.organiser, f"league {command}", **options)
    return await club.tap(club.organiser, question, label)


async def play_in(club, guild, member, others="Xi Yan Zed", score=(10, 6)):
    seated = [Entrant(member.name, member.id), *map(Entrant, others.split())]
    return (await record(club.db, guild.id, seated, score, NOW)).game.result.id


async def import_sheet(club, *rows, header="Date,Round,Team 1,Team 2,Score"):
    """The preview of a sheet with these rows."""
    data = "\n".join((header, *rows)).encode()
    return await ask(club, club.organiser, "league import", file=("sheet.csv", data))


async def store(club, *rows, **options):
    """Preview a sheet, store it, and return what the bot says."""
    return text(await club.tap(club.organiser, await import_sheet(club, *rows, **options), "Store"))
