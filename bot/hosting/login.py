"""Reaching Discord, or whatever stands in for it, and saying in a line why that failed."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord

from bot.core.api.errors import MustWait
from bot.core.api.internals import api_address, set_addresses, silence_voice_warnings
from bot.settings import Settings
from euchre.refusal import Refusal

HOW_TO_GET_A_TOKEN = """\
There is no DISCORD_TOKEN yet. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intents are needed.
  3. Put DISCORD_TOKEN=the-token in a file called .env in this folder."""

_LOGIN_SECONDS = 60


def use_addresses(settings: Settings) -> None:
    """Point discord.py at Discord, or at whatever the settings put in its place."""
    set_addresses(settings.discord_api_url, settings.discord_gateway_url)
    silence_voice_warnings()


@asynccontextmanager
async def logging_in() -> AsyncIterator[None]:
    """`in_one_line`, and bounded in time."""
    with in_one_line():
        async with asyncio.timeout(_LOGIN_SECONDS):
            yield


@contextmanager
def in_one_line() -> Iterator[None]:
    """Turns a failure to reach Discord into a refusal."""
    try:
        yield
    except discord.LoginFailure:
        raise Refusal(
            "Discord refused DISCORD_TOKEN. Reset it under Bot in the developer portal, "
            "and put the new one in .env."
        ) from None
    except discord.HTTPException as error:
        raise Refusal(f"Discord answered {error.status} at {api_address()}. Try again.") from None
    except discord.GatewayNotFound:
        raise Refusal(f"Discord names no gateway at {api_address()}. Try again.") from None
    except MustWait as limit:
        raise Refusal(f"Discord asks for a wait of {limit.seconds:.0f} seconds.") from None
    except (OSError, aiohttp.ClientError) as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise Refusal(f"Cannot reach Discord at {api_address()}: {cause}.") from None
