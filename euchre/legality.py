"""What a seat may do, and what becomes of anything else that it tries.

`legal_actions` is the only judge. Buttons, autocomplete, computer players and the referee all
ask it; `objection` merely puts its verdict into words.
"""

from collections.abc import Sequence

from euchre import auction
from euchre.actions import Action, Call, Cut, DefendAlone, Discard, Give, GoAlone, Pass, Play
from euchre.broken_rules import rule_broken
from euchre.cards import SUITS, Card
from euchre.refusal import Refusal
from euchre.scoring import Outcome
from euchre.seats import Seat
from euchre.tricks import playable
from euchre.views import Phase, PublicHand


class IllegalMove(Refusal):
    """The rules do not allow this action now."""


class OutOfTurn(IllegalMove):
    """The decision belongs to someone else."""


def legal_actions(hand: PublicHand, seat: Seat, cards: Sequence[Card]) -> tuple[Action, ...]:
    """Everything that a seat holding these cards may do now: nothing, unless it is its turn."""
    if seat != hand.turn:
        return ()
    match hand.phase:
        case Phase.PLAY:
            assert hand.contract
            return tuple(map(Play, playable(cards, hand.trick, hand.contract.trump)))
        case Phase.ROUND_ONE | Phase.ROUND_TWO:
            return (*auction.bids(hand, seat, cards), *auction.claims(hand, seat, cards))
        case Phase.DISCARD:
            return tuple(map(Discard, cards))
        case Phase.CUT:
            return Pass(), Cut()
        case Phase.BLIND_CALL:
            return tuple(map(Call, SUITS))
        case Phase.ALONE:
            return Pass(), GoAlone()
        case Phase.DEFEND:
            return Pass(), DefendAlone()
        case Phase.GIVE:
            return tuple(map(Give, cards))
        case Phase.OVER:
            return ()


def misplay(hand: PublicHand, seat: Seat, cards: Sequence[Card], action: Action) -> Outcome | None:
    """The offence, if this table lets the illegal `action` stand and penalises it."""
    if hand.rules.misplays != "penalise" or hand.sits_out(seat):
        return None
    if isinstance(action, Play) and hand.phase is Phase.PLAY and action.card in cards:
        return Outcome.RENEGE if seat == hand.turn else Outcome.OUT_OF_TURN
    if hand.rules.penalise_bids and hand.bidding and seat != hand.turn:
        # Any other bid is a slip of the thumb.
        return Outcome.OUT_OF_TURN if auction.belongs_to_round(hand, action) else None
    return None


def objection(hand: PublicHand, seat: Seat, cards: Sequence[Card], action: Action) -> IllegalMove:
    """Why an action that is not legal is refused, from what this seat knows alone."""
    if hand.phase is Phase.OVER:
        return IllegalMove("This hand is over. Wait for the next deal.")
    if seat == hand.turn:
        return IllegalMove(rule_broken(hand, cards, action))
    if hand.sits_out(seat) and not hand.owes_best(seat):
        return IllegalMove("Your partner is playing alone, so you sit this hand out.")
    if hand.phase is Phase.BLIND_CALL:
        return OutOfTurn("The Benny is turned up, so nobody bids: the dealer names trump.")
    return OutOfTurn("It is not your turn.")
