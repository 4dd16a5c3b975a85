"""Finished games, stored without a client."""

from dataclasses import replace
from datetime import date
from random import Random

from bot.core.runtime.timing import Timeouts
from bot.services import follow_up_games
from bot.tables.dealer import Dealer
from bot.tables.pace import Pace
from bot.tables.service import Tables
from euchre.players import simple

NOW, FIRST_DAY = 2e9, date(2033, 5, 18)


def tables_on(db, now=NOW):
    return follow_up_games(Tables(db, lambda: now, Dealer(Random(0)), Pace(), Timeouts()))


async def played(tables, table, also=None):
    """Opened, and played to the end as Simple would, with every move counted as a person's."""

    def step(table):
        game = table.game
        if game.turn is None:
            return replace(table, game=game.deal(table.set_deals[len(game.hands)]))
        game = game.after(game.turn, simple.choose(game.seat_view(game.turn)))
        return replace(table, game=game, last_interaction_id=table.id * 1000 + table.decision)

    table = await tables.open(table, also)
    while table.live:
        table = await tables.change(table.id, step)
    return table
