"""The text of a player's hand: what is asked of them, their cards, and how the hand stands."""

from collections.abc import Iterator

from bot.screens import status
from bot.screens.faces import Faces
from bot.screens.names import escaped_names, seat_names
from bot.screens.pages import PublicTable
from bot.tables.deadlines import expires_at
from euchre.cards import left_bower, suit_of
from euchre.narration import Narrator
from euchre.seats import Seat, partner_of, side_of
from euchre.tricks import Trick, led_suit, winning
from euchre.views import Phase, SeatView
from storage.model import Presence, Sitter, Status

_SHORT_NAME = 10


def prompt(table: PublicTable, sitter: Sitter, view: SeatView, faces: Faces) -> list[str]:
    """The first lines, which are also what a notification shows."""
    hand, narrator = view.hand, status.narrator(table, faces, view.seat)
    if table.status is Status.FINISHED:
        return [f"🏆 **{status.verdict(table, narrator)}**"]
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
        hurry = table.turn_seconds and table.nudged == table.decision
        clock = f" A stand-in takes over {status.moment(expires_at(table))}." if hurry else ""
        headline = f"👉 **Your turn: {_task(view)}.**{clock}"
    return [headline, *motion]


def _task(view: SeatView) -> str:
    hand = view.hand
    if hand.dealer_stuck:
        return "you are stuck, so call a suit"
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
        whose = "Our" if ours else "Their"
        yield f"-# {whose} trick: {_trick(table, view, hand.tricks[-1], faces)}"
    elif not hand.result and (bidding := narrator.bidding(hand)):
        yield f"-# {bidding[-1]}"
    yield f"-# {' · '.join(_counts(view))} · Game {table.id}"


def _trump(view: SeatView, faces: Faces) -> str:
    trump = view.hand.trump
    assert trump
    bower, words = left_bower(trump), f"**{status.trump_heading(view, faces)}**"
    return f"{words}, {faces.card(bower)} too." if bower in view.cards else words


def _upcard(view: SeatView, narrator: Narrator, faces: Faces) -> str:
    hand = view.hand
    assert hand.upcard
    turned = "turned up" if hand.phase is Phase.ROUND_ONE else "turned down"
    return f"{who(hand.dealer, view, narrator)} dealt and {turned} {faces.named_card(hand.upcard)}."


def _trick(table: PublicTable, view: SeatView, trick: Trick, faces: Faces) -> str:
    """With short names, to fit one line of a phone. The winning card's player is in bold."""
    assert view.hand.trump
    names = escaped_names(seat_names(table), _SHORT_NAME)
    names[view.seat], names[partner_of(view.seat)] = "You", "Partner"
    best = winning(trick, view.hand.trump).seat
    names[best] = f"**{names[best]}**"
    return " · ".join(f"{names[seat]} {faces.card(card)}" for seat, card in trick)


def _counts(view: SeatView) -> Iterator[str]:
    hand, us = view.hand, side_of(view.seat)
    if (contract := hand.contract) and not hand.result:
        makers = "Our" if side_of(contract.maker) == us else "Their"
        yield f"{makers} {'loner' if contract.alone else 'call'}"
        yield f"Tricks {hand.tricks_won(us)}–{hand.tricks_won(1 - us)}"
    yield score(view)
    if hand.rules.hands:
        yield status.hand_number(view)


def score(view: SeatView) -> str:
    """`Ahead 5–2`, with the reader's side first."""
    us = side_of(view.seat)
    ours, theirs = view.score[us], view.score[1 - us]
    state = "Tied" if ours == theirs else "Ahead" if ours > theirs else "Behind"
    return f"{'Final score' if view.game_over else state} {ours}–{theirs}"


def who(seat: Seat, view: SeatView, narrator: Narrator) -> str:
    """A name, with how its owner stands to the reader."""
    role = "partner" if seat == partner_of(view.seat) else "opponent"
    return "You" if seat == view.seat else f"{narrator.names[seat]} ({role})"
