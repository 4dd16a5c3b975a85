"""A pub's season of twelve nights, checked against the tally cards that the test keeps."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.core.runtime.timing import DAY
from bot.demo.simulator import words_of
from bot.tables.pace import Pace
from tests.competitions.nights.hall import Hall
from tests.league.organising import ask, confirm, lines_of, organise, store
from tests.support.club import text
from tests.support.forms import reply, send, ticking

CLUB = (
    *(
        "Marge Olson",
        "Priya",
        "Quincy",
        "Rosalind",
        "Tobias",
        "Umberto",
        "Wanda",
        "Xavier",
        "Yusuf",
    ),
    *("Zelda", "Big Dave", "Constance", "Hamish", "Ingrid", "Joaquin", "Kwame", "Lorna", "Nadia"),
)
BEST, BYE = 10, 7


class Pub:
    def __init__(self, club):
        self.club, self.hall, self.random = club, Hall(club, 0), Random(12)
        self.cards, self.loners = defaultdict(list), Counter()

    def who_comes(self):
        return self.random.sample(CLUB, self.random.randint(16, 18))

    async def import_weeks(self, weeks):
        today = datetime.fromtimestamp(self.club.services.clock(), UTC).date()
        days = [str(today - timedelta(weeks=back)) for back in range(weeks, 0, -1)]
        for name in CLUB:
            self.cards[name] = [self.random.randint(10, 36) for _ in days]
        rows = [",".join([name, *map(str, totals)]) for name, totals in self.cards.items()]
        await store(self.club, *rows, header=",".join(["Player", *days]))

    async def open(self, label, **options):
        club = self.club
        opened = await club.organiser.slash(club.channel, "night open", **options)
        return await club.tap(club.organiser, reply(opened), label)

    async def play_night(self, **options):
        club, hall, night = self.club, self.hall, Counter()
        present, form = self.who_comes(), await self.open("Roster", **options)
        await send(club.organiser, form, **ticking(form, *present))
        await hall.catch_up()
        for number in 1, 2, 3:
            await hall.organise("round")
            scores, chart = [], hall.chart(number)
            for winners, losers in chart.values():
                lost, lone = self.random.randint(0, 9), self.random.random() < 0.3
                scores.append(f"10-{lost}" + f", {winners[0]} 1" * lone)
                night.update(dict.fromkeys(winners, 10) | dict.fromkeys(losers, lost))
                self.loners[winners[0]] += lone
            seated = {name for sides in chart.values() for side in sides for name in side}
            night.update(dict.fromkeys(set(present) - seated, BYE))
            await hall.send_scores(await hall.panel("Enter scores"), scores)
        await self.close(night)

    async def type_night(self):
        night = {name: self.random.randint(10, 36) for name in self.who_comes()}
        loners = {name: self.random.randint(0, 2) for name in night}
        self.loners.update(loners)
        lines = "\n".join(f"{name} {night[name]} {loners[name]}" for name in night)
        saved = await send(self.club.organiser, await self.open("Type in totals"), totals=lines)
        assert f"{len(night)} totals" in text(saved)
        await self.close(night)

    async def close(self, night):
        await self.hall.organise("close")
        results = words_of(self.hall.results()[-1])
        for name, points in night.items():
            self.cards[name].append(points)
            assert f"{name}** · {points} points" in results
        await self.club.wait(7 * DAY)


@pytest.mark.slow
async def test_twelve_nights_from_an_imported_grid_to_the_prize_list(new_club):
    club = await new_club(pace=Pace(board=0, sweep=DAY))
    club.deny("attach_files")
    pub = Pub(club)
    await organise(club, "ranking", by="night totals", best=BEST)
    await pub.import_weeks(4)
    await pub.play_night(place="in person", points=10, bye=BYE)
    for week in range(6, 13):
        await (pub.type_night() if week % 3 else pub.play_night())

    grid = reply(
        await club.tap(club.organiser, await ask(club, club.organiser, "standings"), "Nights")
    )
    assert "has had 12 nights" in grid.content
    await confirm(club, "season", "Archive", name="Spring")
    prizes = club.posts()[-1]
    totals = {name: sum(sorted(cards)[-BEST:]) for name, cards in pub.cards.items()}
    assert lines_of(prizes)[1:] == [
        f"{1 + sum(t > totals[name] for t in totals.values())} {totals[name]} "
        f"{len(pub.cards[name])} {name}"
        for name in sorted(CLUB, key=lambda name: (-totals[name], name))
    ]
    [(leader, loners)] = pub.loners.most_common(1)
    high, most = prizes.embeds[0].fields[0].value.splitlines()
    assert high.endswith(f"({max(map(max, pub.cards.values()))})")
    assert leader in most and most.endswith(f"({loners})")
