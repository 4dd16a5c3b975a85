"""Settings as people write them."""

import stat
from dataclasses import asdict

import pytest

from bot.settings import Settings, load, parse, read_env_file, save_token
from euchre.refusal import Refusal

CLEAN = "DISCORD_TOKEN=abc.def\nHEALTH_PORT=8080\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        f"# José's bot\n\n{CLEAN}".encode("cp1252"),
        b'export DISCORD_TOKEN = "abc.def"  \n  health_port=8080 # for the monitor',
        "DISCORD_TOKEN=“Bot abc.def”\nHEALTH_PORT='8080'\nSHARD_COUNT=\n".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / ".env").write_bytes(saved)
    expected = Settings(discord_token="abc.def", health_port=8080)
    assert parse(read_env_file(tmp_path / ".env")) == expected


@pytest.mark.parametrize("line", ["DATABASE_URL=sqlite:///a.db", "DATABASE_URL=sqlite:///a.db\r\n"])
def test_a_line_appended_in_utf_16_is_refused_for_its_encoding(line, tmp_path):
    (tmp_path / ".env").write_bytes(CLEAN.encode() + line.encode("utf-16-le"))
    with pytest.raises(Refusal, match=r"\.env\. The file is not plain text\. Save it as UTF-8"):
        read_env_file(tmp_path / ".env")


@pytest.mark.parametrize("line", ["abc.def", "DISCORD_TOKEN: abc.def", 'DISCORD_TOKEN="abc.def'])
def test_a_line_that_is_no_setting_is_named_but_not_repeated(line, tmp_path):
    (tmp_path / ".env").write_text(f"LOG_LEVEL=info\n\n{line}\n")
    with pytest.raises(Refusal, match="line 3: write each setting as NAME=value") as refusal:
        read_env_file(tmp_path / ".env")
    assert "abc.def" not in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"DISCORD_TOKEN": "abc def"}, "DISCORD_TOKEN holds a space"),
        ({"DATABASE_URL": "euchre.db"}, "DATABASE_URL is wrong"),
        ({"HEALTH_PORT": "70000"}, "HEALTH_PORT must be a whole number from 1 to 65535"),
        ({"SHARD_IDS": "0"}, "needs SHARD_COUNT"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "2"}, "from 0 to 1"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1"}, "needs PostgreSQL"),
        ({"DISCORD_API_URL": "localhost:80"}, "begins http://"),
        ({"DISCORD_GATEWAY_URL": "ws://host:port"}, "begins ws://"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL must be"),
        ({"COMPUTER_SECONDS": "nan"}, "COMPUTER_SECONDS must be a number"),
        ({"WORKERS": "1.5"}, "WORKERS must be a whole number from 1 to 61, not '1.5'"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "0,one"}, "SHARD_IDS must list numbers"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "[]"}, "SHARD_IDS must list numbers"),
        ({"DYNO": "worker.1"}, "throws its disk away"),
    ],
)
def test_a_wrong_setting_is_named(given, cause):
    with pytest.raises(Refusal, match=cause):
        parse(given)


@pytest.mark.parametrize("host", ["RENDER", "RAILWAY_ENVIRONMENT_ID", "FLY_APP_NAME"])
def test_a_host_that_discards_files_takes_sqlite_only_on_a_mounted_disk(host, monkeypatch):
    mounts = {"/", "/tmp", "/opt/render/project", "/var/data"}
    monkeypatch.setattr("os.path.ismount", lambda path: str(path) in mounts)
    for lost in ("/app", "/tmp", "/opt/render/project/src", "/var/data/..", "/var/database"):
        with pytest.raises(Refusal, match=f"{host} is set.*mount a disk"):
            parse({host: "true", "DATABASE_URL": f"sqlite:///{lost}/euchre.db"})
    for kept in ("sqlite:////var/data/bots/euchre.db", "postgres://db/euchre"):
        assert parse({host: "true", "DATABASE_URL": kept}).database_url == kept


def test_on_railway_the_file_must_be_in_the_volume(tmp_path, monkeypatch):
    railway = {"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": str(tmp_path / "data")}
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match=r"Railway .* throws its disk away"):
        parse(railway)
    assert parse(railway | {"DATABASE_URL": "sqlite:///data/euchre.db"})


def test_every_setting_is_read():
    read = {
        "discord_token": ("Bot abc.def", "abc.def"),
        "database_url": ("postgres://db/euchre", "postgres://db/euchre"),
        "shard_count": ("12", 12),
        "shard_ids": ("[10, 2 2]", (2, 10)),
        "discord_api_url": ("http://my_proxy:8080/api/", "http://my_proxy:8080/api"),
        "discord_gateway_url": ("wss://[::1]", "wss://[::1]"),
        "health_port": ("08080", 8080),
        "health_host": ("0.0.0.0", "0.0.0.0"),
        "log_level": ("debug", "DEBUG"),
        "requests_per_second": ("1e3", 1000),
        "computer_seconds": (".5", 0.5),
        "next_hand_seconds": ("0", 0),
        "workers": ("3", 3),
    }
    settings = parse({name.upper(): text for name, (text, _) in read.items()})
    assert asdict(settings) == {name: value for name, (_, value) in read.items()}
    assert parse({"HEALTH_PORT": "Off", "SHARD_COUNT": "auto", "WORKERS": "auto"}) == Settings()


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "DATABASE_URL", "DISCORD_API_URL"])
def test_a_wrong_setting_that_may_be_a_secret_is_not_repeated(name):
    with pytest.raises(Refusal, match=name) as refusal:
        parse({name: "my hunter2"})
    assert "hunter2" not in str(refusal.value)


def test_processes_divide_the_request_budget_by_their_shards():
    shared = {"DATABASE_URL": "postgres://db/euchre", "DYNO": "worker.1", "SHARD_COUNT": "3"}
    assert parse(shared | {"SHARD_IDS": "0, 2"}).request_share == 30
    assert parse(shared).request_share == 45


def test_a_saved_token_keeps_the_other_settings_and_is_private(tmp_path):
    file = tmp_path / ".env"
    file.write_bytes("DISCORD_TOKEN=\r\nLOG_LEVEL=DEBUG".encode("utf-16"))
    save_token("abc.def", file)
    assert read_env_file(file) == {"DISCORD_TOKEN": "abc.def", "LOG_LEVEL": "DEBUG"}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_misspelt_name_is_caught_and_other_programs_names_are_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    (tmp_path / ".env").write_text("TZ=UTC\nTEST_POSTGRES_URL=x\nDATABASE_URL=sqlite:///a.db\n")
    assert load().database_url == "sqlite:///a.db"
    (tmp_path / ".env").write_text("DATABSE_URL=postgres://db/euchre\n")
    with pytest.raises(Refusal, match=r"DATABSE_URL, which is no setting\. Is it DATABASE_URL"):
        load()
