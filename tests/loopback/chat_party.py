"""The people at a table in a chat that the bot is not in."""

import time

from tests.loopback.party import MY_HAND, NAMES, REMATCH, Party, Stuck

PLAY, JOIN = "e1:play", "e1:join:"


class ChatParty(Party):
    """Only the first of them has installed the application, and none has a DM with it.

    They get a new group chat, unless `channel` is one of a server. When nothing has happened for
    `restless` seconds, or else `patience`, they tap for their hands.
    """

    def __init__(self, discord, channel=None, *, restless=None, **manner):
        super().__init__(discord, channel or discord.add_chat(), **manner)
        self._restless = restless or self._patience
        self.people[0].installed = True
        if self.channel.members is not None:
            self.channel.members += self.people
        self._in_channel = self.people

    def newest(self, prefix):
        """The last public message with such a button, and the button. None if there is none."""
        found = [(m, ids[0]) for m in self.channel.history() if (ids := m.buttons(prefix))]
        return found[-1] if found else None

    async def open(self, **terms):
        """The first opens a table from `/euchre`, and chooses `points` or terms in its form."""
        host = self.people[0]
        door = await self._shown(lambda m: m.buttons(PLAY), host.command, self.channel, "euchre")
        await self._tap_until(lambda: self.newest(JOIN), host, door, PLAY)
        if not terms:
            return
        lobby, button = self.newest("e1:terms:")
        menu = await self._shown(lambda m: m.buttons("e1:rules-form:"), host.tap, lobby, button)
        [button] = menu.buttons("e1:rules-form:")
        opening = await self._repeat(lambda tap: tap.form, host.tap, menu, button)
        values = {"length" if k == "points" else k: [f"{k}={v}"] for k, v in terms.items()}
        await self._repeat(lambda sent: sent.showings, host.submit, opening, **values)

    async def sit(self, **terms):
        """Open a table and join it. Fewer than four play with no computers."""
        size = {} if len(self.people) == len(NAMES) else {"players": len(self.people)}
        await self.open(**size | terms)
        lobby, join = self.newest(JOIN)
        for person in self.people[1:]:
            await self._shown(bool, person.tap, lobby, join, unchecked=True)

    async def rematch(self):
        message, self._rematch = self._rematch, None
        [button] = message.buttons(REMATCH)
        for person in self.people:
            await self._shown(bool, person.tap, message, button, unchecked=True)

    async def next_prompt(self):
        give_up = time.monotonic() + self._stuck_seconds
        while not await self._until(lambda: self._rematch or self.prompt, self._restless):
            if time.monotonic() > give_up:
                raise Stuck(f"nobody was prompted in a chat after {self.moves[-1:]}")
            if board := self.newest((MY_HAND, JOIN)):
                for person in self.people:
                    person.tap(*board)
        return self.prompt

    async def _tap_until(self, done, person, message, button):
        await self._repeat(lambda _: done(), person.tap, message, button, unchecked=True)

    async def _shown(self, expected, act, *arguments, **options):
        def answered(attempt):
            return attempt.showings and expected(attempt.message)

        return (await self._repeat(answered, act, *arguments, **options)).message

    async def _repeat(self, done, act, *arguments, **options):
        """Do something until an attempt has had its effect, and return that attempt."""
        give_up, attempts = time.monotonic() + self._stuck_seconds, []
        while not (finished := next(filter(done, attempts), None)):
            if time.monotonic() > give_up:
                raise Stuck(f"{attempts[-1].data} came to nothing in a chat")
            if not attempts or time.monotonic() > attempts[-1].created + self._patience:
                attempts.append(act(*arguments, **options))
            await self._until(lambda: any(map(done, attempts)), 0.05)
        return finished
