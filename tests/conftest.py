import gc
import logging
from contextlib import AsyncExitStack

import pytest

from storage.db.connect import connected
from tests.support.club import open_club
from tests.support.postgres import needs_postgres, scratch_database

# Each of their tests starts a process, holds a competition or gathers a table from its lobby.
SLOW_FOLDERS = ("process", "nights", "tournaments", "gathering")

pytest_plugins = ["tests.support.fonts", "tests.support.stacked_club"]


def pytest_configure():
    # Every test builds a whole bot, and at Python's own thresholds much of a run is collection.
    gc.set_threshold(100_000, 10, 10)


def pytest_collection_modifyitems(items):
    for item in items:
        if needs_postgres.mark in item.iter_markers() or item.path.parent.name in SLOW_FOLDERS:
            item.add_marker("slow")
    # Tests of the real process mostly wait, so they go first and others run beside them.
    items.sort(key=lambda item: item.path.parent.name != "process")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=needs_postgres)])
async def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'euchre.db'}"
    else:
        async with scratch_database() as url:
            yield url


@pytest.fixture
async def database(database_url):
    async with connected(database_url) as db:
        yield db


@pytest.fixture
async def new_club(tmp_path, caplog):
    """Opens a `Club` with `open_club`'s options. A logged error fails the test.

    A test that expects one takes it out with `caplog.clear()`.
    """
    async with AsyncExitStack() as stack:
        url = f"sqlite:///{tmp_path / 'euchre.db'}"
        yield lambda **options: stack.enter_async_context(open_club(url, **options))
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
async def club(new_club):
    return await new_club()
