"""Pausing and ending, which no side may do alone."""

from dataclasses import replace

from bot.tables.endings import cut_short
from bot.tables.model import Motion, Reason, Status, Table
from bot.tables.seating import seated
from euchre.refusal import Refusal
from euchre.seats import Side


def propose(table: Table, motion: Motion, user_id: int, *, organiser: bool, now: float) -> Table:
    """Ask for a motion, or second another side's. It carries once every side has asked."""
    if not table.live:
        raise Refusal("That table has already closed.")
    if motion is Motion.PAUSE and table.status is not Status.PLAYING:
        raise Refusal("Only a game in play can be paused.")
    if organiser:
        return _carry(table, motion, Reason.ORGANISER)
    needed = _sides_with_a_say(table, motion)
    if not (needed or table.anyone_present) and table.status is not Status.LOBBY:
        return _carry(table, motion, Reason.DESERTED)
    side = _side_of_voter(table, motion, user_id)
    if motion is Motion.END and table.competitive and not needed <= _sides_with_an_owner(table):
        raise Refusal("This game counts and the computers lead, so only an organiser can end it.")
    agreed = {side, *table.motion_sides} if table.motion is motion else {side}
    if needed <= agreed:
        return _carry(table, motion, Reason.AGREED)
    return replace(table, motion=motion, motion_sides=tuple(sorted(agreed)), motion_at=now)


def answer(table: Table, motion: Motion, user_id: int, *, agree: bool, now: float) -> Table:
    """Agree to a motion or turn it down, by its buttons.

    An old button never raises a new motion.
    """
    side = _side_of_voter(table, motion, user_id)
    if table.motion is not motion:
        raise Refusal(f"Nobody is asking to {motion} now. `/table {motion}` asks afresh.")
    if not agree:
        return replace(table, motion=None)
    if side in table.motion_sides:
        raise Refusal("Your side has already asked. Someone from the other side must agree.")
    return propose(table, motion, user_id, organiser=False, now=now)


def _side_of_voter(table: Table, motion: Motion, user_id: int) -> Side:
    """The side that this person speaks for. Only a result's owners, seated or not, give it up."""
    sitter = table.sitter(user_id)
    if table.live and table.competitive and sitter and sitter.began:
        return table.variant.side_of(sitter.seat)
    seat = seated(table, user_id).seat
    if motion is Motion.END and table.competitive:
        raise Refusal(
            "This game's result belongs to the players who began it, so only they or an "
            "organiser can end it."
        )
    return table.variant.side_of(seat)


def _sides_with_a_say(table: Table, motion: Motion) -> set[Side]:
    if not (motion is Motion.END and table.competitive):
        return {table.variant.side_of(seat) for seat in table.variant.seats if table.present(seat)}
    # Losers cannot wipe a result out while the winners are away, or after they have left.
    seated_sides = {table.variant.side_of(sitter.seat) for sitter in table.sitters if sitter.seated}
    return seated_sides & _sides_with_an_owner(table) | sides_ahead(table)


def _sides_with_an_owner(table: Table) -> set[Side]:
    return {table.variant.side_of(sitter.seat) for sitter in table.sitters if sitter.began}


def sides_ahead(table: Table) -> set[Side]:
    """The sides that are ahead of another, and so have a result to lose."""
    return {side for side in table.variant.sides if _beaten(table, side)}


def overtaken(before: Table, table: Table) -> bool:
    """Whether a side that asks to end has just gone ahead, which it never offered up."""
    asked = table.motion is Motion.END and table.competitive
    return asked and any(_beaten(table, s) - _beaten(before, s) for s in table.motion_sides)


def _beaten(table: Table, side: Side) -> set[Side]:
    score = table.game.score
    return {other for other, points in enumerate(score) if points < score[side]}


def _carry(table: Table, motion: Motion, reason: Reason) -> Table:
    status = Status.PAUSED if motion is Motion.PAUSE else Status.ENDED
    return replace(table, status=status, reason=reason, motion=None)


def end(table: Table) -> Table:
    """Close a table on an organiser's word. One that has already closed is left as it is."""
    return _carry(table, Motion.END, Reason.ORGANISER) if table.live else table


def stop(table: Table) -> Table:
    """Finish at the present score, which counts for a night only. Before any score, end."""
    if not (table.live and table.game.hands_played):
        return end(table)
    game = cut_short(table.game)
    return replace(table, status=Status.FINISHED, reason=Reason.STOPPED, game=game, motion=None)


def resume(table: Table, user_id: int, *, organiser: bool) -> Table:
    if table.status is not Status.PAUSED:
        raise Refusal("This table is not paused.")
    if not organiser:
        seated(table, user_id)
        if table.reason is Reason.ORGANISER:
            raise Refusal("An organiser paused this table, so an organiser must resume it.")
    return unpause(table)


def unpause(table: Table) -> Table:
    return replace(table, status=Status.PLAYING, reason=None)


def lose_server(table: Table) -> Table:
    """Pause a game in a server that has removed the bot.

    That may be a slip, so the game waits a while before it closes.
    """
    if table.in_chat or not table.live:
        return table
    status = Status.ENDED if table.status is Status.LOBBY else Status.PAUSED
    return replace(table, status=status, reason=Reason.REMOVED)


def regain_server(table: Table) -> Table:
    return unpause(table) if table.live and table.reason is Reason.REMOVED else table
