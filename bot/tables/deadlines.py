"""What follows by itself from a change, and what happens when a table has waited too long.

Every wait is measured from `waiting_since`, which is how an outage is given back. `due_at` only
says when to look again.
"""

from collections.abc import Set
from dataclasses import replace

from bot.tables import ahead, motions, practice, rematch, seating, waiting
from bot.tables.dealer import Dealer
from bot.tables.endings import played_off
from bot.tables.kinds import Tempo
from bot.tables.model import Presence, Reason, Status, Table, TableFacts
from bot.tables.moves import automatic_move, computer_to_move, no_suspense
from bot.tables.pace import (
    HOLD,
    LOBBY_IDLE,
    MOTION,
    PAUSE,
    REMINDER,
    SLOW_HOLD,
    SLOW_LOBBY_IDLE,
    SLOW_TURN,
    SLOW_TURN_ALONE,
    UNCLOCKED_TURN,
    Pace,
)
from bot.tables.set_deals import next_shuffle
from bot.tables.worth_telling import with_due_notice


def settle(
    before: Table, table: Table, now: float, dealer: Dealer, pace: Pace, busy: Set[int]
) -> Table:
    """Complete the change from `before` to `table`: deal, finish, pause, and set the clock.

    `busy` are those who wait on this table, but whose other games leave no room for it.
    """
    if not before.live:
        return table
    if table.status is Status.PLAYING and not table.game.hands:
        first = table.game.first_dealer if table.set_deals else dealer.first_dealer(table.variant)
        game = replace(table.game, first_dealer=first)
        table = replace(table, game=game.deal(next_shuffle(table, dealer)))
    table = rematch.afresh_if_changed(before, waiting.release_seats(table, busy))
    table = waiting.offer_free_seats(table, busy)
    table = with_due_notice(before, _with_due_status(_with_due_length(table, now)), now)
    table = ahead.without_lapsed(before, table)
    if not table.live:
        return replace(table, closed_at=now, due_at=None, motion=None)
    if table.motion and (now >= _motion_lapses_at(table) or motions.overtaken(before, table)):
        table = replace(table, motion=None)
    if _awaited(table) != _awaited(before):
        table = replace(table, waiting_since=now)
    elif table.extended != table.decision and _deserves_a_fresh_clock(before, table):
        table = replace(table, waiting_since=now, extended=table.decision)
    elif computer_to_move(table) is not None and computer_to_move(before) is not None:
        return table
    return replace(table, due_at=_due_at(table, now, pace))


def _with_due_length(table: Table, now: float) -> Table:
    """Add a hand to a game whose tie must be broken, or end it once the round's time is up."""
    game = table.game
    if not table.live or game.turn is not None or not game.hands_played:
        return table
    if table.stop_at is not None and now >= table.stop_at and not game.over:
        return motions.stop(table)
    return replace(table, game=played_off(game)) if table.play_off else table


def _with_due_status(table: Table) -> Table:
    if not table.live:
        return table
    if table.game.over:
        return replace(table, status=Status.FINISHED)
    no_way_back = table.status is Status.LOBBY or not table.policy.way_back
    if no_way_back and not (table.held or any(sitter.seated for sitter in table.sitters)):
        return replace(table, status=Status.ENDED, reason=Reason.DESERTED)
    anyone = table.anyone_present
    if not anyone and (table.status is Status.PLAYING or table.reason is Reason.OUT_OF_REACH):
        return replace(table, status=Status.PAUSED, reason=Reason.DESERTED)
    return motions.unpause(table) if table.reason is Reason.DESERTED and anyone else table


def _awaited(table: Table) -> object:
    """What the table is waiting for, as a value that changes exactly when a new wait begins."""
    if table.status is Status.LOBBY:
        return len(table.sitters), table.notices, table.slow
    return table.status, table.reason, table.decision


def _deserves_a_fresh_clock(before: Table, table: Table) -> bool:
    """Whether the turn has gone to a newcomer, or back to someone who had just timed out.

    It is granted once a decision, so that coming and going cannot hold a table up.
    """
    if (sitter := table.on_turn) is None:
        return False
    was = before.holder(sitter.seat)
    return was is None or was.user_id != sitter.user_id or was.presence is Presence.AWAY


