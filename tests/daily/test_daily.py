"""The daily deals, through the real client."""

import asyncio
import re
from dataclasses import replace
from datetime import datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from bot.cli import export
from bot.core.runtime.timing import DAY, HOUR, MINUTE
from bot.daily.deals import DAILY_SEAT, FIRST_DEALER, holds_a_decision, net_points
from bot.daily.reminders import UNANSWERED_DAYS
from bot.demo.simulator import words_of
from bot.tables.model import Reason, Status
from bot.tables.pace import Pace
from bot.tables.set_deals import position_seed
from euchre.cards import cards_from_codes
from euchre.dealing import Shuffle
from euchre.players import levels
from storage import privacy
from storage.daily import dailies
from storage.skill import figures as skill
from tests.support.club import labels, open_club, text
from tests.support.erasure import erase, everything
from tests.support.forms import reply
from tests.support.games import stacked

SWEEP = 10 * MINUTE
PACE = Pace(computer=0, next_hand=0, board=0, sweep=SWEEP)
CLUBS, DIAMONDS, SPADES = "9c Tc Jc Qc Kc", "9d Td Qd Kd Ad", "9s Ts Js Qs Ks"
LONER = "Jh Jd Ah Kh Qh"
# The expert does better than Simple on the first. In the rest the first to bid goes alone.
QUICK_DEALS = [
    stacked("Ts 9c Ad Kd Qd/Ks Qs 9h Kc 9d/As 9s Kh Ac Jc/Qh Jh Th Qc Td", "Tc", dealer=1),
    stacked(f"{CLUBS}/{DIAMONDS}/{SPADES}/{LONER}", "9h", dealer=2),
    stacked(f"{LONER}/{CLUBS}/{DIAMONDS}/{SPADES}", "9h", dealer=3),
    stacked(f"{SPADES}/{LONER}/{CLUBS}/{DIAMONDS}", "9h", dealer=0),
]


async def deal_quickly(club, days=1):
    now = club.env.now()
    midnight = now.timestamp() // DAY * DAY
    async with club.db.transaction() as tx:
        for day in range(days):
            date = now.date() + timedelta(day)
            await dailies.create(tx, date, midnight + (day + 1) * DAY, QUICK_DEALS)


async def try_of(club, member):
    [(table_id,)] = await club.db.fetch(
        "SELECT MAX(table_id) FROM daily_tries WHERE user_id = $1", member.id
    )
    await club.wait(0)
    return await club.tables.get(table_id)


async def begin(club, member):
    await club.say(member, "daily")
    return await try_of(club, member)


async def play(club, member, level, moves=99):
    """As that computer would, to the end or for so many moves."""
    while (table := await try_of(club, member)).live and moves:
        if table.on_turn:
            view, moves = table.game.seat_view(DAILY_SEAT), moves - 1
            await club.by_command(
                member, levels.choose(level, view, position_seed(table.game.hand))
            )
        else:
            await club.wait(0.1)
    return table


def points(table):
    return tuple(map(net_points, table.game.hands))


def row(values):
    return "`" + " ".join(f"{value:+}" for value in values)


async def exported(club, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    now = club.env.now().timestamp()
    monkeypatch.setattr(export, "time", SimpleNamespace(time=lambda: now))
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'euchre.db'}")
    await asyncio.to_thread(export.main, ["--out", "records"])
    return sorted(path.name for path in (tmp_path / "records").iterdir())


