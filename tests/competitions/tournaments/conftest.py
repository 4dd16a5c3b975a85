import pytest

from bot.core.runtime.timing import HOUR
from bot.tables.pace import Pace
from tests.competitions.tournaments.cup import Cup


@pytest.fixture
def cup_for(new_club):
    """Starts a tournament of so many teams, at a club whose sweeps let days be skipped."""

    async def started(teams, pictures=False, **options):
        club = await new_club(pace=Pace(board=0, sweep=6 * HOUR))
        cup = Cup(club, teams, pictures)
        await cup.start(**options)
        return cup

    return started
