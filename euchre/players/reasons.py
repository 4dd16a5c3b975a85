"""One plain sentence for a move. It states only what the seat can see, so it fits any player."""

from euchre.actions import (
    Action,
    Call,
    Cut,
    DefendAlone,
    Discard,
    GoUnder,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import Card, Rank, Suit, left_bower, right_bower, suit_of
from euchre.narration import counted
from euchre.players.bidding import Auction, too_good_to_pass
from euchre.players.masks import BEATS, BIT, SUIT, TRUMPS, plain, ranked, sure_tricks
from euchre.players.position import Position, history
from euchre.seats import partner_of, side_of
from euchre.views import Phase, SeatView


def reason_for(view: SeatView, action: Action) -> str:
    """What there is to say for this legal move."""
    match action:
        case Play(card):
            return _play(view, card)
        case Discard(card):
            return _discard(view, card)
        case Order(alone):
            assert view.hand.upcard
            return _naming(view, view.hand.upcard.suit, alone)
        case Call(suit, alone):
            return _naming(view, suit, alone)
        case Pass():
            return _passing(view)
        case Cut():
            return "The pack is shuffled, so cutting and knocking give the same chances."
        case Redeal():
            return "Your hand has no face cards, and the rules let you ask for a new one."
        case GoUnder():
            return "Nines and tens rarely take tricks, and the three buried cards may be better."
        case DefendAlone():
            assert view.hand.trump
            holding = _holding(view.cards, view.hand.trump)
            return f"You hold {holding}, and euchring the loner by yourself scores 4."


def _holding(cards: tuple[Card, ...], trump: Suit) -> str:
    """`3 trumps (with the right bower) and 1 other ace`"""
    trumps = sum(suit_of(card, trump) is trump for card in cards)
    aces = sum(card.rank is Rank.ACE and card.suit is not trump for card in cards)
    bowers = {
        (True, True): " (both bowers)" if trumps == 2 else " (with both bowers)",
        (True, False): " (the right bower)" if trumps == 1 else " (with the right bower)",
        (False, True): " (the left bower)" if trumps == 1 else " (with the left bower)",
        (False, False): "",
    }[right_bower(trump) in cards, left_bower(trump) in cards]
    text = counted(trumps, "trump") + bowers if trumps else "no trumps"
    return f"{text} and {counted(aces, 'other ace')}" if aces else text


def _naming(view: SeatView, trump: Suit, alone: bool) -> str:
    hand, auction, turn = view.hand, Auction(view), len(view.hand.bids)
    takes = hand.phase is Phase.ROUND_ONE and view.seat == hand.dealer
    cards = (*view.cards, auction.upcard) if takes else view.cards
    opening = "With the upcard you have" if takes else f"In {trump.word} you have"
    have = f"{opening} {_holding(cards, trump)}"
    if auction.must_go_alone(turn):
        return f"{have}, and at this table the dealer's partner can only order up alone."
    if alone:
        return f"{have}, and taking all five tricks alone scores 4 instead of 2."
    held = auction.holding(plain(view.cards), trump, turn)
    if (held & TRUMPS).bit_count() >= 3 and not auction.loner_matters(view.seat):
        return f"{have}, and this close to winning a loner would add nothing."
    if sure_tricks(held) >= 3:
        return f"{have}, so the three tricks that you need are certain."
    if too_good_to_pass(held):
        return f"{have}, which is too good a hand to pass."
    if hand.dealer_stuck:
        return f"The dealer may not pass, and in {trump.word} you have {_holding(cards, trump)}."
    if hand.phase is Phase.ROUND_ONE and view.seat == partner_of(hand.dealer):
        return f"{have}, and your partner gains a trump by picking up the {auction.upcard.name}."
    if trump is auction.upcard.suit.next and side_of(view.seat) != side_of(hand.dealer):
        return f"{have}, and a dealer who turns down this colour seldom holds its bowers."
    return f"{have}, and you and your partner need only three tricks between you."


def _passing(view: SeatView) -> str:
    hand = view.hand
    if hand.phase is Phase.CUT:
        return reason_for(view, Cut())
    if hand.phase is Phase.DEFEND:
        return "Two defenders have a better chance of stopping a loner than one."
    assert hand.upcard
    if not any(isinstance(action, Order | Call) for action in view.legal):
        return "At this table you must hold a card of a suit to name it, and you have none to name."
    auction, held, turn = Auction(view), plain(view.cards), len(hand.bids)
    if auction.has_sure_call(held, turn):
        return "Passing leaves the choice to the others, although your hand is good enough to bid."
    if hand.phase is Phase.ROUND_TWO:
        suit = max(auction.offers(held, turn), key=lambda offer: offer.gain).trump
        have = f"In {suit.word}, your best suit, you have {_holding(view.cards, suit)}"
        return f"{have}, and taking fewer than three tricks gives away 2 points."
    trump = hand.upcard.suit
    if view.seat == hand.dealer:
        holding = _holding((*view.cards, hand.upcard), trump)
        return f"With the upcard you would have {holding}, and a euchre gives away 2 points."
    have = f"In {trump.word} you have {_holding(view.cards, trump)}"
    if side_of(view.seat) == side_of(hand.dealer):
        return f"{have}, and your partner can still pick up the {hand.upcard.name}."
    return f"{have}, and ordering up would hand the other side the {hand.upcard.name}."


def _discard(view: SeatView, card: Card) -> str:
    trump = view.hand.trump
    assert trump
    suit = suit_of(card, trump)
    kept = [suit_of(other, trump) for other in view.cards if other != card]
    if suit is trump:
        return f"One card has to go, and this leaves you {counted(kept.count(trump), 'trump')}."
    if suit not in kept and trump in kept:
        return f"This leaves you no {suit.word}, so you can play a trump when they are led."
    if card.rank >= Rank.KING:
        return "One card has to go, and this keeps all your trumps."
    return f"The {card.name} is unlikely to take a trick, and this keeps all your trumps."


def _play(view: SeatView, card: Card) -> str:
    trump = view.hand.trump
    assert trump
    if len(view.cards) == 1:
        return "It is your last card."
    if len(view.legal) == 1:
        return f"You must follow suit, and it is your only {suit_of(card, trump).singular}."
    position, held = history(view.hand)[1], ranked(plain(view.cards), trump)
    unseen = position.live & ~held & ~ranked(plain(view.put_away), trump)
    explain = _follow if position.led else _lead
    return explain(position, BIT[trump][card], held, unseen, suit_of(card, trump))


def _lead(position: Position, card: int, held: int, unseen: int, suit: Suit) -> str:
    seat, possible = position.turn, position.possible
    theirs = unseen & (possible[seat - 1] | possible[seat - 3])
    unbeaten = not theirs & BEATS[card]
    if card & TRUMPS:
        if not theirs & TRUMPS:
            return "The other side has no trumps left, so they cannot take this trick."
        if unbeaten:
            return "The other side cannot beat this trump, and must spend theirs if they have any."
        if not held & ~TRUMPS:
            return "You have only trumps left, and this one may force out a higher one."
        if seat == partner_of(position.maker):
            return "Your partner named trump, so leading one helps to draw the other side's."
        return "Leading a trump draws out other trumps, which makes the other suits safer to win."
    if unbeaten:
        return f"The other side has no higher {suit.singular} and no trumps, so it cannot lose."
    if not theirs & BEATS[card] & ~TRUMPS:
        return f"The other side has no higher {suit.singular}, so they need a trump to beat it."
    if possible[seat - 2] & unseen & TRUMPS and not possible[seat - 2] & card:
        return f"Your partner has no {suit.word} and may be able to trump this."
    if held & SUIT[card] == card and held & TRUMPS:
        return f"It is your only {suit.singular}, so afterwards you can trump that suit."
    if held & TRUMPS:
        return f"Leading a {suit.singular} saves your trumps for later tricks."
    return f"You have no trump to lead, and this may force out a higher {suit.singular}."


def _follow(position: Position, card: int, held: int, unseen: int, suit: Suit) -> str:
    seat, theirs = position.turn, 0
    for _ in range(position.waiting - 1):
        seat = position.following[seat]
        if side_of(seat) != side_of(position.turn):
            theirs |= unseen & position.possible[seat]
    ours = side_of(position.winner) == side_of(position.turn)
    winners = position.playable(held) & BEATS[position.best]
    if card & winners:
        safe = not theirs & BEATS[card]
        if ours:
            if safe and theirs & BEATS[position.best]:
                return "Your partner's card could still be beaten, and this one cannot."
            return "This goes over your partner's card, so the next lead is yours if it holds."
        if not card & position.led:
            outcome = "takes the trick" if safe else "puts you ahead in the trick"
            return f"You cannot follow suit, so you may play a trump, and this one {outcome}."
        if safe:
            cheapest = card == winners & -winners and card != winners
            return (
                "It is your lowest card that takes the trick."
                if cheapest
                else ("The other side cannot beat it, so it wins the trick for your side.")
            )
        return "It beats every card played so far, so the other side must go higher to win."
    if ours:
        opening = "Your partner is winning the trick"
    elif winners:
        return "This lets the trick go for now and keeps a stronger card for a later one."
    else:
        opening = "You cannot win this trick"
    if not card & (position.led | TRUMPS) and held & SUIT[card] == card and held & TRUMPS:
        return f"{opening}, and throwing your only {suit.singular} lets you trump that suit later."
    if held & SUIT[card] & BEATS[card]:
        return f"{opening}, so keep your higher {suit.singular} for later."
    return f"{opening}, so let go of a card that you can spare."
