"""Settings, from the environment or `.env`. `.env.example` describes each."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import set_key
from dotenv.parser import parse_stream

from euchre.refusal import Refusal
from euchre.saved_text import decode
from storage.connect import sqlite_path

ENV_FILE = Path(".env")
_ENV_BYTES = 100_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Each field is the setting of the same name in capitals."""

    discord_token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///euchre.db", repr=False)
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    health_port: int | None = None
    health_host: str = "127.0.0.1"
    log_level: str = "INFO"
    requests_per_second: float = 45
    computer_seconds: float = 1.5
    next_hand_seconds: float = 3
    workers: int = 2

    @property
    def request_share(self) -> float:
        """This process's part of the requests that the token may make."""
        if self.shard_ids and self.shard_count:
            return self.requests_per_second * len(self.shard_ids) / self.shard_count
        return self.requests_per_second


def load() -> Settings:
    """The environment wins over `.env` in the current folder."""
    saved = read_env_file(ENV_FILE)
    given = saved | {name: value for name, value in os.environ.items() if value}
    known = {setting.name.upper() for setting in fields(Settings)}
    for name in sorted(saved.keys() - known):
        # A misspelt DATABASE_URL would otherwise start the bot on a new, empty database.
        if meant := get_close_matches(name, known - given.keys(), n=1, cutoff=0.88):
            raise Refusal(f"{ENV_FILE} sets {name}, which is no setting. Is it {meant[0]}?")
    return parse(given)


def read_env_file(path: Path) -> dict[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(_ENV_BYTES + 1)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > _ENV_BYTES:
        raise Refusal(f"{path} is over {_ENV_BYTES // 1000} kB, so it is not a file of settings.")
    values = {}
    for line in parse_stream(StringIO(decode(data), newline=None)):
        if line.error or (line.key and line.value is None):
            text = line.original.string
            number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise Refusal(f"{path}, line {number}: write each setting as NAME=value.")
        if line.key and line.value is not None:
            values[line.key.upper()] = line.value
    return values


def save_token(token: str, path: Path = ENV_FILE) -> None:
    """Set the token in `.env`, keeping whatever else is there, for its owner's eyes only."""
    try:
        path.touch(mode=0o600)
        path.write_text(decode(path.read_bytes()), "utf-8", newline="")
        set_key(path, "DISCORD_TOKEN", token, quote_mode="never")
        path.chmod(0o600)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def parse(given: Mapping[str, str]) -> Settings:
    values = _Values({name: text for name, raw in given.items() if (text := _unquoted(raw))})
    usual = Settings()
    count = values.whole("SHARD_COUNT", 1, 10_000)
    settings = Settings(
        discord_token=values.token(),
        database_url=values.texts.get("DATABASE_URL", usual.database_url),
        shard_count=count,
        shard_ids=values.shard_ids(count),
        discord_api_url=values.url("DISCORD_API_URL", "http"),
        discord_gateway_url=values.url("DISCORD_GATEWAY_URL", "ws"),
        health_port=values.whole("HEALTH_PORT", 1, 65_535),
        health_host=values.texts.get("HEALTH_HOST", usual.health_host),
        log_level=values.log_level(usual.log_level),
        requests_per_second=values.number("REQUESTS_PER_SECOND", 1, 1e6, usual.requests_per_second),
        computer_seconds=values.number("COMPUTER_SECONDS", 0, 30, usual.computer_seconds),
        next_hand_seconds=values.number("NEXT_HAND_SECONDS", 0, 30, usual.next_hand_seconds),
        workers=values.whole("WORKERS", 1, 61) or usual.workers,
    )
    _check_database(settings, on_dyno="DYNO" in values.texts)
    return settings


def _unquoted(text: str) -> str:
    """Without the spaces and word-processor quotes that come along when a value is pasted."""
    return text.strip().strip("\"'“”‘’\u200b").strip()


def _check_database(settings: Settings, *, on_dyno: bool) -> None:
    try:
        if sqlite_path(settings.database_url) is None:
            return
    except Refusal as refusal:
        raise Refusal(f"DATABASE_URL is wrong. {refusal}") from None
    if on_dyno:
        raise Refusal(
            "This host (DYNO is set) throws its disk away at every restart, and an SQLite file "
            "with it. Set DATABASE_URL to a PostgreSQL database."
        )
    if settings.shard_ids and len(settings.shard_ids) != settings.shard_count:
        raise Refusal("SHARD_IDS leaves shards to other processes, which needs PostgreSQL.")


@dataclass(frozen=True, slots=True)
class _Values:
    texts: Mapping[str, str]

    def token(self) -> str:
        token = self.texts.get("DISCORD_TOKEN", "").removeprefix("Bot ")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise Refusal("DISCORD_TOKEN holds a space or a stray character. Copy it again.")
        return token

    def whole(self, name: str, least: int, most: int) -> int | None:
        text = self.texts.get(name)
        if text is None or text.lower() in ("off", "auto", "automatic"):
            return None
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise Refusal(f"{name} must be a whole number from {least} to {most}, not {text!r}.")
        return int(text)

    def number(self, name: str, least: float, most: float, usual: float) -> float:
        text = self.texts.get(name, str(usual))
        try:
            if least <= float(text) <= most:
                return float(text)
        except ValueError:
            pass
        raise Refusal(f"{name} must be a number from {least:.0f} to {most:.0f}, not {text!r}.")

    def shard_ids(self, count: int | None) -> tuple[int, ...] | None:
        if (text := self.texts.get("SHARD_IDS")) is None:
            return None
        if count is None:
            raise Refusal("SHARD_IDS needs SHARD_COUNT too.")
        ids = text.strip("[]").replace(",", " ").split()
        if not ids or not set(ids) <= set(map(str, range(count))):
            raise Refusal(f"SHARD_IDS must list numbers from 0 to {count - 1}, not {text!r}.")
        return tuple(sorted(set(map(int, ids))))

    def url(self, name: str, scheme: str) -> str | None:
        if (text := self.texts.get(name)) is None:
            return None
        try:
            parts = urlsplit(text)
            if parts.scheme in (scheme, f"{scheme}s") and parts.hostname and parts.port != 0:
                return text.rstrip("/")
        except ValueError:
            pass
        raise Refusal(f"{name} must be a URL that begins {scheme}:// or {scheme}s://.")

    def log_level(self, usual: str) -> str:
        level = self.texts.get("LOG_LEVEL", usual).upper()
        if level not in logging.getLevelNamesMapping():
            raise Refusal(f"LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR, not {level!r}.")
        return level
