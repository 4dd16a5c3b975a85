"""What the screens of nights and tournaments have in common: people, sides and matches by name."""

from collections.abc import Callable, Iterable, Sequence

from bot.competitions.model import Attendee, Booking, Competition, RoundPlace
from bot.competitions.namesakes import distinct_names
from bot.core.fitting import length
from bot.core.screens.names import escaped, escaped_names, plain
from bot.core.screens.screen import Button, Screen
from bot.league.screens.words import page_buttons
from bot.tables.screens.seat_names import COMPUTER
from euchre.seats import SIDES, Score, Side, seats_of

BODY_ROOM = 4000  # of Discord's 4,096
TEXT_ROOM = 1900  # of the 2,000 in a message
MOST_MENTIONS = 60  # that leave room for words in a message

_BUTTONS_A_PAGE, _BUTTONS_A_ROW = 12, 3


def name_of(competition: Competition, person: Attendee | RoundPlace) -> str:
    """Their name, with a number if it looks like another in the competition. It is not escaped."""
    return distinct_names(competition).get(person.user_id, person.name)


def names_of(competition: Competition, people: Iterable[Attendee | RoundPlace]) -> list[str]:
    """Their names, told apart and made safe to show."""
    names = distinct_names(competition)
    return escaped_names([names.get(person.user_id, person.name) for person in people])


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def sides_of(booking: Booking, show: Callable[[RoundPlace], str]) -> str:
    """`Ann & Cy v Bob & Di`"""
    shown = {place.seat: show(place) for place in booking.places}
    return " v ".join(
        " & ".join(shown.get(seat, COMPUTER) for seat in seats_of(side)) for side in SIDES
    )


def called(competition: Competition, booking: Booking) -> str:
    """`Match 7`, `Table 2`, or for an earlier round `Round 1, table 2`."""
    if not competition.is_night:
        return f"Match {booking.number}"
    if booking.round == competition.round:
        return f"Table {booking.number}"
    return f"Round {booking.round}, table {booking.number}"


def side_name(
    competition: Competition,
    booking: Booking,
    side: Side,
    length: int = 32,
    fit: Callable[[str, int], str] = escaped,
) -> str:
    """The team, or the two players. For a place without Markdown, `fit` is `plain`."""
    if booking.teams:
        team_id = booking.teams[side]
        return fit(next(team.name for team in competition.teams if team.id == team_id), length)
    names = (name_of(competition, place) for place in booking.side(side))
    return " & ".join(fit(name, length // 2 - 1) for name in names) or "Nobody"


def versus(competition: Competition, booking: Booking, length: int = 32) -> str:
    """`Aces v Bowers`"""
    return " v ".join(side_name(competition, booking, side, length) for side in SIDES)


def label_of(competition: Competition, booking: Booking, side: Side, length: int) -> str:
    return side_name(competition, booking, side, length, plain)


def score_line(competition: Competition, booking: Booking, score: Score) -> str:
    """`Ann & Cy **10–4** Bob & Di`"""
    first, second = (side_name(competition, booking, side) for side in SIDES)
    return f"{first} **{score[0]}–{score[1]}** {second}"


def table_link(competition: Competition, booking: Booking, words: str) -> str:
    """Words that open its thread. A mention reads `#unknown` until the client has loaded it."""
    return f"[{words}](https://discord.com/channels/{competition.guild_id}/{booking.thread_id})"


def in_text(heading: str, lines: Iterable[str], rows: tuple[tuple[Button, ...], ...]) -> Screen:
    """A list that reads with embeds off. Only one too long for a message's text is in an embed."""
    body = "\n".join(lines)
    text = f"{heading}\n{body}".strip()
    if length(text) > TEXT_ROOM:
        return Screen(text=heading, body=body, rows=rows)
    return Screen(text=text, rows=rows)


def page_of(count: int, page: int) -> slice:
    """Which of so many choices a page offers. A page past the end is the last."""
    start = max(0, min(page, (count - 1) // _BUTTONS_A_PAGE)) * _BUTTONS_A_PAGE
    return slice(start, start + _BUTTONS_A_PAGE)


def in_rows(buttons: Sequence[Button]) -> tuple[tuple[Button, ...], ...]:
    """One page of choices, which leaves a message's last row free."""
    starts = range(0, len(buttons), _BUTTONS_A_ROW)
    return tuple(tuple(buttons[at : at + _BUTTONS_A_ROW]) for at in starts)


def page_turners(count: int, shown: slice, verb: str, *arguments: object) -> tuple[Button, ...]:
    """The buttons that lead to the other pages of `count` choices, if there are any."""
    page, pages = shown.start // _BUTTONS_A_PAGE, -(-count // _BUTTONS_A_PAGE)
    return next(iter(page_buttons(page, pages, verb, *arguments)), ())
