"""Due dates, starting a match, and changes that reach later rounds."""

from dataclasses import replace

import pytest

from bot.competitions import lifecycle, teams
from bot.competitions.screens.match.cards import match_list
from bot.competitions.screens.tournament.entries import team_list
from bot.competitions.screens.tournament.overview import entries_overview, full_draw, overview
from bot.competitions.terms import CompetitionKind, CompetitionTerms
from bot.competitions.tournament import Tournament
from bot.core.model import Person
from bot.core.runtime.timing import DAY, HOUR
from bot.demo.simulator import buttons_of, words_of
from bot.tables.model import Status
from bot.tables.motions import sides_ahead
from euchre.league.teams.draw import TournamentFormat
from euchre.refusal import Refusal
from euchre.seats import side_of
from storage.league import results
from storage.tables import tables
from tests.competitions.nights.evening import Evening, mentioned
from tests.support.club import labels, text
from tests.support.forms import asked, reply, send, send_score
from tests.support.message_limits import AWKWARD_NAMES, assert_fits


async def test_players_are_reminded_once_for_each_due_date(cup_for):
    cup = await cup_for(2, days=3)
    club = cup.club
    await club.wait(DAY + 17 * HOUR)
    assert not cup.said("a reminder")
    await club.wait(14 * HOUR)
    await cup.crash(down_for=DAY)
    [reminder] = cup.said("a reminder")
    assert set(mentioned(reminder)) == {member.id for member in club.members}
    refused = await club.organiser.submit_modal(await cup.do(1, "Extend"), {"days": "0"})
    assert "from 1 to 60" in text(refused)
    await club.organiser.submit_modal(await cup.do(1, "Extend"), {"days": "2"})
    await cup.catch_up()
    assert len(cup.said("a reminder")) == 1
    await club.wait(2 * DAY)
    assert len(cup.said("a reminder")) == 2


async def test_a_series_is_reported_game_by_game_and_stands_after_two_days(cup_for):
    cup = await cup_for(2, best_of=3, place="in person")
    club, (one, partner), (other, _) = cup.club, *cup.teams.values()
    await cup.report(one, 10, 4)
    card = reply(await partner.slash(club.channel, "report"))
    assert "Reported 10–4" in card.content
    await send_score(partner, await club.tap(partner, card, "Report game 2"), 10, 7)
    assert "Report game 3" not in labels(reply(await cup.tap(one, "My match")))
    assert "game 1 must be" in text(await club.tap(other, cup.said("game 2: ")[0], "Confirm"))
    await club.wait(47 * HOUR)
    assert "Champions" not in cup.shown()
    await club.wait(8 * HOUR)
    assert cup.table()[0][2:] == (2, 1, 0, 0, 20, 11)


@pytest.mark.slow
@pytest.mark.parametrize("leaving", [1, 2])
async def test_a_knockout_game_cannot_be_wiped_out_when_its_leaders_leave(cup_for, leaving):
    cup = await cup_for(2, format="knockout")
    club, thread = cup.club, await cup.get_ready("Aces", "Bowers")
    table = await cup.play(thread, until=lambda table: max(table.game.score) >= 6)
    members, (side,) = {member.id: member for member in club.members}, sides_ahead(table)
    winners = [members[each.user_id] for each in table.sitters if side_of(each.seat) == side]
    loser, sam = next(each for each in club.members if each not in winners), club.add_member("Sam")
    for winner in winners[:leaving]:
        await winner.slash(thread, "leave")
    assert "takes over" in text(await sam.slash(thread, "table substitute", player=winners[0]))
    assert "must agree" in text(await loser.slash(thread, "table end"))
    assert "who began" in text(await sam.slash(thread, "table end"))
    await club.wait(7 * HOUR)
    assert (await club.tables.get(table.id)).status is Status.FINISHED
    assert "Champions" in cup.shown()


async def test_an_organiser_throws_out_a_report_and_both_teams_can_forfeit(cup_for):
    cup = await cup_for(4, format="knockout", days=0)
    await cup.report(cup.teams["Aces"][0], 10, 4)
    assert "To be played" in text(await cup.do(1, "Throw it out"))
    await cup.report(cup.teams["Aces"][0], 10, 4)
    assert "Both teams forfeited" in text(await cup.do(1, "Both forfeit"))
    await cup.report(cup.teams["Bowers"][0], 4, 10)
    await cup.club.wait(7 * HOUR)
    assert "Champions: **Clubs**" in cup.shown()
    assert "no games" in await cup.club.say(cup.teams["Aces"][0], "stats")


