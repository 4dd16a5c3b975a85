"""Lines that the board and the hands have in common."""

from dataclasses import replace

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Style, button_id
from bot.tables.deadlines import expires_at
from bot.tables.model import Motion, Presence, Reason, Status
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import COMPUTER, escaped_seat_names
from bot.tables.screens.sides import dashed
from bot.tables.terms import Setup
from euchre.cards import NO_TRUMP
from euchre.house_rules import HouseRules
from euchre.narration import Narrator, counted
from euchre.quick_finish import tricks_to_certainty
from euchre.scoring import TRICKS_TO_MAKE
from euchre.seats import Seat
from euchre.tricks import Trick, winning
from euchre.views import Phase, PublicHand, PublicView

TASKS = {
    Phase.CUT: "cut or knock",
    Phase.ROUND_ONE: "order it up or pass",
    Phase.ROUND_TWO: "call trump or pass",
    Phase.BLIND_CALL: "call trump without looking",
    Phase.ALONE: "say whether to go alone",
    Phase.DISCARD: "discard",
    Phase.GIVE: "give partner a card",
    Phase.DEFEND: "say whether to defend alone",
    Phase.PLAY: "play",
}
_WHY = {
    Reason.AGREED: "the players agreed",
    Reason.ORGANISER: "an organiser said so",
    Reason.DESERTED: "everyone has gone",
    Reason.IDLE: "nobody else joined",
    Reason.DAY_OVER: "the day is over",
    Reason.REMOVED: "I was removed from the server",
    Reason.OUT_OF_REACH: "nobody has tapped for a while",
    Reason.MOVED: "it moved to a thread",
}


def narrator(table: PublicTable, faces: Faces, reader: Seat | None = None) -> Narrator:
    """A narrator that calls the reader "you", if they have a seat."""
    names = [
        "You" if seat == reader else name for seat, name in enumerate(escaped_seat_names(table))
    ]
    return Narrator(names, faces.card, reader)


def task(hand: PublicHand) -> str:
    """What the player on turn is to do."""
    if hand.phase is Phase.ROUND_ONE and hand.turn == hand.dealer:
        return "pick it up or pass"
    if hand.phase is Phase.ROUND_ONE and hand.turn is not None and hand.must_order_alone(hand.turn):
        return "order it up alone or pass"
    return "call trump" if hand.dealer_stuck else TASKS[hand.phase]


def playing_itself(table: PublicTable, hand: PublicHand, narrator: Narrator) -> str:
    if table.claimed(hand, table.decision):
        leader = (hand.trick or hand.tricks[-1])[0].seat
        return f"{narrator.names[leader]} claimed the rest, and cannot be beaten."
    if not tricks_to_certainty(hand):
        return "There is one card each left, so the hand plays itself."
    if hand.makers_tricks < TRICKS_TO_MAKE:
        return "The makers are euchred, so the rest plays itself."
    return "The makers have made it but cannot take all five, so the rest plays itself."


def taker(hand: PublicHand, trick: Trick, narrator: Narrator) -> str:
    """Who took a finished trick, why, and for which side."""
    assert hand.contract
    seat, reader = winning(trick, hand.contract.trump).seat, narrator.reader
    if len(team := hand.contract.team_of(seat)) == 1:
        return narrator.taker(hand, trick)
    if reader is not None:
        whose = "us" if reader in team else "them"
    else:
        whose = "the makers" if seat in hand.contract.makers else "the defenders"
    return f"{narrator.taker(hand, trick).removesuffix('.')}, for {whose}."


def moment(at: float) -> str:
    """A timestamp that Discord counts down by itself, such as `in 2 minutes`."""
    return f"<t:{int(at)}:R>"


def goal(rules: HouseRules) -> str:
    return counted(rules.hands, "hand") if rules.hands else f"first to {rules.points}"


def hand_number(view: PublicView) -> str:
    of = f" of {view.hand.rules.hands}" if view.hand.rules.hands else ""
    return f"Hand {view.number}{of}"


