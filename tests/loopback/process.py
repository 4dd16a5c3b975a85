"""The bot as a process of its own."""

import asyncio
import itertools
import os
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

EUCHRE = str(Path(sys.executable).with_name("euchre"))
IDLE_BOT = (sys.executable, str(Path(__file__).with_name("idle_bot.py")))
# Settings for a bot that waits for nothing, to go with `limits.ROOMY`.
UNPACED = {"COMPUTER_SECONDS": 0, "NEXT_HAND_SECONDS": 0, "REQUESTS_PER_SECOND": 10_000}
# Nothing else is inherited, so that no real token, database or proxy can reach the process.
INHERITED = ("PATH", "LANG", "LC_ALL", "TMPDIR", "PYTHONPATH", "LD_LIBRARY_PATH")

_numbers = itertools.count(1)


class BotProcess:
    """`euchre serve` in `directory`, with `settings` as environment variables.

    `async with` starts it, and kills it at the end if it is still running. It may be started again
    after it has ended; the database and the log carry on. `checkout` is another copy of the
    project to serve in place of this one, with this environment's libraries.
    """

    def __init__(self, discord, directory, *, command=(EUCHRE, "serve"), checkout=None, **settings):
        self.database = Path(directory, "euchre.db")
        self.settings = {
            "DISCORD_TOKEN": discord.token,
            "DATABASE_URL": f"sqlite:///{self.database}",
            **{name: str(value) for name, value in settings.items()},
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway_url,
        }
        if checkout:
            # Without `site`, which would add this checkout's modules to the other's `cogs`.
            command = (sys.executable, "-S", "-m", "bot", "serve")
            folders = str(Path(checkout).resolve()), sysconfig.get_path("purelib")
            self.settings["PYTHONPATH"] = os.pathsep.join(folders)
            self.settings["PYTHONPYCACHEPREFIX"] = str(Path(directory, "bytecode"))  # not in it
        self._discord, self._directory, self._command = discord, directory, command
        self._log = Path(directory, f"bot-{next(_numbers)}.log")
        self._process = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, kind, error, traceback):
        await self.kill()
        if error:
            error.add_note(f"The end of the bot's log:\n{self.log[-4000:]}")

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def log(self):
        """All that it has written to standard output and standard error."""
        return self._log.read_text(errors="replace")

    async def launch(self):
        """Start it, without waiting for it to connect."""
        assert not self.running, "the bot is already running"
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                cwd=self._directory,
                env=inherited | {"PYTHONUNBUFFERED": "1"} | self.settings,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self, seconds=60):
        """Start it, and wait until its commands are synced and all its shards are connected."""
        discord = self._discord
        earlier = discord.gateway.identifies

        def ready():
            sessions = [each for each in discord.gateway.connected if each.number > earlier]
            if not (sessions and discord.commands):
                return False
            ids = self.settings.get("SHARD_IDS")
            wanted = map(int, ids.split(",")) if ids else range(sessions[0].shard_count)
            return {session.shard for session in sessions}.issuperset(wanted)

        await self.launch()
        with suppress(TimeoutError):
            await discord.until(lambda: ready() or not self.running, seconds)
        if not (self.running and ready()):
            raise RuntimeError(f"the bot did not start:\n{self.log[-4000:]}")

    async def wait(self, seconds=30):
        """Wait for it to end, and return its exit status."""
        return await asyncio.wait_for(self._process.wait(), seconds)

    async def terminate(self):
        """Send SIGTERM, and return the exit status."""
        self._process.terminate()
        return await self.wait()

    async def kill(self):
        """Send SIGKILL, if it is running."""
        if self.running:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self.wait()
