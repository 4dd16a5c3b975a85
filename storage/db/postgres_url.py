"""Turns a PostgreSQL URL, written for libpq, into what asyncpg needs.

asyncpg knows only some of libpq's parameters. It sends the others to the server as settings,
and the server refuses the connection.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from storage.db.database import Unavailable

MALFORMED = (
    "the URL should be postgresql://USER:PASSWORD@HOST/NAME, "
    "with any punctuation in the password percent-encoded (@ as %40)"
)
# These tune another client, and the connection is as safe without them.
_IGNORED = frozenset(
    {
        "client_encoding",
        "connection_limit",
        "fallback_application_name",
        "gssdelegation",
        "keepalives",
        "keepalives_count",
        "keepalives_idle",
        "keepalives_interval",
        "load_balance_hosts",
        "pgbouncer",
        "pool_timeout",
        "sslcompression",
        "sslsni",
        "supa",
        "tcp_user_timeout",
    }
)
# These restrict who is trusted, or where to connect. Each has the values that ask for nothing.
_UNSUPPORTED = {
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")


@dataclass(frozen=True, slots=True)
class PostgresUrl:
    """A URL without the parameters that asyncpg does not know, and the values of those honoured."""

    dsn: str = field(repr=False)
    connect_timeout: int | None
    system_roots: bool
    """Whether to verify the server against the system's root certificates."""

    @classmethod
    def parse(cls, url: str) -> "PostgresUrl":
        """Read a URL, or raise `Unavailable` with a cause that never quotes the password."""
        try:
            parts = urlsplit(url)
            given = parse_qsl(parts.query, strict_parsing=True)
        except ValueError:
            raise Unavailable(MALFORMED) from None
        if parts.netloc.count("@") > 1:
            raise Unavailable(MALFORMED)
        parameters = {"application_name": "euchre"} | {
            name: value for name, value in given if name not in _IGNORED
        }
        _take_unsupported(parameters)
        if parameters.get("ssl") == "true":  # JDBC's spelling, which libpq also reads
            del parameters["ssl"]
            parameters.setdefault("sslmode", "require")
        _take_channel_binding(parameters)
        system_roots = _take_system_roots(parameters)
        connect_timeout = _take_connect_timeout(parameters)
        _check_files(parameters)
        dsn = f"{parts.scheme}://{parts.netloc}{parts.path}?{urlencode(parameters)}"
        return cls(dsn, connect_timeout, system_roots)


def _take_unsupported(parameters: dict[str, str]) -> None:
    for name, harmless in _UNSUPPORTED.items():
        if name in parameters and parameters.pop(name) not in harmless:
            raise Unavailable(f"the driver cannot honour {name}, so take it out of the URL")


def _take_system_roots(parameters: dict[str, str]) -> bool:
    if parameters.get("sslrootcert") != "system":
        return False
    del parameters["sslrootcert"]
    if parameters.setdefault("sslmode", "verify-full") != "verify-full":
        raise Unavailable("sslrootcert=system needs sslmode=verify-full")
    if others := [name for name in _FILES if name in parameters]:
        raise Unavailable(f"with {others[0]}, the driver needs sslrootcert to name a file")
    return True


def _take_channel_binding(parameters: dict[str, str]) -> None:
    """Turn `channel_binding` into a check of the server's certificate, since asyncpg has no channel
    binding.
    """
    binding = parameters.pop("channel_binding", os.environ.get("PGCHANNELBINDING") or "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise Unavailable("channel_binding should be require, prefer or disable")
    if binding != "require":
        return
    if "sslrootcert" not in parameters:
        roots = "system"
        with suppress(RuntimeError, OSError):  # a container's user may have no home
            if (usual := Path.home() / ".postgresql" / "root.crt").is_file():
                roots = str(usual)
        parameters["sslrootcert"] = os.environ.get("PGSSLROOTCERT") or roots
    # verify-ca ignores the host's name, which is safe only with a root that was chosen for it.
    mode = parameters.get("sslmode", os.environ.get("PGSSLMODE"))
    if mode != "verify-ca" or parameters["sslrootcert"] == "system":
        parameters["sslmode"] = "verify-full"


def _take_connect_timeout(parameters: dict[str, str]) -> int | None:
    """Take out `connect_timeout`. None for 0 or less, which to libpq means waiting for ever."""
    try:
        seconds = int(parameters.pop("connect_timeout", "0"))
    except ValueError:
        raise Unavailable("connect_timeout should be a whole number of seconds") from None
    return seconds if seconds > 0 else None


def _check_files(parameters: dict[str, str]) -> None:
    """Name any certificate file that cannot be opened, which Python's `ssl` does not."""
    if parameters.get("sslmode") == "disable":
        return
    for name in _FILES:
        if file := parameters.get(name):
            try:
                Path(file).open("rb").close()
            except OSError as error:
                raise Unavailable(f"cannot read {name} {file}: {error.strerror}") from None
