"""Messages that call people to a table: invitations, new terms, the deal, a lapsed turn."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables.deadlines import seats_held_until
from bot.tables.model import Motion, NoticeReason, Presence, TableFacts
from bot.tables.screens import status
from bot.tables.screens.lobby import (
    PLAY,
    deal_buttons,
    invite_button,
    lineup_lines,
    ok_buttons,
    terms_in_words,
)
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import escaped_seat_names
from bot.tables.seating import free_seats
from bot.tables.terms import duration
from euchre.narration import counted


class _Call(NamedTuple):
    occasion: NoticeReason
    people: list[int]
    words: str
    buttons: tuple[Button, ...] = ()


def table_notice(table: PublicTable, faces: Faces) -> Screen | None:
    """All that anyone is being called for. Only those whom the latest call is for are alerted."""
    calls = _in_play(table, faces) if table.view else _in_lobby(table)
    if not (due := [call for call in calls if call.people]):
        return None
    told = {each.person.id for each in table.held if each.notice != table.notices}
    latest = [person for call in due if call.occasion is table.notice for person in call.people]
    pings = tuple(person for person in latest if person not in told)
    by_seat = escaped_seat_names(table)
    names = {sitter.user_id: by_seat[sitter.seat] for sitter in table.sitters}
    names |= {each.person.id: by_seat[each.seat] for each in table.held}
    names |= {person: f"<@{person}>" for person in pings}
    lines = (f"{', '.join(names[person] for person in call.people)}: {call.words}" for call in due)
    return Screen(
        text="\n".join(lines),
        rows=tuple(call.buttons for call in due),
        pings=pings,
    )


def invitation_dm(table: PublicTable, user_id: int) -> Screen:
    """A copy for someone who may be looking at their DM, and not the channel."""
    where = f"<#{table.channel_id}>"
    if table.live and table.held_for(user_id):
        lines = [f"In {where}: {_invitation(table)}", *lineup_lines(table)]
        return Screen(text="\n".join(lines), rows=(_answers(table),))
    state = "You have your seat" if table.sitter(user_id) else "Your seat is no longer held"
    return Screen(text=f"-# {state} in {where}.")


def call_for_players(table: PublicTable, caller_id: int, role_id: int | None = None) -> Screen:
    """The call to a table, posted in a server's channel even if the table is in a thread."""
    caller = table.sitter(caller_id)
    who = escaped_seat_names(table)[caller.seat] if caller else "A table"
    game = f"a slow game, {duration(table.terms.turn_seconds)} a turn," if table.slow else "euchre"
    words = f"{who} needs {counted(len(free_seats(table)), 'more player')} for {game}"
    return Screen(
        text=f"{f'<@&{role_id}> ' if role_id else ''}{words} in <#{table.channel_id}>.",
        rows=((Button("Join", button_id("join", table.id), Style.GOOD),),),
        role_pings=(role_id,) if role_id else (),
    )


def ways_to_wait(table: TableFacts, user_id: int, *, threads: bool) -> tuple[Button, ...]:
    """The buttons for someone who finds a table full.

    `threads` is whether the bot may start one.
    """
    buttons = []
    if any(person.id == user_id for person in table.queue):
        buttons.append(Button("Leave the queue", button_id("unqueue", table.id)))
    elif table.live and not table.arranged:
        buttons.append(Button("Queue for the next game", button_id("queue", table.id), Style.GOOD))
    if threads:
        buttons.append(Button("Second table, in a thread", button_id("second"), Style.PRIMARY))
    return tuple(buttons)


def _in_lobby(table: PublicTable) -> Iterator[_Call]:
    if not table.live:
        if table.notice is NoticeReason.CLOSED:
            everyone = [sitter.user_id for sitter in table.sitters]
            words = f"your table has closed. {status.interruption(table)}"
            yield _Call(NoticeReason.CLOSED, everyone, words, (PLAY,))
        return
    if table.notice is NoticeReason.DECLINED and free_seats(table):
        hosts = [sitter.user_id for sitter in table.sitters if sitter.host]
        words = "someone cannot make it, so their seat is free."
        yield _Call(
            NoticeReason.DECLINED, hosts, words, (*invite_button(table), *deal_buttons(table))
        )
    asked = [each.person.id for each in table.held if each.notice]
    yield _Call(NoticeReason.ASKED, asked, _invitation(table), _answers(table))
    undecided = [sitter.user_id for sitter in table.sitters if not sitter.agreed]
    terms = "; ".join(terms_in_words(table))
    words = f"the rules have changed, and the deal waits for your OK.\n{terms}"
    yield _Call(NoticeReason.NEW_TERMS, undecided, words, ok_buttons(table))


def _in_play(table: PublicTable, faces: Faces) -> Iterator[_Call]:
    assert table.view
    if not table.live:
        return
    seated = [sitter for sitter in table.sitters if sitter.seated]
    hand = button_id("hand", table.id, 0)
    if table.notice is NoticeReason.DEALT and not (table.hands_played or table.view.hand.contract):
        button = Button("My hand", hand, Style.PRIMARY)
        words = "your table is full, and the cards are dealt."
        yield _Call(NoticeReason.DEALT, [s.user_id for s in seated], words, (button,))
    if table.slow:
        away = [s.user_id for s in seated if s.presence is Presence.AWAY]
        words = "you ran out of time, so a stand-in is playing your cards."
        yield _Call(NoticeReason.TIMED_OUT, away, words, (Button("I'm back", hand, Style.GOOD),))
    if table.slow and table.motion:
        gives_up_result = table.motion is Motion.END and table.competitive
        voters = filter(None, table.starters) if gives_up_result else seated
        deciding = [
            s.user_id for s in voters if table.variant.side_of(s.seat) not in table.motion_sides
        ]
        [words] = status.motion_lines(table, status.narrator(table, faces))
        yield _Call(NoticeReason.MOTION, deciding, words, status.table_buttons(table))


def _invitation(table: PublicTable) -> str:
    names = escaped_seat_names(table)
    company = " & ".join(names[sitter.seat] for sitter in table.sitters)
    game = "the next game" if table.follows else "a slow game of euchre" if table.slow else "euchre"
    question = f"Join {company} for {game}?" if company else f"Are you in for {game}?"
    held = f"A seat is held for you. The offer ends {status.moment(seats_held_until(table))}."
    return f"**{question}** {held}\n-# {' · '.join(terms_in_words(table))}"


def _answers(table: PublicTable) -> tuple[Button, ...]:
    buttons = (
        Button("Accept", button_id("accept", table.id), Style.GOOD),
        Button("Decline", button_id("decline", table.id)),
    )
    return (
        buttons
        if table.follows
        else (*buttons, Button("Never invite me", button_id("never", table.id)))
    )
