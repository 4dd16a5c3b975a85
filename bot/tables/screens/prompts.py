"""The first lines of a player's hand, which say what is asked of them."""

from bot.core.screens.faces import Faces
from bot.tables.deadlines import expires_at
from bot.tables.model import Presence, Sitter, Status
from bot.tables.screens import sides, status
from bot.tables.screens.pages import PublicTable
from euchre.actions import Call, Order
from euchre.cards import SUITS, Card, suit_of
from euchre.tricks import led_suit
from euchre.views import Phase, SeatView


def prompt(table: PublicTable, sitter: Sitter, view: SeatView, faces: Faces) -> list[str]:
    """The first lines, which are also what a notification shows."""
    hand, narrator = view.hand, status.narrator(table, faces, view.seat)
    if table.status is Status.FINISHED:
        verdict = status.verdict(table, narrator)
        return [f"## 🏆 {verdict}" if sides.leads(view) else f"🏆 **{verdict}**"]
    motion = status.motion_lines(table, status.narrator(table, faces))
    if interruption := status.interruption(table):
        headline = f"**{interruption}**"
    elif hand.result:
        headline = f"**{status.hand_number(view)} is over.**"
    elif sitter.presence is Presence.AWAY:
        headline = "**You timed out, so a stand-in is playing your cards.**"
    elif table.turn is None:
        headline = status.playing_itself(table, hand, narrator)
    elif table.turn != view.seat:
        headline = f"{_sitting_out(view)}Waiting for **{narrator.names[table.turn]}**."
    else:
        hurry = table.terms.turn_seconds and table.nudged == table.decision
        clock = f" A stand-in takes over {status.moment(expires_at(table))}." if hurry else ""
        headline = f"👉 **Your turn: {task(view)}.**{clock}"
        if rule := _unusual_rule(view):
            headline += f"\n-# {rule}"
    return [headline, *motion]


def ahead_line(chosen: Card | None, faces: Faces) -> str:
    if chosen:
        return f"✅ {faces.card(chosen)} will be played for you. Only you know."
    return "-# You can choose your card now."


def _sitting_out(view: SeatView) -> str:
    if view.hand.owes_best(view.seat):
        return "Your partner plays alone, and you will give them a card. "
    return "Your partner plays alone, so you sit out. " if view.hand.sits_out(view.seat) else ""


def task(view: SeatView) -> str:
    hand = view.hand
    match hand.phase:
        case Phase.ROUND_ONE:
            return _first_bid(view)
        case Phase.ROUND_TWO if hand.dealer_stuck:
            return f"you are stuck, so call a suit{' or no trump' * hand.rules.no_trump}"
        case Phase.ROUND_TWO:
            return "call trump, or pass" if len(view.legal) > 1 else "pass"
        case Phase.BLIND_CALL:
            return "call trump without looking"
        case Phase.ALONE:
            return f"go alone, or keep your {sides.partner_word(view.variant)}"
        case Phase.DEFEND:
            return "defend alone, or keep your partner"
        case Phase.GIVE:
            return "give your partner your best card"
        case Phase.DISCARD:
            return "discard any one card"
        case Phase.PLAY:
            return _card_to_play(view)
        case _:
            return status.task(hand)


def _first_bid(view: SeatView) -> str:
    assert view.hand.upcard
    if not _may_order(view):
        return "pass"
    alone = "" if Order() in view.legal else " and go alone"
    return f"make {view.hand.upcard.suit.word} trump{alone}, or pass"


def _may_order(view: SeatView) -> bool:
    return any(isinstance(action, Order) for action in view.legal)


def _card_to_play(view: SeatView) -> str:
    hand = view.hand
    assert hand.trump
    if (led := led_suit(hand.trick, hand.trump)) is None:
        return "lead a card"
    # Where a renege is let happen, following suit is the player's to remember.
    if hand.rules.misplays == "penalise":
        return f"{led.word} were led"
    can_follow = any(suit_of(card, hand.trump) is led for card in view.cards)
    return f"follow {led.word}" if can_follow else "play any card"


def _unusual_rule(view: SeatView) -> str | None:
    """The rule that takes a usual choice away on this turn, or adds an unusual one."""
    hand = view.hand
    if hand.phase is Phase.BLIND_CALL:
        return "The Benny is turned up, so nobody bids. You see your cards once you have called."
    if hand.phase is Phase.DEFEND:
        return "A euchre scores 4 by yourself, and 2 together."
    if not (hand.bidding and hand.upcard):
        return None
    if hand.phase is Phase.ROUND_TWO:
        barred = [s for s in SUITS if s is not hand.upcard.suit and Call(s) not in view.legal]
    elif not _may_order(view):
        barred = [hand.upcard.suit]
    elif hand.must_order_alone(view.seat):
        return "Canadian loner: the dealer's partner may order up only with **Go alone…**"
    else:
        return None
    if not barred:
        return None
    borrowed = "The left bower and the Benny do" if hand.rules.joker else "The left bower does"
    *others, last = (suit.word for suit in barred)
    suits = f"{', '.join(others)} or {last}" if others else last
    return f"Must hold trump: you have no {suits} to make trump with. {borrowed} not count."
