"""Scratch databases on the PostgreSQL server that `TEST_POSTGRES_URL` names."""

import os
import uuid
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import asyncpg
import pytest

SERVER = os.environ.get("TEST_POSTGRES_URL")

needs_postgres = pytest.mark.skipif(not SERVER, reason="PostgreSQL: TEST_POSTGRES_URL is not set")


async def administer(sql):
    connection = await asyncpg.connect(SERVER)
    try:
        await connection.execute(sql)
    finally:
        await connection.close()


@asynccontextmanager
async def scratch_database():
    """The URL of an empty database, dropped afterwards."""
    name = f"euchre_{uuid.uuid4().hex}"
    await administer(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
    finally:
        await administer(f"DROP DATABASE {name} WITH (FORCE)")
