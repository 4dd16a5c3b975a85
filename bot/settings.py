"""Settings, from the environment or `.env`. `.env.example` describes each."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv import set_key
from dotenv.parser import parse_stream
from marshmallow import ValidationError
from marshmallow.fields import Field, Float, Integer, List, String
from marshmallow.validate import Length, OneOf, Range, Regexp

from euchre.refusal import Refusal
from euchre.saved_text import decode
from storage.db.connect import sqlite_path
from storage.db.disks import check_kept

ENV_FILE = Path(".env")
_ENV_BYTES = 100_000
_UNSET = ("off", "auto", "automatic")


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


def _between(least: int, most: int, kind: type[Integer | Float]) -> tuple[Field[Any], str]:
    what = "a whole number" if kind is Integer else "a number"
    return kind(validate=Range(least, most)), f"must be {what} from {least} to {most}, not {{!r}}"


def _url(scheme: str) -> tuple[Field[Any], str]:
    # marshmallow's Url refuses an underscore in a host's name, which containers often have.
    def check(text: str) -> None:
        parts = urlsplit(text)
        if parts.scheme not in (scheme, f"{scheme}s") or not parts.hostname or parts.port == 0:
            raise ValueError(scheme)

    reader = String(validate=check, post_load=lambda text: text.rstrip("/"))
    return reader, f"must be a URL that begins {scheme}:// or {scheme}s://"


# What reads each setting, and what is said of a wrong one. A secret's value is never repeated.
_READERS: dict[str, tuple[Field[Any], str]] = {
    "DISCORD_TOKEN": (
        String(pre_load=lambda text: text.removeprefix("Bot "), validate=Regexp(r"[!-~]+\Z")),
        "holds a space or a stray character. Copy it again",
    ),
    "DATABASE_URL": (String(), "must be text"),
    "SHARD_COUNT": _between(1, 10_000, Integer),
    "SHARD_IDS": (
        List(
            Integer(validate=Range(0)),
            pre_load=lambda text: text.strip("[]").replace(",", " ").split(),
            validate=Length(1),
            post_load=lambda ids: tuple(sorted(set(ids))),
        ),
        "must list numbers from 0 up, such as 0,1, not {!r}",
    ),
    "DISCORD_API_URL": _url("http"),
    "DISCORD_GATEWAY_URL": _url("ws"),
    "HEALTH_PORT": _between(1, 65_535, Integer),
    "HEALTH_HOST": (String(), "must be text"),
    "LOG_LEVEL": (
        String(pre_load=str.upper, validate=OneOf(logging.getLevelNamesMapping())),
        "must be DEBUG, INFO, WARNING or ERROR, not {!r}",
    ),
    "REQUESTS_PER_SECOND": _between(1, 1_000_000, Float),
    "COMPUTER_SECONDS": _between(0, 30, Float),
    "NEXT_HAND_SECONDS": _between(0, 30, Float),
    "WORKERS": _between(1, 61, Integer),
}


def load(*, any_disk: bool = False) -> Settings:
    """Read the environment, which wins over `.env` in the current folder.

    `any_disk` allows a database file that this host will not keep, for copying it elsewhere.
    """
    saved = read_env_file(ENV_FILE)
    given = saved | {name: value for name, value in os.environ.items() if value}
    for name in sorted(saved.keys() - _READERS):
        # A misspelt DATABASE_URL would otherwise start the bot on a new, empty database.
        if meant := get_close_matches(name, _READERS.keys() - given, n=1, cutoff=0.88):
            raise Refusal(f"{ENV_FILE} sets {name}, which is no setting. Is it {meant[0]}?")
    return parse(given, any_disk=any_disk)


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
    try:
        saved = decode(data)
    except Refusal as refusal:
        raise Refusal(f"Cannot read {path}. {refusal}") from None
    values = {}
    for line in parse_stream(StringIO(saved, newline=None)):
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


def parse(given: Mapping[str, str], *, any_disk: bool = False) -> Settings:
    """Settings from their texts, by name. One that is empty or `off` keeps its default."""
    texts = {name: text for name, raw in given.items() if (text := _unquoted(raw))}
    values = {}
    for name, (reader, complaint) in _READERS.items():
        text = texts.get(name, "")
        if text and not (isinstance(reader, Integer) and text.lower() in _UNSET):
            try:
                values[name.lower()] = reader.deserialize(text)
            except (ValidationError, ValueError):
                raise Refusal(f"{name} {complaint.format(text)}.") from None
    settings = Settings(**values)
    if ids := settings.shard_ids:
        if settings.shard_count is None:
            raise Refusal("SHARD_IDS needs SHARD_COUNT too.")
        if ids[-1] >= settings.shard_count:
            raise Refusal(f"SHARD_IDS must list numbers from 0 to {settings.shard_count - 1}.")
    _check_database(settings, {} if any_disk else texts)
    return settings


def _unquoted(text: str) -> str:
    """Without the spaces and word-processor quotes that come along when a value is pasted."""
    return text.strip().strip("\"'“”‘’\u200b").strip()


def _check_database(settings: Settings, environment: Mapping[str, str]) -> None:
    try:
        if (file := sqlite_path(settings.database_url)) is None:
            return
    except Refusal as refusal:
        raise Refusal(f"DATABASE_URL is wrong. {refusal}") from None
    check_kept(file, environment)
    if settings.shard_ids and len(settings.shard_ids) != settings.shard_count:
        raise Refusal("SHARD_IDS leaves shards to other processes, which needs PostgreSQL.")
