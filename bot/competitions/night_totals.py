"""A night's points that come from no game: totals that an organiser types in, and byes."""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import date

from bot.competitions import roster
from bot.competitions.guests import spelt_alike
from bot.competitions.model import Competition
from bot.league.days import evening_of, zone_of
from bot.league.model import Entrant, LeaguePlayer
from bot.league.nights import set_totals
from euchre.league.nights import NightKey, Total
from euchre.league.sheets import name_key
from euchre.league.sheets.sheet import quoted
from euchre.league.tally import PlayerId
from euchre.league.typed import read_day, read_total
from euchre.refusal import Refusal
from storage.competitions import competitions, rounds
from storage.db.database import Database, Reader, Transaction
from storage.league import players, results, seasons, totals
from storage.league.results import NightGame


async def date_of(db: Reader, guild_id: int, night_id: int) -> date | None:
    """A night's one date: that of its first game, or else the last one given with its totals."""
    if began := await results.night_began(db, night_id):
        return evening_of(began, await zone_of(db, guild_id))
    stored = await totals.of_night(db, guild_id, night_id)
    return stored[-1].night.day if stored else None


async def _stored(db: Reader, night: Competition, *, extra: bool) -> dict[LeaguePlayer, Total]:
    rows = await totals.of_night(db, night.guild_id, night.id)
    known = await players.roster(db, night.guild_id) if rows else None
    latest = {known[row.player]: row.total for row in rows if known and row.extra == extra}
    return {player: total for player, total in latest.items() if total}


async def typed_totals(db: Reader, night: Competition) -> dict[LeaguePlayer, Total]:
    """Those that stand in place of a player's games."""
    return await _stored(db, night, extra=False)


async def sheet_of(db: Reader, night: Competition) -> dict[str, Total | None]:
    """By name, everyone who is checked in or has a total."""
    typed = await typed_totals(db, night)
    have = {player.person_id for player in typed}
    sheet = {player.name: total for player, total in typed.items()}
    return {p.name: None for p in night.players if p.user_id not in have} | sheet


async def enter_totals(
    db: Database,
    night: Competition,
    text: str,
    typed_day: str,
    checked: Callable[[str], Awaitable[str]],
    now: float,
    *,
    listed: Collection[str] = (),
    sure: bool = False,
) -> list[Refusal]:
    """Store a total for each line. Each stands or falls by itself: returns why any fell.

    `checked` refuses a name that a new guest cannot have. `listed` are those whom the form showed:
    one whose line is gone loses their total. Unless `sure`, a name like a known one is asked about.
    """
    guild_id, today = night.guild_id, evening_of(now, await zone_of(db, night.guild_id))
    refusals: list[Refusal] = []
    day = await date_of(db, guild_id, night.id) or today
    try:
        day = read_day(typed_day, today) if typed_day else day
    except Refusal as refusal:
        refusals.append(refusal)
    lines, refused = [], len(refusals)
    for line in filter(str.strip, text.splitlines()):
        try:
            lines.append(read_total(line))
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == refused:  # or the line that is missing may be one that could not be read
        lines += [(name, None) for name in listed]
    known = await players.by_name_key(db, guild_id)
    doubts = await roster.doubts_about(db, night, [n for n, total in lines if total and not sure])
    entered: list[tuple[Entrant, Total | None]] = []
    for name, total in lines:
        members = [p for p in night.players if p.user_id > 0 and spelt_alike(p.name, name)]
        try:
            if len(members) == 1:
                entered.append((Entrant(members[0].name, members[0].user_id), total))
            elif name_key(name) in known:
                entered.append((Entrant(name), total))
            elif name in doubts:
                doubts[name].total = total
                refusals.append(doubts[name])
            elif total:
                entered.append((Entrant(await checked(name)), total))
        except Refusal as refusal:
            refusals.append(refusal)
    async with db.transaction() as tx:  # not `changing`, since a slip is mended even weeks later
        await seasons.lock(tx, guild_id)
        await competitions.lock(tx, night.id, now)
        refusals += await _store_totals(tx, night, day, entered)
    return refusals


async def _store_totals(
    tx: Transaction, night: Competition, day: date, entered: Sequence[tuple[Entrant, Total | None]]
) -> list[Refusal]:
    guild_id, refusals = night.guild_id, []
    had = {player.id for player in await typed_totals(tx, night)}
    by_player: dict[PlayerId, Total | None] = {}
    for person, total in entered:
        found = await (players.enrol if total else players.find)(tx, guild_id, person)
        player = found and await players.get(tx, guild_id, found.id)
        if player and by_player.get(player.id):
            if total:
                refusals.append(Refusal(f"{quoted(person.name)} has two totals. I kept the first."))
        elif player and (total or player.id in had):
            by_player[player.id] = total
    earlier = await totals.of_night(tx, guild_id, night.id)
    season = earlier[0].season if earlier else night.season or None
    await set_totals(tx, guild_id, NightKey(day, night_id=night.id), by_player, season=season)
    return refusals


async def byes_of(
    db: Reader, night: Competition, games: Sequence[NightGame]
) -> Counter[LeaguePlayer]:
    """How many of the rounds that were played each player sat out."""
    played = {game.round for game in games}
    seated = {(game.round, player) for game in games for player in game.players}
    known = await players.roster(db, night.guild_id)
    by_user = {player.person_id: known[player.id] for player in known.players.values()}
    return Counter(
        player
        for place in await rounds.places(db, night.id)
        if place.number is None and str(place.round) in played
        if (player := by_user.get(place.user_id)) and (str(place.round), player) not in seated
    )


async def store_byes(tx: Transaction, night: Competition) -> None:
    """Give the season the night's points for byes, as they now are."""
    if not night.terms.bye:
        return
    byes = await byes_of(tx, night, await results.of_night(tx, night.guild_id, night.id))
    was = await _stored(tx, night, extra=True)
    due = {player: Total(count * night.terms.bye) for player, count in byes.items()}
    changed = {p.id: due.get(p) for p in (*was, *due) if was.get(p) != due.get(p)}
    if changed:
        key = NightKey(await date_of(tx, night.guild_id, night.id), night_id=night.id)
        await set_totals(tx, night.guild_id, key, changed, season=night.season, extra=True)
