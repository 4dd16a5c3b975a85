"""Whatever is done to a league, its standings are those of its results counted afresh."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest

from bot.league import standings as counting
from bot.league.careers import career
from bot.league.links import link, unlink
from bot.league.model import ALL_TIME
from bot.league.scorekeeping import correct, void
from bot.league.seasons import start_season
from bot.league.undoing import undo_import
from euchre.refusal import Refusal
from tests.league.leagues import (
    CLUB,
    MEMBERS,
    NOW,
    SHORT,
    entrant,
    finish,
    load,
    record,
    seated,
    signed,
    usually_play,
)

TODAY = datetime.fromtimestamp(NOW, UTC).date()
GUESTS = ["Uma", "Vic", "Wes", "Xi", "Yan"]
EVERYONE = [*GUESTS, *(f"@{name}" for name in MEMBERS)]


class Ledger:
    """The same league on paper, sharing no code with the bot's."""

    def __init__(self):
        self.games, self.links, self.imports, self.season = {}, {}, {}, 1
        self.dealt = set()

    def add(self, number, names, score, day=TODAY):
        self.games[number] = {"season": self.season, "names": names, "score": score, "void": False}
        self.games[number]["day"] = day

    def people(self, names):
        if linked := self.links.keys() & set(names):
            return self.people([self.links[name] if name in linked else name for name in names])
        return [name.lstrip("@") for name in names]

    def totals(self, season):
        ratings = defaultdict(lambda: [1500.0])
        scores = defaultdict(list)
        for game in sorted(self.games.values(), key=lambda game: game["day"]):
            if season not in (ALL_TIME, game["season"]) or game["void"]:
                continue
            a, b, c, d = self.people(game["names"])
            us, them = game["score"]
            ours, theirs = (
                10 ** ((ratings[x][-1] + ratings[y][-1]) / 800) for x, y in ((a, c), (b, d))
            )
            gain = 24 * ((us > them) + (us == them) / 2 - ours / (ours + theirs))
            for name, sign in ((a, 1), (c, 1), (b, -1), (d, -1)):
                ratings[name].append(ratings[name][-1] + sign * gain)
                scores[name].append((us, them)[::sign])
        return {
            name: (
                sum(us for us, _ in games),
                sum(them for _, them in games),
                [sum(us > them for us, them in games), sum(us == them for us, them in games)],
                "".join("TWL"[(us > them) - (us < them)] for us, them in games[-5:]),
                [round(rating) for rating in ratings[name]],
            )
            for name, games in scores.items()
        }


async def step(db, ledger, rng, rounds):
    names, score = rng.sample(EVERYONE, 4), (rng.randint(6, 10), rng.randint(6, 10))
    number = rng.choice([*ledger.games, 10**6])
    guest, other = rng.choice(GUESTS), rng.choice(EVERYONE)
    match rng.choices(range(9), weights=(5, 3, 2, 4, 2, 4, 2, 1, 1))[0]:
        case 0:
            ledger.add(await record(db, " ".join(names), score), names, score)
        case 1:
            names = rng.sample(list(MEMBERS), 4)
            table = await finish(db, " ".join(names), seed=rng.randrange(4))
            ledger.add(table.id, [f"@{name}" for name in names], table.game.score)
            ledger.dealt.add(table.id)
        case 2:
            tables = [rng.sample(GUESTS, 4) for _ in range(3)]
            day = TODAY + timedelta(rng.choice((-14, -7, -1, 1)))
            rows = [f"{day},{next(rounds)},{a} & {c},{b} & {d},10,7" for a, b, c, d in tables]
            imported = await load(db, *rows)
            ledger.imports[imported.number] = imported.ids
            for number, names in zip(imported.ids, tables, strict=True):
                ledger.add(number, names, (10, 7), day)
        case 3:
            names = [rng.choice((name, "-", "-")) for name in names]
            if number in ledger.dealt:  # which takes only a score that its rules can produce
                score = ledger.games[number]["score"][::-1]
            await correct(db, CLUB, number, signed(), seated(" ".join(names)), score, agreed=True)
            game = ledger.games[number]
            kept = [
                old if new == "-" else new for old, new in zip(game["names"], names, strict=True)
            ]
            game.update(names=kept, score=score, void=False)
        case 4:
            await void(db, CLUB, number, signed())
            ledger.games[number]["void"] = True
        case 5:
            await link(db, CLUB, guest, entrant(other))
            ledger.links[guest] = other
        case 6:
            await unlink(db, CLUB, guest)
            del ledger.links[guest]
        case 7:
            ledger.season = (await start_season(db, CLUB, None))[1].number
        case 8:
            which = rng.choice([*ledger.imports, 99])
            await undo_import(db, CLUB, which, None, NOW)
            for number in ledger.imports.pop(which):
                ledger.games[number]["void"] = True


@pytest.mark.parametrize("seed", range(6))
async def test_standings_equal_a_rebuild_from_scratch_after_any_changes(database, seed):
    rng, ledger, rounds, refused = Random(seed), Ledger(), count(1), 0
    await usually_play(database, SHORT)
    for _ in range(60):
        try:
            await step(database, ledger, rng, rounds)
        except Refusal:
            refused += 1
        assert all(len(set(ledger.people(game["names"]))) == 4 for game in ledger.games.values())
        season = rng.randint(ALL_TIME, ledger.season)
        # Small, so that a short run crosses many checkpoints and pages.
        await counting.count_season(
            database, CLUB, season, checkpoint_every=1 + seed % 3, page_size=7
        )
        table = await counting.standings(database, CLUB, season)
        assert {
            name: (t.points, t.conceded, [t.wins, t.ties], t.form, t.ratings())
            for _, _, name, t in table.rows
        } == ledger.totals(season)
    assert refused < 35
    everything = [ledger.totals(season) for season in range(1, ledger.season + 1)]
    for row in table.rows:
        found = await career(database, CLUB, row.player)
        games = sum(len(totals[row.name][-1]) - 1 for totals in everything if row.name in totals)
        assert sum(record.games for record in found.company.opponents()) == 2 * games
