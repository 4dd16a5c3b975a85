import logging

import pytest

from tests.support.club import open_club


@pytest.fixture
async def either_club(database_url, caplog):
    """A `Club` on each kind of database. A logged error fails the test."""
    async with open_club(database_url) as club:
        yield club
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
