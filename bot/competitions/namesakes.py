"""What each person is called throughout a night or a tournament."""

from collections.abc import Mapping

from bot.competitions.model import Competition
from euchre.look_alikes import told_apart


def distinct_names(competition: Competition) -> Mapping[int, str]:
    """By user id, the names of those who are in it or in its latest round, told apart."""
    seated = [place for booking in competition.this_round for place in booking.places]
    names = {place.user_id: place.name for place in (*seated, *competition.byes)}
    return told_apart(names | {player.user_id: player.name for player in competition.players})