async def test_cards_are_dealt_only_when_all_four_are_ready_together(cup_for):
    cup = await cup_for(4)
    club, (number, pair) = cup.club, next(iter(cup.next_up().items()))
    first, *others = (member for team in pair for member in cup.teams[team])
    outsider = next(member for member in club.members if member not in (first, *others))
    await cup.tap(first, "My match", "Ready")
    [call] = cup.said("can you play now?")
    assert set(mentioned(call)) == {member.id for member in others}
    assert "do not play in match" in text(await club.tap(outsider, call, "Ready"))
    ready = buttons_of(call)[0].custom_id
    await club.wait(HOUR)
    for member in others:
        await club.forge(member, call, ready)
    assert not club.channel.threads
    await club.forge(first, call, ready)
    table = await club.table(*club.channel.threads)
    assert "at another table" in text(await club.forge(first, call, ready))

    await cup.do(number, f"{pair[0]} forfeit")
    assert (await club.tables.get(table.id)).status is Status.ENDED
    assert cup.table()[0] == (1, pair[1], 2, 1, 0, 0, 0, 0)
    await cup.do(number, "Take the forfeit back")
    assert number in cup.next_up()


async def test_a_tied_knockout_game_plays_one_more_hand(cup_for):
    cup = await cup_for(2, format="knockout", hands=1)
    club = cup.club
    await club.say(club.organiser, "settings", rules="no stick the dealer")
    assert "one more hand" in text(await cup.report(club.members[0], 0, 0))
    thread = await cup.get_ready("Aces", "Bowers")
    by_id = {member.id: member for member in club.members}
    while sitter := (await club.table(thread)).on_turn:
        await by_id[sitter.user_id].slash(thread, "pass")
    level = await club.table(thread)
    assert (level.game.hands_played, level.game.score) == (1, (0, 0))
    await cup.crash()
    table = await cup.play(thread)
    assert (table.game.hands_played, table.ranked) == (2, True)
    assert (await tables.load(club.db, table.id)).game == table.game
    assert f"Champions: **{('Aces', 'Bowers')[table.game.winner]}**" in cup.shown()
    assert "Rematch" not in labels(club.board(thread))


@pytest.mark.parametrize("change", ["correct", "void"])
@pytest.mark.slow
async def test_a_change_that_would_undo_a_played_match_is_asked_about(cup_for, change):
    cup = await cup_for(4, format="knockout", place="in person", pictures=change == "correct")
    club = cup.club
    semi_final = await cup.enter(1, 10, 4)
    await cup.enter(2, 10, 4)
    final = await cup.enter(3, 10, 9)
    await club.say(club.organiser, "league correct", game=semi_final, reason="Slip", team2_score=6)
    before = text(await cup.organise("status"))
    assert "Aces beat Dealers 10–6" in before and "Champions: **Aces**" in before

    score = {"team1_score": 6, "team2_score": 10} if change == "correct" else {}
    question = await club.organiser.slash(
        club.channel, f"league {change}", game=semi_final, reason="Swapped", **score
    )
    assert "**Match 3** · Aces v Bowers · Aces won 10–9" in text(question)
    assert text(await cup.organise("status")) == before
    assert (await results.get(club.db, club.guild.id, semi_final)).entry[1:] == ((10, 6), False)

    if change == "void":  # the simulator would not wait for a new worker to draw the bracket
        await cup.crash()
    form = await club.tap(club.organiser, reply(question), "Go on")
    await club.organiser.submit_modal(form, {"reason": "Swapped"})
    await cup.organise("status")
    assert not (await results.get(club.db, club.guild.id, final)).entry.voided
    if change == "correct":
        assert list(cup.next_up().values()) == [("Dealers", "Bowers")]
        assert "Dealers beat Aces 10–6" in cup.overview().attachments[0].description
    else:
        assert cup.next_up() == {1: ("Aces", "Dealers")}


async def test_a_score_is_corrected_from_its_match(cup_for):
    cup = await cup_for(4, format="knockout", place="in person")
    club, organiser = cup.club, cup.club.organiser
    game = await cup.enter(1, 10, 4)
    assert "Correct" not in str(labels(reply(await cup.tap(club.members[0], "Matches", "Match 1"))))
    forged = await club.forge(club.members[0], cup.overview(), f"e1:game-in:{game}")
    assert "for organisers" in text(forged)
    form = await cup.do(1, f"Correct game {game}")
    assert asked(form) == ["Team 1", "Team 2", "Score", "Date", "The reason"]
    refused = await send(organiser, form, score="4-100", reason="Swapped")
    assert "cannot be 4–100" in text(refused) and "Aces beat Dealers 10–4" in cup.shown()
    form = await club.tap(organiser, reply(refused), "Try again")
    await send(organiser, form, score="4-10", reason="Swapped")
    await cup.enter(2, 10, 4)
    assert "Swapped" in "".join(map(words_of, club.posts()))
    assert cup.next_up() == {3: ("Dealers", "Bowers")}

    await cup.enter(3, 10, 9)
    form = await cup.do(1, f"Correct game {game}")
    question = await send(organiser, form, score="10-4", reason="Right before")
    assert "Nothing has changed yet" in text(question) and "Champions: **Dealers**" in cup.shown()


