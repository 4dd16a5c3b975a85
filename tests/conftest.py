import pytest

from storage.connect import connected
from tests.support.postgres import needs_postgres, scratch_database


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
