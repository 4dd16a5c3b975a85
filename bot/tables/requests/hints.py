"""A hint, shown on the hand of whoever asked for it."""

from bot.core.runtime.workers import Workers
from bot.core.screens.faces import Faces
from bot.tables import moves
from bot.tables.model import Table
from bot.tables.requests.hands import Event, Hands, sender
from bot.tables.screens.advice import hint_notice
from bot.tables.timekeeper import seed_of
from euchre.coach.advice import advise
from euchre.refusal import Refusal


async def show_hint(
    hands: Hands, thinkers: Workers, faces: Faces, event: Event, table: Table
) -> None:
    asked_at = await hands.present_at(table, sender(event))
    view = moves.view_for(asked_at, sender(event))
    if not (asked_at.hints or asked_at.policy.ranked):
        raise Refusal(
            f"There are no hints in the {asked_at.policy.label}. `/review` works after each hand."
        )
    if not asked_at.hints:
        raise Refusal(
            "Hints are off in ranked games and on league nights. `/review` works after each "
            "hand, and `/practice` or `/table new casual:True` allows hints."
        )
    notice = hint_notice(await thinkers.run(advise, view, seed_of(asked_at)), faces)
    table = await hands.tables.get(table.id)
    if table.decision != asked_at.decision:
        raise moves.Stale
    await hands.show(event, table, lambda hand, _: hand.with_notice(notice))
