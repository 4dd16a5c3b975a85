"""Entering a tournament, starting it, and changing a team afterwards."""

from collections.abc import Sequence, Set

from bot.competitions.guests import checked_name, enrol_guest, same_name, spelt_alike
from bot.competitions.lifecycle import NotOpen, changing
from bot.competitions.model import Attendee, Booking, Competition, Team
from bot.competitions.tournament import Tournament, redraw
from bot.core.model import Person
from bot.league.standings import standings
from euchre.league.rating import FIRST_RATING
from euchre.league.sheets.sheet import quoted
from euchre.league.teams.fixtures import MAX_TEAMS, check_team_count
from euchre.refusal import Refusal
from storage.competitions import competitions, entries, matches
from storage.db.database import Database, Transaction
from storage.tables import invitations

MOST_IN_A_TEAM = 10


def team_in(competition: Competition, team_id: int) -> Team:
    for team in competition.teams:
        if team.id == team_id:
            return team
    raise Refusal("That team is not entered any more.")


async def invite(
    db: Database, competition: Competition, name: str, captain: Person, partner: Person, now: float
) -> None:
    """Enter a team that counts once the partner accepts. It replaces the captain's last such.

    The same entry again changes nothing, since its sender may not have had the first answer.
    """
    async with changing(db, competition, now) as (tx, competition):
        if partner.id == captain.id:
            raise Refusal("Pick someone else as your partner.")
        _check_free(competition, partner.id)
        _check_entries_open(competition)
        last = competition.team_of(captain.id)
        if not (last and (last.name, last.invited) == (checked_name(name), partner.id)):
            team_id = await _add_team(tx, competition, name, [captain], partner.id)
            await invitations.record(
                tx, competition.guild_id, captain.id, [partner.id], now, team_id=team_id
            )


async def enter(
    db: Database, competition: Competition, name: str, pair: Sequence[Person | str], now: float
) -> None:
    """Enter a team on an organiser's word. A guest is given by name."""
    if len(pair) != 2:
        raise Refusal(f"A team is two people, members or guests, not {len(pair)}.")
    async with changing(db, competition, now) as (tx, competition):
        people = [await _person(tx, competition, given) for given in pair]
        if people[0].id == people[1].id:
            raise Refusal("That is the same person twice. A team is two people.")
        await _add_team(tx, competition, name, people, None)


async def _person(tx: Transaction, competition: Competition, given: Person | str) -> Person:
    if isinstance(given, Person):
        return given
    for player in competition.players:
        if player.user_id < 0 and spelt_alike(player.name, given):
            return Person(player.user_id, player.name)
    return await enrol_guest(tx, competition, given)


async def _add_team(
    tx: Transaction,
    competition: Competition,
    typed: str,
    people: Sequence[Person],
    invited: int | None,
) -> int:
    _check_entries_open(competition)
    name = checked_name(typed)
    replaced = [await _release(tx, competition, person.id) for person in people]
    others = [team for team in competition.teams if team not in replaced]
    _check_name_free(name, others)
    if len(others) >= MAX_TEAMS:
        raise Refusal(f"The tournament is full: it takes at most {MAX_TEAMS} teams.")
    team_id = await entries.add_team(tx, competition.id, name, invited)
    for position, person in enumerate(people):
        player = Attendee(*person, team_id=team_id, position=position)
        await entries.save_attendee(tx, competition.id, player)
    return team_id


def _check_name_free(name: str, others: Sequence[Team]) -> None:
    if any(same_name(team.name, name) for team in others):
        raise Refusal(f"There is already a team called {quoted(name)}. Choose another name.")


async def rename(
    db: Database, competition: Competition, team_id: int, typed: str, now: float
) -> None:
    async with changing(db, competition, now) as (tx, competition):
        team, name = team_in(competition, team_id), checked_name(typed)
        _check_name_free(name, [other for other in competition.teams if other != team])
        await entries.update_team(tx, team._replace(name=name))


def check_may_enter(competition: Competition, user_id: int) -> None:
    """Refuses someone before they fill in a form for nothing."""
    _check_entries_open(competition)
    _check_free(competition, user_id)


def _check_entries_open(competition: Competition) -> None:
    if competition.closed:
        raise NotOpen(competition.kind)
    if competition.round:
        raise Refusal("The tournament has started, so its teams are fixed. Ask an organiser.")


