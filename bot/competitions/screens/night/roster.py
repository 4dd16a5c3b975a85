"""Ticking regulars, and asking whether a new name is someone whom the club knows."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.competitions.guests import LONGEST_NAME
from bot.competitions.model import Competition
from bot.competitions.roster import LikeKnownGuest
from bot.competitions.screens.match.words import mentions
from bot.competitions.screens.night.in_person import guests_form
from bot.competitions.screens.night.organising import people_inputs
from bot.core.fitting import listed
from bot.core.screens.form import Form, FormInput
from bot.core.screens.names import escaped, plain
from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.league.model import LeaguePlayer
from bot.league.screens.questions import name_as_argument
from bot.league.screens.words import quotes_escaped
from euchre.refusal import Refusal

_NOTES_ROOM = 1400  # of the 2,000 in a message
_QUESTIONS = 4  # a row each, above a last one


def roster_form(night: Competition, regulars: Sequence[LeaguePlayer]) -> Form:
    options = [(str(player.id), plain(player.name, 40)) for player in regulars]
    inputs: list[FormInput] = [*people_inputs("Regulars who are here", options)]
    if night.terms.in_person:
        [guests] = guests_form(night, organiser=True).inputs
        inputs.append(guests._replace(label="New guests", required=False))
    if not inputs:
        raise Refusal("The roster is whoever has played at a night, and none of them is missing.")
    return Form("Who is here?", button_id("night-guests-in", night.id), tuple(inputs))


def with_refusals(screen: Screen, night: Competition, refusals: Sequence[Refusal]) -> Screen:
    """The screen under why some people were left out. Questions take its buttons, but the last."""
    notes = dict.fromkeys(f"⚠️ {quotes_escaped(str(refusal))}" for refusal in refusals)
    doubts = {each.name: each for each in refusals if isinstance(each, LikeKnownGuest)}
    questions = [_answers(night, doubt) for doubt in doubts.values()][:_QUESTIONS]
    if questions:
        screen = replace(screen, rows=(*questions, *screen.rows[-1:]))
    return screen.with_notice(listed(list(notes), _NOTES_ROOM, "\n"))


def _answers(night: Competition, doubt: LikeKnownGuest) -> tuple[Button, ...]:
    def choice(label: str, name: str, style: Style, number: int) -> Button:
        # The number keeps two questions about one known guest from sharing an id.
        route = button_id("night-guest-as", night.id, name_as_argument(name), number)
        if total := doubt.total:
            figures = (figure for figure in total if figure is not None)
            route = button_id("night-total-as", night.id, name_as_argument(name), number, *figures)
        return Button(label.format(plain(name, 24)), route, style)

    number = crc32(doubt.name.encode()) % 10**6
    known = [name for name in doubt.known if len(name) <= LONGEST_NAME]
    return (
        *(choice("It is {}", name, Style.PRIMARY, number) for name in known),
        choice("{} is new", doubt.name[:LONGEST_NAME], Style.PLAIN, number),
    )


def with_history_offer(words: str, night: Competition, guests: Sequence[LeaguePlayer]) -> Screen:
    """For a member who checks in for the first time, under a name like these guests'."""
    if not guests:
        return Screen(text=words)
    buttons = tuple(
        Button(f"I am {plain(guest.name, 28)}", button_id("night-claim", night.id, guest.id))
        for guest in guests
    )
    offer = "Have you played here as a guest? If so, those results can be yours."
    return Screen(text=f"{words}\n{offer}", rows=(buttons,))


def claim(night: Competition, guest: LeaguePlayer, user_id: int) -> Screen:
    """For the channel. An organiser agrees, since anyone can take any name."""
    link = Button("Link them", button_id("night-link", night.id, guest.id, user_id), Style.GOOD)
    return Screen(
        text=f"{mentions(night.organisers)} <@{user_id}> says that they are the guest "
        f"**{escaped(guest.name)}**. An organiser can give them that guest's results.".strip(),
        rows=((link,),),
        pings=night.organisers,
    )
