"""Practice: one person and three computers, in the DM. A guided game has three set hands."""

from dataclasses import replace

from bot.core.model import Person
from bot.tables import rematch, seating
from bot.tables.dealer import Dealer
from bot.tables.model import Status, Table, TableFacts
from bot.tables.moves import dealt_seat
from bot.tables.set_deals import GUIDED_DEALS, GUIDED_FIRST_DEALER, next_shuffle
from bot.tables.terms import new_table, terms_of
from euchre.game import Game
from euchre.house_rules import HouseRules
from storage.core.preferences import ServerSettings

SOUTH = 2
TERMS = ServerSettings(turn_seconds=0)


def is_practice(table: TableFacts) -> bool:
    return table.channel_id is None and table.daily is None


def begin(blank: Table, person: Person) -> Table:
    return seating.start(seating.sit(replace(blank, casual=True), person, SOUTH), blank.level)


def guided_table() -> Table:
    game = Game(HouseRules(hands=len(GUIDED_DEALS)), GUIDED_FIRST_DEALER)
    return Table(game=game, turn_seconds=0, level="simple", guided=True, quick_finish=False)


def again(last: Table) -> Table:
    """The rematch of a practice game. After a guided one it is an ordinary game."""
    terms = TERMS if last.guided else terms_of(last)
    table = new_table(terms, level=last.level, follows=last.id)
    return rematch.with_series_of(last, table)


def waits_for_tap(table: TableFacts, turn: int | None) -> bool:
    """Whether a hand is over and the next is not dealt until the player asks for it."""
    return is_practice(table) and table.status is Status.PLAYING and turn is None


def deal_next(table: Table, user_id: int, dealer: Dealer) -> Table:
    table = seating.come_back(table, user_id)
    dealt_seat(table, user_id)
    if not waits_for_tap(table, table.game.turn):
        return table  # a doubled tap
    return replace(table, game=table.game.deal(next_shuffle(table, dealer)))
