"""The messages left at one address: carries out errands, and keeps the stored post true."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.delivery import errands
from bot.delivery.budget import Priority
from bot.delivery.depot import Depot
from bot.delivery.errands import Answer, Errand, Kind
from bot.delivery.outlet import Failure, nonce
from storage import posts, preferences
from storage.model import Table
from storage.posts import Address, Place, Post


class Trail:
    """Used by one task at a time. `post` may run ahead of the database until `store`."""

    def __init__(
        self, depot: Depot, table: Table, address: Address, post: Post, *, sure: bool
    ) -> None:
        self.post = post
        self.shown: str | None = None  # the digest of what the message shows, if that is known
        self._depot, self._address = depot, address
        self._table_id, self._opened_at = table.id, table.opened_at
        self._table_channel_id = table.channel_id
        self._dm_channel_id: int | None = None
        self._stored = post  # as the database has it
        self._sure = sure  # that the next message has not been sent once already
        self._uneditable: Post | None = None  # still there, and waiting to be replaced
        self._replaced: list[Post] = []

    async def carry_out(self, errand: Errand) -> None:
        """Make the errand's request. If that raises a `Failure`, the post is as it was."""
        if errand.kind is Kind.EDIT:
            await self._edit(errand)
        elif errand.kind is Kind.SEND:
            await self._send(errand)
        else:
            assert self._table_channel_id
            await self._depot.outlet.send(
                self._table_channel_id, errand.screen, self._nonce(errand)
            )
            self.post = replace(self._after(errand), refused=errands.DM_CLOSED_AND_TOLD)

    def adopt(self, answers: Sequence[Answer], *, overlapped: bool) -> None:
        """Follow the reader's own answers. `overlapped`: an edit may have landed on top of them."""
        # Answers given side by side may have landed in any order.
        known = not overlapped and len({answer.digest for answer in answers}) == 1
        for answer in answers:
            old, self.post = self.post, errands.adopt(self.post, answer)
            if self.post is old:
                continue
            self.shown = answer.digest if known else None
            if answer.place is Place.DM:
                self._dm_channel_id = answer.channel_id
            if answer.message_id != old.message_id:
                self.skip_nonce()  # this may be the very message that a failed try posted
                if old.page == answer.page or answer.place is Place.ASIDE:
                    self._replaced.append(old)

    async def store(self) -> None:
        """Store the post if a restart would otherwise repeat a message, and then tidy up."""
        post = self.post
        if _essentials(post) != _essentials(self._stored):
            async with self._depot.db.transaction() as tx:
                await posts.save(tx, self._table_id, self._address, post)
            self._stored = post
        while self._replaced:
            await self._remove(self._replaced.pop())

    def take_token(self) -> bool:
        """Whether the token has changed since this was last asked. Losing one costs little."""
        stored, self._stored = self._stored, replace(self._stored, token=self.post.token)
        return stored.token != self.post.token

    def drop_token(self) -> None:
        """Go the ordinary way until the reader's next interaction."""
        self.post = replace(self.post, token=None)

    def skip_nonce(self) -> None:
        """The next message is another one, whatever became of the last that was tried."""
        self.post = replace(self.post, serial=self.post.serial + 1)

    def lose_message(self, *, deleted: bool) -> None:
        """A new message is needed. One that is still there goes once it has been replaced."""
        self._uneditable = None if deleted else self.post
        self.post = replace(self.post, message_id=None)

    async def lose_dm_channel(self) -> None:
        """Open the DM afresh."""
        self._dm_channel_id = None
        self.lose_message(deleted=True)
        async with self._depot.db.transaction() as tx:
            await preferences.set_dm_channel(tx, self._address.user_id, None)

    def close_dm(self) -> None:
        """Try no more DMs until the reader is heard from there."""
        self.post = replace(self.post, refused=errands.DM_CLOSED)

    async def _edit(self, errand: Errand) -> None:
        outlet, post = self._depot.outlet, self.post
        assert post.message_id
        self.shown = None
        if errand.by_token:
            assert post.token
            await outlet.edit_by_token(post.token, _by_token(post), errand.screen)
        else:
            await outlet.edit(await self._channel_id(), post.message_id, errand.screen)
        self.post, self.shown = replace(post, page=errand.page), errand.screen.digest

    async def _send(self, errand: Errand) -> None:
        outlet, old, post = self._depot.outlet, self.post, self._after(errand)
        sure, self._sure = self._sure, False
        if errand.by_token:
            assert old.token
            message_id = await outlet.follow_up(old.token, errand.screen, silent=errand.silent)
        else:
            channel_id, once = await self._channel_id(), self._nonce(errand)
            message_id = await outlet.send(channel_id, errand.screen, once, silent=errand.silent)
            post = replace(post, token=None)
        self.post = replace(post, page=errand.page, message_id=message_id)
        # A repeated nonce brings back the first message, as it was.
        self.shown, self._sure = errand.screen.digest if sure else None, True
        self._replaced += [p for p in (old, self._uneditable) if p and p.page == errand.page]
        self._uneditable = None

    def _after(self, errand: Errand) -> Post:
        post = self.post
        return replace(post, serial=post.serial + 1, renewed=max(post.renewed, errand.renewal))

    def _nonce(self, errand: Errand) -> str:
        """By what is stored, so that a crash just after sending repeats nothing."""
        identity = (self._table_id, self._opened_at, *self._address, errand.kind.name)
        return nonce(*identity, self._stored.serial)

    async def _remove(self, old: Post) -> None:
        """Tidy a replaced message away. One that stays does no harm: its buttons are safe."""
        if old.message_id is None or old.message_id == self.post.message_id:
            return
        with suppress(Failure):
            if old.token and errands.has_token(old, self._depot.clock()):
                await self._depot.outlet.delete_by_token(old.token, _by_token(old))
            elif self._address.place is not Place.ASIDE:
                self._depot.discard(await self._channel_id(), old.message_id)

    async def _channel_id(self) -> int:
        depot, (place, user_id) = self._depot, self._address
        if place is not Place.DM:
            assert self._table_channel_id
            return self._table_channel_id
        channel_id = self._dm_channel_id or await preferences.dm_channel(depot.db, user_id)
        if channel_id is None:
            channel_id = await depot.outlet.open_dm(user_id)
            async with depot.db.transaction() as tx:
                await preferences.set_dm_channel(tx, user_id, channel_id)
            await depot.budget.ticket(Priority.PROMPT)  # opening it used the one that we held
        self._dm_channel_id = channel_id
        return channel_id


def _essentials(post: Post) -> object:
    return post.message_id, post.serial, post.refused


def _by_token(post: Post) -> int | None:
    return None if post.message_id == post.token_message_id else post.message_id
