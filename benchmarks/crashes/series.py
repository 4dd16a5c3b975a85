"""Four people play a best-of-three series."""

import re

from benchmarks.crashes.activity import Activity, compare
from benchmarks.crashes.tables import TURN_SECONDS, Players

BEST_OF = 3
_TALLY = re.compile(rf"Best of {BEST_OF}: .*?(\d)–(\d)")


class Series(Activity):
    """A round is one series, by new people in a new channel."""

    name = "Series"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._series = []  # each party, and the tally that it read after each game

    async def play_round(self):
        party, tallies = Players(self, self.new_channel()[0]), []
        await party.sit(points=1, best_of=BEST_OF, turn_seconds=TURN_SECONDS)
        while True:
            await party.finish()
            text = party.closing_message.text
            tallies.append(tuple(map(int, _TALLY.search(text).groups())))
            if "win the series" in text or len(tallies) == BEST_OF:
                break
            await party.rematch()
        self._series.append((party, tallies))
        self.done["Series decided"] += 1

    def audit(self, db):
        for party, tallies in self._series:
            games = db.execute(
                "SELECT id, follows, series_wins,"
                " json_extract(score, '$[0]') > json_extract(score, '$[1]')"
                " FROM tables LEFT JOIN league_results USING (id) WHERE channel_id = ? ORDER BY id",
                [party.channel.id],
            ).fetchall()
            seen = list(map(int, party.endings))
            what = f"the series from game {seen[0]}"
            yield from compare(f"games of {what}", seen, [game[0] for game in games])
            wins, last = [0, 0], None
            for (game, follows, stored, first_won), tally in zip(games, tallies, strict=False):
                before = map(int, stored.split() or (0, 0))
                yield from compare(f"stored for {what}", [(last, *wins)], [(follows, *before)])
                wins[0 if first_won else 1] += 1
                yield from compare(f"tally shown for {what}", [(max(wins), min(wins))], [tally])
                last = game
