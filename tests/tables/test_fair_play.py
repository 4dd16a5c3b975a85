"""A sore loser gains nothing, and a slip of the thumb costs nothing."""

import pytest

from bot.demo.simulator import words_of
from bot.tables.model import Status
from tests.support.club import labels, text


@pytest.fixture
async def sides(club):
    """A ranked game after its first hand: the two who are behind, and the two who are ahead."""
    await club.seat()
    score = (await club.play(until=lambda table: len(table.game.hands) == 2)).game.score
    first, second = club.members[::2], club.members[1::2]
    return (first, second) if score[0] < score[1] else (second, first)


async def test_winners_who_leave_keep_their_say_in_ending(club, sides):
    losers, winners = sides
    for winner in winners:
        await club.say(winner, "leave")
    assert "must agree" in await club.say(losers[0], "table end")
    assert "closed" in await club.say(winners[0], "table end")


@pytest.mark.slow
@pytest.mark.parametrize("leavers", ["losers", "winners", "nobody"])
async def test_a_deserted_game_that_one_side_leads_is_played_out_and_counts(club, sides, leavers):
    losers, winners = sides
    table = await club.table()
    for leaver in {"losers": losers, "winners": winners, "nobody": []}[leavers]:
        await club.say(leaver, "leave")
    await club.wait(3600)
    assert (await club.tables.get(table.id)).status is Status.FINISHED
    assert "Stand-ins finished the game" in words_of(club.board())
    assert losers[0].name in await club.say(club.organiser, "standings")


async def test_a_game_that_is_deserted_while_level_has_no_result(club):
    table = await club.seat()
    await club.wait(3600)
    assert (await club.tables.get(table.id)).status is Status.ENDED


async def test_a_substitute_cannot_give_up_a_result_and_its_owner_can(club, sides):
    losers, (owner, _) = sides
    sam = club.add_member("Sam")
    await club.say(owner, "leave")
    await club.say(sam, "table substitute", player=owner)
    assert "who began" in await club.say(sam, "table end")
    assert "must agree" in await club.say(losers[0], "table end")
    assert "who began" in await club.say(sam, "table end")
    assert "who began" in text(await club.tap(sam, club.board(), "Agree to end"))
    assert (await club.table()).status is Status.PLAYING
    assert "closed" in text(await club.tap(owner, club.board(), "Agree to end"))


async def test_a_substitute_may_agree_to_a_pause(club):
    adi, barbara, *_ = club.members
    sam = club.add_member("Sam")
    await club.seat()
    await club.say(barbara, "leave")
    await club.say(sam, "table substitute", player=barbara)
    await club.say(adi, "table pause")
    assert "is paused" in await club.say(sam, "table pause")


async def test_an_offer_to_end_is_void_once_its_side_takes_the_lead(hearts_led):
    club = await hearts_led()
    adi, barbara, *_ = club.members
    await club.say(adi, "table end")
    table = await club.play(until=lambda table: table.game.hands_played)
    assert table.game.score == (2, 0)
    assert "must agree" in await club.say(barbara, "table end")


async def test_a_motion_lapses_even_if_nothing_else_happens(club):
    await club.seat(turn_seconds=0)
    await club.say(club.members[0], "table end")
    assert "Agree to end" in labels(club.board())
    await club.wait(5 * 60 + 1)
    assert "Agree to end" not in labels(club.board())


async def test_a_doubled_tap_on_go_alone_lands_on_back(stacked_club):
    club, barbara = stacked_club, stacked_club.members[1]
    await club.seat(casual=True)
    assert club.hand(barbara).components[-1].children[0].label == "Go alone…"
    await club.tap(barbara, club.hand(barbara), "Go alone")
    assert [button.label for button in club.hand(barbara).components[-1].children] == ["Back"]


async def test_declining_what_is_not_offered_is_never_a_pass(club):
    before = await club.seat(misplays="penalise", penalise_bids=True)
    for member in club.members[:2]:
        assert "Nobody is being asked" in await club.say(member, "play", card="knock")
        assert "Nobody is being asked" in await club.say(member, "play", card="keep my partner")
    assert await club.table() == before


async def test_a_rematch_is_for_its_players_and_starts_nobody_elses_lobby(club):
    adi, barbara, *_ = club.members
    await club.say(adi, "table new", points=1)
    await club.say(adi, "table start", level="simple")
    await club.play()
    close = club.board()
    assert "that game's players" in text(await club.tap(barbara, close, "Rematch"))
    await club.say(barbara, "table new", points=1)
    await club.tap(adi, close, "Rematch")
    assert (await club.table()).status is Status.LOBBY


async def test_coming_back_again_and_again_holds_nothing_up(club):
    barbara = club.members[1]
    await club.seat(turn_seconds=30)
    for _ in range(65):
        await club.wait(1)
        await club.say(barbara, "hand")
    assert (await club.table()).decision == 2


async def test_passing_a_seat_back_and_forth_holds_nothing_up(club):
    holder, spare = club.members[1], club.add_member("Sam")
    await club.seat(turn_seconds=30)
    for _ in range(3):
        await club.wait(20)
        await club.say(holder, "leave")
        await club.say(spare, "table substitute", player=holder)
        holder, spare = spare, holder
    assert (await club.table()).decision == 2


async def test_a_move_sent_twice_by_someone_just_back_is_no_misplay(hearts_led):
    club = await hearts_led(misplays="penalise", turn_seconds=30)
    await club.wait(32)
    for _ in range(2):
        assert "not your turn" in await club.say(club.members[2], "play", card="Ad")
    assert (await club.table()).game.score == (0, 0)


@pytest.mark.slow
async def test_a_substitute_is_not_blamed_for_earlier_hands(club, sides):
    barbara, sam = club.members[1], club.add_member("Sam")
    await club.say(club.organiser, "table substitute", player=barbara, replacement=sam)
    club.deny("attach_files")
    review = await club.say(sam, "review")
    assert "You made no choices" in review and "Sam" not in review
    assert "judged on what you could see" in await club.say(barbara, "review")
