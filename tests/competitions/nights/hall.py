"""A night in person, seen as its members see it."""

import re

from tests.competitions.nights.evening import Evening
from tests.support.club import text
from tests.support.forms import boxes, reply, send, send_score


class Hall(Evening):
    async def open(self, present=None, **options):
        """Games are to 10 points, unless `hands` is given."""
        length = {} if "hands" in options else {"points": 10}
        await super().open(present, place="in person", **length, **options)

    def member(self, name):
        """None for a guest."""
        return next((member for member in self.club.members if member.name == name), None)

    async def bring(self, host, *names):
        shown = await self.club.tap(host, self.overview(), "Guests")
        if not shown.modal:
            shown = await self.club.tap(host, reply(shown), "Add guests")
        return await host.submit_modal(shown, {"names": "\n".join(names)})

    def said(self, words):
        """The posts in the channel that have these words in their text."""
        return [post for post in self.club.posts() if words in post.content]

    def chart(self, number):
        """From the round's posted chart: by table number, its two sides' names."""
        post = self.said(f"Round {number}: take your seats")[-1]
        tables = re.findall(r"Table (\d+): (.+) & (.+) v (.+) & (.+)", post.content)
        return {int(at): ((a, b), (c, d)) for at, a, b, c, d in tables}

    def on_discord(self, names):
        return list(filter(None, map(self.member, names)))

    async def report(self, member, first, second, **loners):
        shown = await member.slash(self.club.channel, "report")
        return await send_score(member, shown, first, second, **loners)

    def notice(self, table):
        """The latest message that asks for a table's score to be confirmed."""
        return [post for post in self.said(f"Table {table}: ") if "**" in post.content][-1]

    async def card(self, member, label):
        tables = await self.club.tap(member, self.overview(), "Tables")
        return reply(await self.club.tap(member, reply(tables), label))

    async def enter(self, table, first, second):
        """The organiser's word."""
        organiser = self.club.organiser
        card = await self.card(organiser, f"Table {table}")
        label = "Enter another" if "Reported" in card.content else "Report score"
        shown = await self.club.tap(organiser, card, label)
        return await send_score(organiser, shown, first, second)

    async def where(self, member):
        return text(await self.club.tap(member, self.overview(), "Where do I sit?"))

    async def panel(self, label):
        """A button of the organiser's panel."""
        organiser = self.club.organiser
        panel = reply(await self.club.tap(organiser, self.overview(), "Organise"))
        result = await self.club.tap(organiser, panel, label)
        if not result.modal:
            await self.catch_up()
        return result

    async def send_scores(self, shown, scores):
        """Fill in the form of scores that are out, in its order."""
        result = await send(
            self.club.organiser, shown, **dict(zip(boxes(shown), scores, strict=True))
        )
        await self.catch_up()
        return result
