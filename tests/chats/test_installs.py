"""The application's install settings, and the links that the bot prints."""

import pytest

from tests.loopback import BotProcess, Loopback, Person
from tests.loopback.process import EUCHRE
from tests.process import rig

pytestmark = pytest.mark.slow


async def serve(discord, directory):
    async with rig.hasty_bot(discord, directory) as bot:
        await discord.until(lambda: "Invite link" in bot.log)
        await discord.quiet(0.1, within=60)
    return bot.log


async def doctor(discord, directory):
    process = BotProcess(discord, directory, command=(EUCHRE, "doctor"))
    await process.launch()
    assert await process.wait(60) == 0, process.log
    return process.log


async def test_default_settings_are_set_once_and_both_links_are_printed(tmp_path):
    async with Loopback() as discord:
        defaults = dict(discord.installs)
        assert "integration_type=1" in await serve(discord, tmp_path)
        assert "bot" in discord.installs["0"]["oauth2_install_params"]["scopes"]
        assert discord.installs["1"] == defaults["1"]
        ann = Person(discord, "Ann", installed=True)
        chat = discord.add_chat(ann, Person(discord, "Bob"))
        assert ann.is_offered(chat, "euchre") and not ann.is_offered(chat, "night")

        discord.installs = dict(defaults)  # by the host's own hand
        await serve(discord, tmp_path)
        assert discord.installs == defaults
        assert "commands without the bot" in await doctor(discord, tmp_path)


@pytest.mark.parametrize("choice", ["private", "servers only"])
async def test_a_hosts_own_choice_is_left_alone(tmp_path, choice):
    async with Loopback() as discord:
        if choice == "private":
            discord.public = False
        else:
            del discord.installs["1"]
        log = await serve(discord, tmp_path)
        assert not [each for each in discord.requests if each.method == "PATCH"]
        assert ("integration_type=1" in log) is (choice == "private")
        assert "not synced" not in log
