"""What a night says to its organiser as rounds open and it closes."""

from collections.abc import Sequence

from bot.competitions.attendance import guests_of
from bot.competitions.guests import same_name
from bot.competitions.model import Attendee, Competition, RoundPlace
from bot.competitions.rounds import Seated
from bot.competitions.screens.match.score_forms import report_state
from bot.competitions.screens.match.words import called, names_of, table_link
from bot.competitions.screens.night.organising import roster_button, scores_button, totals_button
from bot.competitions.screens.night.overview import terms_in_words
from bot.core.fitting import listed
from bot.core.screens.screen import Button, Screen, Style, button_id
from euchre.narration import counted

STOPPED = (
    "Ended at the present score, which counts for tonight only. "
    "A table that had not finished a hand has no result."
)

_TWICE = (
    "⚠️ A member has this guest's name too. If they are one person, drop the guest and tap "
    "**Pair again** under **Organise**"
)
_LINKS_ROOM = 1500  # of the 2,000 in a message


def opened(night: Competition) -> Screen:
    """For the organiser. It gives the terms, since some may be the last night's."""
    terms = night.terms
    where = "In person" if terms.in_person else "Online"
    return Screen(
        text="Check-in is open. To play yourself, tap **Check in** too.\n**Start round 1** seats "
        "whoever is in, and after the last round `/night close` posts the results.\n"
        f"-# {where} · {terms_in_words(terms)} · ranked by {terms.measure.value}. "
        "The next night begins with these settings.",
        rows=((roster_button(night), *[totals_button(night)] * terms.in_person),),
    )


def round_seated(seated: Seated) -> str:
    """For the organiser: the round that is opening, and who is not in it."""
    night = seated.night
    tables = counted(len(night.this_round), "table")
    notes: dict[str, Sequence[Attendee | RoundPlace]] = {
        "Bye": night.byes,
        "At another table, so not in this round": seated.busy,
        "Gave up their seat, so dropped until they check in again": seated.gone,
        _TWICE: [
            guest
            for guest in guests_of(night, None)
            if any(p.user_id > 0 and same_name(p.name, guest.name) for p in night.players)
        ],
    }
    lines = [
        f"{why}: {listed(names_of(night, people))}." for why, people in notes.items() if people
    ]
    how = f"opening {tables}, each in its own thread"
    if night.terms.in_person:
        how = f"posting the chart of {tables}"
    return "\n".join([f"Round {night.round}: {how}.", *lines])


def _still_out(night: Competition) -> str:
    if not night.terms.in_person:
        links = [table_link(night, booking, called(night, booking)) for booking in night.playing]
        return f"Still playing: {listed(links, _LINKS_ROOM)}."
    tables = [
        f"{called(night, b)} ({report_state(b.reports[0]) if b.reports else 'no score'})"
        for b in night.outstanding
    ]
    return f"Still out: {listed(tables, _LINKS_ROOM, '; ')}."


def _ways_out(night: Competition, then_round: int = 0) -> tuple[Button, ...]:
    tables = Button("Tables", button_id("matches", night.id, 0, 0))
    stop = Button(
        "Score them as they stand", button_id("night-stop", night.id, night.round), Style.PRIMARY
    )
    return (scores_button(night, then_round), tables) if night.terms.in_person else (stop, tables)


def round_unfinished(night: Competition) -> Screen:
    """In place of a new round, while games of the last go on."""
    number = night.round + 1
    label = f"End them and start round {number}"
    words = (
        "Wait, score those games as they stand (for tonight only), or end them without a result."
    )
    if night.terms.in_person:
        label = f"Start round {number} anyway"
        words = "Wait, enter their scores, or go on and have them reported later."
    go_on = Button(label, button_id("night-round", night.id, number, 1), Style.RISKY)
    return Screen(
        text=f"Round {night.round} is not over. {_still_out(night)}\n{words}",
        rows=(_ways_out(night, number), (go_on,)),
    )


def closing(night: Competition) -> Screen:
    """For the organiser who has closed the night."""
    where = f"The results go to <#{night.channel_id}>"
    if not night.outstanding:
        return Screen(text=f"The night is closed. {where}, and `/night status` shows them too.")
    when, label = "the last game ends", "End them without a result"
    if night.terms.in_person:
        when, label = "the last score stands", "Post the results without waiting"
    return Screen(
        text=f"The night is closed. {_still_out(night)}\n{where} when {when}.",
        rows=(_ways_out(night), (Button(label, button_id("night-end", night.id), Style.RISKY),)),
    )


def checked_in(night: Competition, user_id: int, asker_id: int) -> str:
    return f"{_who_is(user_id, asker_id)} in, from round {night.round + 1}."


def dropped(night: Competition, user_id: int, asker_id: int) -> str:
    """The answer to dropping out, with what dropping out leaves as it was."""
    words = f"{_who_is(user_id, asker_id)} out, from round {night.round + 1}."
    if any(p.user_id == user_id for b in (*night.playing, *night.unopened) for p in b.places):
        words += " This round's game goes on: `/table substitute` or `/leave` frees its seat."
    if guests_of(night, user_id):
        words += " Guests stay in, until they are dropped under **Guests**."
    return words


def _who_is(user_id: int, asker_id: int) -> str:
    return "You are" if user_id == asker_id else f"<@{user_id}> is"
