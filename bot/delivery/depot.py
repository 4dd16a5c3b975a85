"""What all deliveries share: the ways out, and whose messages must be left alone just now."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from bot.background import Background
from bot.delivery.budget import Budget, Priority
from bot.delivery.outlet import Failure, Outlet
from bot.screens.faces import Faces
from bot.tables.service import Tables


class Depot:
    """The part of the `Office` that couriers and lanes work with."""

    def __init__(
        self, tables: Tables, outlet: Outlet, budget: Budget, faces: Faces, tasks: Background
    ) -> None:
        self.tables, self.db, self.clock, self.pace = tables, tables.db, tables.clock, tables.pace
        self.outlet, self.budget, self.faces, self.tasks = outlet, budget, faces, tasks
        self.since = self.clock()
        self.failures: Counter[str] = Counter()
        self._answering: Counter[int] = Counter()
        self._held_back: dict[int, set[Callable[[], None]]] = {}

    @contextmanager
    def answering(self, user_id: int) -> Iterator[None]:
        """Keep off this person's messages while their own interaction is being answered."""
        self._answering[user_id] += 1
        try:
            yield
        finally:
            self._answering[user_id] -= 1
            if not self._answering[user_id]:
                del self._answering[user_id]
                for wake in self._held_back.pop(user_id, ()):
                    wake()

    def is_answering(self, user_id: int, afterwards: Callable[[], None]) -> bool:
        """If so, `afterwards` is called when the answer has been given."""
        if user_id in self._answering:
            self._held_back.setdefault(user_id, set()).add(afterwards)
        return user_id in self._answering

    def discard(self, channel_id: int, message_id: int) -> None:
        """Delete a replaced message when there is nothing better to do."""

        async def delete() -> None:
            await self.budget.ticket(Priority.IDLE)
            with suppress(Failure):
                await self.outlet.delete(channel_id, message_id)

        self.tasks.start(delete(), "tidying a message away")

    def failed(self, failure: Failure) -> None:
        """Count a failure, for `/metrics`."""
        self.failures[type(failure).__name__] += 1
