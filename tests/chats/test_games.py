"""Whole games where the bot is not a member, from one person's install."""

import re

import pytest

from tests.chats.steps import PATIENT, answer, at_rest, counted_since, dealt, hand_of, sql
from tests.loopback import ChatParty, Permission, Person
from tests.loopback.party import MOVE, MY_HAND

pytestmark = [
    pytest.mark.slow,
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.usefixtures("bot"),
]


@pytest.mark.parametrize(("people", "best_of"), [(2, 3), (4, 1)])
async def test_a_game_and_its_rematch_need_only_buttons_and_tokens(discord, bot, people, best_of):
    start = len(discord.requests)
    party = await dealt(discord, people=people, points=5, best_of=best_of)
    await party.finish()
    chat, friend, [table] = party.channel, party.people[-1], party.endings
    [(hands,)] = sql(bot, "SELECT COUNT(*) FROM log WHERE table_id = ? AND seat IS NULL", table)
    assert len([m for m in chat.history() if m.buttons("e1:review:")]) == hands
    for person in party.people:
        assert sum("Moved below" in message.text for message in chat.history(person)) <= 1
    assert party.pictured and not any(m.buttons(MOVE, disabled_too=True) for m in chat.history())

    standings = await answer(discord, friend.tap(*party.newest("e1:league")))
    assert standings.ephemeral and friend.name in standings.text
    host = party.people[0]
    elsewhere = discord.add_chat(host, Person(discord, "Zed"))
    for place in (elsewhere, host.dm):
        assert friend.name not in (await answer(discord, host.command(place, "standings"))).text
    assert "Points to win: 5" in (await answer(discord, host.command(chat, "rules"))).text

    privacy = await answer(discord, friend.tap(*party.newest("e1:privacy")))
    assert "1 table" in privacy.text and privacy.buttons("e1:erase:ask")
    await party.rematch()
    next_table = (await party.move()).table
    [(wins,)] = sql(bot, "SELECT series_wins FROM tables WHERE id = ?", next_table)
    assert next_table != table and sorted(wins.split()) == ["0", "1"] * (best_of > 1)
    assert counted_since(discord, start) == []


@pytest.mark.parametrize("players", [3, 6])
async def test_computers_fill_a_table_of_any_size(discord, players):
    party = ChatParty(discord, people=1, **PATIENT)
    await party.open(players=players)
    party.people[0].tap(*party.newest("e1:start:"))
    for _ in range(3):
        move = await party.move()
    assert move.confirmation.message.ephemeral
    await discord.until(lambda: party.boards[move.table][-1].decision > move.decision)


async def test_nobody_who_has_their_hand_is_also_mentioned(discord, bot):
    """The last to join may be first to bid, and their answer is then adopted as the turn begins."""
    mentions, firsts = [], []
    while firsts.count("Bob") < 8:
        party = ChatParty(discord, people=2, **PATIENT)
        party.channel.watchers.append(lambda message: mentions.extend(message.mentions))
        await party.sit()
        firsts.append((await party.next_prompt()).person.name)
        await at_rest(discord, bot, party)
    assert not mentions


async def test_help_names_only_commands_that_are_offered(discord):
    ann = Person(discord, "Ann", installed=True)
    chat = discord.add_chat(ann, Person(discord, "Bob"))
    named = re.findall(r"`/(\w+)", (await answer(discord, ann.command(chat, "help"))).text)
    assert "hand" in named and all(ann.is_offered(chat, name) for name in named)


def hands_shown(party, person):
    return [m for m in party.channel.history(person) if m.ephemeral and m.attachments]


async def test_someone_with_no_seat_can_queue_from_the_board(discord):
    party, eve = await dealt(discord), Person(discord, "Eve")
    party.channel.members.append(eve)
    board, leave = party.newest("e1:ask-leave:")
    assert "You have no seat" in (await answer(discord, eve.tap(board, leave))).text
    full = await answer(discord, eve.tap(board, *board.buttons("e1:join:")))
    assert full.buttons("e1:queue:")


async def test_leaving_and_coming_back_are_on_buttons(discord):
    party = await dealt(discord)
    friend = party.people[1]
    question = await answer(discord, friend.tap(*party.newest("e1:ask-leave:")))
    assert question.ephemeral and "who left" not in party.newest(MY_HAND)[0].text
    friend.tap(question, *question.buttons("e1:hand:"))
    await discord.until(lambda: hands_shown(party, friend) == [question])

    question = await answer(discord, friend.tap(*party.newest("e1:ask-leave:")))
    left = await answer(discord, friend.tap(question, *question.buttons("e1:leave:")))
    assert left is question and not left.buttons("e1:leave:")
    await discord.until(lambda: not hands_shown(party, friend))
    await discord.until(lambda: "who left" in party.newest(MY_HAND)[0].text)
    back = await answer(discord, friend.tap(left, *left.buttons("e1:join:")))
    assert back.ephemeral and back.attachments
    await discord.until(lambda: "who left" not in party.newest(MY_HAND)[0].text)


