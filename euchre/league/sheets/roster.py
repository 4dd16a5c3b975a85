"""The players that a file names, and the one spelling that each goes by."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable

from euchre.league.sheets import cells
from euchre.league.sheets.limits import MAX_NAME_LENGTH, MAX_PLAYERS, MAX_SPELLINGS, over_limit
from euchre.league.sheets.names import name_key
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal


class Roster:
    """Every spelling met so far, by the player's key."""

    def __init__(self, members: Iterable[str] = ()) -> None:
        self._members = set(map(name_key, members))
        self._keys: dict[str, str] = {}
        self._uses: Counter[str] = Counter()
        self._first_rows: defaultdict[str, dict[str, int]] = defaultdict(dict)

    def enter(self, cell: str, row: int) -> str:
        """Note a name and give its key, which is empty for a blank."""
        self._uses[cell] += 1
        if (key := self._keys.get(cell)) is not None:
            return key
        name = self._name_in(cell)
        if len(name) > MAX_NAME_LENGTH:
            raise Refusal(f"the name {quoted(name)} is over {MAX_NAME_LENGTH} characters long.")
        key = self._keys[cell] = name_key(name)
        self._first_rows[key][cell] = row
        if len(self._first_rows) > MAX_PLAYERS:
            raise over_limit(f"{MAX_PLAYERS:,} players")
        if len(self._keys) > MAX_SPELLINGS:
            raise over_limit(f"{MAX_SPELLINGS:,} spellings of names")
        return key

    def key(self, cell: str) -> str:
        """The key that a name would have, without noting it."""
        return self._keys.get(cell) or name_key(self._name_in(cell))

    def name(self, key: str) -> str:
        """The player's commonest spelling; between equals, one in mixed case."""
        uses: Counter[str] = Counter()
        for cell in self._first_rows[key]:
            uses[self._name_in(cell)] += self._uses[cell]
        return min(uses, key=lambda name: (-uses[name], name.isupper() or name.islower(), name))

    def repairs(self, players: Container[str]) -> list[str]:
        """A sentence for each other spelling of these players, at the first row that has it."""
        found = []
        for key, first_rows in self._first_rows.items():
            if key in players:
                name = self.name(key)
                found += [
                    (row, f"Row {row}: {quoted(cell)} is read as {quoted(name)}, here and below.")
                    for cell, row in first_rows.items()
                    if cells.unguarded(cell) != name
                ]
        return [sentence for _, sentence in sorted(found)]

    def _name_in(self, cell: str) -> str:
        text = cells.clean(cell)
        name = "" if cells.is_blank(text) else cells.unguarded(text).strip()
        as_it_is = name != text or name_key(name) in self._members
        return name if as_it_is else cells.person_in(name)
