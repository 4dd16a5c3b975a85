"""A move at a table: once only, and never a misplay by accident."""

from dataclasses import replace

from bot.tables.seating import come_back, seated
from euchre.actions import Action, Move
from euchre.game import Game
from euchre.legality import objection
from euchre.refusal import Refusal
from euchre.seats import Seat
from euchre.views import SeatView
from storage.model import Reason, Status, Table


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
        raise Refusal(
            "No cards are dealt yet. Wait for four players, or `/table start` with computers."
        )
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
    """`decision` is a button's number; a typed move has none."""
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
    just_back = table.returned == table.decision  # they may not have seen what a stand-in did
    if action not in hand.legal(seat) and (just_back or _repeats(table.game, seat, action)):
        raise objection(hand.public, seat, hand.held[seat], action)
    game = table.game.after(seat, action)
    typist = seat if in_dm and decision is None else None
    return replace(table, game=game, last_interaction_id=interaction_id, typist=typist)


def _repeats(game: Game, seat: Seat, action: Action) -> bool:
    """Whether this is the seat's last move over again, even if a new hand has been dealt since."""
    own = [move for hand in game.hands[-2:] for move in hand.moves if move.seat == seat]
    return own[-1:] == [Move(seat, action)]


def computer_to_move(table: Table) -> Seat | None:
    turn = table.game.turn
    if table.status is Status.PLAYING and turn is not None and not table.present(turn):
        return turn
    return None


def level_of(table: Table, seat: Seat) -> str:
    """Who plays a seat that no person is playing. Walking away from a ranked game never pays."""
    if table.holder(seat) is None:
        return table.level
    return "simple" if table.competitive else "expert"


def by_computer(table: Table, action: Action, decision: int) -> Table:
    """Dropped if the position has changed, or the seat's player has come back."""
    seat = computer_to_move(table)
    if seat is None or decision != table.decision:
        return table
    return replace(table, game=table.game.after(seat, action))
