import pytest

from tests.support.games import stacked

# Adi deals. Barbara, on the lead, can make hearts; Chi-Chih holds the left bower and no heart.
DEAL = stacked("9s Ts Qs Ks 9c/Jh Ah Kh As Tc/Jd Td Qd Kd Ad/Js Jc Qc Kc Ac", "9h")


@pytest.fixture
async def stacked_club(new_club):
    return await new_club(shuffles=[DEAL])


@pytest.fixture
def hearts_led(stacked_club):
    """Opens a table on some terms and plays to where Barbara has led the ace of trumps."""

    async def play(**terms):
        club = stacked_club
        adi, barbara, *_ = club.members
        await club.seat(**terms)
        await club.say(barbara, "order")
        await club.say(adi, "discard", card="9c")
        await club.say(barbara, "play", card="Ah")
        return club

    return play
