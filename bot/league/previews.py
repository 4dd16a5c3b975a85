"""Score sheets that have been previewed and wait for an organiser to confirm them.

They are held in memory only, so that a sheet which nobody confirms is never stored. A server's
interactions all reach one process.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from euchre.league.sheets import MAX_BYTES
from euchre.league.sheets.questions import Question
from euchre.refusal import Refusal

KEPT_MINUTES = 30
_MOST_BYTES = 4 * MAX_BYTES


@dataclass(frozen=True, slots=True)
class Draft:
    """An uploaded file, and what the organiser has said about it so far."""

    data: bytes
    season: int  # that it is to go into
    current_season: int  # when it was uploaded
    given: Mapping[str, str] = field(default_factory=dict)
    questions: Sequence[Question] = ()  # that its message offers, by their place


class Previews:
    """The files that await confirmation. The oldest are dropped if they take too much memory."""

    def __init__(self) -> None:
        self._files: dict[tuple[int, str], tuple[float, Draft]] = {}

    def keep(self, guild_id: int, draft: Draft, now: float) -> str:
        """Returns the ticket that `get` asks for. Each preview has its own."""
        ticket = secrets.token_hex(8)
        self._files[guild_id, ticket] = now + KEPT_MINUTES * 60, draft
        self.expire(now)
        return ticket

    def get(self, guild_id: int, ticket: str, now: float) -> Draft:
        """Refuses if the draft has expired or been dropped."""
        self.expire(now)
        if (guild_id, ticket) not in self._files:
            raise Refusal(
                f"This preview has been used or has expired: one lasts {KEPT_MINUTES} minutes, or "
                "until the bot restarts. Run /league import again; no game is ever stored twice."
            )
        return self._files[guild_id, ticket][1]

    def drop(self, guild_id: int, ticket: str) -> None:
        """Forget a file whose preview is used or cancelled."""
        self._files.pop((guild_id, ticket), None)

    def expire(self, now: float) -> None:
        """Forget the files that are too old, or too many."""
        held = sum(len(draft.data) for _, draft in self._files.values())
        for key, (until, draft) in list(self._files.items()):
            if until <= now or held > _MOST_BYTES:
                held -= len(draft.data)
                del self._files[key]
