"""Every form is one that Discord's own schema accepts."""

from tests.loopback.schema import Checker, document
from tests.nights.hall import Hall
from tests.tournaments.cup import Cup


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
    ]
    schema = document()["components"]["schemas"]["ModalInteractionCallbackRequestData"]
    first_fault = Checker(integer_ids=False).compile(schema)
    assert [first_fault(result.modal) for result in shown] == [None] * 7
    assert first_fault({**shown[0].modal, "title": "x" * 46})
