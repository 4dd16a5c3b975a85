"""Reading what the loopback server answers and sends, for its own tests."""

import discord as library
import pytest


async def refusal(request):
    with pytest.raises(library.HTTPException) as caught:
        await request
    return caught.value.code or caught.value.status


async def received(client, person, channel):
    """An interaction as both sides see it. No handler of the client's answers it."""
    board = await client.get_partial_messageable(channel.id).send("board")
    sent = person.tap(channel.messages[board.id], "unknown", unchecked=True)
    return sent, await client.wait_for("interaction", timeout=10)
