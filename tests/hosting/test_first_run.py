"""What a new host meets: no token, the doctor and the demo."""

import asyncio
import os
import pty
import re

import pytest

from storage.db.connect import open_database
from tests.loopback import ROOMY, Loopback
from tests.loopback.process import EUCHRE
from tests.support.command_line import environment, run_euchre


@pytest.fixture
async def discord():
    async with Loopback(limits=ROOMY) as server:
        server.add_guild()
        yield server


def addresses(discord):
    return {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway_url}


async def test_without_a_token_it_says_how_to_get_one_and_offers_the_demo(discord, tmp_path):
    status, _, err = await run_euchre(tmp_path, "serve", **addresses(discord))
    assert status == 1 and "Reset Token" in err and "no token: euchre demo" in err
    assert not discord.requests and not any(tmp_path.iterdir())


@pytest.mark.slow
async def test_on_a_terminal_it_asks_for_the_token_saves_it_and_prints_the_invite(
    discord, tmp_path
):
    keyboard, terminal = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *(EUCHRE, "serve"),
        cwd=tmp_path,
        env=environment(**addresses(discord)),
        stdin=terminal,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )
    try:
        async with asyncio.timeout(60):
            await process.stderr.readuntil(b"for a demo: ")
            os.write(keyboard, f" {discord.token} \n".encode())
            await process.stderr.readuntil(b"oauth2/authorize")
    finally:
        process.terminate()
        await process.communicate()
        os.close(keyboard)
        os.close(terminal)
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={discord.token}\n"


@pytest.mark.slow
async def test_the_doctor_checks_each_part_and_changes_nothing_unasked(discord, tmp_path):
    async def doctor(*arguments, token=discord.token):
        settings = {"DISCORD_TOKEN": token, **addresses(discord)}
        return await run_euchre(tmp_path, "doctor", *arguments, **settings)

    status, out, _ = await doctor(token="wrong")
    assert status == 1 and "FAIL  Discord refused DISCORD_TOKEN" in out
    status, out, _ = await doctor()
    assert status == 0 and "not synced yet" in out and not discord.commands
    assert "The bot is in 1 server" in out and "permissions=309237697536" in out
    assert "note  There is no database" in out and not any(tmp_path.iterdir())
    await (await open_database(f"sqlite:///{tmp_path}/euchre.db")).close()
    assert "commands are synced" in (await doctor("--sync")).out
    del discord.commands["join"]
    status, out, _ = await doctor()
    assert status == 1 and "euchre doctor --sync" in out
    assert not discord.gateway.identifies


@pytest.mark.slow
async def test_the_demo_plays_a_whole_game_and_leaves_nothing_behind(tmp_path):
    status, out, _ = await run_euchre(tmp_path, "demo", "--watch", "--seed", 1, LC_ALL="C")
    assert status == 0 and not any(tmp_path.iterdir())
    assert re.search(r"win 1\d–\d", out) and "Standings" in out
    assert (
        len(re.findall(r"^#euchre  [1-5]\. ", out, re.MULTILINE)) == 5 * out.count("turns up") > 0
    )


@pytest.mark.slow
async def test_the_demo_takes_commands_text_and_buttons(tmp_path):
    typed = "/rulez\n/call\n/hint\nhello\n/table new points:many\n" + "1\n" * 8 + "/review\nquit\n"
    status, out, _ = await run_euchre(tmp_path, "demo", "--seed", 2, typed=typed)
    assert status == 0
    for expected in (
        *("no such command", "needs a suit", "Best: ", "did not understand", "must be a number"),
        *("┌─ your DM", "#euchre  Hand 2", "Your play"),
    ):
        assert expected in out