def trump_heading(view: PublicView, faces: Faces) -> str:
    """What is trump or, until that is settled, what has become of the upcard."""
    hand = view.hand
    if hand.trump is NO_TRUMP:
        return "No trump, and no bowers"
    if hand.trump:
        return f"{faces.suit(hand.trump)} are trump"
    if hand.result:
        return "Nobody made trump"
    if hand.upcard is None:
        return "Not dealt yet"
    if hand.benny_turned_up:
        return f"{faces.named_card(hand.upcard)} turned up"
    return f"{faces.suit(hand.upcard.suit)} turned {'down' if hand.turned_down else 'up'}"


def terms(table: PublicTable) -> list[str]:
    """The ways in which this table differs from the standard one."""
    # A competition shows its own series, and `standing` says whether a game is casual.
    best_of = 1 if table.arranged else table.terms.best_of
    return Setup(table.rules, replace(table.terms, best_of=best_of, casual=False)).differences()


def standing(table: PublicTable) -> str:
    stopped = ", stopped early" if table.reason is Reason.STOPPED and table.night_id else ""
    return (table.policy.label or ("ranked" if table.ranked else "casual")) + stopped


def footer(table: PublicTable) -> str:
    computers = [] if all(map(table.holder, table.variant.seats)) else [f"{table.level} computers"]
    parts = [f"Game {table.id}", standing(table), *computers, *terms(table)]
    return " · ".join(parts)


def interruption(table: PublicTable) -> str | None:
    """Why play is not going on, if it is not."""
    if table.reason is None:
        return None
    why = _WHY[table.reason]
    if table.status is Status.ENDED:
        return f"Closed without a result: {why}."
    if table.reason in (Reason.AGREED, Reason.ORGANISER):
        return f"Paused: {why}. Play resumes {moment(expires_at(table))}."
    if table.reason is Reason.OUT_OF_REACH:
        return f"Paused: {why}. Any tap goes on. It closes {moment(expires_at(table))}."
    return f"Paused: {why}. The table closes {moment(expires_at(table))}."


def absences(table: PublicTable, narrator: Narrator) -> list[str]:
    return [
        f"{COMPUTER} A stand-in plays for {narrator.names[seat]}, who "
        + ("timed out." if holder.presence is Presence.AWAY else "left.")
        for seat in table.variant.seats
        if (holder := table.holder(seat)) and holder.presence is not Presence.HERE
    ]


def motion_lines(table: PublicTable, narrator: Narrator) -> list[str]:
    if table.motion is None:
        return []
    if table.status is Status.LOBBY:
        return ["✋ A player asks to close this table."]
    wish = "pause" if table.motion is Motion.PAUSE else "end the game without a result"
    who = " and ".join(map(narrator.side, table.motion_sides))
    who = f"One of {who}" if table.variant.has_partners else who
    return [f"✋ {who} {'asks' if len(table.motion_sides) == 1 else 'ask'} to {wish}."]


def table_buttons(table: PublicTable) -> tuple[Button, ...]:
    """Answers to a motion, or the way out of a pause."""
    if table.motion:
        agree, decline = (button_id("motion", table.id, table.motion, yes) for yes in (1, 0))
        style = Style.RISKY if table.motion is Motion.END else Style.GOOD
        return Button(f"Agree to {table.motion}", agree, style), Button("Refuse", decline)
    if table.live and table.reason is Reason.OUT_OF_REACH:
        return (Button("Play on", button_id("hand", table.id, 0), Style.GOOD),)
    if table.status is Status.PAUSED and table.reason in (Reason.AGREED, Reason.ORGANISER):
        return (Button("Resume", button_id("resume", table.id), Style.GOOD),)
    return ()


def verdict(table: PublicTable, narrator: Narrator) -> str:
    """How a finished game came out."""
    assert table.view
    score = table.view.score
    figures = dashed(tuple(sorted(score, reverse=True)))
    if score.count(max(score)) > 1:
        return f"A tie, {figures}."
    return f"{narrator.wins(score.index(max(score)))} {figures}!"


def after_game_buttons(table: PublicTable) -> tuple[Button, ...]:
    buttons = []
    if table.policy.rematch:
        buttons.append(Button("Rematch", button_id("rematch", table.id), Style.GOOD))
    if table.status is Status.FINISHED and not table.policy.shared_deals:
        buttons.append(Button("Download record", button_id("record", table.id)))
    return tuple(buttons)
