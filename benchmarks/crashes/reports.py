"""Reporting and confirming a score from a real table, as nights and tournaments both do."""

import json
import re
from typing import NamedTuple

from benchmarks.crashes.activity import answer_to, compare, exactly_one
from tests.loopback import Permission

POINTS = 10
SCORE_FORM = "^e1:score-in:"


class Report(NamedTuple):
    match: int
    sides: tuple  # two pairs of people
    score: tuple[int, int]
    game: int | None  # its number in the league, if the answer that gave it arrived

    @property
    def winners(self):
        return self.sides[self.score.index(POINTS)]


def competition_channel(activity):
    """A new channel without pictures, whose worker seldom starts between two kills."""
    channel, posts = activity.new_channel()
    activity.discord.deny(channel, Permission.ATTACH)
    return channel, posts


async def report_and_confirm(activity, posts, opening, sides):
    """Send in the score form that answered `opening`, and have an opponent confirm the score."""
    rng, reporter = activity.rng, opening.user
    match = int(opening.form["custom_id"].split(":")[2])
    score = tuple(rng.sample([POINTS, rng.randrange(POINTS)], 2))
    typed = {"first": str(score[0]), "second": str(score[1])}
    await activity.ask("The other side can confirm it", reporter.submit, opening, **typed)
    [(notice, button), *_] = await activity.see(
        "the call to confirm", lambda: _notices(posts, match)
    )
    opponent = rng.choice(sides[reporter in sides[0]])
    attempt = await activity.tap("It stands, as game|has been settled", opponent, notice, button)
    game = re.search(r"as game (\d+)", answer_to(attempt))
    return Report(match, sides, score, game and int(game[1]))


def audit_competition(db, what, channel, posts, reports):
    """One competition, now settled, whose results are these reports and no others."""
    stored = db.execute("SELECT settled FROM competitions WHERE channel_id = ?", [channel.id])
    yield from compare(f"{what}, stored as settled", [(1,)], stored)
    people = {person.id for report in reports for side in report.sides for person in side}
    members = dict(
        db.execute("SELECT id, user_id FROM league_players WHERE guild_id = ?", [channel.guild.id])
    )
    results = {}
    for game, seats, score in db.execute(
        "SELECT id, seats, score FROM league_results WHERE guild_id = ? AND NOT voided",
        [channel.guild.id],
    ):
        if people.intersection(ids := [members.get(seat) for seat in json.loads(seats)]):
            results[game] = frozenset(ids[::2]), frozenset(ids[1::2]), tuple(json.loads(score))
    yield from compare(f"results of {what}", map(_as_result, reports), results.values())
    for report in reports:
        if report.game:
            found = [results[report.game]] if report.game in results else []
            yield from compare(f"game {report.game}", [_as_result(report)], found)
        yield from exactly_one(
            f"calls to confirm match {report.match}", _notices(posts, report.match)
        )


def _notices(posts, match):
    """Each with its Confirm button, whose id ends in 1 where Dispute's ends in 0."""
    return posts.with_button(f"e1:score-answer:{match}:")


def _as_result(report):
    return *(frozenset(person.id for person in side) for side in report.sides), report.score
