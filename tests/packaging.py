"""Install the project as a host would, away from the checkout, and run it.

    python -m tests.packaging SCRATCH [PYTHON]

It downloads dependencies, so it is not part of `scripts/test`. The git install is of what is
committed.
"""

import asyncio
import subprocess
import sys
from pathlib import Path

from tests.loopback import ROOMY, UNPACED, BotProcess, Loopback, Party
from tests.support.shared import ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


async def serves_a_game(euchre, folder):
    async with Loopback(limits=ROOMY) as discord:
        channel = discord.add_channel(discord.add_guild())
        async with BotProcess(discord, folder, command=(euchre, "serve"), **UNPACED) as bot:
            party = Party(discord, channel, people=2)
            await party.sit(points=2)
            await party.finish()
            assert await bot.terminate() == 0 and "Traceback" not in bot.log


def check(python, source, folder):
    """`serve` must work with no extra, and the demo with its own."""
    run(python, "-m", "venv", folder)
    pip, euchre = folder / "bin" / "pip", folder / "bin" / "euchre"
    run(pip, "install", f"euchre-bot @ {source}")
    asyncio.run(serves_a_game(euchre, folder))
    run(pip, "install", f"euchre-bot[demo] @ {source}")
    assert "Standings" in run(euchre, "demo", "--watch", "--seed", "1", cwd=folder)
    print(f"{folder.name}: serves a game, and runs the demo")


def main(scratch, python=sys.executable):
    scratch = Path(scratch).resolve()
    # With no flags, `build` makes the sdist and then the wheel from it.
    run(sys.executable, "-m", "build", "--outdir", scratch / "dist", ROOT)
    [wheel] = (scratch / "dist").glob("*.whl")
    check(python, wheel.as_uri(), scratch / "wheel")
    # With a host, which older versions of pip insist on.
    check(python, ROOT.as_uri().replace("file://", "git+file://localhost"), scratch / "git")


if __name__ == "__main__":
    main(*sys.argv[1:])
