"""The `euchre` command, run as a host would run it."""

import asyncio
import os
from typing import NamedTuple

from tests.loopback.process import EUCHRE, INHERITED


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def environment(**settings):
    return {name: os.environ[name] for name in INHERITED if name in os.environ} | settings


async def run_euchre(folder, *arguments, typed="", **settings):
    process = await asyncio.create_subprocess_exec(
        EUCHRE,
        *map(str, arguments),
        cwd=folder,
        env=environment(**settings),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    out, err = await process.communicate(typed.encode())
    assert b"Traceback" not in err, err.decode()
    return Outcome(process.returncode, out.decode(), err.decode())
