"""Who can be put into a tournament's game."""


async def test_a_player_of_a_third_team_cannot_be_corrected_into_a_match(cup_for):
    cup = await cup_for(4, format="knockout")
    club, playing = cup.club, cup.next_up()[1]
    game = await cup.enter(1, 10, 4)
    other = next(pair for name, pair in cup.teams.items() if name not in playing)[0]
    words = await club.say(
        club.organiser, "league correct", game=game, reason="Slip", team1_a=other.mention
    )
    assert "nobody can play for two" in words
