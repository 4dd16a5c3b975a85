"""The names that players give to some moves, which the expert found for itself."""

from euchre.actions import Action, Call, Discard, Order, Pass, Play
from euchre.cards import NO_TRUMP, left_bower, right_bower
from euchre.coach.card_reasons import empties_suit
from euchre.players.forecast import Outlook
from euchre.players.masks import BIT, CARD, TRUMPS
from euchre.scoring import Outcome, lone_march_points
from euchre.views import Phase

DONATING = (
    "This is *donating*: their two points for a euchre cannot end the game, but if you pass, a "
    "loner can."
)
_EUCHRE_POINTS = 2


def convention(outlook: Outlook, move: Action, over: Action) -> str | None:
    """A sentence that names the convention which `move` follows and `over` does not, if any."""
    if isinstance(move, Order | Call):
        return _of_bid(outlook, move, over)
    if isinstance(move, Play | Discard) and isinstance(over, Play | Discard):
        bit = BIT[outlook.sight.trump]
        return _of_card(outlook, bit[move.card], bit[over.card])
    return None


def _of_bid(outlook: Outlook, bid: Order | Call, over: Action) -> str | None:
    view, hand = outlook.view, outlook.view.hand
    if hand.upcard is None or not (hand.bidding and view.variant.has_partners):
        return None
    if isinstance(bid, Order):
        return DONATING if over == Pass() and _donates(outlook, bid) else None
    if bid.suit is NO_TRUMP or (isinstance(over, Call) and over.suit is bid.suit):
        return None
    same_colour = bid.suit is hand.upcard.suit.next
    if same_colour and view.seat == hand.eldest:
        return (
            f"This is calling *next*: the dealer's side turned down {hand.upcard.suit.word}, so "
            "they are less likely to hold the bowers of that colour."
        )
    if view.seat == hand.eldest and isinstance(over, Call) and over.suit is hand.upcard.suit.next:
        return (
            "*Next*, the other suit of the colour turned down, helps a thin hand, but does not "
            "make up for a stronger suit."
        )
    if not same_colour and view.variant.are_partners(view.seat, hand.dealer):
        return (
            f"This is *crossing*: your partner turned down {hand.upcard.suit.word}, so their "
            "strength is more likely to be in the other colour."
        )
    return None


def _donates(outlook: Outlook, bid: Order) -> bool:
    """Whether the bid expects a euchre, which the game can bear and a loner's march cannot."""
    view, rules = outlook.view, outlook.view.hand.rules
    if rules.hands or rules.win_by_two or bid.alone:
        return False
    they_need = rules.points - view.score[view.variant.side_of(view.hand.dealer)]
    return (
        view.hand.dealer in view.variant.opponents_of(view.seat)
        and _EUCHRE_POINTS < they_need <= lone_march_points(view.variant)
        and outlook[bid].chance(Outcome.EUCHRE, making=True) > 0.5
    )


def _of_card(outlook: Outlook, card: int, rival: int) -> str | None:
    sight, hand = outlook.sight, outlook.view.hand
    if sight.trump is NO_TRUMP:
        return None
    left, right = (BIT[sight.trump][bower(sight.trump)] for bower in (left_bower, right_bower))
    spends_guard = sight.hand & TRUMPS == left | rival and rival < left and not card & TRUMPS
    if spends_guard and sight.theirs & TRUMPS & -left == right:
        return (
            "This is *guarding the left*: your small trump can go under the right bower, which "
            "then does not catch your left."
        )
    if hand.phase is Phase.DISCARD:
        suit = CARD[sight.trump][card].suit.singular
        short = empties_suit(sight, card) and not empties_suit(sight, rival)
        return f"Throwing your only {suit} is called *short-suiting*." if short else None
    partner_last = len(hand.trick) == 1 and sight.allied(sight.playing[-2], outlook.view.seat)
    declines = rival & TRUMPS and not (card | sight.led) & TRUMPS and not card & sight.led
    if len(sight.playing) == 4 and partner_last and declines:
        return "*Trust your partner*: they play last, and may take it without costing you a trump."
    return None
