"""What the bidding and the cards played suggest about who holds what."""

from euchre.actions import Action, Play
from euchre.cards import BENNY, NO_TRUMP, Card, Suit, left_bower, right_bower, suit_of
from euchre.players.forecast import Outlook
from euchre.players.masks import BIT, CARD, SUIT, TRUMPS, highest
from euchre.seats import Seat
from euchre.tricks import led_suit
from euchre.views import SeatView

_LIKELY = 0.55  # the chance from which a card is said to lie with one player


def reading(outlook: Outlook, move: Action, over: Action) -> str | None:
    """One sentence about the unseen cards that bears on the choice between two cards."""
    sight = outlook.sight
    if not (isinstance(move, Play) and isinstance(over, Play)) or sight.settled:
        return None
    own, other = (suit_of(each.card, sight.trump) for each in (move, over))
    led = led_suit(outlook.view.hand.trick, sight.trump)
    if (led or own is not other) and (shown_out := _shown_out(outlook, led or other)):
        return shown_out
    return _top_trump(outlook) if sight.trump in (own, other) else None


def player_called(view: SeatView, seat: Seat) -> str:
    """Another player, by where they sit: `your partner`, `the player on your left`."""
    hand, variant = view.hand, view.variant
    if variant.players == 2:
        return "your opponent"
    if variant.partners_of(view.seat) == (seat,):
        return "your partner"
    if hand.contract and seat == hand.contract.maker:
        return "the maker"
    places = {1: "on your left", -1: "on your right", 2: "two to your left", 3: "opposite"}
    places[-2] = "two to your right"
    return "the player " + next(
        w for n, w in places.items() if variant.left_of(view.seat, n) == seat
    )


def _shown_out(outlook: Outlook, suit: Suit) -> str | None:
    """Of an opponent who has yet to play to this trick, and cannot follow a side suit."""
    view, sight = outlook.view, outlook.sight
    if sight.trump in (suit, NO_TRUMP):
        return None
    cards = SUIT[BIT[sight.trump][Card(view.variant.cards[0].rank, suit)]]
    for seat in sight.playing[1 : len(sight.playing) - len(view.hand.trick)]:
        may_trump = sight.unseen & TRUMPS & ~sight.lacks[seat]
        if sight.lacks[seat] & cards and may_trump and not sight.allied(seat, view.seat):
            who = player_called(view, seat).capitalize()
            return f"{who} has already failed to follow {suit.word}, and may trump them."
    return None


def _top_trump(outlook: Outlook) -> str | None:
    """Where the best trump that is still out probably lies, and what points there."""
    view, sight, contract = outlook.view, outlook.sight, outlook.view.hand.contract
    top = highest(sight.unseen & TRUMPS)
    if not (top and contract) or top < highest(sight.hand & TRUMPS):
        return None
    card, chances = CARD[sight.trump][top], outlook.holders()[top]
    seat = max(chances, key=chances.__getitem__)
    if chances[seat] < _LIKELY or sight.lacks[seat] & top or seat not in sight.playing:
        return None
    who = player_called(view, seat).capitalize()
    if card == view.hand.upcard and seat == view.hand.dealer:
        return f"{who} picked up {_trump_called(card, sight.trump)}, and has not played it."
    why = ", having named trump" if seat == contract.maker else ", going by the bids and the play"
    return f"{who} probably holds {_trump_called(card, sight.trump)}{why}."


def _trump_called(card: Card, trump: Suit) -> str:
    names = {right_bower(trump): "right bower", left_bower(trump): "left bower", BENNY: "Benny"}
    return f"the {names.get(card, card.name)}"
