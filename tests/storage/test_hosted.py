"""PostgreSQL as hosts offer it: URLs with libpq's parameters, TLS, and poolers."""

import asyncio
import socket
import traceback

import asyncpg
import pytest

from euchre.refusal import Refusal
from storage.core import upkeep
from storage.db.connect import connected, open_database
from storage.db.database import DatabaseTimeouts
from tests.support.pgbouncer import PASSWORD, make_certificate, needs_pgbouncer, pgbouncer
from tests.support.postgres import needs_postgres, scratch_database


def needs_both(test):
    return needs_postgres(needs_pgbouncer(test))


@pytest.fixture
async def direct():
    async with scratch_database() as url:
        yield url


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # so that ~/.postgresql/root.crt is not there
    return make_certificate(tmp_path, "server")


async def refusal_of(url, **options):
    """The one line with which a URL is refused. No password is in it, or in its traceback."""
    with pytest.raises(Refusal) as refused:
        await open_database(url, **options)
    assert PASSWORD not in "".join(traceback.format_exception(refused.value))
    [line] = str(refused.value).splitlines()
    return line


async def show(db, setting):
    [(value,)] = await db.fetch(f"SHOW {setting}")
    return value


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("@127.0.0.1:port/db", "should be postgresql://"),
        ("@x@127.0.0.1:1/db", "percent-encoded"),
        ("/x@127.0.0.1:1/db", "percent-encoded"),
        ("#x@127.0.0.1:1/db", "percent-encoded"),
        ("[@127.0.0.1:1/db", "percent-encoded"),
        ("@127.0.0.1:99999/db", "should be postgresql://"),
        ("@127.0.0.1:1/db?sslmode=yes", "`sslmode` parameter must be one of"),
        ("@127.0.0.1:1/db?sslmode", "should be postgresql://"),
        ("@127.0.0.1:1/db?connect_timeout=soon", "connect_timeout should be a whole number"),
        ("@127.0.0.1:1/db?target_session_attrs=main", "should be any, primary or read-write"),
        ("@127.0.0.1:1/db?channel_binding=required", "should be require, prefer or disable"),
        ("@127.0.0.1:1/db?gssencmode=require", "cannot honour gssencmode"),
        ("@127.0.0.1:1/db?require_auth=scram-sha-256", "cannot honour require_auth"),
        ("@127.0.0.1:1/db?sslmode=require&sslrootcert=system", "needs sslmode=verify-full"),
        ("@127.0.0.1:1/db?sslrootcert=system&sslcert=me.crt", "sslrootcert to name a file"),
    ],
)
async def test_a_mistake_in_the_url_is_named(rest, cause):
    assert cause in await refusal_of(f"postgresql://me:{PASSWORD}{rest}")


async def test_a_closed_port_and_a_silent_server_are_told_apart():
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        url = f"postgresql://me:{PASSWORD}@127.0.0.1:{server.getsockname()[1]}/db"
        assert "nothing listens" in await refusal_of(url)
        server.listen()
        assert "did not answer" in await refusal_of(url, timeouts=DatabaseTimeouts(connect=0.05))


@needs_postgres
async def test_connect_timeout_in_the_url_overrides_the_default(direct):
    too_short = DatabaseTimeouts(connect=1e-9)
    assert "did not answer" in await refusal_of(f"{direct}?connect_timeout=0", timeouts=too_short)
    async with connected(f"{direct}?connect_timeout=30", timeouts=too_short) as db:
        assert await upkeep.count_live(db) == 0


@needs_postgres
async def test_other_parameters_are_settings_for_the_server(direct):
    query = "options=-c%20work_mem%3D5MB&search_path=public&application_name=club"
    async with connected(f"{direct}?{query}") as db:
        names = ("work_mem", "search_path", "application_name")
        assert [await show(db, name) for name in names] == ["5MB", "public", "club"]
    assert '"ssl_mode"' in await refusal_of(f"{direct}?ssl_mode=require")


