"""Why one card is better than another: the first thing that is true of it and not of its rival."""

from collections.abc import Iterator

from euchre.cards import NO_TRUMP, Card, Rank, Suit, suit_of
from euchre.players.forecast import Outlook
from euchre.players.masks import ACES, BEATS, BIT, SUIT, TRUMPS, highest
from euchre.players.sight import EUCHRED, MADE, MARCHED, Sight
from euchre.players.thrift import sure_ending
from euchre.scoring import Outcome
from euchre.views import Phase, SeatView

MAKES_SURE = "This makes sure of"
NO_RULE = "No simple rule decides this"  # how a reason begins that has no fact to give

# What the fact is, so that two cards can be compared, and its sentence.
_Fact = tuple[str, str]


def card_reason(view: SeatView, card: Card, over: Card | None) -> str:
    """One sentence for playing, discarding or giving `card` rather than `over`."""
    trump = view.hand.trump
    assert trump
    if len(view.cards) == 1:
        return "It is your last card."
    if len(view.legal) == 1:
        return f"You must follow suit, and it is your only {suit_of(card, trump).singular}."
    sight = Sight(view)
    if sight.settled:
        return "The score of this hand is settled, whatever you play."
    shared = dict(_facts(sight, over, card)) if over else {}
    own = (sentence for fact, sentence in _facts(sight, card, over) if fact not in shared)
    return next(own, None) or _by_chances(view, card, over)


def _facts(sight: Sight, card: Card, over: Card | None) -> Iterator[_Fact]:
    """What can be said for a card, the weightiest first."""
    trump, phase = sight.trump, sight.view.hand.phase
    suit = suit_of(card, trump)
    bit, rival = BIT[trump][card], BIT[trump][over] if over else 0
    if phase is Phase.GIVE:
        if bit & TRUMPS and bit << 1 > sight.hand:
            yield "top", "It is your best trump, and your partner must take the tricks alone."
        return
    if phase is Phase.DISCARD:
        yield from _discarding(sight, bit, rival, suit, over)
        return
    if over:
        yield from _certain(sight, bit)
    if not sight.led:
        yield from _leading(sight, bit, rival, suit)
    elif sight.goes_ahead(bit):
        yield from _going_ahead(sight, bit, rival)
    else:
        yield from _staying_under(sight, bit, rival, suit, over)


def _certain(sight: Sight, card: int) -> Iterator[_Fact]:
    ending = sure_ending(sight, card)
    if ending == (MARCHED if sight.making else EUCHRED):
        result = "all five tricks" if sight.making else "the euchre"
        yield "the best ending", f"{MAKES_SURE} {result}, however the other cards lie."
    if ending != (EUCHRED if sight.making else MARCHED):
        result = "the three tricks that you need" if sight.making else "a trick, to stop the march"
        yield "not the worst ending", f"{MAKES_SURE} {result}."


def empties_suit(sight: Sight, card: int) -> bool:
    """Whether giving up this side card leaves a trump for a suit that may yet be led."""
    alone = sight.hand & SUIT[card] == card and not card & TRUMPS
    return alone and bool(sight.hand & TRUMPS and sight.unseen & SUIT[card])


def _discarding(
    sight: Sight, card: int, rival: int, suit: Suit, over: Card | None
) -> Iterator[_Fact]:
    if rival & TRUMPS and not card & TRUMPS:
        yield "keeps trumps", "This keeps all your trumps."
    if rival & SUIT[card] & BEATS[card]:
        yield "keeps the higher", f"This keeps your higher {suit.singular}."
    if over and over.rank is Rank.ACE and not rival & TRUMPS:
        yield "keeps an ace", f"This keeps your {over.name}, which can take a trick."
    if empties_suit(sight, card):
        yield "void", f"This leaves you no {suit.word}, so you can play a trump when they are led."


