"""A real PgBouncer on 127.0.0.1, in front of the tests' PostgreSQL server."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
PASSWORD = "a-password-to-keep"

needs_pgbouncer = pytest.mark.skipif(
    not (PGBOUNCER and shutil.which("openssl")), reason="pgbouncer or openssl is not installed"
)


def make_certificate(folder, name):
    """Write a self-signed `name`.crt for 127.0.0.1, and `name`.key. Returns the first's path."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        f" -subj /CN={name} -addext subjectAltName=IP:127.0.0.1 -out {name}.crt -keyout {name}.key"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / f"{name}.crt"


@asynccontextmanager
async def pgbouncer(database_url, *, certificate=None, **settings):
    """Yield a URL, with `PASSWORD`, that reaches the database through a new PgBouncer.

    With a `certificate` it requires TLS, and without one it offers none.
    """
    server = urlsplit(database_url)
    target = f"host={server.hostname} port={server.port or 5432} dbname={server.path[1:]}"
    target += f" user={server.username}"
    if server.password:
        target += f" password='{unquote(server.password)}'"
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    settings |= {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "unix_socket_dir": "",
        "auth_type": "scram-sha-256",
        "auth_file": "users.txt",
    }
    # PgBouncer refuses to run as root, and another user cannot enter pytest's folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if certificate:
            shutil.copy(certificate, folder / "tls.crt")
            shutil.copy(certificate.with_suffix(".key"), folder / "tls.key")
            settings |= {
                "client_tls_sslmode": "require",
                "client_tls_cert_file": "tls.crt",
                "client_tls_key_file": "tls.key",
            }
        lines = ["[databases]", f"euchre = {target}", "[pgbouncer]"]
        lines += [f"{key} = {value}" for key, value in settings.items()]
        (folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        (folder / "users.txt").write_text(f'"bot" "{PASSWORD}"\n')
        if user:
            for path in (folder, *folder.iterdir()):
                shutil.chown(path, user)
        process = await asyncio.create_subprocess_exec(
            PGBOUNCER, "pgbouncer.ini", cwd=folder, user=user, stderr=subprocess.PIPE
        )
        try:
            log = b""
            while b"process up" not in log:
                line = await process.stderr.readline()
                assert line, f"PgBouncer did not start: {log.decode()}"
                log += line
            yield f"postgresql://bot:{PASSWORD}@127.0.0.1:{port}/euchre"
        finally:
            if process.returncode is None:
                process.kill()
            await process.communicate()
