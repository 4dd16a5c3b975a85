"""The interaction tokens through which the bot posts in chats that it is not in."""

from dataclasses import dataclass, field

from bot.core.runtime.timing import Clock

MOST_FOLLOW_UPS = 5  # Discord's limit for one interaction there
_KEPT = 12  # in each chat: enough for the latest of each of six players


@dataclass(eq=False, slots=True)
class SpareToken:
    """The token of an answered interaction, with how many more messages it may post."""

    token: str = field(repr=False)
    expires: float
    follow_ups: int


class SpareTokens:
    """Each chat's newest tokens.

    They are never stored. After a crash nobody would know how many follow-ups one had left, and
    the next tap brings another.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_chat: dict[int, list[SpareToken]] = {}

    def add(self, channel_id: int, spare: SpareToken) -> None:
        self._by_chat[channel_id] = [spare, *self._by_chat.get(channel_id, ())][:_KEPT]

    def newest(self, channel_id: int) -> SpareToken | None:
        """The newest that can still post in that chat."""
        return next(iter(self._usable(channel_id)), None)

    def find(self, channel_id: int, token: str | None) -> SpareToken | None:
        """Return this token if it can still post. A private message needs its reader's own."""
        return next((each for each in self._usable(channel_id) if each.token == token), None)

    async def forget_expired(self) -> None:
        usable = {channel_id: self._usable(channel_id) for channel_id in self._by_chat}
        self._by_chat = {channel_id: spares for channel_id, spares in usable.items() if spares}

    def _usable(self, channel_id: int) -> list[SpareToken]:
        now, spares = self._clock(), self._by_chat.get(channel_id, ())
        return [each for each in spares if each.follow_ups and now < each.expires]
