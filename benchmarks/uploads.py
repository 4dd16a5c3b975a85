"""Upload the costliest sheets to the running bot, while a member keeps asking for a picture.

python -m benchmarks.uploads [TITLE ...]
"""

import asyncio
import sys
import tempfile
import time
from contextlib import suppress

import psutil
from aiohttp import web
from aiohttp.test_utils import TestServer

from benchmarks.heavy_sheets import FILES
from tests.loopback import ROOMY, BotProcess, Loopback, Person
from tests.loopback.interactions import COMMAND

ATTACHMENT, MB = 11, 2**20
GAME = {"team1_a": "A", "team1_b": "B", "team2_a": "C", "team2_b": "D"}


def upload(organiser, channel, url, size):
    data = organiser._invocation(channel, "league undo", {})
    file = {"id": "1", "filename": "sheet", "size": size, "url": url, "proxy_url": url}
    option = {"name": "file", "type": ATTACHMENT, "value": "1"}
    data["options"] = [{"name": "import", "type": 1, "options": [option]}]
    return organiser._interact(COMMAND, channel, data | {"resolved": {"attachments": {"1": file}}})


async def chart_seconds(discord, member, channel):
    start, asked = time.monotonic(), member.command(channel, "stats", guest="A")
    await discord.until(lambda: asked.message and asked.message.attachments, 60)
    return time.monotonic() - start


async def measure(title, directory):
    data = FILES[title]()

    async def download(request):
        return web.Response(body=data)

    files = web.Application()
    files.router.add_get("/sheet", download)
    async with Loopback(limits=ROOMY) as discord, TestServer(files, host="127.0.0.1") as server:
        channel = discord.add_channel(discord.add_guild())
        organiser = Person(discord, "Olive", channel.guild, organiser=True)
        async with BotProcess(discord, directory) as bot:
            await organiser.command(
                channel, "league record", **GAME, team1_score=10, team2_score=7
            ).answer()
            await chart_seconds(discord, organiser, channel)
            process = psutil.Process(bot.pid)
            others, resting = process.children(), process.memory_info().rss
            reading, growth, charts = 0, 0, []

            async def ask_for_charts():
                while True:
                    member = Person(discord, "Ann", channel.guild)
                    charts.append(await chart_seconds(discord, member, channel))
                    await asyncio.sleep(1)

            start = time.monotonic()
            sent = upload(organiser, channel, str(server.make_url("/sheet")), len(data))
            asking = asyncio.create_task(ask_for_charts())
            while not (sent.message and sent.message.content):
                growth = max(growth, process.memory_info().rss - resting)
                for child in set(process.children()) - set(others):
                    with suppress(psutil.NoSuchProcess):
                        reading = max(reading, child.memory_info().rss)
                await asyncio.sleep(0.05)
            seconds = time.monotonic() - start
            asking.cancel()
    return (
        f"{seconds:5.1f} s, reader {reading / MB:3.0f} MB, bot +{growth / MB:3.0f} MB, "
        f"slowest of {len(charts):2} charts {max(charts, default=0):.1f} s  "
        f"{sent.message.content[:40]!r}"
    )


def main():
    for title in sys.argv[1:] or FILES:
        with tempfile.TemporaryDirectory() as directory:
            print(f"{title:30}{asyncio.run(measure(title, directory))}", flush=True)


if __name__ == "__main__":
    main()
