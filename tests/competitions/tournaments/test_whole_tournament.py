"""Six teams from entry to champions, checked against a score sheet that the test keeps."""

import re
from itertools import combinations

import pytest

from bot.core.runtime.timing import HOUR
from bot.tables.pace import Pace
from tests.competitions.tournaments.cup import TEAMS, Cup
from tests.support.club import open_club, text

FORFEIT, TIE, MISREAD = {"Clubs", "Farmers"}, {"Dealers", "Euchred"}, {"Bowers", "Clubs"}


def points_of(team, other):
    """In a game of two hands. The earlier in the alphabet wins, but for the two exceptions."""
    if {team, other} == TIE:
        return 1
    wins = (team < other) != ({team, other} == MISREAD)
    return (2, 4)[TEAMS.index(other) % 2] if wins else int(TEAMS.index(team) % 3 > 0)


def table_from(sheet, forfeits):
    """The sheet has each team's points against each other."""
    rows = []
    for team in TEAMS:
        games = [(us, sheet[b, a]) for (a, b), us in sheet.items() if a == team]
        wins = sum(us > them for us, them in games) + sum(team == won for won, _ in forfeits)
        ties = sum(us == them for us, them in games)
        losses = sum(us < them for us, them in games) + sum(team == lost for _, lost in forfeits)
        rows.append(
            (team, 2 * wins + ties, wins, losses, ties, *map(sum, zip(*games, strict=True)))
        )
    # Only the two who tied end level, so head to head cannot part them and point difference does.
    assert [{a[0], b[0]} for a, b in combinations(rows, 2) if a[1] == b[1]] == [TIE]
    rows.sort(key=lambda row: (row[1], row[5] - row[6]), reverse=True)
    return [(rank, *row) for rank, row in enumerate(rows, 1)]


@pytest.mark.slow
async def test_a_round_robin_leads_to_a_best_of_three_final_at_the_bots_tables(database_url):
    async with open_club(database_url, seed=39, pace=Pace(board=0, sweep=HOUR)) as club:
        cup, sheet = Cup(club, 6), {}
        await cup.organise("open", format="round robin, then knockout", best_of=3, hands=2)
        for name, (captain, partner) in cup.teams.items():
            await cup.invite(captain, name, partner)
            if name == "Clubs":
                await cup.crash()
            [invitation] = cup.said(f"as **{name}**")
            await club.tap(partner, invitation, "Accept")
        await cup.tap(club.organiser, "Start")

        for number in range(1, 6):
            for match, (one, other) in cup.next_up().items():
                if {one, other} == FORFEIT:
                    await cup.do(match, "Farmers forfeit")
                    continue
                sheet[one, other], sheet[other, one] = points_of(one, other), points_of(other, one)
                await cup.report(cup.teams[one][0], sheet[one, other], sheet[other, one])
                if {one, other} == TIE:
                    await cup.crash()
                    await club.wait(50 * HOUR)  # nobody answers
                    continue
                [notice] = cup.said(f"Match {match}: ")
                words = text(await club.tap(cup.teams[other][1], notice, "Confirm"))
                if {one, other} == MISREAD:
                    misread = int(re.search(r"as game (\d+)", words)[1]), one, other
            await (cup.crash() if number == 3 else cup.catch_up())
        forfeits = [("Clubs", "Farmers")]
        assert cup.table() == table_from(sheet, forfeits)
        assert list(cup.next_up().values()) == [("Aces", "Clubs")]

        # The sides of one score were swapped, and putting it right changes the final.
        game, one, other = misread
        sheet[one, other], sheet[other, one] = scores = sheet[other, one], sheet[one, other]
        options = {"team1_score": scores[0], "team2_score": scores[1]}
        await club.say(club.organiser, "league correct", game=game, reason="Swapped", **options)
        await cup.crash()
        assert cup.table() == table_from(sheet, forfeits)
        assert list(cup.next_up().values()) == [("Aces", "Bowers")]

        won = {"Aces": 0, "Bowers": 0}
        while max(won.values()) < 2:
            assert "Champions" not in cup.shown()
            thread = await cup.get_ready("Aces", "Bowers")
            how = None if any(won.values()) else club.by_dm_command
            if how:
                await cup.play(thread, how=how, until=lambda table: table.decision > 9)
                await cup.crash(down_for=600)
            table = await cup.play(thread, how=how)
            assert [s.user_id for s in table.starters[::2]] == [m.id for m in cup.teams["Aces"]]
            first, second = table.game.score
            assert first != second
            won["Aces" if first > second else "Bowers"] += 1
        assert len(club.channel.threads) == 1

        await cup.organise("close")
        await cup.crash()
        winners, losers = sorted(won, key=won.get, reverse=True)
        for words in cup.shown(), text(await cup.organise("status")):
            assert f"Champions: **{winners}**" in words
            assert f"{winners} beat {losers} 2–{won[losers]}" in words
        assert cup.table() == table_from(sheet, forfeits)
        games = await club.say(cup.teams["Aces"][0], "stats")
        assert f"{5 + sum(won.values())} games" in games
