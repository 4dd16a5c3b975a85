"""Reading a file that is named on the command line."""

from pathlib import Path

from euchre.refusal import Refusal


class UnreadableFile(Refusal):
    """The file is missing, a folder, or not ours to read."""


def contents(name: str, most: int) -> bytes:
    """Of a file over `most` bytes, only enough to be refused for its size."""
    try:
        with Path(name).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise UnreadableFile(f"Cannot read {name}: {error.strerror}.") from None
