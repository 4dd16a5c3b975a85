"""A night of fourteen at real tables, checked against a score sheet that the test keeps."""

import re
from collections import Counter

import pytest

from bot.demo.simulator import words_of
from tests.competitions.nights.evening import mentioned, rows, season_rows, totals
from tests.competitions.nights.hall import Hall
from tests.support.club import open_club, text
from tests.support.forms import send_score

GUESTS = "Zed", "Yara", "Xiu"


@pytest.mark.slow
async def test_fourteen_with_guests_a_late_arrival_and_a_dispute_add_up(database_url):
    async with open_club(database_url) as club:
        hall, sheet = Hall(club, 11), []

        async def crash(down_for=0):
            await club.restart(down_for)
            hall.keep_workers_busy()
            await hall.catch_up()

        def sides(number, table):
            return [hall.on_discord(side) for side in hall.chart(number)[table]]

        async def agree(number, table, score):
            """One side reports and the other confirms. Without members on both, the organiser."""
            ours, theirs = sides(number, table)
            if ours and theirs:
                await hall.report(ours[0], *score)
                assert set(mentioned(hall.notice(table))) == {member.id for member in theirs}
                assert "It stands, as" in text(await club.tap(theirs[0], hall.notice(table), "Con"))
            else:
                await hall.enter(table, *score)
            sheet.append((None, hall.chart(number)[table], score))

        def contested(number):
            return next(table for table in (1, 2, 3) if all(sides(number, table)))

        *early, latecomer = hall.members
        await hall.open(early)
        await hall.bring(early[0], *GUESTS[:2])
        await crash()
        await hall.bring(club.organiser, GUESTS[2])
        await hall.catch_up()
        assert "In for round 1: 13" in hall.shown()

        # Round 1. One score is disputed, and the organiser settles it.
        await hall.organise("round")
        await crash()
        await club.tap(latecomer, hall.overview(), "Check in")
        assert "in from round 2" in await hall.where(latecomer)
        disputed = contested(1)
        ours, theirs = sides(1, disputed)
        assert f"**table {disputed}**" in await hall.where(ours[0])
        form = await ours[0].slash(club.channel, "report")
        await crash()
        await send_score(ours[0], form, 10, 2)
        await crash()
        await club.tap(theirs[0], hall.notice(disputed), "Dispute")
        for table, score in zip({1, 2, 3} - {disputed}, [(11, 7), (3, 10)], strict=True):
            await agree(1, table, score)
        await crash(down_for=3600)
        assert f"Still out: Table {disputed} (⚠️ disputed)\n" in hall.shown()
        assert len(hall.said("That is disputed")) == 1
        assert "disputed" in await hall.organise("round")
        await hall.enter(disputed, 8, 10)
        sheet.append((None, hall.chart(1)[disputed], (8, 10)))
        await hall.catch_up()
        board = re.findall(r"\d\. (\S+)\*\* · ([\d.]+)", hall.shown().partition("Leaderboard")[2])
        assert {name: float(a) for name, a in board} == {n: t[0] for n, t in totals(sheet).items()}

        # Round 2. One score is never answered, and stands by itself after a restart.
        await hall.organise("round")
        silent = contested(2)
        scorer = sides(2, silent)[0][0]
        await hall.report(scorer, 13, 9, **{scorer.name: 2})
        sheet.append((None, hall.chart(2)[silent], (13, 9)))
        for table, score in zip({1, 2, 3} - {silent}, [(10, 0), (9, 11)], strict=True):
            await agree(2, table, score)
        await crash(down_for=500)
        assert f"Still out: Table {silent} (reported)\n" in hall.shown()
        await club.wait(170)
        assert "Round 2 is over" not in hall.shown(), "the time spent down is given back"
        await club.wait(500)
        assert "Round 2 is over" in hall.shown()

        await hall.organise("round")
        for table, score in enumerate([(10, 6), (5, 10), (10, 8)], 1):
            await agree(3, table, score)
        await hall.organise("close")
        await crash()

        seated = [{name for s in hall.chart(n).values() for name in s[0] + s[1]} for n in (1, 2, 3)]
        assert [latecomer.name in names for names in seated[:2]] == [False, True]
        assert max(Counter(frozenset(s) for _, pair, _ in sheet for s in pair).values()) == 1
        expected = {name: (f"{float(a):.2f}", *rest) for name, (a, *rest) in totals(sheet).items()}
        assert len(expected) == 14 and expected.keys() >= set(GUESTS)
        [results] = hall.results()
        assert dict(rows(words_of(results))) == expected
        ranked = [float(row[0]) for _, row in rows(words_of(results)) if sum(row[1:]) > 1]
        assert ranked == sorted(ranked, reverse=True)
        assert f"{scorer.name}: 2 loners" in words_of(results)
        assert "9 games in 3 rounds" in words_of(results)
        assert dict(await season_rows(club)) == expected