@needs_both
async def test_urls_as_hosts_write_them_connect_over_tls(direct, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    async with pgbouncer(direct, certificate=certificate) as url:
        for query in (
            "",
            "ssl=true",
            "sslmode=require&channel_binding=require&connect_timeout=10",
            "sslmode=require&supa=base-pooler.x&pgbouncer=true&connection_limit=1&pool_timeout=0",
            "gssencmode=disable&keepalives=1&keepalives_idle=30&target_session_attrs=read-write",
            f"sslmode=verify-full&sslrootcert={certificate}",
            "sslmode=verify-full&sslrootcert=system",
        ):
            async with connected(f"{url.replace('postgresql:', 'postgres:')}?{query}") as db:
                assert await db.hold([0]) == {0}, query


@needs_both
async def test_channel_binding_connects_only_to_a_verified_server(
    direct, certificate, tmp_path, monkeypatch
):
    other = make_certificate(tmp_path, "other")
    async with pgbouncer(direct, certificate=certificate) as plain:
        url = f"{plain}?channel_binding=require"
        modes = ("disable", "prefer", "require", "verify-ca")
        for rest in ("", f"&sslrootcert={other}", *(f"&sslmode={mode}" for mode in modes)):
            assert "certificate is not trusted" in await refusal_of(url + rest), rest
        async with connected(f"{url}&sslmode=require&sslrootcert={certificate}") as db:
            assert await upkeep.count_live(db) == 0
        monkeypatch.setenv("PGCHANNELBINDING", "require")
        assert "certificate is not trusted" in await refusal_of(plain)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "another host name" in await refusal_of(url.replace("127.0.0.1", "localhost"))


@needs_both
async def test_each_tls_fault_is_named(direct, certificate, tmp_path):
    other = make_certificate(tmp_path, "other")
    key = certificate.with_suffix(".key")
    async with pgbouncer(direct, certificate=certificate) as url:
        for query, cause in {
            "sslmode=disable": "refused a connection without TLS",
            f"sslmode=verify-ca&sslrootcert={other}": "certificate is not trusted (self",
            "sslrootcert=system": "certificate is not trusted (self",
            "sslmode=verify-full": 'root.crt" does not exist',
            "sslmode=verify-full&sslrootcert=gone.crt": "cannot read sslrootcert gone.crt: No such",
            f"sslmode=verify-full&sslrootcert={key}": "holds no PEM certificate",
            f"sslmode=require&sslcert={other}&sslkey={key}": "certificate and its key",
            f"sslmode=require&sslcert={other}": "certificate and its key",
        }.items():
            assert cause in await refusal_of(f"{url}?{query}")
        misnamed = url.replace("127.0.0.1", "localhost")
        line = await refusal_of(f"{misnamed}?sslmode=verify-full&sslrootcert={certificate}")
        assert "certificate is for another host name" in line


@needs_both
async def test_a_url_that_requires_tls_never_connects_without_it(direct):
    async with pgbouncer(direct) as url:
        for query in ("sslmode=require", "ssl=true", "sslmode=prefer&channel_binding=require"):
            assert "does not offer TLS" in await refusal_of(f"{url}?{query}")


@needs_both
async def test_a_poolers_own_reason_is_passed_on(direct):
    async with pgbouncer(direct) as url:
        assert "authentication failed" in await refusal_of(url.replace(PASSWORD, f"{PASSWORD}2"))
        assert "no such database" in await refusal_of(f"{url}2")
        assert "startup parameter: work_mem" in await refusal_of(f"{url}?work_mem=5MB")


@needs_both
async def test_session_mode_keeps_settings_locks_and_announcements(direct):
    async with pgbouncer(direct, pool_mode="session") as url, connected(url) as second:
        heard = asyncio.Queue()
        await second.begin_serving(heard.put_nowait)
        async with connected(url) as first:
            assert await first.hold([0]) == {0}
            assert await second.hold([0, 1]) == {1}
            assert [await show(first, "lock_timeout") for _ in range(2)] == ["5s", "5s"]
            # Sent as by another process, since a process ignores its own.
            await first.fetch("SELECT pg_notify('euchre', 'another-process 7')")
            assert await asyncio.wait_for(heard.get(), 30) == "7"
        assert await second.hold([0, 1]) == {0, 1}


@needs_both
@pytest.mark.parametrize(("round_robin", "servers"), [(0, 1), (0, 3), (1, 1), (1, 2), (1, 3)])
async def test_transaction_mode_is_refused_however_it_shares_servers(direct, round_robin, servers):
    async with pgbouncer(direct, pool_mode="transaction", server_round_robin=round_robin) as url:
        clients = [await asyncpg.connect(url) for _ in range(servers)]
        for statement in ("BEGIN", "COMMIT"):  # which leaves that many servers idle in the pool
            for client in clients:
                await client.execute(statement)
        await asyncio.gather(*(client.close() for client in clients))
        assert "pooler in transaction mode" in await refusal_of(url)
