"""What can be said of a replayed record beyond its narration: doubts, and mistakes."""

from collections.abc import Iterable, Iterator, Sequence

from euchre.actions import Play
from euchre.coach.review import Verdict, review
from euchre.records.egn import Record
from euchre.records.referee import ReplayedDeal
from euchre.scoring import TRICKS
from euchre.seats import Score, Seat


def closing_score(record: Record, deals: Sequence[ReplayedDeal]) -> Score:
    """The score where the record stops."""
    return deals[-1].game.score if deals else record.opening_score


def warnings(record: Record, deals: Sequence[ReplayedDeal]) -> Iterator[str]:
    """Whatever is legal, but may mean that the score is not the one the players had."""
    for recorded, deal in zip(record.deals, deals, strict=True):
        if deal.game.turn is not None:
            yield f"{recorded.label} is unfinished and scores nothing."
    if record.final_score not in (None, score := closing_score(record, deals)):
        assert record.final_score
        claimed, reached = ("-".join(map(str, each)) for each in (record.final_score, score))
        yield f"The record's finalScore is {claimed}, but its play gives {reached}."


def verdicts(deal: ReplayedDeal, seed: int) -> Iterator[tuple[Seat, Verdict]]:
    """The review of each choice in a finished deal that was made from cards the record shows."""
    game = deal.game
    if game.turn is not None:
        return
    for seat in game.variant.seats:
        shown = seat in deal.shown
        played = sum(by == seat for trick in game.hand.public.tricks for by, _ in trick)
        # A dealer whose discard is not recorded still shows the five cards that were played.
        if shown or played == TRICKS:
            for verdict in review(game, len(game.hands) - 1, seat, seed):
                if shown or isinstance(verdict.made, Play):
                    yield seat, verdict


def points_lost(record: Record, judged: Iterable[tuple[Seat, Verdict]]) -> list[float]:
    """Each seat's total over these verdicts, whether or not they are mistakes."""
    totals = [0.0 for _ in record.names]
    for seat, verdict in judged:
        totals[seat] += verdict.cost
    return totals
