"""The other players, the tricks and the score, as one seat would speak of them."""

from euchre.narration import Narrator
from euchre.seats import Score, Seat
from euchre.variant import Variant
from euchre.views import SeatView


def partners(view: SeatView) -> tuple[Seat, ...]:
    """Who plays with the reader in this hand. With three, the two defenders play together."""
    if contract := view.hand.contract:
        return tuple(seat for seat in contract.team_of(view.seat) if seat != view.seat)
    return view.variant.partners_of(view.seat)


def partner_word(variant: Variant) -> str:
    """The word `partner`, or `partners` at a table where each player has two."""
    return "partners" if len(variant.partners_of(0)) > 1 else "partner"


def who(seat: Seat, view: SeatView, narrator: Narrator) -> str:
    """A name, with how its owner stands to the reader where that could be in doubt."""
    name = narrator.names[seat]
    if seat == view.seat:
        return "You"
    if seat in partners(view):
        return f"{name} (partner)"
    return f"{name} (opponent)" if partners(view) else name


def tricks(view: SeatView) -> tuple[int, int]:
    """How many tricks the reader and any partners have taken, and how many the others."""
    ours = sum(taker in (view.seat, *partners(view)) for taker in view.hand.takers)
    return ours, len(view.hand.tricks) - ours


def own_score_first(score: Score, variant: Variant, seat: Seat) -> Score:
    """Each side's points, beginning with this seat's."""
    own = variant.side_of(seat)
    return tuple(score[side] for side in (own, *variant.other_sides(own)))


def dashed(figures: Score) -> str:
    """A score as it is written: `5–2`."""
    return "–".join(map(str, figures))


def leads(view: SeatView) -> bool:
    """Whether the reader's side has more points than every other."""
    ours, *theirs = own_score_first(view.score, view.variant, view.seat)
    return ours > max(theirs)


def score(view: SeatView, narrator: Narrator) -> str:
    """The score as `Ahead 5–2`, the reader's side first. With three, it names each figure."""
    variant = view.variant
    ours, *theirs = figures = own_score_first(view.score, variant, view.seat)
    if ours == max(theirs):
        state = "Tied"
    elif view.game_over:
        state = "Won" if leads(view) else "Lost"
    else:
        state = "Ahead" if leads(view) else "Behind"
    rivals = ", ".join(map(narrator.side, variant.other_sides(variant.side_of(view.seat))))
    return f"{state} {dashed(figures)}" + (f" (you, {rivals})" if len(theirs) > 1 else "")