@pytest.mark.slow
async def test_three_members_play_a_days_deals_and_see_one_table(plain_club, monkeypatch, tmp_path):
    club = await plain_club(pace=PACE, judging=True)
    club.judge_works = False
    adi, barbara, chi, dabbala = club.members
    league = club.guild.create_text_channel("league")
    await club.say(club.organiser, "settings", standings_channel=league)
    await deal_quickly(club)

    answer = await adi.slash(club.channel, "daily")
    assert answer.ephemeral and "One try" in text(answer)
    first = await play(club, adi, "expert")
    club.judge_works = True
    await club.wait(SWEEP)
    club.judge_works = False
    daily = await dailies.of_table(club.db, first.id)
    assert first.status is Status.FINISHED and len(first.game.hands) == 4
    assert points(first) == await dailies.expert_points(club.db, daily)
    assert "Rematch" not in labels(club.aside(adi)) and not club.posts()

    # Nothing shows the deals to someone who has yet to play them.
    assert await club.say(dabbala, "review", game=first.id) == f"There is no game {first.id}."
    assert "no finished game" in await club.say(dabbala, "history", game=first.id)
    assert "no games" in await club.say(dabbala, "history", member=adi)
    mine = await club.tap(adi, club.aside(adi), "How did I do?")
    await club.tap(adi, mine.response.message, "Share")
    [line] = club.posts()
    assert re.fullmatch(
        r"\*\*Adi\*\* · Euchre daily, \d+ \w+: \S+ \(expert \S+\) 🔥1", line.content
    )
    for route, refusal in (
        (f"record:{first.id}", "There is no game"),
        (f"review:{first.id}:0", "There is no game"),
        (f"review-choice:{first.id}:0:0", "There is no game"),
        (f"hand:{first.id}:0", "closed"),
        (f"lost:{first.id}", "no whole hand"),
        (f"daily-result:{daily.id}", "Results are for those who have played"),
        (f"daily-share:{daily.id}", "Results are for those who have played"),
    ):
        assert refusal in text(await club.forge(dabbala, line, f"e1:{route}"))
    assert await exported(club, monkeypatch, tmp_path) == []

    await club.tap(barbara, line, "Daily deals")
    second = await play(club, barbara, "simple")
    await begin(club, chi)
    third = await play(club, chi, "simple")
    assert [hand.dealt for hand in first.game.hands] == [hand.dealt for hand in second.game.hands]
    assert second.game == third.game != first.game

    await club.wait(SWEEP)
    [table] = [post for post in club.posts(league) if "Daily deals" in post.content]
    assert "3 players" in words_of(table) and "`" not in words_of(table)
    for name, each in (("Adi", first), ("Barbara", second), ("Chi-Chih", third)):
        total = sum(points(each))
        assert f"{name}** · {f'{total:+}' if total else 0}" in words_of(table)
    result = await club.say(adi, "daily")
    assert result.count(row(points(second))) >= 2 and result.count(row(points(first))) >= 2
    assert "You played as well as the expert" in result and "🔥 1 day" in result
    (ours, theirs), total = second.game.score, sum(points(second))
    assert total < sum(points(first))
    assert f"{ours}–{theirs}, which scores **{total:+}**" in await club.say(barbara, "daily")
    assert "Not judged yet" in await club.say(chi, "daily")
    assert "No ranked games" in await club.say(adi, "standings")
    assert not await skill.of_person(club.db, adi.id)
    assert "Daily deals: " in await club.say(adi, "stats")
    assert not await skill.latest_choices(club.db, adi.id, 10)

    # Erasing takes a name off the table, and buys no second try.
    assert "daily deals, on 1 day" in text(await chi.user.slash("privacy"))
    await erase(club, chi)
    assert str(chi.id) not in await everything(club.db)
    assert "had today's try" in await club.say(chi, "daily")
    await club.wait(SWEEP)
    assert "Chi-Chih" not in words_of(club.posts(league)[-1])
    await club.restart(down_for=2 * DAY)
    assert not await club.db.fetch("SELECT 1 FROM daily_erasures")
    assert await exported(club, monkeypatch, tmp_path) == ["game-1.egn", "game-2.egn"]