def _due_at(table: Table, now: float, pace: Pace) -> float:
    playing = table.status is Status.PLAYING
    if practice.waits_for_tap(table, table.game.turn):
        return table.waiting_since + UNCLOCKED_TURN
    if playing and table.game.turn is None:
        return table.waiting_since + pace.next_hand
    if playing and table.plays_itself:
        # A trick stays in view, for longer where whole tricks fall. Single cards follow faster.
        pauses = 0.5 if table.game.hand.public.trick else 2 if no_suspense(table) else 1
        return table.waiting_since + pauses * pace.computer
    if playing and (choice := table.chosen(table.game.turn)):
        return table.waiting_since + ahead.pause(choice, pace)
    if computer_to_move(table) is not None:
        # Never later than this, however often the seat's player comes and goes.
        return min(now, expires_at(table)) + pace.computer
    due_at = _slow_at(table) if playing and table.nudged != table.decision else expires_at(table)
    due_at = seats_held_until(table) if table.held else due_at
    return min(due_at, _motion_lapses_at(table)) if table.motion else due_at


def _motion_lapses_at(table: Table) -> float:
    return table.motion_at + (table.terms.turn_seconds if table.slow else MOTION)


def expires_at(table: TableFacts) -> float:
    """When a lobby closes, a pause ends, or a person's turn clock runs out."""
    if table.closes_at:
        return table.closes_at
    if table.status is Status.LOBBY:
        return table.waiting_since + (SLOW_LOBBY_IDLE if table.slow else LOBBY_IDLE)
    if table.reason is Reason.OUT_OF_REACH:
        return table.waiting_since + UNCLOCKED_TURN
    if table.status is Status.PAUSED:
        return table.waiting_since + max(PAUSE, table.terms.turn_seconds)
    return table.waiting_since + (table.terms.turn_seconds or UNCLOCKED_TURN)


def seats_held_until(table: TableFacts) -> float:
    """When a lobby's held seats are freed: a while after someone last sat down or was asked, or in
    mid-series when the lobby closes.
    """
    if table.series_wins:
        return expires_at(table)
    return table.waiting_since + (SLOW_HOLD if table.slow else HOLD)


def _slow_at(table: Table) -> float:
    if table.policy.tempo is Tempo.ANY_TIME:
        return expires_at(table)  # nobody is waiting
    if table.slow:
        return table.waiting_since + table.terms.turn_seconds * REMINDER
    company = sum(sitter.seated for sitter in table.sitters) > 1
    slow = SLOW_TURN if company else SLOW_TURN_ALONE
    return table.waiting_since + min((table.terms.turn_seconds or UNCLOCKED_TURN) / 2, slow)


def give_back(table: Table, since: float, now: float) -> Table:
    """Take off a table's clock a time in which its players could not play."""
    return replace(table, waiting_since=min(now, table.waiting_since + now - since))


def waits_on_people(table: Table) -> bool:
    """Whether it would be unfair to act on this table's deadline while players cannot be heard."""
    undecided = table.on_turn is not None and not table.chosen(table.game.turn)
    return table.status is not Status.PLAYING or undecided


def attend(table: Table, now: float, dealer: Dealer) -> Table:
    """Do whatever has fallen due, other than a computer's move."""
    if table.due_at is None or now < table.due_at:
        return table
    if table.closes_at and now >= expires_at(table):
        return replace(table, status=Status.ENDED, reason=Reason.DAY_OVER)
    if table.held and seats_held_until(table) <= now < expires_at(table):
        return replace(table, held=())
    if table.status is not Status.PLAYING:
        return table if now < expires_at(table) else _expire(table, now, dealer)
    if table.game.turn is None:
        return replace(table, game=table.game.deal(next_shuffle(table, dealer)))
    if (sitter := table.on_turn) is None:
        return table
    if choice := table.chosen(sitter.seat):
        return ahead.played(table, choice)
    if now >= expires_at(table):
        return seating.time_out(table, sitter)
    return replace(table, nudged=table.decision) if now >= _slow_at(table) else table


def _expire(table: Table, now: float, dealer: Dealer) -> Table:
    if table.reason in (Reason.AGREED, Reason.ORGANISER):
        return motions.unpause(table)
    abandoned = table.reason in (Reason.DESERTED, Reason.OUT_OF_REACH)
    if abandoned and table.competitive and motions.sides_ahead(table):
        return _played_out(motions.unpause(table), now, dealer)
    return replace(table, status=Status.ENDED, reason=table.reason or Reason.IDLE)


def _played_out(table: Table, now: float, dealer: Dealer) -> Table:
    """Finish the game with stand-ins, so that neither leaving nor idling dodges a loss."""
    while not (game := (table := _with_due_length(table, now)).game).over:
        if game.turn is None:
            game = game.deal(next_shuffle(table, dealer))
        else:
            game = game.after(game.turn, automatic_move(table))
        table = replace(table, game=game)
    return table
