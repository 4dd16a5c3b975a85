"""The expert of version 1.0, a baseline. It is read from this repository's history with `git`."""

import subprocess
import sys
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from zipfile import ZipFile

from euchre.actions import Action
from euchre.game import Game

COMMIT = "cb9d441"
PACKAGE = "released_players"


@cache
def _expert() -> ModuleType:
    """Its players, under another package name, on today's engine."""
    command = ["git", "archive", "--format=zip", f"{COMMIT}:euchre/players"]
    archive = ZipFile(BytesIO(subprocess.check_output(command, cwd=Path(__file__).parents[2])))
    with TemporaryDirectory() as folder:
        Path(folder, PACKAGE).mkdir()
        for name in archive.namelist():
            source = archive.read(name).replace(b"euchre.players", PACKAGE.encode())
            Path(folder, PACKAGE, name).write_bytes(source)
        sys.path.append(folder)
        return import_module(f"{PACKAGE}.expert")


def move(game: Game, seed: int) -> Action:
    """The move for the seat whose turn it is."""
    assert game.turn is not None
    return _expert().choose(game.seat_view(game.turn), seed)