async def test_players_are_told_once_of_each_forfeit_and_of_its_being_taken_back(cup_for):
    cup = await cup_for(3, days=0)
    assert "Bye this round: Aces" in cup.overview().content
    for label in "Bowers forfeit", "Take the forfeit back", "Bowers forfeit":
        await cup.do(1, label)
    await cup.crash()
    given, taken_back, again = cup.said("an organiser has")
    assert "Clubs won by forfeit" in given.content and again.content == given.content
    assert set(mentioned(given)) == {m.id for m in (*cup.teams["Bowers"], *cup.teams["Clubs"])}
    assert not any(map(labels, (given, taken_back, again)))
    assert "Top of the table: **Clubs**" in cup.overview().content


async def test_lists_read_with_embeds_off(cup_for):
    cup = await cup_for(3)
    shown = {
        "Matches": "**Match 1** · Bowers v Clubs",
        "Report score": "Clubs v Aces",
        "Teams": "**Aces** · Adi & Barbara",
        "Full draw": "1. Clubs",
    }
    for label, words in shown.items():
        assert words in reply(await cup.tap(cup.teams["Aces"][0], label)).content


async def test_a_correction_cannot_move_a_team_to_the_other_side(cup_for):
    cup = await cup_for(2, format="knockout")
    club, game = cup.club, await cup.enter(1, 10, 4)
    (a, b), (c, d) = ([member.mention for member in pair] for pair in cup.teams.values())
    sides = {"team1_a": c, "team1_b": d, "team2_a": a, "team2_b": b}
    words = await club.say(club.organiser, "league correct", game=game, reason="Swapped", **sides)
    assert "“Bowers” are team 2" in words


async def test_a_typed_correction_takes_only_a_score_that_the_game_can_produce(cup_for):
    cup = await cup_for(2, format="knockout")
    club, game = cup.club, await cup.enter(1, 10, 4)

    async def correct(**change):
        return await club.say(club.organiser, "league correct", game=game, reason="Slip", **change)

    assert "cannot be 10–40" in await correct(team2_score=40)
    assert "cannot be 4–4" in await correct(team1_score=4)
    assert (await results.get(club.db, club.guild.id, game)).entry.score == (10, 4)
    await correct(team2_score=9)
    assert (await results.get(club.db, club.guild.id, game)).entry.score == (10, 9)


async def test_a_withdrawn_team_forfeits_the_rest_and_putting_it_back_asks_first(cup_for):
    cup = await cup_for(3, format="round robin, then knockout", days=0)
    organiser = cup.club.organiser
    await cup.tap(organiser, "Teams", "Aces", "Withdraw")
    [(number, pair)] = cup.next_up().items()
    await cup.enter(number, 10, 3)
    assert cup.table() == [(1, pair[0], 4, 2, 0, 0, 10, 3), (2, pair[1], 2, 1, 1, 0, 3, 10)]
    await cup.enter(4, 2, 10)
    question = await cup.tap(organiser, "Teams", "Aces", "Put back")
    assert "Nothing has changed yet" in text(question) and "Champions" in cup.shown()
    await cup.club.tap(organiser, reply(question), "Go on")
    await cup.catch_up()
    assert "1 played, 2 to play" in cup.shown()

    question = await cup.organise("close")
    assert "still to play: 2" in text(question)
    await cup.club.tap(organiser, reply(question), "Close it")
    await cup.catch_up()
    assert "without champions" in cup.shown()
    assert "Entries are open" in text(await cup.organise("open"))


async def test_a_night_runs_while_a_tournament_does(cup_for):
    cup = await cup_for(2)
    evening = Evening(cup.club, 4)
    await evening.open()
    await evening.organise("round")
    assert "at another table" in text(await cup.tap(evening.members[0], "My match", "Ready"))
    await cup.enter(1, 10, 4)
    await evening.end_round(1)
    await evening.organise("close")
    assert "No game was finished" in evening.results()[0].embeds[0].description
    assert cup.table()[0][2:] == (2, 1, 0, 0, 10, 4)


async def test_sixty_four_teams_fit_and_one_more_is_refused(club):
    db, terms = club.db, CompetitionTerms(format=TournamentFormat.KNOCKOUT, days=7)
    cup = await lifecycle.open_competition(db, 1, 2, CompetitionKind.TOURNAMENT, terms, 0)

    async def enter(n):
        name = f"{n} {AWKWARD_NAMES[n % 3]}"[:32]
        await teams.enter(db, cup, name, [Person(2 * n, name), Person(2 * n + 1, name)], 0)

    for n in range(1, 65):
        await enter(n)
    with pytest.raises(Refusal, match="at most 64 teams"):
        await enter(65)
    screens = [entries_overview(await lifecycle.reloaded(db, cup))]
    await teams.start(db, cup, 0)
    cup = await lifecycle.reloaded(db, cup)
    assert len(cup.bookings) == 32
    screens += [match_list(cup, 0, 1), team_list(cup, 1, organiser=True)]
    for each in TournamentFormat:
        tournament = Tournament(replace(cup, terms=replace(terms, format=each)))
        screens += [overview(tournament), full_draw(tournament, 1)]
    for screen in screens:
        assert_fits(screen)