async def test_a_seat_in_another_chat_can_be_given_up_with_no_command(discord):
    first, second = await dealt(discord), ChatParty(discord, people=1, **PATIENT)
    friend = first.people[1]
    second.channel.members.append(friend)
    await second.open()
    refusal = await answer(discord, friend.tap(*second.newest("e1:join:")))
    await answer(discord, friend.tap(refusal, *refusal.buttons("e1:leave:")))
    assert "You sit" in (await answer(discord, friend.tap(*second.newest("e1:join:")))).text


async def test_after_tokens_expire_a_tap_posts_a_board_and_calls_the_next_player(discord, bot):
    party = await dealt(discord)
    old_board, _ = party.newest(MY_HAND)
    await at_rest(discord, bot, party)
    discord.expire_tokens()
    prompt = party.prompt
    tap = prompt.person.tap(prompt.message, f"{MOVE}{prompt.table}:{prompt.decision}:pass")
    [call] = await discord.until(lambda: [m for m in tap.follow_ups if m.mentions])
    [called] = call.mentions
    assert called is not prompt.person and not call.silent
    await discord.until(lambda: party.boards[prompt.table][-1].message is not old_board)
    assert (await answer(discord, called.tap(call, *call.buttons()))).buttons(MOVE)


async def test_a_table_out_of_reach_waits_with_its_clock_stopped_until_a_tap(discord, bot):
    party = await dealt(discord)
    table, player = party.prompt.table, party.prompt.person
    await at_rest(discord, bot, party)
    await bot.kill()
    discord.expire_tokens()
    # Its reminder is overdue, and its clock has two seconds left.
    ago = "(SELECT MAX(heard_at) FROM heartbeats) - 178"
    sql(bot, f"UPDATE tables SET waiting_since = {ago}, due_at = {ago} WHERE id = ?", table)
    await bot.start()
    state = "SELECT status, reason FROM tables WHERE id = ?"
    await discord.until(lambda: sql(bot, state, table) != [("playing", None)], 40)
    assert sql(bot, state, table) == [("paused", "out of reach")]
    assert sql(bot, "SELECT DISTINCT presence FROM seats WHERE table_id = ?", table) == [("here",)]

    other = next(person for person in party.people if person is not player)
    other.tap(*party.newest(MY_HAND))
    await discord.until(lambda: any(player in m.mentions for m in party.channel.history()))
    assert sql(bot, state, table) == [("playing", None)]


async def test_a_game_goes_on_across_a_restart_in_the_same_messages(discord, bot):
    party = await dealt(discord)
    await at_rest(discord, bot, party)
    before = len(party.channel.history())
    await bot.kill()
    await bot.start()
    for _ in range(3):
        move = await party.move()
    await discord.until(lambda: party.boards[move.table][-1].decision > move.decision)
    assert len(party.channel.history()) == before


async def test_the_commands_without_the_bot_simply_play(discord, bot):
    """This is what Discord's default Add App link installs."""
    start, guild = len(discord.requests), discord.add_guild(bot=False)
    guild.has_commands = True
    party = ChatParty(discord, discord.add_channel(guild), people=1, **PATIENT)
    [ann] = party.people
    ann.installed = False
    await answer(discord, ann.command(party.channel, "table new", points=1))
    assert "DM" not in (await answer(discord, ann.command(party.channel, "table start"))).text
    await party.next_prompt()
    assert hand_of(party, ann).ephemeral
    await party.finish()
    assert counted_since(discord, start) == []

    discord.add_bot(guild)
    kept = "SELECT removed_at, visited_at FROM servers WHERE guild_id = ?"
    await discord.until(lambda: sql(bot, kept, guild.id) == [(None, None)])
    [table] = party.endings
    game = await answer(discord, ann.command(party.channel, "history", game=int(table)))
    assert ann.name in game.text


@pytest.mark.parametrize(
    ("command", "options"),
    [("table new", {"turn_seconds": 86_400}), ("night open", {}), ("settings", {})],
)
async def test_what_needs_the_bot_says_how_to_add_it(discord, command, options):
    guild = discord.add_guild(bot=False)
    guild.has_commands = True
    channel, olga = discord.add_channel(guild), Person(discord, "Olga", guild, organiser=True)
    refusal = await answer(discord, olga.command(channel, command, **options))
    assert "[Add me to this server]" in refusal.text and not channel.history()


async def test_a_server_that_forces_private_replies_gets_no_table(discord, bot):
    channel = discord.add_channel(discord.add_guild(bot=False))
    ann = Person(discord, "Ann", channel.guild, installed=True)
    ann.guilds[channel.guild] &= ~Permission.EXTERNAL_APPS
    assert "Use External Apps" in (await answer(discord, ann.command(channel, "join"))).text
    assert sql(bot, "SELECT id FROM tables WHERE channel_id = ?", channel.id) == []
