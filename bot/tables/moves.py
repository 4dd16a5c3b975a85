"""A move at a table: once only, and never a misplay by accident."""

from dataclasses import replace

from bot.tables import ahead
from bot.tables.kinds import Kind
from bot.tables.model import Reason, Status, Table
from bot.tables.seating import come_back, seated
from bot.tables.taught_moves import check_taught
from euchre.actions import Action, Move, Play
from euchre.claims import from_the_top, has_the_rest
from euchre.game import Game
from euchre.legality import objection
from euchre.players import simple
from euchre.quick_finish import tricks_to_certainty
from euchre.refusal import Refusal
from euchre.scoring import TRICKS
from euchre.seats import Seat
from euchre.views import Phase, SeatView


class Stale(Refusal):
    """The move was meant for a moment that has passed."""

    def __init__(self) -> None:
        super().__init__("The game had already moved on, so that changed nothing.")


def view_for(table: Table, user_id: int) -> SeatView:
    """What this person may know of the hand in play."""
    return table.game.seat_view(dealt_seat(table, user_id))


def dealt_seat(table: Table, user_id: int) -> Seat:
    """This person's seat in a game under way. Refuses anyone who holds no cards there."""
    sitter = seated(table, user_id)
    if table.status is Status.LOBBY:
        raise Refusal("No cards are dealt yet. Wait for more players, or `/table start` now.")
    return sitter.seat


def by_person(
    table: Table,
    user_id: int,
    action: Action,
    *,
    interaction_id: int,
    decision: int | None = None,
    in_dm: bool = False,
) -> Table:
    """Make a move or, with a card that is typed before its turn, choose it ahead.

    `decision` is a button's number; a typed move has none.
    """
    table = come_back(table, user_id)
    seat = dealt_seat(table, user_id)
    if table.status is Status.PAUSED and table.reason is not Reason.DESERTED:
        until = "" if table.reason is Reason.REMOVED else " `/table resume` goes on."
        raise Refusal(f"The table is paused.{until}")
    # A typed move has no number, but its id tells when it was sent, by Discord's own clock.
    typed_too_early = decision is None and interaction_id <= table.last_interaction_id
    if typed_too_early or decision not in (None, table.decision):
        raise Stale
    hand = table.game.hand
    check_not_played_for(table, seat, action)
    held = isinstance(action, Play) and action.card in hand.held[seat]
    if isinstance(action, Play) and held and ahead.may_choose(table, user_id):
        view = ahead.on_its_turn(table.game.seat_view(seat))
        if action not in view.legal:
            raise objection(view.hand, seat, view.cards, action)
        return ahead.with_choice(table, seat, action.card, interaction_id)
    if table.kind is Kind.GUIDED:
        check_taught(table.game.seat_view(seat), action)
    just_back = table.returned == table.decision  # they may not have seen what a stand-in did
    if action not in hand.legal(seat) and (just_back or _repeats(table.game, seat, action)):
        raise objection(hand.public, seat, hand.held[seat], action)
    game = table.game.after(seat, action)
    typist = seat if in_dm and decision is None else None
    return replace(table, game=game, last_interaction_id=interaction_id, typist=typist)


def decision_in_trick(table: Table, trick_number: int) -> int:
    """The present decision, for a button that holds good as long as its trick is in play."""
    hand = table.game.hand.public
    if not hand.trick or trick_number != ahead.trick_number(hand, table.decision):
        raise Stale
    return table.decision


def take_back(table: Table, user_id: int, interaction_id: int) -> Table:
    """Withdraw a card that was chosen ahead."""
    seat = dealt_seat(table, user_id)
    if not table.chosen(seat):
        raise Stale
    return ahead.with_choice(table, seat, None, interaction_id)


def may_claim(view: SeatView) -> bool:
    """Whether to offer **The rest are mine**. Where a renege is let happen, nothing is certain."""
    return len(view.cards) > 1 and view.hand.rules.misplays == "block" and has_the_rest(view)


def claim(table: Table, user_id: int, *, interaction_id: int, decision: int | None) -> Table:
    """Lead the top card of a hand that takes the rest, which then plays itself."""
    view = view_for(table, user_id)
    if decision not in (None, table.decision):
        raise Stale
    if not may_claim(view):
        raise Refusal(
            "You can claim the rest when it is your lead, and none of the cards still out can "
            "beat yours. I show a button then."
        )
    lead = Play(from_the_top(view)[0])
    after = by_person(table, user_id, lead, interaction_id=interaction_id, decision=decision)
    return replace(after, claims=(*table.claims, table.decision))


def automatic_move(table: Table) -> Action:
    """The next move of a game that is being played out. A claim is led from the top."""
    assert table.game.turn is not None
    view = table.game.seat_view(table.game.turn)
    if table.claimed(view.hand, table.decision) and not view.hand.trick:
        return Play(from_the_top(view)[0])
    return simple.choose(view)


def check_not_played_for(table: Table, seat: Seat, action: Action) -> None:
    """Refuses kindly a card that quick finish has just played, or is about to."""
    if table.plays_itself:
        raise Refusal("No need: the rest of this hand plays itself.")
    # The next hand may have been dealt while they were typing.
    hands = [hand.public for hand in table.game.hands[-2:] if hand.public.tricks]
    if isinstance(action, Play) and hands and table.game.hand.public.phase is not Phase.PLAY:
        automatic = hands[-1].tricks[table.settled_after(hands[-1]) or TRICKS :]
        if any((seat, action.card) in trick for trick in automatic):
            raise Refusal(
                f"Your {action.card.name} has been played for you, since there was nothing left "
                "to decide in that hand. No harm done."
            )


def _repeats(game: Game, seat: Seat, action: Action) -> bool:
    """Whether this is the seat's last move over again, even if a new hand has been dealt since."""
    own = [move for hand in game.hands[-2:] for move in hand.moves if move.seat == seat]
    return own[-1:] == [Move(seat, action)]


def computer_to_move(table: Table) -> Seat | None:
    """Whom the bot is to move for: a computer's or absent player's, or by quick finish."""
    waits_for_bot = table.status is Status.PLAYING and table.on_turn is None
    return table.game.turn if waits_for_bot else None


def level_of(table: Table, seat: Seat) -> str:
    """Who plays a seat that no person is playing."""
    if table.holder(seat) is None:
        return table.level
    return table.stand_in


def by_computer(table: Table, action: Action, decision: int) -> Table:
    """Make a move for a seat that no person plays, and finish a trick that decides nothing.

    It is dropped if the position has changed, or the seat's player has come back.
    """
    seat = computer_to_move(table)
    if seat is None or decision != table.decision:
        return table
    table = replace(table, game=table.game.after(seat, action))
    while table.game.hand.public.trick and no_suspense(table):
        assert table.game.turn is not None
        table = replace(table, game=table.game.after(table.game.turn, automatic_move(table)))
    return table


def no_suspense(table: Table) -> bool:
    """Whether a hand plays itself to a known end, so that its cards may fall a trick at a time."""
    hand = table.game.hand.public
    return table.plays_itself and bool(
        tricks_to_certainty(hand) or table.claimed(hand, table.decision)
    )
