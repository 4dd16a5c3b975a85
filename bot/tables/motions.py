"""Pausing and ending, which neither side may do alone."""

from dataclasses import replace

from bot.tables.endings import cut_short
from bot.tables.model import Motion, Reason, Status, Table
from bot.tables.seating import seated
from euchre.refusal import Refusal
from euchre.seats import SEATS, Side, side_of


def propose(table: Table, motion: Motion, user_id: int, *, organiser: bool, now: float) -> Table:
    """Ask for a motion, or second the other side's. It carries once every side has asked."""
    if not table.live:
        raise Refusal("That table has already closed.")
    if motion is Motion.PAUSE and table.status is not Status.PLAYING:
        raise Refusal("Only a game in play can be paused.")
    if organiser:
        return _carry(table, motion, Reason.ORGANISER)
    needed = _sides_with_a_say(table, motion)
    if not (needed or any(map(table.present, SEATS))) and table.status is not Status.LOBBY:
        return _carry(table, motion, Reason.DESERTED)
    side = _side_of_voter(table, motion, user_id)
    if motion is Motion.END and table.competitive and not needed <= _sides_with_an_owner(table):
        raise Refusal("This game counts and the computers lead, so only an organiser can end it.")
    agreed = {side, table.motion_side} if table.motion is motion else {side}
    if needed <= agreed:
        return _carry(table, motion, Reason.AGREED)
    return replace(table, motion=motion, motion_side=side, motion_at=now)


def answer(table: Table, motion: Motion, user_id: int, *, agree: bool, now: float) -> Table:
    """A tap on the buttons under a motion. An old button never raises a new one."""
    side = _side_of_voter(table, motion, user_id)
    if table.motion is not motion:
        raise Refusal(f"Nobody is asking to {motion} now. `/table {motion}` asks afresh.")
    if not agree:
        return replace(table, motion=None)
    if side == table.motion_side:
        raise Refusal("Your side has already asked. Someone from the other side must agree.")
    return propose(table, motion, user_id, organiser=False, now=now)


def _side_of_voter(table: Table, motion: Motion, user_id: int) -> Side:
    """The side that this person speaks for. Only a result's owners, seated or not, give it up."""
    sitter = table.sitter(user_id)
    if table.live and table.competitive and sitter and sitter.began:
        return side_of(sitter.seat)
    seat = seated(table, user_id).seat
    if motion is Motion.END and table.competitive:
        raise Refusal(
            "This game's result belongs to the players who began it, so only they or an "
            "organiser can end it."
        )
    return side_of(seat)


def _sides_with_a_say(table: Table, motion: Motion) -> set[Side]:
    if not (motion is Motion.END and table.competitive):
        return {side_of(seat) for seat in SEATS if table.present(seat)}
    # Losers cannot wipe a result out while the winners are away, or after they have left.
    seated_sides = {side_of(sitter.seat) for sitter in table.sitters if sitter.seated}
    ahead = leader(table)
    return seated_sides & _sides_with_an_owner(table) | (set() if ahead is None else {ahead})


def _sides_with_an_owner(table: Table) -> set[Side]:
    return {side_of(sitter.seat) for sitter in table.sitters if sitter.began}


def leader(table: Table) -> Side | None:
    """The side that is ahead, if either is."""
    score = table.game.score
    return score.index(max(score)) if score.count(max(score)) == 1 else None


def overtaken(before: Table, table: Table) -> bool:
    """Whether the side that asks to end has just taken the lead, which it never offered up."""
    asked = table.motion is Motion.END and table.competitive
    return asked and leader(table) == table.motion_side != leader(before)


def _carry(table: Table, motion: Motion, reason: Reason) -> Table:
    status = Status.PAUSED if motion is Motion.PAUSE else Status.ENDED
    return replace(table, status=status, reason=reason, motion=None)


def end(table: Table) -> Table:
    """An organiser's word, which a table that has closed has no need of."""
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
    """The bot was removed. It may be a slip, so a game waits a while before it closes."""
    if not table.live:
        return table
    status = Status.ENDED if table.status is Status.LOBBY else Status.PAUSED
    return replace(table, status=status, reason=Reason.REMOVED)


def regain_server(table: Table) -> Table:
    return unpause(table) if table.live and table.reason is Reason.REMOVED else table
