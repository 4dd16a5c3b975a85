"""What follows by itself at a night or a tournament, from time passing and from games ending."""

from bot.competitions import accepted_scores
from bot.competitions.lifecycle import changing
from bot.competitions.matches import end_game, reminder_time
from bot.competitions.model import Competition
from bot.competitions.tournament import Tournament, redraw
from bot.core.runtime.shards import Shards
from bot.tables.service import Tables


async def attend(tables: Tables, shards: Shards, competition: Competition) -> bool:
    """Do whatever has fallen due. Returns whether there was anything."""
    db, now = tables.db, tables.clock()
    undisputed = [
        match_id
        for match_id, at in accepted_scores.standing_times(competition).items()
        if at <= now and await shards.heard_through(competition.guild_id, at)
    ]
    for match_id in undisputed:
        await accepted_scores.let_stand(db, competition, match_id, now)
    if undisputed or competition.is_night or not competition.round:
        return bool(undisputed)
    tournament = Tournament(competition)
    needless = [booking for booking in competition.playing if tournament.match(booking).over]
    for booking in needless:  # forfeited, or decided by a correction
        await end_game(tables, booking)
    if unbooked := tournament.unbooked:
        async with changing(db, competition, now, even_if_closed=True) as (tx, competition):
            await redraw(tx, competition, now)
    return bool(needless or unbooked)


def next_deadline(competition: Competition, now: float) -> float | None:
    """When a report next stands by itself, a reminder is due, or a round or a call runs out."""
    times = [reminder_time(competition, b) or b.due_at for b in competition.bookings]
    times += [b.call_ends_at for b in competition.bookings]
    to_come = [at for at in times if at and at > now]
    # A report may be overdue, if Discord did not answer when its time came.
    return min([*to_come, *accepted_scores.standing_times(competition).values()], default=None)
