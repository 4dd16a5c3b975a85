import io
import os
import sys
from contextlib import contextmanager
from subprocess import PIPE, Popen
from threading import Timer
from typing import NamedTuple

import pytest

from bot.cli.main import main
from tests.support.shared import ROOT


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def euchre(capsys, monkeypatch, tmp_path):
    """Runs the `euchre` command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*argv, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Run(main([str(word) for word in argv]), *capsys.readouterr())

    return run


@pytest.fixture
def piped():
    """Starts the `euchre` command as a process to talk to. One that hangs is ended."""

    @contextmanager
    def start(*argv):
        command = [sys.executable, "-c", "from bot.cli.main import main; main()", *argv]
        buffered = {**os.environ, "PYTHONUNBUFFERED": ""}
        with Popen(
            command, stdin=PIPE, stdout=PIPE, encoding="utf-8", cwd=ROOT, env=buffered
        ) as program:
            watchdog = Timer(60, program.kill)
            watchdog.start()
            try:
                yield program
            finally:
                watchdog.cancel()

    return start
