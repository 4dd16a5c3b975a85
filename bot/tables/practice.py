"""Practice: one person against computers, in the DM. A guided game has three set hands."""

from dataclasses import replace

from bot.core.model import Person
from bot.tables import rematch, seating
from bot.tables.dealer import Dealer
from bot.tables.kinds import Kind, Tempo
from bot.tables.model import Status, Table, TableFacts
from bot.tables.moves import Stale, dealt_seat, view_for
from bot.tables.set_deals import GUIDED_DEALS, GUIDED_FIRST_DEALER, next_shuffle
from bot.tables.terms import Setup, Terms
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.refusal import Refusal
from euchre.seats import Seat
from euchre.views import SeatView

SETUP = Setup(terms=Terms(turn_seconds=0, casual=True))


def is_practice(table: TableFacts) -> bool:
    return table.kind in (Kind.PRACTICE, Kind.GUIDED)


def new_table(setup: Setup, level: str) -> Table:
    return Table.blank(setup, kind=Kind.PRACTICE, level=level)


def begin(blank: Table, person: Person) -> Table:
    """Deal, with the person sitting South if the table has that seat."""
    places = blank.variant.seat_names
    seat = places.index("South") if "South" in places else None
    return seating.start(seating.sit(blank, person, seat), blank.level)


def guided_table() -> Table:
    return Table(
        kind=Kind.GUIDED,
        game=Game(HouseRules(hands=len(GUIDED_DEALS)), GUIDED_FIRST_DEALER),
        terms=replace(SETUP.terms, quick_finish=False),
        set_deals=GUIDED_DEALS,
        level="simple",
    )


def again(last: Table) -> Table:
    """The rematch of a practice game. After a guided one it is an ordinary game."""
    table = new_table(SETUP if last.kind is Kind.GUIDED else last.setup, last.level)
    return rematch.with_series_of(last, replace(table, follows=last.id))


def waits_for_tap(table: TableFacts, turn: int | None) -> bool:
    """Whether a hand is over and the next is not dealt until the player asks for it."""
    return table.policy.tempo is Tempo.ON_TAP and table.status is Status.PLAYING and turn is None


def deal_next(table: Table, user_id: int, dealer: Dealer) -> Table:
    table = seating.come_back(table, user_id)
    dealt_seat(table, user_id)
    if not waits_for_tap(table, table.game.turn):
        return table  # a doubled tap
    return replace(table, game=table.game.deal(next_shuffle(table, dealer)))


def untouched(table: TableFacts, view: SeatView) -> bool:
    """Whether a practice game is in its first hand, and its player has yet to move."""
    hand = view.hand
    movers = {seat for moves in (hand.bids, *hand.tricks, hand.trick) for seat, _ in moves}
    begun = view.number > 1 or hand.result or view.seat in movers or view.put_away
    return table.kind is Kind.PRACTICE and table.live and not begun


def with_level(table: Table, user_id: int, level: str) -> Table:
    if not untouched(table, view_for(table, user_id)):
        raise Refusal("The game has begun. `/practice level:` chooses the next one's computers.")
    return replace(table, level=level)


def last_choice(table: Table, seat: Seat) -> Table | None:
    """The table just before this seat's last real choice, if that may be taken back.

    Only a hand in play can go back, since a finished one may have been laid open.
    """
    if not (table.policy.undo and table.status is Status.PLAYING) or table.game.turn is None:
        return None
    if all(move.seat != seat for move in table.game.hand.moves):
        return None
    choices = table.choices(len(table.game.hands) - 1)
    own = [game for _, game, mover in choices if mover == game.turn == seat]
    return replace(table, game=own[-1]) if own else None


def undo(table: Table, user_id: int, decision: int | None) -> Table:
    """Take back this person's last choice, and every move since.

    A button carries the `decision` that it goes back to, so that a doubled tap undoes only once.
    """
    if not table.policy.undo:
        raise Refusal("A move can be taken back only in a practice game.")
    then = last_choice(table, dealt_seat(table, user_id))
    if decision is not None and (then is None or decision != then.decision):
        raise Stale
    if then is None:
        raise Refusal("There is no choice of yours to take back in this hand.")
    claims = tuple(claim for claim in table.claims if claim < then.decision)
    return replace(then, ahead=(), claims=claims, undos=table.undos + 1)
