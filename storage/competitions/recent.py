"""What was last worked out for a competition, since a round robin can have 2,016 matches."""

from typing import Generic, TypeVar

_KEPT = 16  # competitions

T = TypeVar("T")


class Recent(Generic[T]):
    """One value for each of the few competitions that changed last.

    Nothing tells it of a change. Whoever takes a value compares what it was made from with what
    has just been read, so another process, a correction or a rollback cannot leave it stale.
    """

    def __init__(self) -> None:
        self._values: dict[int, T] = {}

    def get(self, competition_id: int) -> T | None:
        return self._values.get(competition_id)

    def keep(self, competition_id: int, value: T) -> T:
        self._values.pop(competition_id, None)
        self._values[competition_id] = value
        if len(self._values) > _KEPT:
            del self._values[next(iter(self._values))]
        return value