def _check_free(competition: Competition, user_id: int) -> None:
    """An invitation that is not accepted yet binds nobody."""
    player, team = competition.player(user_id), competition.team_of(user_id)
    if player and team and not team.invited:
        raise Refusal(
            f"{quoted(player.name)} is already in the team {quoted(team.name)}, "
            "and nobody can be in two."
        )


async def _release(tx: Transaction, competition: Competition, user_id: int) -> Team | None:
    """Free someone to join a team, by dropping the one that waits for their invited partner."""
    _check_free(competition, user_id)
    if team := competition.team_of(user_id):
        await entries.remove_team(tx, team.id)
    return team


async def answer_invitation(
    db: Database, competition: Competition, team_id: int, person: Person, now: float, *, yes: bool
) -> Team:
    """The invited partner's word. Declining drops the team."""
    async with changing(db, competition, now) as (tx, competition):
        team = team_in(competition, team_id)
        if team.invited is None:
            raise Refusal(f"{quoted(team.name)} is entered already.")
        if team.invited != person.id:
            raise Refusal(f"That invitation is for <@{team.invited}>.")
        if yes:
            await _release(tx, competition, person.id)
            await entries.update_team(tx, team._replace(invited=None))
            partner = Attendee(*person, team_id=team.id, position=1)
            await entries.save_attendee(tx, competition.id, partner)
        else:
            await entries.remove_team(tx, team.id)
            await invitations.decline(tx, person.id, now, team_id=team.id)
    return team


async def remove(db: Database, competition: Competition, team_id: int, now: float) -> Team:
    """Take an entry back, before the start."""
    async with changing(db, competition, now) as (tx, competition):
        _check_entries_open(competition)
        team = team_in(competition, team_id)
        await entries.remove_team(tx, team.id)
    return team


async def start(db: Database, competition: Competition, now: float) -> list[Team]:
    """Seed the teams by rating and make the draw. Returns those dropped for want of a partner."""
    table = await standings(db, competition.guild_id)
    ratings = {table.roster[r.player].user_id or -r.player: r.tally.rating for r in table.rows}

    def strength(team: Team) -> float:
        return sum(ratings.get(player.user_id, FIRST_RATING) for player in team.players)

    async with changing(db, competition, now) as (tx, competition):
        if competition.round:
            raise Refusal("The tournament has already started. `/tournament status` shows it.")
        dropped = [team for team in competition.teams if team.invited]
        entered = [team for team in competition.teams if not team.invited]
        check_team_count(len(entered))
        for team in dropped:
            await entries.remove_team(tx, team.id)
        for seed, team in enumerate(sorted(entered, key=strength, reverse=True), 1):
            await entries.update_team(tx, team._replace(seed=seed))
        await competitions.begin_round(tx, competition.id, 1, table.season.number)
        await competitions.ask_repost(tx, competition.id)
        await redraw(tx, competition, now)
    return dropped


def may_take_start_back(competition: Competition) -> bool:
    """Whether it has started, and no game has been dealt, reported or played."""
    begun = any(b.games or b.reports or b.live or b.dealing for b in competition.bookings)
    return bool(competition.round) and not (begun or competition.closed)


async def take_start_back(db: Database, competition: Competition, now: float) -> None:
    """Undo the draw, with its forfeits and withdrawals, and open the entries again."""
    async with changing(db, competition, now) as (tx, competition):
        if not may_take_start_back(competition):
            raise Refusal("Start can be taken back only after it, and until a game is played.")
        for booking in competition.bookings:
            await matches.remove(tx, booking.id)
        for team in competition.teams:
            await entries.update_team(tx, Team(team.id, team.name))
            for benched in team.players[2:]:
                await entries.remove_attendee(tx, competition.id, benched.user_id)
        await competitions.begin_round(tx, competition.id, 0, competition.season)
        await competitions.ask_repost(tx, competition.id)


async def send_through(
    db: Database, competition: Competition, chosen: Set[int], now: float
) -> None:
    """Say which of the teams that are level for the last qualifying places go on."""
    async with changing(db, competition, now) as (tx, competition):
        level = Tournament(competition).draw.deadlock if competition.round else None
        if level is None or not chosen <= set(level.teams):
            raise Refusal("The table has changed. `/tournament status` shows it as it is now.")
        if len(chosen) != level.places:
            raise Refusal(f"Choose {level.places} of the level teams, not {len(chosen)}.")
        for team in competition.teams:
            place = 1 + (team.id not in chosen) if team.id in level.teams else 0
            await entries.update_team(tx, team._replace(precedence=place))
        await redraw(tx, competition, now)


