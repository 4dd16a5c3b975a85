"""`/euchre`, and the other ways to its buttons."""

import discord
import pytest

from bot.demo.simulator import words_of
from euchre.narration import plain_card
from euchre.players import simple
from tests.support.club import labels, text
from tests.tables.gathering.steps import names, private, to_my_turn

DMS = "/users/@me/channels"


@pytest.mark.slow
async def test_two_newcomers_reach_their_cards_in_three_taps_even_with_closed_dms(club):
    adi, barbara, *_ = club.members
    club.env.inject_error("POST", DMS, status=403, code=50007, times=None)
    for member in (adi, barbara):
        await member.slash(club.channel, "euchre")
        await club.tap(member, private(club, member), "Play in this channel")
    await club.tap(adi, club.board(), "Fill with computers")
    assert "partners or opponents" in words_of(private(club, adi))
    await club.tap(adi, private(club, adi), "Partners")

    table = await club.table()
    assert names(table) == [None, "Barbara", None, "Adi"]
    for member in (adi, barbara):
        cards = table.game.seat_view(table.sitter(member.id).seat).cards
        assert all(plain_card(card) in private(club, member).content for card in cards)
    table = await to_my_turn(club, table, barbara)
    move = simple.choose(table.game.seat_view(table.game.turn))
    await club.tap(barbara, private(club, barbara), str(move))
    assert (await club.table()).decision == table.decision + 1


async def test_someone_who_sits_by_a_button_has_their_cards_in_the_dm_too(club):
    await club.seat(club.members[:2])
    lobby = club.board()
    for member in club.members[2:]:
        await club.tap(member, lobby, "Join")
    for member in club.members[2:]:
        assert "Game 1" in words_of(club.dms(member)[-1])
        assert "Game 1" in words_of(private(club, member))


async def test_each_button_of_the_door_leads_somewhere(club):
    adi = club.members[0]

    async def tap(label):
        await adi.slash(club.channel, "euchre")
        return text(await club.tap(adi, private(club, adi), label))

    assert "Euchre in two minutes" in await tap("How to play")
    assert "Season 1" in await tap("Standings")
    assert "Game 1" in await tap("Practice")
    assert "Game 1" in await tap("Practice"), "the same game again"
    assert "You sit North" in await tap("Play in this channel")
    assert "Your games" in await tap("Back to my games")


async def test_a_first_dm_and_a_mention_get_the_door(club):
    adi = club.members[0]
    await adi.user.send_dm("hi")
    assert {"Practice", "How to play"} <= set(labels(club.dms(adi)[-1]))
    for _ in range(2):
        await adi.send(club.channel, f"{club.bot.user.mention} hello?")
    [door] = (message for message in club.posts() if message.author.bot)
    assert "You sit North" in text(await club.tap(adi, door, "Play in this channel"))
    assert "/euchre" in club.bot.activity.name


async def test_a_server_is_greeted_once_and_only_where_the_bot_may_post(club):
    guild = club.env.create_guild("Another")
    mute = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules, chat = (
        guild.create_text_channel("rules", overwrites=mute),
        guild.create_text_channel("chat"),
    )
    await club.env.settle()
    with club.env._bot_scope():
        club.bot.dispatch("guild_join", club.bot.get_guild(guild.id))
    await club.env.settle()
    [hello] = chat.history()
    assert "/euchre" in hello.content and not rules.history()
