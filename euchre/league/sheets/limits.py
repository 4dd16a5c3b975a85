"""How much a score sheet may hold."""

from euchre.refusal import Refusal

MB = 1024 * 1024
MAX_BYTES = 10 * MB
MAX_UNPACKED_BYTES = 100 * MB
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 20_000_000
MAX_TABS = 100
MAX_PLAYERS = 10_000
MAX_NAME_LENGTH = 100
MAX_SCORE = 999
HEADER_WITHIN = 30


def over_limit(what: str) -> Refusal:
    """The refusal of a file that has more than `what`."""
    return Refusal(f"The file has more than {what}. Split it, and import each part.")
