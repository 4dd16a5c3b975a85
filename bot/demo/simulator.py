"""simcord with a clock that moves only when told to. Tests run on it too."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord
import simcord

from bot.client import EuchreBot
from bot.settings import Settings

# The simulator has no rate limits to keep to, and a frozen clock would never refill a budget.
OFFLINE = Settings(requests_per_second=1e9, shard_count=1, workers=1)


class Simulator(simcord.Env):
    """Overrides two private methods, which is why simcord is pinned."""

    async def restart_bot(self, bot: Any = None) -> None:
        self.tell_the_time(bot)
        await super().restart_bot(bot)

    def tell_the_time(self, bot: EuchreBot) -> None:
        """As the `Date` of Discord's reply to logging in does. simcord sends no headers."""
        clock = bot.services.clock
        clock.ticks = lambda: self.now().timestamp()
        clock.note(clock.ticks())

    def _schedule_timer(self, *args: Any, **kwargs: Any) -> None:
        """simcord would also ring each timer in real time, and wait for those due soon."""

    async def _settle_internal(self, **options: Any) -> None:
        # simcord would allow a start only 5 seconds, which a busy machine can exceed.
        await super()._settle_internal(**{**options, "idle": 0.001, "timeout": self.settle_timeout})


@asynccontextmanager
async def simulating(bot: EuchreBot) -> AsyncIterator[Simulator]:
    """Run `bot`, and whichever bots it is restarted as."""
    simulator = Simulator(bot, settle_timeout=60)
    simulator.tell_the_time(bot)
    await simulator.start()
    try:
        yield simulator
    finally:
        await simulator.shutdown()
        if isinstance(simulator.bot, EuchreBot):
            simulator.bot.services.stop()


def words_of(message: discord.Message) -> str:
    """Everything that a message says, top to bottom, as Markdown."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title or "", embed.description or ""]
        parts += [f"**{field.name}**\n{field.value}" for field in embed.fields]
        parts.append(embed.footer.text or "")
    return "\n".join(filter(None, parts))


def buttons_of(message: discord.Message) -> list[discord.Button]:
    return [
        button
        for row in message.components
        for button in getattr(row, "children", ())
        if isinstance(button, discord.Button)
    ]