def _leading(sight: Sight, card: int, rival: int, suit: Suit) -> Iterator[_Fact]:
    contract, theirs = sight.view.hand.contract, sight.theirs
    assert contract
    draws = card & TRUMPS and theirs & TRUMPS
    if draws and sight.secures(card):
        yield (
            "top",
            "The other side cannot beat this trump, and must spend theirs if they have any.",
        )
    if card & TRUMPS and not draws:
        yield "secure", "The other side has no trumps left, so they cannot take this trick."
    elif sight.secures(card) and sight.trump is NO_TRUMP:
        yield "secure", f"The other side has no higher {suit.singular}, so it cannot lose."
    elif sight.secures(card) and not card & TRUMPS:
        no_higher = f"The other side has no higher {suit.singular} and no trumps"
        yield "secure", f"{no_higher}, so it cannot lose."
    if draws and sight.making and sight.view.seat != contract.maker:
        yield "draws", "Your partner named trump, so leading one helps to draw the other side's."
    elif draws and sight.hand & ~TRUMPS:
        yield "draws", "Leading a trump draws out other trumps, which makes your other cards safer."
    if card & TRUMPS:
        return
    if not theirs & BEATS[card] & ~TRUMPS and theirs & SUIT[card] and theirs & TRUMPS:
        no_higher = f"The other side has no higher {suit.singular}"
        yield "master", f"{no_higher}, so they need a trump to beat it."
    if sight.partners & TRUMPS and not sight.partners & SUIT[card]:
        yield "ruff", f"Your partner has no {suit.word} and may be able to trump this."
    if contract.alone and not sight.making and rival & ACES and not rival & SUIT[card]:
        yield (
            "saves an ace",
            "Against a loner, save your ace to beat their last card, and lead a suit that your "
            "partner may win or trump.",
        )
    top, out = highest(sight.hand & SUIT[card]), sight.unseen & SUIT[card]
    if top != card and (out & BEATS[top]).bit_count() == 1:
        yield (
            "drives out",
            f"Only one {suit.singular} that is out beats your best, and this may drive it out.",
        )
    if contract.alone and not sight.making and rival & TRUMPS and not sight.secures(rival):
        yield "keeps trumps", "Do not lead a trump into a loner: kept back, it may stop the march."
    if empties_suit(sight, card):
        yield "void", f"It is your only {suit.singular}, so afterwards you can trump that suit."
    if rival & TRUMPS and not sight.secures(rival):
        yield (
            "keeps trumps",
            "Your trump could be beaten if you led it, and this keeps it for later.",
        )


def _going_ahead(sight: Sight, card: int, rival: int) -> Iterator[_Fact]:
    needed = not sight.ours or sight.threats & BEATS[sight.best] & ~BEATS[card]
    if needed and sight.secures(card):
        if sight.ours:
            yield "secure", "Your partner's card could still be beaten, and this one cannot."
        elif not card & sight.led:
            yield "secure", "You cannot follow suit, and this trump takes the trick."
        else:
            yield "secure", "The other side cannot beat it, so it wins the trick for your side."
    if rival & SUIT[card] & BEATS[card]:
        if sight.secures(card):
            yield "cheaper", "It takes the trick as surely as your higher card, which you keep."
        else:
            yield "cheaper", "It puts you ahead in the trick, and keeps your higher card for later."
    if rival and sight.goes_ahead(rival) and sight.threats & BEATS[rival] & ~BEATS[card]:
        yield "higher", "It is harder for an opponent after you to beat."
    if needed and sight.ours:
        yield "ahead", "Your partner's card could still be beaten, and this is harder to beat."
    elif needed and card & sight.led:
        yield "ahead", "It beats every card played so far, so the other side must go higher to win."
    elif needed:
        yield "ahead", "You cannot follow suit, and this trump puts you ahead in the trick."


def _staying_under(
    sight: Sight, card: int, rival: int, suit: Suit, over: Card | None
) -> Iterator[_Fact]:
    can_win = sight.playable & BEATS[sight.best]
    if sight.ours:
        opening = "Your partner is winning the trick"
    else:
        opening = "This lets the trick go" if can_win else "You cannot win this trick"
    stronger = rival & BEATS[card] or (over and over.rank is Rank.ACE)
    if over and stronger:
        joined = "so keep" if sight.ours or not can_win else "and keeps"
        yield "keeps", f"{opening}, {joined} your {over.name} for later."
    if over and not sight.theirs & SUIT[card] and sight.theirs & SUIT[rival] & (rival - 1):
        kept = f"your {over.name} may yet beat a card of theirs"
        yield "dead suit", f"The other side has no {suit.word} left, but {kept}."
    if not card & sight.led and empties_suit(sight, card):
        later = f"throwing your only {suit.singular} lets you trump that suit later"
        yield "void", f"{opening}, and {later}."
    if over and not sight.unseen & SUIT[rival] & BEATS[rival] and not sight.goes_ahead(rival):
        yield "keeps a master", f"{opening}, and your {over.name} is now the best of that suit."


def _by_chances(view: SeatView, card: Card, over: Card | None) -> str:
    """Where no fact tells two cards apart: the result whose chance gains most by the choice."""
    if over is None:
        return "Nothing in sight speaks for it or against it."
    outlook = Outlook(view)
    sight, values = outlook.sight, outlook.values
    mine, other = (outlook[sight.moves[BIT[sight.trump][each]]] for each in (card, over))

    def adds(ending: int, outcome: Outcome) -> float:
        """Measured from the middle result, a point to the makers."""
        likelier = mine.chance(outcome, sight.making) - other.chance(outcome, sight.making)
        return likelier * (values[ending].worth - values[MADE].worth)

    euchre, march = adds(EUCHRED, Outcome.EUCHRE), adds(MARCHED, Outcome.MARCH)
    if max(euchre, march) <= 0:
        return f"{NO_RULE}, but it does a little better as the unseen cards may lie."
    if sight.making:
        aim = "taking three tricks" if euchre > march else "taking all five tricks"
    else:
        aim = "a euchre" if euchre > march else "stopping the march"
    return f"{NO_RULE}, but it gives a better chance of {aim}."
