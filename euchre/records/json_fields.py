"""JSON from outside, read so that every complaint names the place at fault."""

import json
from dataclasses import dataclass
from typing import Any

from euchre.refusal import Refusal
from euchre.saved_text import decode, printable

MAX_DEPTH = 32
_TOO_DEEP = f"The record is nested more than {MAX_DEPTH} deep, which no real one is."


@dataclass(frozen=True, slots=True)
class JsonField:
    """A JSON value and the path to it. One that is absent, null or "" is not `given`."""

    value: Any
    path: str = ""

    @classmethod
    def parse(cls, data: bytes) -> "JsonField":
        """A whole document."""
        text = decode(data)
        try:
            document = json.loads(text)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise Refusal(f"The record is not valid JSON at {place}: {error.msg}.") from None
        except RecursionError:
            raise Refusal(_TOO_DEEP) from None
        except ValueError:
            raise Refusal("The record holds a number thousands of digits long.") from None
        level = [document]
        for _ in range(MAX_DEPTH):
            level = [
                child
                for parent in level
                if isinstance(parent, dict | list)
                for child in (parent.values() if isinstance(parent, dict) else parent)
            ]
        if level:
            raise Refusal(_TOO_DEEP)
        return cls(document)

    @property
    def given(self) -> bool:
        return self.value is not None and self.value != ""

    def __getitem__(self, key: str) -> "JsonField":
        return JsonField(self._members().get(key), f"{self.path}.{printable(key)}".lstrip("."))

    def names(self) -> list[str]:
        """An object's keys."""
        return list(self._members())

    def items(self, most: int) -> list["JsonField"]:
        """A list's entries."""
        if not self.given:
            return []
        if not isinstance(self.value, list):
            raise self.must_be("a list")
        if len(self.value) > most:
            raise Refusal(f"{self.path} has {len(self.value):,} entries. The most is {most}.")
        return [JsonField(item, f"{self.path}[{index}]") for index, item in enumerate(self.value)]

    def text(self) -> str:
        """A string; "" if it is not given."""
        if self.given and not isinstance(self.value, str):
            raise self.must_be("text")
        return str(self.value or "")

    def flag(self) -> bool:
        """A boolean; false if it is not given."""
        if self.given and not isinstance(self.value, bool):
            raise self.must_be("true or false")
        return bool(self.value)

    def number(self, lowest: int, highest: int) -> int:
        """A whole number, which must be given."""
        if isinstance(self.value, bool) or self.value not in range(lowest, highest + 1):
            raise self.must_be(f"a whole number from {lowest} to {highest}")
        return int(self.value)

    def must_be(self, wanted: str) -> Refusal:
        """The refusal of this value."""
        found = printable(json.dumps(self.value, ensure_ascii=False), 40)
        fault = f"is {found}" if self.given else "is missing"
        return Refusal(f"{self.path or 'The record'} {fault}. It must be {wanted}.")

    def _members(self) -> dict[str, Any]:
        if self.given and not isinstance(self.value, dict):
            raise self.must_be("an object")
        return self.value or {}
