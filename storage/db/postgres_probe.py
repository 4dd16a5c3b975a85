"""Tries a PostgreSQL URL at start, and names the cause if the bot cannot use it."""

import socket
import ssl
from contextlib import ExitStack
from typing import Any

import asyncpg

from storage.db.database import Unavailable
from storage.db.postgres_url import MALFORMED

_NAME_MISMATCHES = (62, 64)  # OpenSSL's X509_V_ERR_HOSTNAME_MISMATCH and _IP_ADDRESS_MISMATCH
_PROBE_ROUNDS = 2


async def probe(options: dict[str, Any]) -> None:
    """Raise `Unavailable` unless these options give connections that each keep their session."""
    try:
        with ExitStack() as stack:
            connections = []
            for _ in range(2):
                # No named statements: a pooler would leave them behind for its other clients.
                connections.append(await asyncpg.connect(**options, statement_cache_size=0))
                stack.callback(connections[-1].terminate)
            sessions_kept = await _sessions_are_kept(*connections)
    except (
        OSError,
        OverflowError,
        ValueError,
        asyncpg.PostgresError,
        asyncpg.InterfaceError,
    ) as error:
        # Not chained: the driver's message may quote part of a mistyped password.
        raise Unavailable(_cause(error)) from None
    except asyncpg.TargetServerAttributeNotMatched:
        raise Unavailable("no server in the URL matches its target_session_attrs") from None
    if not sessions_kept:
        raise Unavailable(
            "the URL leads to a pooler in transaction mode, which breaks advisory locks and "
            "LISTEN. Use the direct URL, or the pooler's session mode"
        )


async def _sessions_are_kept(
    first: "asyncpg.Connection[Any]", second: "asyncpg.Connection[Any]"
) -> bool:
    """Whether each connection is always answered by one server process, and not by the other's.

    A pooler does not report its mode. In transaction mode it either reuses the process that was
    last freed, so that two connections share one, or rotates them, so that one connection sees two.
    """
    pids = [
        await connection.fetchval("SELECT pg_backend_pid()")
        for connection in (first, first, second, second) * _PROBE_ROUNDS
    ]
    return pids[0] != pids[2] and pids == [pids[0], pids[0], pids[2], pids[2]] * _PROBE_ROUNDS


def _cause(error: Exception) -> str:
    """Why a connection failed, in one line."""
    message = str(error).partition("\n")[0].rstrip(".")
    match error:
        case ssl.SSLCertVerificationError() if error.verify_code in _NAME_MISMATCHES:
            return "the server's TLS certificate is for another host name than the URL's"
        case ssl.SSLCertVerificationError():
            return (
                f"the server's TLS certificate is not trusted ({error.verify_message}). "
                "Set sslrootcert in the URL to the file of the provider's root certificate"
            )
        case ssl.SSLError() if error.reason == "NO_CERTIFICATE_OR_CRL_FOUND":
            return "the file that sslrootcert or sslcrl names holds no PEM certificate"
        case ssl.SSLError() if error.reason in (None, "KEY_VALUES_MISMATCH"):
            return "sslcert, sslkey and sslpassword do not give a PEM certificate and its key"
        case ssl.SSLError():
            return f"the TLS handshake failed ({error.reason})"
        case ConnectionError() if "rejected SSL upgrade" in message:
            return "the server does not offer TLS, which the URL requires"
        case socket.gaierror():
            return "the database cannot be reached, as its host name was not found"
        case TimeoutError():
            return "the database cannot be reached, as it did not answer in time"
        case ConnectionRefusedError():
            return "the database cannot be reached, as nothing listens at that host and port"
        case asyncpg.ClientConfigurationError() if message.startswith("root certificate"):
            return f"the {message}. Add sslrootcert=FILE or sslrootcert=system to the URL"
        case asyncpg.ClientConfigurationError() if message.startswith("target_session_attrs"):
            return "target_session_attrs should be any, primary or read-write"
        case asyncpg.ClientConfigurationError() if "IPv6" not in message:  # which quotes the URL
            return message
        case ValueError() | OverflowError():
            return MALFORMED
        case asyncpg.InvalidPasswordError():
            return "the database refused the user name or password"
        case asyncpg.InvalidCatalogNameError():
            return "the server has no database of that name"
        case asyncpg.PostgresError() if message.endswith(("no encryption", "SSL required")):
            return f"the server refused a connection without TLS ({message})"
        case asyncpg.PostgresError():
            return f"the server refused the connection ({message})"
    return "the database cannot be reached"
