"""A tournament at the club, seen as its members see it."""

import re

from bot.competitions.delivery.competition_delivery import EDIT_SECONDS
from bot.demo.simulator import words_of
from tests.competitions.nights.evening import Evening
from tests.support.club import labels, text
from tests.support.forms import reply, send, send_score

TEAMS = "Aces", "Bowers", "Clubs", "Dealers", "Euchred", "Farmers"


class Cup:
    def __init__(self, club, teams, pictures=False):
        self.club = club
        members = Evening(club, 2 * teams).members
        self.teams = {name: members[2 * at : 2 * at + 2] for at, name in enumerate(TEAMS[:teams])}
        if not pictures:  # which saves starting a process, at each restart too
            club.deny("attach_files")

    async def crash(self, down_for=0):
        await self.club.restart(down_for)
        await self.catch_up()

    async def catch_up(self):
        await self.club.wait(2 * EDIT_SECONDS)

    async def organise(self, command, **options):
        result = await self.club.organiser.slash(
            self.club.channel, f"tournament {command}", **options
        )
        await self.catch_up()
        return result

    async def start(self, **options):
        """Open it, have the organiser add every team, and make the draw."""
        await self.organise("open", **options)
        for name, (one, other) in self.teams.items():
            await self.add(name, member1=one, member2=other)
        await self.tap(self.club.organiser, "Start")

    async def tap(self, member, *path):
        """A button of the overview, then one of its answer, and so on."""
        result = await self.club.tap(member, self.overview(), path[0])
        for label in path[1:]:
            message = reply(result)
            while not any(each.startswith(label) for each in labels(message)):
                message = reply(await self.club.tap(member, message, "Next"))
            exact = label if label in labels(message) else None
            result = await (
                member.click(message, label=exact)
                if exact
                else self.club.tap(member, message, label)
            )
        if not result.modal:
            await self.catch_up()
        return result

    async def add(self, name, **pair):
        organiser = self.club.organiser
        form = await self.tap(organiser, "Teams", "Add a team")
        return await send(organiser, form, name=name, **pair)

    async def invite(self, captain, name, partner):
        form = await self.tap(captain, "Enter a team")
        return await send(captain, form, name=name, partner=partner)

    def said(self, words):
        return [post for post in self.club.posts() if words in post.content]

    def overview(self):
        posts = [post for post in self.club.posts() if post.embeds]
        [only] = [post for post in posts if (post.embeds[0].title or "").startswith("Tournament")]
        return only

    def shown(self):
        return words_of(self.overview())

    def table(self):
        """Each row: rank, team, match points, wins, losses, ties, points for and against."""
        row = (
            r"(\d)\. (\w+)\*\* · (\d+) match.*\n(\d) won, (\d) lost(?:, (\d) tied)? .* (\d+)–(\d+)"
        )
        return [
            (int(rank), team, *(int(figure or 0) for figure in figures))
            for rank, team, *figures in re.findall(row, self.shown())
        ]

    def next_up(self):
        """By match number, its two teams."""
        found = re.findall(r"\*\*Match (\d+)\*\* · (\w+) v (\w+)", self.shown())
        return {int(number): tuple(teams) for number, *teams in found}

    async def do(self, number, label):
        """One of the organiser's buttons on a match."""
        return await self.tap(self.club.organiser, "Matches", f"Match {number}", label)

    async def enter(self, number, first, second):
        """The organiser's word. Returns the game's number."""
        form = await self.do(number, "Report")
        words = text(await send_score(self.club.organiser, form, first, second))
        await self.catch_up()
        return int(re.search(r"as game (\d+)", words)[1])

    async def report(self, member, first, second):
        return await send_score(member, await self.tap(member, "My match", "Report"), first, second)

    async def get_ready(self, *teams):
        """One player from the overview, and the others from the call that follows."""
        first, *others = (member for team in teams for member in self.teams[team])
        await self.tap(first, "My match", "Ready")
        for member in others:
            await self.club.tap(member, self.said("can you play now?")[-1], "Ready")
        await self.catch_up()
        return self.club.channel.threads[-1]

    async def play(self, thread, **options):
        table = await Evening(self.club, 0).play(thread, **options)
        await self.catch_up()
        return table
