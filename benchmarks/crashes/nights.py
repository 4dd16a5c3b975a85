"""A league night in person: check in, report and confirm every table's score, and close."""

import re

from benchmarks.crashes.activity import Activity, exactly_one, together
from benchmarks.crashes.reports import (
    POINTS,
    SCORE_FORM,
    audit_competition,
    competition_channel,
    report_and_confirm,
)

NAMES = "Ann", "Bob", "Cy", "Di", "Eun", "Farid", "Gita", "Hugo"
ROUNDS = 1, 2
RESULTS = "League night results"


class Nights(Activity):
    """A round is one whole night, of new people in a new channel."""

    name = "Nights"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._nights = []

    async def play_round(self):
        channel, posts = competition_channel(self)
        organiser = self.new_person("Organiser", organiser=True)
        people = {name: self.new_person(name) for name in NAMES}
        terms = {"place": "in person", "points": POINTS}
        opened = f"Check-in is open|already open in <#{channel.id}>"
        await self.ask(opened, organiser.command, channel, "night open", **terms)
        [check_in, *_] = await self.see("the overview", lambda: posts.with_button("e1:night-in:"))
        await together(self.tap("You are in", person, *check_in) for person in people.values())
        night, reports = check_in[1].split(":")[2], []
        for number in ROUNDS:
            tables = await self._seat(posts, organiser, people, night, number)
            reports += await together(self._report(channel, posts, sides) for sides in tables)
        await self.ask("is closed|is not open", organiser.command, channel, "night close")
        await self.see("the results", lambda: posts.saying(RESULTS))
        self._nights.append((int(night), channel, posts, reports))
        self.done["Nights closed"] += 1
        self.done["Night scores reported and confirmed"] += len(reports)

    async def _seat(self, posts, organiser, people, night, number):
        """Start a round, and read each table's two sides from its chart."""
        route = f"e1:night-round:{night}:{number}:"
        [*_, start] = await self.see("the button to start", lambda: posts.with_button(route))
        await self.tap(f"Round {number}(: posting| has already begun)", organiser, *start)
        [chart, *_] = await self.see("the chart", lambda: posts.saying(_chart(number)))
        tables = re.findall(r"Table \d+: (\w+) & (\w+) v (\w+) & (\w+)", chart.text)
        assert 4 * len(tables) == len(people), f"not all who checked in are seated: {chart.text}"
        return [((people[a], people[b]), (people[c], people[d])) for a, b, c, d in tables]

    async def _report(self, channel, posts, sides):
        reporter = self.rng.choice(self.rng.choice(sides))
        opening = await self.ask(SCORE_FORM, reporter.command, channel, "report")
        return await report_and_confirm(self, posts, opening, sides)

    def audit(self, db):
        for night, channel, posts, reports in self._nights:
            what = f"night {night}"
            yield from audit_competition(db, what, channel, posts, reports)
            for words in (*map(_chart, ROUNDS), RESULTS):
                yield from exactly_one(f"posts of {words!r} for {what}", posts.saying(words))
            counted = posts.saying(f"{len(reports)} games in {len(ROUNDS)} rounds")
            yield from exactly_one(f"results that count every game of {what}", counted)


def _chart(number):
    return f"Round {number}: take your seats"
