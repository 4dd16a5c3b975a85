"""`euchre serve` with its waits cut short, so that a fault costs a test a moment."""

import sys
from functools import partial
from random import Random

REQUEST_SECONDS = 1


def hasten():
    import discord

    from bot import client
    from bot.delivery import lane, outlet
    from bot.interactions import replies
    from storage import postgres

    async def identify_at_once(*arguments, **options):
        pass

    outlet._REQUEST_SECONDS = REQUEST_SECONDS
    replies._DEFER_SECONDS = 0.75
    lane._TROUBLE_SECONDS = (0.1,)
    postgres._STATEMENT_SECONDS = postgres._CONNECT_SECONDS = 2
    client.Dealer = partial(client.Dealer, Random(0))
    client.Pace = partial(client.Pace, board=0, sweep=float(sys.argv[1]))
    client.EuchreBot.before_identify_hook = identify_at_once
    options = client.rate_limit_options
    client.rate_limit_options = lambda: options() | {"guild_ready_timeout": 0.2}
    discord.backoff.ExponentialBackoff.delay = lambda self: 0.1


if __name__ == "__main__":
    from bot.cli.main import main

    hasten()
    sys.exit(main(["serve"]))
