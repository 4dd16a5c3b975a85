"""The database for a command that is of use before the bot has ever run."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from tempfile import TemporaryDirectory

from storage.db.connect import NoDatabase, connected
from storage.db.database import Database


@asynccontextmanager
async def existing_or_scratch(
    url: str, tell: Callable[[NoDatabase], None]
) -> AsyncIterator[Database]:
    """The database at `url`. If there is none, `tell` hears so, and a temporary one stands in."""
    async with AsyncExitStack() as stack:
        try:
            db = await stack.enter_async_context(connected(url, create=False))
        except NoDatabase as missing:
            tell(missing)
            folder = stack.enter_context(TemporaryDirectory())
            db = await stack.enter_async_context(connected(f"sqlite:///{folder}/scratch.db"))
        yield db
