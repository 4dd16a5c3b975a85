"""Card emojis, and the pages that teach."""

import re

import pytest

from bot.demo.simulator import buttons_of, words_of


def uploads(club):
    return sum(r.method == "POST" and r.path.endswith("/emojis") for r in club.env.http_requests)


async def test_cards_are_uploaded_once_and_then_drawn(new_club):
    club = await new_club(emojis=True)
    await club.restart()
    assert uploads(club) == 39
    assert sum(request.method == "PUT" for request in club.env.http_requests) == 1
    await club.seat()
    await club.play(until=lambda table: len(table.game.hand.public.trick) == 1)
    hand = club.hand(club.members[0])
    assert len(re.findall(r"<:\w+_of_\w+:\d+>", words_of(hand))) == 6
    assert all("_of_" in button.emoji.name for button in buttons_of(hand))
    assert "<:suit_" in club.board().content


@pytest.mark.slow
async def test_if_an_upload_fails_words_serve_and_the_next_start_finishes(new_club):
    club = await new_club(emojis=True)
    club.env.backend.application_emojis.popitem()
    club.env.inject_error("POST", "/applications/*/emojis", status=403, code=50013)
    await club.restart()
    await club.seat()
    await club.play(until=lambda table: len(table.game.hand.public.tricks) == 2)
    shown = [words_of(club.board()), *(words_of(club.hand(member)) for member in club.members)]
    shown += [b.label or "" for member in club.members for b in buttons_of(club.hand(member))]
    assert not re.search(r"<:|♠(?! spades)|♣(?! clubs)", "\n".join(shown).lower())
    await club.restart()
    assert len(club.services.faces.emojis) == 39


async def test_help_names_every_command_and_rules_teach_the_etiquette(club):
    member = club.members[0]
    assert "Also" not in await club.say(member, "help")

    @club.bot.tree.command()
    async def motto(interaction):
        """A command that the help has never heard of."""

    page = await club.say(member, "help")
    assert [c.name for c in club.bot.tree.get_commands() if f"`/{c.name}" not in page] == []
    rules = await club.say(member, "rules")
    assert "left bower" in rules and "No table talk" in rules


async def test_no_privileged_intent_is_asked_for(club):
    intents = club.bot.intents
    assert not (intents.members or intents.message_content or intents.presences)
