"""`euchre serve` within the rate limits that Discord is known or reported to have."""

import asyncio
import socket
from dataclasses import replace

import pytest

from tests.loopback import PLENTY, BotProcess, Limits, Loopback, Person, Rate, Via
from tests.loopback.party import MOVE, REMATCH
from tests.process import rig

# Whether answers are in time is for the benchmarks to say, on a quiet machine.
REAL = Limits(answer_seconds=60)
NO_PAUSES = {"COMPUTER_SECONDS": 0, "NEXT_HAND_SECONDS": 0}


def said(channel, words):
    return any(words in message.text for message in channel.history())


def refused(discord):
    return [(each.route, each.code) for each in discord.requests if (each.status or 0) >= 400]


async def open_night(discord, count):
    channel = discord.add_channel(discord.add_guild())
    organiser = Person(discord, "Olive", channel.guild, organiser=True)
    people = [Person(discord, f"Player {number}", channel.guild) for number in range(count)]
    await organiser.command(channel, "night open", hands=1).answer()
    await asyncio.gather(*(each.command(channel, "night checkin").answer() for each in people))
    return channel, organiser, people


@pytest.mark.slow
async def test_a_night_of_24_and_a_whole_game_draw_no_refusal(tmp_path):
    async with Loopback(limits=REAL) as discord, BotProcess(discord, tmp_path, **NO_PAUSES) as bot:
        channel, organiser, people = await open_night(discord, 24)
        party = await rig.seated(discord, rules={"points": 5})
        game = asyncio.create_task(party.finish())
        for number in (1, 2):
            await organiser.command(channel, "night round").answer()
            over = f"Round {number} is over"
            await rig.play_until(lambda over=over: said(channel, over), people, rig.newest_dm)
        await organiser.command(channel, "night close").answer()
        # The results wait up to three minutes for the judge, which other tests can starve.
        await discord.until(lambda: said(channel, "12 games in 2 rounds"), 300)
        await game
        assert len(discord.emojis) == 39 and refused(discord) == []
        assert not any(m.orphaned for each in discord.channels.values() for m in each.history())
    rig.check_log(bot)


@pytest.mark.slow
async def test_long_windows_are_waited_out_and_a_round_says_so(tmp_path):
    limits = replace(rig.PATIENT, threads=Rate(4, 14), emojis=Rate(12, 3))
    async with Loopback(limits=limits) as discord, rig.hasty_bot(discord, tmp_path) as bot:
        channel, organiser, _ = await open_night(discord, 24)
        await organiser.command(channel, "night round").answer()
        await discord.until(lambda: said(channel, "I go on with the last 2 tables <t:"), 40)
        await discord.until(lambda: said(channel, "6 of 6 tables playing"), 40)
        assert not said(channel, "I go on")
        assert len(discord.emojis) == 39 and refused(discord) == []
    rig.check_log(bot)


@pytest.mark.slow
async def test_four_people_finish_a_game_amid_chat_by_the_last_six_messages_alone(tmp_path):
    limits = replace(rig.PATIENT, overall=PLENTY)
    async with Loopback(limits=limits) as discord, rig.hasty_bot(discord, tmp_path) as bot:
        party = await rig.seated(discord, rules={"points": 2})
        channel, people = party.channel, party.people
        board = await rig.caught_up(discord, party)
        for person in people:
            await person.tap(board, board.buttons()[0]).answer()

        def last_six(person):
            return channel.history(person)[-6:]

        def chat(person, move):
            if move % 2:
                for number in range(8):
                    people[number % 4].say(channel, f"secret words {number}")

        def over():
            return any(message.buttons(REMATCH) for message in channel.history())

        moves = await rig.play_until(over, people, last_six, after=chat)
        assert moves >= 13 and refused(discord) == []
        for person in people:
            seen = channel.history(person)
            stubs = [message for message in seen if "Moved below" in message.text]
            assert len(stubs) <= 1 and all(m in stubs for m in seen if m.orphaned)
            [hand] = [message for message in seen if message.ephemeral and message.attachments]
            assert len(hand.attachments) == 1
        assert any(message.via is Via.FOLLOW_UP for message in channel.messages.values())
    rig.check_log(bot, "secret words")


@pytest.mark.slow
async def test_an_unreachable_gateway_is_one_line_a_try(tmp_path):
    async with Loopback(limits=rig.PATIENT) as discord:
        with socket.socket() as closed:
            closed.bind((rig.HOST, 0))
            discord.gateway_url = f"ws://{rig.HOST}:{closed.getsockname()[1]}/ws"
            bot = BotProcess(discord, tmp_path)
            await bot.launch()
            try:
                await discord.until(lambda: "Retrying... (Cannot connect to host" in bot.log, 60)
            finally:
                await bot.kill()
    rig.check_log(bot)


@pytest.mark.slow
async def test_a_request_that_uses_up_its_token_has_succeeded_and_the_next_waits(tmp_path):
    async with Loopback(limits=rig.PATIENT) as discord, rig.hasty_bot(discord, tmp_path) as bot:
        party = await rig.seated(discord)
        discord.limits = replace(rig.PATIENT, token=Rate(1, 4))
        mover = party.prompt.person
        hand = await mover.command(party.channel, "hand").answer()
        [move, *_] = await discord.until(lambda: hand.buttons(MOVE))
        rig.tap(party.prompt)
        await discord.until(lambda: move not in hand.buttons(MOVE))
        assert refused(discord) == []
    rig.check_log(bot)