@pytest.mark.slow
async def test_a_try_waits_for_its_player_and_its_experts_until_the_day_is_over(plain_club):
    club = await plain_club(pace=PACE, shuffles=(), seed=26)  # which soon finds its deals
    adi = club.members[0]
    zone = ZoneInfo("Pacific/Auckland")
    await club.say(club.organiser, "settings", time_zone="Auckland")
    table = await begin(club, adi)
    midnight = datetime.fromtimestamp((await dailies.of_table(club.db, table.id)).ends_at, zone)
    assert (midnight.hour, midnight.minute) == (0, 0)
    assert (await dailies.of_table(club.db, table.id)).day == datetime.fromtimestamp(
        table.opened_at, zone
    ).date()
    assert len(set(table.set_deals)) == 4 and holds_a_decision(3, table.set_deals[3])
    assert "no hints" in await club.say(adi, "hint")
    assert "Hint" not in labels((await adi.slash(club.channel, "hand")).response.message)

    await adi.user.send_dm("quit")
    question = club.dms(adi)[-1]
    assert "`/daily` would bring you back" in question.content
    assert "`/daily` takes you back" in text(await club.tap(adi, question, "Leave"))
    await club.wait(2 * SWEEP)
    assert "Your turn" in text(await adi.user.slash("daily"))
    assert (await try_of(club, adi)).game == table.game

    thinkers = club.services.thinkers
    thinkers.queue, queue = 0, thinkers.queue
    await club.say(adi, "pass")
    await club.wait(5)
    waiting = await try_of(club, adi)
    assert len(waiting.game.hand.moves) == 1, "no weaker computer moves in the expert's place"
    thinkers.queue = queue
    await club.wait(SWEEP)
    view, seed = waiting.game.seat_view(3), position_seed(waiting.game.hand)
    answer = (await try_of(club, adi)).game.hand.moves[1]
    assert answer.action == levels.choose("expert", view, seed)

    await club.restart(down_for=DAY + HOUR)
    await club.wait(SWEEP)
    assert (await try_of(club, adi)).live, "the time that the bot was down is given back"
    await club.wait(DAY + HOUR)
    closed = await try_of(club, adi)
    assert (closed.status, closed.reason) == (Status.ENDED, Reason.DAY_OVER)
    assert len(closed.game.hands) == 1 and not await dailies.scores(
        club.db, await dailies.of_table(club.db, table.id)
    )
    await privacy.erase_server(club.db, club.guild.id)
    assert not await club.db.fetch(
        "SELECT id FROM tables UNION SELECT id FROM dailies WHERE guild_id > 0"
    )


def test_a_deal_that_plays_itself_holds_no_decision():
    hands = "9c Tc Qc Kc Ac", "9d Td Qd Kd Ad", "9s Ts Js Jc Qs", "Jh Jd Ah Kh Qh"
    shuffle = Shuffle.stacked(
        FIRST_DEALER, list(map(cards_from_codes, hands)), *cards_from_codes("9h")
    )
    assert not holds_a_decision(0, shuffle)


async def test_one_try_anywhere_is_ranked_among_all_and_names_no_stranger(database_url):
    async with open_club(database_url, pace=PACE) as club:
        adi, barbara, chi, _ = club.members
        for member in club.members:
            await club.services.people.change(member.id, full_text=True)
        await deal_quickly(club)
        for member, level in ((adi, "expert"), (barbara, "simple")):
            assert "One try" in text(await member.user.slash("daily"))
            await play(club, member, level)
        alone = text(await barbara.user.slash("daily"))
        assert "Of the 2 who have played everywhere, you are number 2" in alone
        assert "Adi" not in alone

        there = await begin(club, chi)
        assert there.game.hands[0].dealt == (await try_of(club, adi)).game.hands[0].dealt
        assert "Your turn" in text(await chi.user.slash("daily")), "the same try, in the DM"
        await play(club, chi, "simple")
        server = await dailies.of_table(club.db, there.id)
        forged = await club.forge(adi, club.dms(adi)[-1], f"e1:daily-result:{server.id}")
        assert "Results are for" in text(forged)
        assert "Barbara" not in await club.say(chi, "daily")
        here = await club.say(barbara, "daily")
        assert "Chi-Chih" in here and "Adi" not in here and "Of the 3" in here
        assert "Barbara" in await club.say(chi, "daily")
        assert len(await club.db.fetch("SELECT 1 FROM daily_tries")) == 3


@pytest.mark.slow
async def test_a_reminder_comes_to_whoever_asks_and_has_not_played(plain_club):
    club = await plain_club(pace=replace(PACE, sweep=2 * HOUR))
    adi, barbara, *_ = club.members
    await club.wait((12 * HOUR - club.services.clock()) % DAY)
    await deal_quickly(club, days=2)

    def reminders(member):
        return [dm for dm in club.dms(member) if "deals are waiting" in dm.content]

    for member in adi, barbara:
        await begin(club, member)
        await play(club, member, "simple")
        await club.tap(member, reply(await member.slash(club.channel, "daily")), "Remind me")
    await club.wait(20 * HOUR)
    await begin(club, barbara)
    await play(club, barbara, "simple")
    await club.wait(8 * HOUR)
    assert (len(reminders(adi)), len(reminders(barbara))) == (1, 0)
    await club.wait(DAY)
    await club.tap(barbara, reminders(barbara)[0], "Stop")
    await club.wait(8 * DAY)
    assert (len(reminders(adi)), len(reminders(barbara))) == (UNANSWERED_DAYS, 1)
    assert "will not remind you again" in reminders(adi)[-1].content
