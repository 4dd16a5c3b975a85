"""Every form is one that Discord's own schema accepts, and a slow one can still be opened."""

import asyncio

from tests.competitions.nights.hall import Hall
from tests.competitions.tournaments.cup import Cup
from tests.loopback.schema import Checker, document
from tests.support.club import labels, text
from tests.support.forms import reply, send_score
from tests.support.shared import needs_shared


@needs_shared
async def test_discords_schema_accepts_each_form(club):
    cup, hall, organiser = Cup(club, 2), Hall(club, 4), club.organiser
    cup.teams = {f"{name} {'🂡' * 25}": pair for name, pair in cup.teams.items()}
    await hall.open()
    await cup.organise("open")
    shown = [
        await club.tap(organiser, hall.overview(), "Guests"),
        await cup.tap(organiser, "Enter a team"),
        await cup.tap(organiser, "Teams", "Add a team"),
    ]
    await cup.start()
    shown += [
        await cup.tap(organiser, "Teams", "Aces", "Substitute"),
        await cup.do(1, "Report"),
        await cup.do(1, "Extend"),
        await club.forge(organiser, cup.overview(), "e1:match-correct:1:10:4:0"),
        await club.forge(organiser, cup.overview(), "e1:game-form:0"),
    ]
    schema = document()["components"]["schemas"]["ModalInteractionCallbackRequestData"]
    first_fault = Checker(integer_ids=False).compile(schema)
    assert [first_fault(result.modal) for result in shown] == [None] * 8
    assert first_fault({**shown[0].modal, "title": "x" * 46})


async def test_a_form_too_slow_to_be_the_first_response_is_offered_by_a_button(cup_for):
    cup = await cup_for(2, place="in person")
    club, player, fetch = cup.club, cup.club.members[0], cup.club.db.fetch

    async def slow_once(*query):
        club.db.fetch = fetch
        await asyncio.sleep(10)
        return await fetch(*query)

    club.db.fetch = slow_once
    slow = await player.slash(club.channel, "report")
    await club.wait(10)
    offer = reply(slow)
    assert not slow.modal and offer.flags.ephemeral and labels(offer) == ["Open the form"]
    form = await club.tap(player, offer, "Open the form")
    assert "Aces **10–4** Bowers" in text(await send_score(player, form, 10, 4))
