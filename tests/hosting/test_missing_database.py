"""A command that only reads never makes a database, and its advice works without a checkout."""

import sys
import tomllib

import pytest

from bot.cli.demo import SIMULATOR
from bot.cli.main import main
from storage.db.connect import NoDatabase, connected
from tests.loopback import ROOMY, Loopback
from tests.support.command_line import run_euchre
from tests.support.shared import ROOT

READERS = [
    "league standings --server 1",
    "league undo 1 --server 1",
    "export --out games",
    "db backup backup.db",
    "db copy sqlite:///copy.db",
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///ecuhre.db")
    return tmp_path


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize("empty_file", [False, True])
def test_a_mistyped_path_is_refused_and_nothing_is_made(command, empty_file, folder, capsys):
    if empty_file:
        (folder / "ecuhre.db").touch()
    assert main(command.split()) == 1
    assert f"no database at {folder / 'ecuhre.db'}" in capsys.readouterr().err
    assert [file.name for file in folder.iterdir()] == ["ecuhre.db"] * empty_file


async def test_a_database_that_was_never_used_is_left_without_tables(database_url):
    for _ in range(2):
        with pytest.raises(NoDatabase):
            async with connected(database_url, create=False):
                pass


def test_only_storing_a_sheet_makes_a_database_and_it_says_so(folder, capsys):
    (folder / "games.csv").write_text("Us,Them,Score\nA & B,C & D,10-7\n")
    preview = ["league", "import", "games.csv", "--server", "1"]
    assert main(preview) == 0 and not (folder / "ecuhre.db").exists()
    assert "ecuhre.db yet. --yes would make one" in capsys.readouterr().err
    assert main([*preview, "--yes"]) == 0 and (folder / "ecuhre.db").exists()
    assert "ecuhre.db yet. This makes one" in capsys.readouterr().err


def test_a_file_can_be_copied_off_a_disk_that_the_host_will_discard(folder, monkeypatch):
    (folder / "games.csv").write_text("Us,Them,Score\nA & B,C & D,10-7\n")
    assert main(["league", "import", "games.csv", "--server", "1", "--yes"]) == 0
    monkeypatch.setenv("DYNO", "run.1")
    assert main(["league", "standings", "--server", "1"]) == 1
    assert main(["db", "copy", "sqlite:///copy.db"]) == 0


@pytest.mark.slow
async def test_the_doctor_fails_a_mistyped_path_and_checks_the_rest(tmp_path):
    async with Loopback(limits=ROOMY) as discord:
        status, out, _ = await run_euchre(
            tmp_path,
            "doctor",
            DATABASE_URL="sqlite:///ecuhre.db",
            DISCORD_TOKEN=discord.token,
            DISCORD_API_URL=discord.api_url,
            DISCORD_GATEWAY_URL=discord.gateway_url,
        )
    assert status == 1 and "FAIL  There is no database" in out and "Invite link" in out
    assert not any(tmp_path.iterdir())


def test_a_missing_extra_is_named_with_a_command_for_this_python(folder, monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_URL", "postgresql://127.0.0.1:1/euchre")
    for module in ("storage.db.postgres", "simcord"):
        monkeypatch.setitem(sys.modules, module, None)
    for command, package in (("export --out games", "asyncpg"), ("demo", SIMULATOR)):
        assert main(command.split()) == 1
        assert f"{sys.executable} -m pip install {package}\n" in capsys.readouterr().err
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["demo"] == [SIMULATOR]
