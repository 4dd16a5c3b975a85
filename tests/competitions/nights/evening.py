"""A league night at the club, seen as its members see it."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import partial

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.competitions import lifecycle
from bot.competitions.delivery.competition_delivery import EDIT_SECONDS
from bot.competitions.terms import CompetitionKind
from bot.demo.simulator import words_of
from bot.league.standings import standings
from bot.tables.moves import by_person
from euchre.players import simple
from tests.support.club import text

NAMES = ("Eun", "Farid", "Gita", "Hugo", "Ines", "Jomo", "Kira", "Luis", "Mei", "Nils", "Oona")


def mentioned(message):
    return [int(user_id) for user_id in re.findall(r"<@(\d+)>", message.content)]


def played_on(table, until):
    """As Simple would play, for as long as it is a person's turn."""
    while (sitter := table.on_turn) and not until(table):
        action = simple.choose(table.game.seat_view(sitter.seat))
        tap = {"interaction_id": table.last_interaction_id, "decision": table.decision}
        table = by_person(table, sitter.user_id, action, **tap)
    return table


class Evening:
    def __init__(self, club, people):
        self.club = club
        names = [*NAMES, *(f"Member {number}" for number in range(people))]
        club.members += [club.add_member(name) for name in names[: max(0, people - 4)]]
        self.members = club.members[:people]

    async def organise(self, command, **options):
        """The organiser's `/night` command, and time for the overview to follow."""
        club = self.club
        words = text(await club.organiser.slash(club.channel, f"night {command}", **options))
        await self.catch_up()
        return words

    async def catch_up(self):
        await self.club.wait(2 * EDIT_SECONDS)

    async def open(self, present=None, **options):
        await self.organise("open", **options if "points" in options else {"hands": 1, **options})
        for member in self.members if present is None else present:
            await self.club.tap(member, self.overview(), "Check in")
        await self.catch_up()

    async def stored(self):
        return await lifecycle.find(self.club.db, self.club.guild.id, CompetitionKind.NIGHT)

    def overviews(self):
        posts = [message for message in self.club.posts() if message.embeds]
        return [message for message in posts if "a round" in (message.embeds[0].footer.text or "")]

    def overview(self):
        [only] = self.overviews()
        return only

    def shown(self):
        return words_of(self.overview())

    def results(self):
        return [post for post in self.club.posts() if "League night results" in words_of(post)]

    def threads(self, number):
        return [t for t in self.club.channel.threads if t.name.endswith(f"Round {number}")]

    def called(self, thread):
        """The members whom a thread's first message names: one side, then the other."""
        by_id = {member.id: member for member in self.club.members}
        return [by_id[user_id] for user_id in mentioned(thread.history()[0])]

    async def tables(self, number):
        return [await self.club.table(thread) for thread in self.threads(number)]

    async def play(self, thread, how=None, until=lambda _: False):
        """With hands in words, and unless told `how`, each run of people's moves in one change.

        Drawing hands and showing every move would be most of a test's time. A test of who made
        each move needs a `how`, since moves without an interaction are stored as the bot's.
        """
        club, table = self.club, await self.club.table(thread)
        for sitter in table.sitters:
            await club.services.people.change(sitter.user_id, full_text=True)

        async def at_once(*_):
            with club.env._bot_scope():
                await club.tables.change(table.id, partial(played_on, until=until))
            await club.env.settle()

        return await club.play(how or at_once, channel=thread, until=until)

    async def play_round(self, number):
        for thread in self.threads(number):
            if await self.club.table(thread):
                await self.play(thread)
        await self.catch_up()

    async def end_round(self, number):
        for thread in self.threads(number):
            await self.club.organiser.slash(thread, "table end")
        await self.catch_up()

    async def deny(self, permission):
        """Take one of the bot's permissions away in the night's channel."""
        denied = discord.Permissions(**{permission: True}).value
        overwrite = Overwrite(self.club.bot.user.id, OverwriteType.MEMBER, allow=0, deny=denied)
        self.club.env.backend.set_overwrite(self.club.channel.id, overwrite)
        await self.club.env.settle()

    def keep_workers_busy(self):
        """No podium can be drawn, which also saves starting a process."""
        self.club.services.workers.queue = 0

    def requests(self, method, pattern):
        log = self.club.env.http_requests
        return sum(r.method == method and bool(re.fullmatch(pattern, r.path)) for r in log)


def totals(cards):
    """Each name's points a game, wins, losses and ties."""
    games = defaultdict(list)
    for _, sides, scores in cards:
        for side, (ours, theirs) in zip(sides, (scores, scores[::-1]), strict=True):
            for name in side:
                games[name].append((ours, theirs))
    return {
        name: (
            Fraction(sum(ours for ours, _ in played), len(played)),
            sum(ours > theirs for ours, theirs in played),
            sum(ours < theirs for ours, theirs in played),
            sum(ours == theirs for ours, theirs in played),
        )
        for name, played in games.items()
    }


def rows(words):
    """The same figures from a screen, in its order."""
    row = r"([A-Z][\w-]+)\** · ([\d.]+) pts/game\**\n.*: (\d+) won, (\d+) lost(?:, (\d+) tied)?"
    return [
        (name, (average, *(int(count or 0) for count in record)))
        for name, average, *record in re.findall(row, words)
    ]


async def season_rows(club):
    """The same figures from the season's standings, in their order."""
    table = await standings(club.db, club.guild.id)
    return [(name, (f"{t.average:.2f}", t.wins, t.losses, t.ties)) for _, _, name, t in table.rows]
