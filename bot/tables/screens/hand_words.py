"""The text of a player's hand: what is asked of them, their cards, and how the hand stands."""

from collections.abc import Iterator

from bot.core.screens.faces import Faces
from bot.core.screens.names import escaped
from bot.tables.deadlines import expires_at
from bot.tables.model import Presence, Sitter, Status
from bot.tables.screens import status
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import seat_names
from euchre.cards import left_bower, suit_of
from euchre.narration import Narrator
from euchre.seats import Seat, partner_of, side_of
from euchre.tricks import Trick, led_suit, winning
from euchre.views import Phase, SeatView

_SHORT_NAME = 10


def prompt(table: PublicTable, sitter: Sitter, view: SeatView, faces: Faces) -> list[str]:
    """The first lines, which are also what a notification shows."""
    hand, narrator = view.hand, status.narrator(table, faces, view.seat)
    if table.status is Status.FINISHED:
        verdict, us = status.verdict(table, narrator), side_of(view.seat)
        won = view.score[us] > view.score[1 - us]
        return [f"## 🏆 {verdict}" if won else f"🏆 **{verdict}**"]
    motion = status.motion_lines(table, status.narrator(table, faces))
    if interruption := status.interruption(table):
        headline = f"**{interruption}**"
    elif hand.result:
        headline = f"**{status.hand_number(view)} is over.**"
    elif sitter.presence is Presence.AWAY:
        headline = "**You timed out, so a stand-in is playing your cards.**"
    elif table.turn is None:
        headline = status.playing_itself(hand)
    elif table.turn != view.seat:
        idle = "Your partner plays alone, so you sit out. " if hand.sits_out(view.seat) else ""
        headline = f"{idle}Waiting for **{narrator.names[table.turn]}**."
    else:
        hurry = table.terms.turn_seconds and table.nudged == table.decision
        clock = f" A stand-in takes over {status.moment(expires_at(table))}." if hurry else ""
        headline = f"👉 **Your turn: {_task(view)}.**{clock}"
    return [headline, *motion]


def _task(view: SeatView) -> str:
    hand = view.hand
    if hand.dealer_stuck:
        return "you are stuck, so call a suit"
    if hand.phase is Phase.ROUND_ONE and hand.upcard:
        return f"make {hand.upcard.suit.word} trump, or pass"
    if hand.phase is Phase.ROUND_TWO:
        return "call trump, or pass"
    if hand.phase is Phase.DISCARD:
        return "discard any one card"
    if hand.phase is not Phase.PLAY:
        return status.task(hand)
    assert hand.trump
    if (led := led_suit(hand.trick, hand.trump)) is None:
        return "lead a card"
    # Where a renege is let happen, following suit is the player's to remember.
    if hand.rules.misplays == "penalise":
        return f"{led.word} were led"
    can_follow = any(suit_of(card, hand.trump) is led for card in view.cards)
    return f"follow {led.word}" if can_follow else "play any card"


def position(table: PublicTable, view: SeatView, faces: Faces) -> Iterator[str]:
    """The cards, large, and then all that the picture shows which a move depends on."""
    hand, narrator = view.hand, status.narrator(table, faces, view.seat)
    if view.cards:
        yield f"{'#' if faces.emojis else '###'} {faces.cards(view.cards)}"
    if hand.result:
        yield narrator.result(hand)
    elif hand.contract:
        yield _trump(view, faces)
    elif hand.upcard:
        yield _upcard(view, narrator, faces)
    else:
        yield narrator.deal(hand)
    if hand.trick and not hand.result:
        yield f"-# {_trick(table, view, hand.trick, faces)}"
    elif hand.tricks:
        assert hand.trump
        ours = side_of(winning(hand.tricks[-1], hand.trump).seat) == side_of(view.seat)
        whose = "ours" if ours else "theirs"
        yield f"-# Last trick {whose}: {_trick(table, view, hand.tricks[-1], faces)}"
    elif hand.contract and not hand.result:
        yield f"-# {' '.join(contract_lines(view, narrator, faces))}"
    elif not hand.result and (bidding := narrator.bidding(hand)):
        yield f"-# {bidding[-1]}"
    yield f"-# {' · '.join(_counts(view))} · Game {table.id}"


def _trump(view: SeatView, faces: Faces) -> str:
    trump = view.hand.trump
    assert trump
    bower, words = left_bower(trump), f"**{status.trump_heading(view, faces)}**"
    if bower not in view.cards:
        return words
    if view.legal and led_suit(view.hand.trick, trump) in (trump, bower.suit):
        # This is when it surprises: it must follow trump, and cannot follow its own suit.
        return (
            f"{words}\n-# Your {faces.card(bower)} is the left bower, so it is a {trump.singular}."
        )
    return f"{words}, {faces.card(bower)} too."


def contract_lines(view: SeatView, narrator: Narrator, faces: Faces) -> Iterator[str]:
    """Who made trump, and what followed from that."""
    hand, contract = view.hand, view.hand.contract
    assert contract
    alone = ", alone" if contract.alone else ""
    yield f"{who(contract.maker, view, narrator)} made {contract.trump.word}{alone}."
    if hand.picked_up and hand.upcard:
        yield f"{who(hand.dealer, view, narrator)} picked up {faces.card(hand.upcard)}."
    if contract.lone_defender is not None:
        yield f"{who(contract.lone_defender, view, narrator)} chose to defend alone."


def _upcard(view: SeatView, narrator: Narrator, faces: Faces) -> str:
    hand = view.hand
    assert hand.upcard
    turned = "turned up" if hand.phase is Phase.ROUND_ONE else "turned down"
    return f"{who(hand.dealer, view, narrator)} dealt and {turned} {faces.named_card(hand.upcard)}."


def _trick(table: PublicTable, view: SeatView, trick: Trick, faces: Faces) -> str:
    """Without long names, to fit one line of a phone. A crown marks the winning card."""
    assert view.hand.trump
    names = [escaped(n) if len(n) <= _SHORT_NAME else "Opponent" for n in seat_names(table)]
    names[view.seat], names[partner_of(view.seat)] = "You", "Partner"
    best = winning(trick, view.hand.trump).seat if len(trick) > 1 else None
    return " · ".join(f"{names[s]} {faces.card(card)}{'👑' * (s == best)}" for s, card in trick)


def _counts(view: SeatView) -> Iterator[str]:
    hand, us = view.hand, side_of(view.seat)
    if (contract := hand.contract) and not hand.result:
        ours = side_of(contract.maker) == us
        if contract.alone:
            yield "Our loner" if ours else "Their loner"
        else:
            yield "We called" if ours else "They called"
        yield f"Tricks {hand.tricks_won(us)}–{hand.tricks_won(1 - us)}"
    yield score(view)
    if hand.rules.hands:
        yield status.hand_number(view)


def score(view: SeatView) -> str:
    """`Ahead 5–2`, with the reader's side first."""
    us = side_of(view.seat)
    ours, theirs = view.score[us], view.score[1 - us]
    state = "Tied" if ours == theirs else "Ahead" if ours > theirs else "Behind"
    if view.game_over and ours != theirs:
        state = "Won" if ours > theirs else "Lost"
    return f"{state} {ours}–{theirs}"


def who(seat: Seat, view: SeatView, narrator: Narrator) -> str:
    """A name, with how its owner stands to the reader."""
    role = "partner" if seat == partner_of(view.seat) else "opponent"
    return "You" if seat == view.seat else f"{narrator.names[seat]} ({role})"
