"""The text of a player's hand below its prompt: their cards, and how the hand stands."""

from collections.abc import Iterator

from bot.core.screens.faces import Faces
from bot.core.screens.names import escaped
from bot.tables.screens import sides, status
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import seat_names
from euchre.cards import BENNY, NO_TRUMP, left_bower
from euchre.narration import Narrator
from euchre.seats import Seat
from euchre.tricks import Trick, led_suit, winning
from euchre.views import SeatView

_SHORT_NAME = 10


def position(table: PublicTable, view: SeatView, faces: Faces) -> Iterator[str]:
    """The cards, large, and then all that the picture shows which a move depends on."""
    hand, narrator = view.hand, status.narrator(table, faces, view.seat)
    yield from cards_and_trump(view, narrator, faces)
    if hand.trick and not hand.result:
        yield f"-# {trick_line(table, view, hand.trick, faces)}"
    elif hand.tricks:
        whose = "ours" if hand.takers[-1] in (view.seat, *sides.partners(view)) else "theirs"
        yield f"-# Last trick {whose}: {trick_line(table, view, hand.tricks[-1], faces)}"
    elif hand.contract and not hand.result:
        yield f"-# {' '.join(contract_lines(view, narrator, faces))}"
    elif hand.bidding and (bidding := narrator.bidding(hand)):
        yield f"-# {bidding[-1]}"
    yield f"-# {' · '.join(_counts(view, narrator))} · Game {table.id}"


def cards_and_trump(view: SeatView, narrator: Narrator, faces: Faces) -> Iterator[str]:
    """The cards, large, and under them trump, the upcard or the result."""
    hand = view.hand
    if view.cards:
        yield f"{'#' if faces.emojis else '###'} {faces.cards(view.cards)}"
    if hand.result:
        yield narrator.result(hand)
    elif hand.contract:
        yield _trump(view, faces)
    elif hand.upcard:
        yield upcard_line(view, narrator, faces)
        if BENNY in view.cards:
            yield f"-# Your {faces.card(BENNY)} is the joker: the highest trump, in any suit."
    else:
        yield narrator.deal(hand)


def _trump(view: SeatView, faces: Faces) -> str:
    trump = view.hand.trump
    assert trump
    bower, words = left_bower(trump), f"**{status.trump_heading(view, faces)}**"
    # This is when it surprises: it must follow trump, and cannot follow its own suit.
    surprising = view.legal and led_suit(view.hand.trick, trump) in (trump, bower.suit)
    if surprising and bower in view.cards:
        why = f"Your {faces.card(bower)} is the left bower, so it is a {trump.singular}."
        return f"{words}\n-# {why}"
    also = " and ".join(faces.card(card) for card in (BENNY, bower) if card in view.cards)
    return f"{words}, {also} too." if also else words


def contract_lines(view: SeatView, narrator: Narrator, faces: Faces) -> Iterator[str]:
    """Who made trump, and what followed from that."""
    hand, contract = view.hand, view.hand.contract
    assert contract
    made = "called no trump" if contract.trump is NO_TRUMP else f"made {contract.trump.word}"
    blind, alone = " without looking" * hand.benny_turned_up, ", alone" * contract.alone
    yield f"{sides.who(contract.maker, view, narrator)} {made}{blind}{alone}."
    if hand.picked_up and hand.upcard:
        yield f"{sides.who(hand.dealer, view, narrator)} picked up {faces.card(hand.upcard)}."
    if contract.lone_defender is not None:
        yield f"{sides.who(contract.lone_defender, view, narrator)} chose to defend alone."
    if view.given:
        gave = "Your partner gave you" if view.seat == contract.maker else "You gave them"
        yield f"{gave} {faces.card(view.given)}."
    elif hand.partner_gave:
        yield "The loner took partner's best."


def upcard_line(view: SeatView, narrator: Narrator, faces: Faces) -> str:
    hand = view.hand
    assert hand.upcard
    dealer, way = sides.who(hand.dealer, view, narrator), "down" if hand.turned_down else "up"
    return f"{dealer} dealt and turned {way} {faces.named_card(hand.upcard)}."


def trick_line(table: PublicTable, view: SeatView, trick: Trick, faces: Faces) -> str:
    """Who played what, without long names, so as to fit a phone. A crown marks the winning card."""
    assert view.hand.trump
    names, partners = seat_names(table), sides.partners(view)

    def called(seat: Seat) -> str:
        if seat == view.seat:
            return "You"
        short = len(names[seat]) <= _SHORT_NAME
        if seat in partners and not (short and partners[1:]):
            return "Partner"
        return escaped(names[seat]) if short else "Opponent"

    best = winning(trick, view.hand.trump).seat if len(trick) > 1 else None
    return " · ".join(f"{called(s)} {faces.card(card)}{'👑' * (s == best)}" for s, card in trick)


def _counts(view: SeatView, narrator: Narrator) -> Iterator[str]:
    hand = view.hand
    if (contract := hand.contract) and not hand.result:
        ours = view.seat in contract.makers
        if not view.variant.has_partners:
            helpers = (
                f", {narrator.names[seat]} defends with you" for seat in sides.partners(view)
            )
            yield f"{narrator.names[contract.maker]} called{''.join(helpers)}"
        elif contract.alone:
            yield "Our loner" if ours else "Their loner"
        else:
            yield "We called" if ours else "They called"
        yield f"Tricks {sides.dashed(sides.tricks(view))}"
    yield sides.score(view, narrator)
    if hand.rules.hands:
        yield status.hand_number(view)
