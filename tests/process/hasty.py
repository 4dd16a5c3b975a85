"""`euchre serve` with its waits cut short, so that a fault costs a test a moment."""

import asyncio
import sys
from random import Random

REQUEST_SECONDS = 1


def main(sweep):
    import discord

    from bot import settings
    from bot.client import EuchreBot
    from bot.core.runtime.timing import Timeouts
    from bot.hosting.serving import serve
    from bot.tables.dealer import Dealer
    from bot.tables.pace import Pace
    from storage.db.database import DatabaseTimeouts

    class HastyBot(EuchreBot):
        def __init__(self, chosen, db):
            super().__init__(
                chosen,
                db,
                dealer=Dealer(Random(0)),
                pace=Pace(chosen.computer_seconds, chosen.next_hand_seconds, board=0, sweep=sweep),
                timeouts=Timeouts(
                    request=REQUEST_SECONDS,
                    picture=REQUEST_SECONDS,
                    defer=0.75,
                    defer_by=50,
                    too_late=60,
                    after_trouble=(0.1,),
                ),
                guild_ready_timeout=0.2,
            )

        async def before_identify_hook(self, shard_id, *, initial=False):
            pass

    discord.backoff.ExponentialBackoff.delay = lambda self: 0.1
    asyncio.run(
        serve(settings.load(), HastyBot, DatabaseTimeouts(connect=2, statement=2), sheds_load=False)
    )


if __name__ == "__main__":
    main(float(sys.argv[1]))
