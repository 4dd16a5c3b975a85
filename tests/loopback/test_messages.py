"""How a message arrived, what is attached to it, and who hears of it."""

import asyncio
import io

import discord as library
import pytest

from tests.loopback import ROOMY, Permission, Person, Via
from tests.loopback.probing import received, refusal


@pytest.fixture(autouse=True)
def roomy(discord):
    discord.limits = ROOMY


def picture(name):
    return library.File(io.BytesIO(name.encode()), f"{name}.png", description=f"The {name}")


def attached(message):
    return [(each.filename, each.description, each.data) for each in message.attachments]


async def test_a_token_reaches_only_what_it_sent(client, target, ann, channel):
    _, first = await received(client, ann, channel)
    _, second = await received(client, ann, channel)
    await first.response.send_message("one")
    await second.response.send_message("two")
    own = await second.followup.send("own")
    for other in (
        await first.original_response(),
        await first.followup.send("another's"),
        await target.send("ordinary"),
    ):
        assert await refusal(second.followup.edit_message(other.id, content="x")) == 10008
        assert await refusal(second.followup.delete_message(other.id)) == 10008
    await own.delete()


async def test_a_message_says_how_it_arrived(client, ann, channel):
    sent, got = await received(client, ann, channel)
    await got.response.send_message("first", ephemeral=True)
    await got.followup.send("second", silent=True)
    assert [(m.via, m.interaction, m.silent, m.orphaned) for m in channel.history(ann)] == [
        (Via.CHANNEL, None, False, False),
        (Via.RESPONSE, sent, False, False),
        (Via.FOLLOW_UP, sent, True, False),
    ]
    await got.delete_original_response()
    assert [message.orphaned for message in channel.history(ann)] == [False, True]


async def test_a_mention_pings_only_if_it_is_allowed_to(target, ann, channel):
    only_ann = library.AllowedMentions(users=[library.Object(ann.id)])
    for allowed in None, only_ann, library.AllowedMentions.none():
        await target.send(f"<@{ann.id}>", allowed_mentions=allowed)
    assert [message.mentions for message in channel.history()] == [[ann], [ann], []]


@pytest.mark.parametrize("by_token", [False, True])
async def test_an_edits_list_decides_which_files_stay(client, target, ann, channel, by_token):
    send = target.send
    if by_token:
        _, got = await received(client, ann, channel)
        await got.response.defer()
        send = got.followup.send
    sent = await send("x", files=[picture("hand"), picture("board")])
    message = channel.messages[sent.id]
    sent = await sent.edit(content="y")
    assert [each.filename for each in message.attachments] == ["hand.png", "board.png"]
    await sent.edit(attachments=[sent.attachments[1], picture("trick")])
    assert attached(message) == [
        ("board.png", "The board", b"board"),
        ("trick.png", "The trick", b"trick"),
    ]
    embed = library.Embed().set_image(url="attachment://deal.png")
    assert not (await sent.edit(embed=embed, attachments=[picture("deal")])).attachments
    assert attached(message) == [("deal.png", "The deal", b"deal")]


async def test_only_a_token_attaches_without_permission(discord, client, target, ann, channel):
    discord.deny(channel, Permission.ATTACH)
    sent, got = await received(client, ann, channel)
    assert await refusal(target.send(file=picture("hand"))) == 50013
    assert await refusal(got.message.edit(attachments=[picture("hand")])) == 50013
    await got.response.send_message(file=picture("hand"))
    assert attached(sent.message) == [("hand.png", "The hand", b"hand")]


async def test_a_button_needs_a_label_or_an_emoji(discord, target, channel):
    def view(**face):
        return library.ui.View().add_item(library.ui.Button(custom_id="card", **face))

    for emoji in "<:Jh:123456789012345678>", "💡":
        sent = await target.send(view=view(emoji=emoji))
        assert str(sent.components[0].children[0].emoji) == emoji
    assert await refusal(target.send(view=view())) == 50035
    assert discord.invalid.pop().field == "components"


async def test_talk_is_heard_only_with_its_intent_and_read_only_if_addressed(discord, ann, channel):
    async def heard(**intents):
        messages = []
        client = library.Client(intents=library.Intents(dm_messages=True, **intents))

        @client.event
        async def on_message(message):
            messages.append(message.content)

        async with client:
            earlier = discord.gateway.identifies
            connection = asyncio.create_task(client.start(discord.token))
            await discord.until(lambda: discord.gateway.identifies > earlier)
            ann.say(channel, "nice trick")
            ann.say(channel, f"{mention} help")
            ann.say(ann.dm, "done")
            await discord.until(lambda: "done" in messages)
        await connection
        return messages

    mention = f"<@{discord.bot.id}>"
    assert await heard() == ["done"]
    assert await heard(guild_messages=True) == ["", f"{mention} help", "done"]


async def test_each_viewer_sees_the_talk_and_their_own_replies(discord, client, ann, channel):
    bob = Person(discord, "Bob", channel.guild)
    _, got = await received(client, ann, channel)
    await got.response.send_message("your cards", ephemeral=True)
    bob.say(channel, "hurry up")
    assert [each.text for each in channel.history(ann)] == ["board", "your cards", "hurry up"]
    assert [each.text for each in channel.history(bob)] == ["board", "hurry up"]
