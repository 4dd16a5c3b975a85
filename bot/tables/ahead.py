"""Choosing a card for a trick before one's turn. Only its chooser knows of it until it is played.

Until then the table waits for that player as it would for anyone, so nothing public differs.
"""

from dataclasses import replace
from zlib import crc32

from bot.tables.model import ChosenCard, Status, Table
from bot.tables.pace import Pace
from euchre.actions import Play
from euchre.cards import Card
from euchre.legality import legal_actions
from euchre.seats import Seat
from euchre.views import PublicHand, SeatView


def yet_to_follow(hand: PublicHand, seat: Seat) -> bool:
    """Whether a card has been led that this seat has still to play to."""
    played = any(each.seat == seat for each in hand.trick)
    return bool(hand.trick) and not (hand.result or played or hand.sits_out(seat))


def may_choose(table: Table, user_id: int) -> bool:
    """Whether this person can choose now, for a turn that has yet to come."""
    sitter = table.sitter(user_id)
    if table.status is not Status.PLAYING or table.plays_itself or sitter is None:
        return False
    hand, seat = table.game.hand.public, sitter.seat
    waiting = table.present(seat) == sitter and seat != hand.turn
    # Where misplays are penalised, a card out of turn is one.
    return waiting and hand.rules.misplays == "block" and yet_to_follow(hand, seat)


def on_its_turn(view: SeatView) -> SeatView:
    """A follower's view as if their turn had come. The lead alone decides what they may play."""
    hand = replace(view.hand, turn=view.seat)
    return replace(view, hand=hand, legal=legal_actions(hand, view.seat, view.cards))


def trick_number(hand: PublicHand, decision: int) -> int:
    """The decision at which the trick in play was led. Buttons carry it, to be known when stale."""
    return decision - len(hand.trick) + 1


def with_choice(table: Table, seat: Seat, card: Card | None, interaction_id: int) -> Table:
    """The table with this seat's choice made, changed or, with no card, taken back."""
    others = tuple(choice for choice in table.ahead if choice.seat != seat)
    mine = (ChosenCard(seat, card, interaction_id),) if card else ()
    return replace(table, ahead=(*others, *mine))


def without_lapsed(before: Table, table: Table) -> Table:
    """Drop the choices of whoever has played to the trick, or is no longer playing that seat."""

    def stands(choice: ChosenCard) -> bool:
        was, now = before.holder(choice.seat), table.present(choice.seat)
        same_person = was is not None and now is not None and was.user_id == now.user_id
        return table.live and same_person and yet_to_follow(table.game.hand.public, choice.seat)

    return replace(table, ahead=tuple(filter(stands, table.ahead))) if table.ahead else table


def pause(choice: ChosenCard, pace: Pace) -> float:
    """How long after its turn comes a chosen card is played.

    It varies as a person's tap does, by an id that nobody else sees, and never by the cards.
    """
    return pace.computer * (1 + 2 * crc32(str(choice.interaction_id).encode()) / 2**32)


def played(table: Table, choice: ChosenCard) -> Table:
    latest = max(table.last_interaction_id, choice.interaction_id)
    game = table.game.after(choice.seat, Play(choice.card))
    return replace(table, game=game, last_interaction_id=latest, typist=None)


def secret_changes(before: Table, after: Table) -> int:
    """How many changes in a row, ending with this one, only their makers may be shown."""
    chose = before.ahead != after.ahead
    secret = chose and replace(after, ahead=before.ahead, due_at=before.due_at) == before
    return before.secret_changes + 1 if secret else 0
