"""What a correction or a void does to the night or tournament that its game is part of."""

from bot.competitions.tournament import redraw
from euchre.league.reported_score import check_score
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal
from euchre.seats import Score, side_of
from storage.competitions import competitions, matches
from storage.competitions.model import Booking, Competition
from storage.database import Reader, Transaction
from storage.league import players, results
from storage.league.model import Entry
from storage.preferences import server_settings


async def check_correction(
    db: Reader, competition: Competition, booking: Booking, game_id: int, score: Score
) -> None:
    """Refuses a score that this game of the match cannot have had."""
    result = await results.get(db, competition.guild_id, game_id)
    if result is None or all(game.id != game_id for game in booking.games):
        raise Refusal(f"Game {game_id} is not one of that match.")
    rules = competition.terms.rules((await server_settings(db, competition.guild_id)).rules)
    check_score(rules, score, stopped=not result.ranked, knockout=booking.knockout)


async def follow_correction(
    tx: Transaction, game_id: int, was: Entry, entry: Entry, now: float, *, agreed: bool
) -> None:
    """Redraw, in the transaction that gave the game this entry."""
    if competition := await competitions.load(tx, await matches.competition_of_game(tx, game_id)):
        await competitions.lock(tx, competition.id, now)
        await _check_team_game(tx, competition, game_id, was, entry)
        await redraw(tx, competition, now, agreed=agreed)


async def _check_team_game(
    tx: Transaction, competition: Competition, game_id: int, was: Entry, entry: Entry
) -> None:
    booking = next((b for b in competition.bookings if game_id in (g.id for g in b.games)), None)
    if booking is None or booking.teams is None:
        return  # a night's game takes any score here, as it did in the first release
    await _check_sides(tx, competition, booking.teams, game_id, entry)
    if entry.score != was.score:
        await check_correction(tx, competition, booking, game_id, entry.score)


async def _check_sides(
    tx: Transaction, competition: Competition, teams: tuple[int, int], game_id: int, entry: Entry
) -> None:
    """A team is credited with its side's score, so its players cannot change sides."""
    for seat, player_id in enumerate(entry.seats):
        player = await players.get(tx, competition.guild_id, player_id) if player_id else None
        team = competition.team_of(player.user_id or -player.id) if player else None
        if team and team.id == teams[1 - side_of(seat)]:
            raise Refusal(
                f"Game {game_id} is a tournament's, in which {quoted(team.name)} are team "
                f"{2 - side_of(seat)}. Keep their players there, and change the scores instead."
            )
