"""What a correction or a void does to the night or tournament that its game is part of."""

from bot.competitions.model import Competition, RoundPlace
from bot.competitions.night_totals import store_byes
from bot.competitions.tournament import redraw
from bot.league.model import Entry, KnownPlayers, LeaguePlayer
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal
from euchre.seats import SEATS, side_of
from storage.competitions import competitions, corrections, matches, rounds
from storage.db.database import Transaction
from storage.league import players, results


async def follow_correction(
    tx: Transaction, game_id: int, was: Entry, entry: Entry, now: float, *, agreed: bool
) -> None:
    """Check who now sits where, and redraw, in the transaction that gave the game this entry."""
    if competition := await competitions.load(tx, await matches.competition_of_game(tx, game_id)):
        await competitions.lock(tx, competition.id, now)
        if not entry.voided and (was.voided or entry.seats != was.seats):
            roster = await players.roster(tx, competition.guild_id)
            if not competition.is_night:
                _check_sides(competition, game_id, was, entry, roster)
            elif table := await corrections.table_of(tx, game_id):
                await _reseat(tx, competition, game_id, table, entry, roster)
            else:
                await _check_rounds(tx, competition, was, entry, roster)
        if competition.settled:
            await store_byes(tx, competition)
        await redraw(tx, competition, now, agreed=agreed)


def _check_sides(
    tournament: Competition, game_id: int, was: Entry, entry: Entry, roster: KnownPlayers
) -> None:
    """A team is credited with its side's score, so nobody from another team can sit there."""
    booking = next(b for b in tournament.bookings if game_id in (game.id for game in b.games))
    assert booking.teams
    for seat, before, after in zip(SEATS, was.seats, entry.seats, strict=True):
        if not after or after == before:
            continue
        player = tournament.player(roster[after].person_id)
        team = tournament.team_of(player.user_id) if player and not player.spare else None
        if team and team.id == booking.teams[1 - side_of(seat)]:
            raise Refusal(
                f"Game {game_id} is a tournament's, in which {quoted(team.name)} are team "
                f"{2 - side_of(seat)}. Keep their players there, and change the scores instead."
            )
        if team and team.id not in booking.teams:
            raise Refusal(
                f"{quoted(roster[after].name)} is in the team {quoted(team.name)}, "
                "and nobody can play for two."
            )


async def _reseat(
    tx: Transaction,
    night: Competition,
    game_id: int,
    table: tuple[int, int],
    entry: Entry,
    roster: KnownPlayers,
) -> None:
    """Make the round's chart agree with the game: whoever comes in swaps with whoever goes out."""
    round_number, number = table
    seated = {seat: roster[at] for seat, at in zip(SEATS, entry.seats, strict=True) if at}
    await _check_free(tx, night, game_id, round_number, list(seated.values()))
    for seat, player in seated.items():
        places = await rounds.places(tx, night.id, round_number)
        places = [place for place in places if place.round == round_number]
        outsider = RoundPlace(round_number, player.person_id, player.name, None, None, True)
        own = next((place for place in places if _is_of(place, player, roster)), outsider)
        holder = next((p for p in places if (p.number, p.seat) == (number, seat)), None)
        if own is holder:
            continue
        if own.number != number and any(
            (b.round, b.number) == (round_number, own.number) and (b.live or b.reports)
            for b in night.bookings
        ):
            raise Refusal(
                f"{quoted(player.name)} is at table {own.number} in that round. "
                "Correct this game once that table's score stands."
            )
        empty = own._replace(number=number, seat=seat, left_over=False)
        await corrections.move(tx, night.id, own, holder or empty)
        if holder:
            await corrections.move(tx, night.id, holder, own)


def _is_of(place: RoundPlace, player: LeaguePlayer, roster: KnownPlayers) -> bool:
    """A guest may have been linked to someone since they were seated."""
    if -place.user_id in roster.players:
        return roster[-place.user_id] == player
    return place.user_id == player.user_id


async def _check_free(
    tx: Transaction, night: Competition, game_id: int, round_number: int, seated: list[LeaguePlayer]
) -> None:
    """Refuses anyone who has another game that counts in the round."""
    for other in await results.of_night(tx, night.guild_id, night.id):
        twice = [player for player in seated if player in other.players]
        table = await corrections.table_of(tx, other.id) if twice else None
        if other.id != game_id and table and table[0] == round_number:
            raise Refusal(
                f"{quoted(twice[0].name)} played game {other.id} in that round, and cannot be in "
                f"two. To swap players, void game {other.id}, correct this one, then correct that."
            )


async def _check_rounds(
    tx: Transaction, night: Competition, was: Entry, entry: Entry, roster: KnownPlayers
) -> None:
    """A night that is over has no charts left, but nobody can have more games than rounds."""
    games = await results.of_night(tx, night.guild_id, night.id)
    for player in (roster[at] for at in entry.seats if at and (was.voided or at not in was.seats)):
        if sum(player in game.players for game in games) > night.round:
            raise Refusal(
                f"{quoted(player.name)} already has a game in every round of that night. "
                "To swap players, void their other game, correct this one, then correct that."
            )
