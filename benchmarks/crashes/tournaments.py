"""A knockout in person: four teams enter, report their matches and advance to a final."""

import re

from benchmarks.crashes.activity import Activity, compare, exactly_one, together
from benchmarks.crashes.reports import (
    POINTS,
    SCORE_FORM,
    audit_competition,
    competition_channel,
    report_and_confirm,
)

TEAMS = "Aces", "Bowers", "Clubs", "Dealers"
SEMI_FINALS, FINAL = (1, 2), 3  # match numbers
TERMS = {"format": "knockout", "place": "in person", "days": 0, "points": POINTS}
RESULTS = "Tournament results"


class Tournaments(Activity):
    """A round is one whole tournament, of new people in a new channel."""

    name = "Tournaments"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._tournaments = []

    async def play_round(self):
        channel, posts = competition_channel(self)
        organiser = self.new_person("Organiser", organiser=True)
        teams = {name: (self.new_person("Captain"), self.new_person("Partner")) for name in TEAMS}
        opened = f"Entries are open|already open in <#{channel.id}>"
        await self.ask(opened, organiser.command, channel, "tournament open", **TERMS)
        [enter, *_] = await self.see("the overview", lambda: posts.with_button("e1:team-enter:"))
        await together(self._enter(posts, enter, name, *pair) for name, pair in teams.items())
        [*_, start] = posts.with_button("e1:tournament-start:")
        await self.tap("The draw is made|has already started", organiser, *start)
        reports = await together(self._play(posts, teams, number) for number in SEMI_FINALS)
        reports.append(await self._play(posts, teams, FINAL))
        await self.ask("is closed|is not open", organiser.command, channel, "tournament close")
        await self.see("the results", lambda: posts.saying(RESULTS))
        self._tournaments.append((int(enter[1].split(":")[2]), channel, posts, teams, reports))
        self.done["Tournaments won"] += 1
        self.done["Teams entered"] += len(teams)
        self.done["Tournament scores reported and confirmed"] += len(reports)

    async def _enter(self, posts, enter, name, captain, partner):
        opening = await self.tap("^e1:team-enter-in:", captain, *enter)
        await self.ask("I am asking", captain.submit, opening, name=name, partner=partner)
        [*_, message] = await self.see("the invitation", lambda: posts.saying(_invitation(name)))
        accept = dict(posts.with_button("e1:team-answer:"))[message]
        await self.tap("are entered|is entered already", partner, message, accept)

    async def _play(self, posts, teams, number):
        [call, *_] = await self.see(f"match {number}", lambda: _calls(posts, number))
        sides = tuple(teams[name] for name in re.search(r"· (\w+) v (\w+)", call.text).groups())
        reporter = self.rng.choice(self.rng.choice(sides))
        opening = await self.tap(SCORE_FORM, reporter, call, call.buttons("e1:score:")[0])
        return await report_and_confirm(self, posts, opening, sides)

    def audit(self, db):
        for tournament, channel, posts, teams, reports in self._tournaments:
            what = f"tournament {tournament}"
            yield from audit_competition(db, what, channel, posts, reports)
            yield from compare(
                f"entries of {what}",
                [(name, person.id) for name, pair in teams.items() for person in pair],
                db.execute(
                    "SELECT teams.name, user_id FROM teams LEFT JOIN attendees ON team_id = id"
                    " WHERE teams.competition_id = ?",
                    [tournament],
                ),
            )
            *semi_finals, final = reports
            names = {pair: name for name, pair in teams.items()}
            yield from compare(
                f"finalists of {what}",
                [names[report.winners] for report in semi_finals],
                map(names.get, final.sides),
            )
            for number in (*SEMI_FINALS, FINAL):
                yield from exactly_one(f"calls to match {number} of {what}", _calls(posts, number))
            for words in (*map(_invitation, teams), RESULTS):
                yield from exactly_one(f"posts of {words!r} for {what}", posts.saying(words))
            champions = f"Champions: **{names[final.winners]}**"
            naming = [message for message in posts.saying(RESULTS) if champions in message.text]
            yield from exactly_one(f"results of {what} with {champions!r}", naming)


def _invitation(team):
    return f"in the tournament, as **{team}**"


def _calls(posts, number):
    """The posts that tell a match's players that it is their next."""
    calls = posts.saying("this is your next match")
    return [message for message in calls if f"**Match {number}**" in message.text]