async def substitute(
    db: Database,
    competition: Competition,
    team_id: int,
    incoming: Person | str,
    position: int,
    now: float,
) -> Person:
    """Put someone in one of a team's two places, from its next game on.

    A spare leaves the team that they last helped, whose own player then returns.
    """
    async with changing(db, competition, now) as (tx, competition):
        team, person = team_in(competition, team_id), await _person(tx, competition, incoming)
        if not competition.round:
            raise Refusal("Until the start, remove the team and enter it again.")
        _check_between_games(competition, team)
        if person.id in (playing.user_id for playing in team.players[:2]):
            raise Refusal(f"{quoted(person.name)} plays for that team already.")
        player = competition.player(person.id) or Attendee(*person, spare=True)
        if player.team_id not in (None, team.id):
            await _free_spare(tx, competition, player)
        squad = [other for other in team.players if other.user_id != person.id]
        squad = [*squad[:position], player, *squad[position + 1 :], *squad[position : position + 1]]
        if len(squad) > MOST_IN_A_TEAM:
            raise Refusal(f"A team has at most {MOST_IN_A_TEAM} people, substitutes included.")
        await _line_up(tx, competition, team, squad)
    return person


async def _free_spare(tx: Transaction, competition: Competition, player: Attendee) -> None:
    """Take a spare out of their team. Refuses one of its own players."""
    team = team_in(competition, player.team_id or 0)
    squad = [other for other in team.players if other != player]
    own = [other for other in team.players[2:] if not other.spare]
    if not player.spare or (player.position < 2 and not own):
        _check_free(competition, player.user_id)
    if player.position < 2:
        _check_between_games(competition, team)
        squad.remove(own[-1])
        squad.insert(player.position, own[-1])
    await _line_up(tx, competition, team, squad)


async def _line_up(
    tx: Transaction, competition: Competition, team: Team, squad: Sequence[Attendee]
) -> None:
    for place, member in enumerate(squad):
        player = member._replace(team_id=team.id, position=place, ready_for=None)
        await entries.save_attendee(tx, competition.id, player)


def _under_way(competition: Competition, team: Team) -> Booking | None:
    """The team's match that has a game in play, or a score to settle."""
    busy = (*competition.outstanding, *competition.unopened)
    return next((booking for booking in busy if team.id in (booking.teams or ())), None)


def _check_between_games(competition: Competition, team: Team) -> None:
    if booking := _under_way(competition, team):
        raise Refusal(
            f"Match {booking.number} has a game in play, or a score to settle, first. "
            "In mid-game, `/table substitute` hands over a seat."
        )


class WouldForfeit(Refusal):
    """Withdrawing a team would throw away a game in play, a reported score or played matches."""


def _check_nothing_lost(competition: Competition, team: Team) -> None:
    if booking := _under_way(competition, team):
        lost = "a reported score" if booking.reports else "a game in play"
        raise WouldForfeit(f"Match {booking.number} has {lost}, which would be lost as a forfeit.")
    tournament = Tournament(competition)
    own = [booking for booking in competition.bookings if team.id in (booking.teams or ())]
    unfinished = tournament.draw.bracket is None and not all(tournament.match(b).over for b in own)
    if unfinished and any(booking.games for booking in own):
        raise WouldForfeit(
            "The matches that they have played would count as forfeits too, so that meeting them "
            "early neither helps nor hurts anyone."
        )


async def withdraw(
    db: Database, competition: Competition, team_id: int, now: float, *, out: bool, agreed: bool
) -> None:
    """A team that is `out` forfeits the matches that it has not finished. It can be put back."""
    async with changing(db, competition, now) as (tx, competition):
        team = team_in(competition, team_id)
        if not competition.round:
            raise Refusal("Until the start, remove the team instead.")
        if out and not agreed:
            _check_nothing_lost(competition, team)
        if out != bool(team.withdrawn):
            order = out * (1 + max(other.withdrawn for other in competition.teams))
            late = Tournament(competition).draw.bracket is not None
            team = team._replace(withdrawn=order, left_knockout=late, struck_out=out and not late)
            await entries.update_team(tx, team)
            await redraw(tx, competition, now, agreed=agreed)
