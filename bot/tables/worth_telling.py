"""Which changes to a table call for a mention in its channel, beyond those that people ask for."""

from bot.core.runtime.timing import MINUTE
from bot.tables.model import NoticeReason, Presence, Reason, Status, Table


def with_due_notice(before: Table, table: Table, now: float) -> Table:
    occasion = _occasion(before, table, now) if table.channel_id else None
    return table.with_notice(occasion) if occasion else table


def _occasion(before: Table, table: Table, now: float) -> NoticeReason | None:
    company = len(table.sitters) > 1
    if before.status is Status.LOBBY and table.status is Status.PLAYING:
        # Those who have only just sat down are still looking.
        return NoticeReason.DEALT if company and now > table.opened_at + MINUTE else None
    if before.status is Status.LOBBY and not table.live:
        unasked = table.reason in (Reason.IDLE, Reason.ORGANISER)
        return (
            NoticeReason.CLOSED if unasked or (company and table.reason is Reason.AGREED) else None
        )
    if table.slow and table.live and _away(table) - _away(before):
        return NoticeReason.TIMED_OUT
    if table.slow and table.motion and table.motion is not before.motion:
        return NoticeReason.MOTION
    return None


def _away(table: Table) -> set[int]:
    return {sitter.user_id for sitter in table.sitters if sitter.presence is Presence.AWAY}
