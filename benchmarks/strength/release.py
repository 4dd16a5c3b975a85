"""The players of release 1.1, as baselines. They are read from this repository's history.

They play on their own engine, which follows the hand by its stored form. If `RELEASE_FOLDER` names
a folder that `unpack` has filled, they are imported from there, where they may have been compiled.
"""

import os
import subprocess
import sys
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any
from zipfile import ZipFile

from euchre.actions import Action, read_action
from euchre.game import Game

COMMIT = "ce24d00"
PACKAGE = "released"


def unpack(folder: Path) -> None:
    """Write the release's `euchre` package into a folder, under another name."""
    command = ["git", "archive", "--format=zip", f"{COMMIT}:euchre"]
    archive = ZipFile(BytesIO(subprocess.check_output(command, cwd=Path(__file__).parents[2])))
    archive.extractall(folder / PACKAGE)
    for path in (folder / PACKAGE).rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"from euchre", f"from {PACKAGE}".encode()))


@cache
def _folder() -> TemporaryDirectory[str]:
    folder = TemporaryDirectory()
    unpack(Path(folder.name))
    sys.path += [*filter(None, [os.environ.get("RELEASE_FOLDER")]), folder.name]
    return folder


def module(name: str) -> ModuleType:
    _folder()
    return import_module(f"{PACKAGE}.{name}")


def as_released(game: Game) -> Any:
    """A game of the standard rules, from its latest hand, on the release's engine."""
    hand, before = game.hand, game.as_of(-2).score if len(game.hands) > 1 else (0, 0)
    rules = module("house_rules").HouseRules(points=game.rules.points, hands=game.rules.hands)
    shuffle = module("dealing").Shuffle.from_text(hand.shuffle.as_text())
    theirs = module("game").Game(rules, hand.public.dealer, before).deal(shuffle)
    for seat, action in hand.moves:
        theirs = theirs.after(seat, module("actions").read_action(str(action)))
    return theirs


def move(level: str, game: Game, seed: int) -> Action:
    """That level's move for the seat whose turn it is."""
    assert game.turn is not None
    if len(legal := game.hand.legal(game.turn)) == 1:
        return legal[0]
    view = as_released(game).seat_view(game.turn)
    return read_action(str(module("players.levels").choose(level, view, seed)))
