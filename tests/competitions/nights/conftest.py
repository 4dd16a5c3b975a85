import pytest

from tests.competitions.nights.evening import Evening


@pytest.fixture
def night_for(club):
    """Opens a night of one-hand rounds, with so many members checked in."""

    async def opened(people, **options):
        evening = Evening(club, people)
        await evening.open(**options)
        return evening

    return opened
