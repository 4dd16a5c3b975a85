"""Failures injected into chosen requests."""

import random
from dataclasses import dataclass
from fnmatch import fnmatchcase


@dataclass(eq=False)
class Fault:
    method: str
    path: str
    failure: int | str
    times: int | None
    chance: float
    after: bool
    seconds: float | None
    field: str
    uploads_only: bool
    hits: int = 0

    def clear(self):
        """Strike no more."""
        self.times = self.hits


class Faults:
    def __init__(self, seed):
        self._rng = random.Random(seed)
        self._faults = []

    def inject(
        self,
        method,
        path,
        failure,
        *,
        times=1,
        chance=1.0,
        after=False,
        seconds=None,
        field="content",
        uploads_only=False,
    ):
        """Fail requests that match two glob patterns, such as `"POST", "/channels/*/messages"`.

        `failure` is an HTTP status, a Discord error code, "drop", "hang" or "ban". It strikes each
        match with probability `chance`, `times` times in all (None: until cleared). With `after`,
        the request takes effect first. `seconds` is a 429's or a ban's wait (default 1), the
        `Retry-After` of a 5xx (default: none), or how long a hang lasts before the request carries
        on (default: for ever). `field` is the one that a 50035 names. `uploads_only` spares
        requests with no file.
        """
        if not isinstance(failure, int) and failure not in ("drop", "hang", "ban"):
            raise ValueError(f"{failure!r} is not a status, an error code, 'drop', 'hang' or 'ban'")
        self._faults.append(
            fault := Fault(
                method, path, failure, times, chance, after, seconds, field, uploads_only
            )
        )
        return fault

    def clear(self):
        """Let every request through again."""
        self._faults.clear()

    def strike(self, method, path, *, uploads=False):
        """The fault that this request meets, if any."""
        for fault in self._faults:
            if (
                fault.hits != fault.times
                and (uploads or not fault.uploads_only)
                and fnmatchcase(method, fault.method)
                and fnmatchcase(path, fault.path)
                and self._rng.random() < fault.chance
            ):
                fault.hits += 1
                return fault
        return None
