"""What one cell means: a name, a number, a round, or a bye."""

import re
import unicodedata

from euchre.league.sheets.limits import MAX_SCORE
from euchre.league.sheets.sheet import UNNAMED_GUEST, quoted
from euchre.refusal import Refusal
from euchre.user_text import tidy

_BYE = re.compile(r"(?i)[-(*\[ ]*(?:bye(?: ?\d| week| round)?|s[ai]t(?:ting)?[ -]out)[-)*\] ]*")
_BLANK = re.compile(r"[-–—?]*|(?i:#?n/a)|NULL|NaN|#(?:REF|VALUE|DIV/0|NUM)!|#NAME\?")
_NUMBER = r"'?\+?(\d{1,9}(?:[.,]\d{1,20})?(?:e[-+]?0?\d)?)"
_COUNT = re.compile(rf"(?i){_NUMBER}(?: ?(?:pts?|points?)\.?)?")
_TWO_SCORES = re.compile(r"(?i)'?(\d{1,9}) ?(?:[-–—−:/,]|to|vs?\.?) ?(\d{1,9})")
_ROUND = re.compile(rf"(?i)(?:round|rd|r|game|table)?[ .#]*{_NUMBER}(?:st|nd|rd|th)?")
_FORFEIT = re.compile(r"(?i)\W*(?:ff?t?|f/f|forfeit.*|w/?o|walk ?over|no[ -]?show|default)\W*")
_LIKE_A_DATE = re.compile(r"(?i)\d{5}|\d+\W\d+\W\d+.*|\d+\W[a-z]{3}.*|[a-z]{3}\W\d+")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_PLAIN_INTEGER = re.compile(r"0|[1-9][0-9]{0,10}")
_CONVERTED = re.compile(
    r"(?i)true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\d[-\d/., ]*"
)
# Strongest first, so that “Smith, Ann & Jones, Bob” parts at the ampersand.
_BETWEEN_PARTNERS = [re.compile(mark) for mark in ("&", "/", r"\+", "(?i) and ", ";", ",", " - ")]
# “Ann, Bob & Cy”. With a surname first there would be a comma on both sides, or an ending like Jr.
_THREE_NAMES = re.compile(
    r"(?i)[^,&]+,(?! ?(?:[js]r|i+|\w)\.? ?(?:&| and ))[^,&]+(?:, ?)?(?:&| and )[^,&]+"
)

_FILL_IN = r"(?:sub(?:stitute)?|ghost|dummy|spare)"
_UNNAMED = re.compile(rf"(?i)\(?{_FILL_IN}\.?(?: ?#?\d)?\)?")
_MARKED = re.compile(rf"(?i)\*?([^*]+?) ?(?:\*{{1,3}}|[(\[](?:{_FILL_IN}|guest)\b[^)\]]*[)\]])?")

FOUR_PLAYERS_ONLY = "A score sheet holds games of four players, not six-handed ones."


def clean(cell: str) -> str:
    """The cell tidied, and freed from the `="007"` in which some programs wrap text."""
    text = tidy(cell)
    formula = _TEXT_FORMULA.fullmatch(text)
    return formula[1] if formula else text


class UnknownTeam(Refusal):
    """A cell that should name two partners has one name, which is no known team's."""


def is_bye(cell: str) -> bool:
    return _BYE.fullmatch(cell) is not None


def is_blank(cell: str) -> bool:
    """Whether the cell is empty, or holds what people write for nothing."""
    return _BLANK.fullmatch(cell) is not None


def person_in(name: str) -> str:
    """Whom a name stands for: `Sue (sub)` is Sue, `Bob*` is Bob, and `Sub` is an unnamed guest."""
    marked = _MARKED.fullmatch(name)
    name = marked[1] if marked else name
    return UNNAMED_GUEST if _UNNAMED.fullmatch(name) else name


def guarded(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet or our reader would take it for more."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    """The inverse of `guarded`. An apostrophe that guards nothing is part of the text."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell


def _needs_guard(text: str) -> bool:
    if not text or _PLAIN_INTEGER.fullmatch(text):
        return False
    bare = tidy(text)
    first = unicodedata.normalize("NFKC", bare[:1])[:1]
    risky = text[0].isspace() or (first.isascii() and not first.isalpha()) or first in "€£¥−"
    risky = risky or person_in(bare) != bare
    return risky or is_bye(bare) or is_blank(bare) or _CONVERTED.fullmatch(bare) is not None


def read_count(cell: str, what: str) -> int | None:
    """A score or a number of loners; None for a blank."""
    if is_blank(cell):
        return None
    count = _whole_number(_COUNT.fullmatch(cell))
    if count is None or count > MAX_SCORE:
        refuse_forfeit(cell)
        raise Refusal(f"the {what} {quoted(cell)} is not a whole number from 0 to {MAX_SCORE}.")
    return count


def refuse_forfeit(cell: str) -> None:
    if _FORFEIT.fullmatch(cell):
        raise Refusal(f"{quoted(cell)} is a forfeit, not a game that was played.")


def _whole_number(match: re.Match[str] | None) -> int | None:
    number = float(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number.is_integer() else None


def is_two_scores(cell: str) -> bool:
    """Whether the cell is like `10-7`, and not a number like `10,0`."""
    return _TWO_SCORES.fullmatch(cell) is not None and not _COUNT.fullmatch(cell)


def split_scores(cell: str) -> tuple[str, str]:
    """The two halves of `10-7`."""
    if is_blank(cell):
        return "", ""
    match = _TWO_SCORES.fullmatch(cell)
    if match is None:
        refuse_forfeit(cell)
        cause = f"the score {quoted(cell)} is not two numbers like 10-7."
        if _LIKE_A_DATE.fullmatch(cell):
            cause += (
                " Spreadsheets turn those into dates, so format the column as text or give each "
                "side a column."
            )
        raise Refusal(cause)
    return match[1], match[2]


def split_partners(cell: str) -> tuple[str, str]:
    """The two names in `Ann & Bob`."""
    if is_blank(cell):
        return "", ""
    cause = f"the team {quoted(cell)} is not two names like Ann & Bob"
    if _THREE_NAMES.fullmatch(cell):
        raise Refusal(f"{cause}, but three. {FOUR_PLAYERS_ONLY}")
    for mark in _BETWEEN_PARTNERS:
        if len(names := mark.split(cell)) == 2:
            return names[0].strip(), names[1].strip()
        if len(names) > 2:
            raise Refusal(f"{cause}, but {len(names)}. {FOUR_PLAYERS_ONLY}")
    raise UnknownTeam(f"{cause}, nor a team that has been entered.")


def read_round(cell: str) -> str | None:
    """The name of a week, round or table: `Round 3`, `03` and `3.0` are all `3`."""
    if is_blank(cell):
        return None
    number = _whole_number(_ROUND.fullmatch(cell))
    return unguarded(cell) if number is None else str(number)
