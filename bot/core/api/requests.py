"""The requests that the bot makes of Discord."""

import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from hashlib import blake2b
from math import inf
from typing import Any

import aiohttp
import discord
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import async_context

from bot.core.api.budget import Priority, Ticket
from bot.core.api.errors import (
    Barred,
    DmsTooFast,
    Failure,
    Flagged,
    ForcedPrivate,
    Invalid,
    MissingPermission,
    MustWait,
    NoSuchMember,
    Trouble,
    UploadRefused,
)
from bot.core.api.payloads import EPHEMERAL, SILENT, Json, message_body
from bot.core.api.transport import Transport
from bot.core.runtime.timing import MINUTE
from bot.core.screens.screen import Screen

DM_OPENS, DM_OPEN_SECONDS = 10, 3  # Discord gives no figure, but blocks a bot that opens them fast
_NO_UPLOADS_SECONDS = 5 * MINUTE  # in a channel that has refused one, since refusals risk a ban


def nonce(*identity: object) -> str:
    """A message's nonce, which is the same each time that it is sent, so that Discord drops a
    repeat for a few minutes.
    """
    return blake2b(repr(identity).encode(), digest_size=12).hexdigest()


def _without_uploads(screen: Screen, why: Failure) -> Screen:
    text = replace(screen, picture=None, files=())
    names = " and ".join(f"`{name}`" for name, _ in screen.files)
    return text.with_notice(f"⚠️ I could not attach {names}: {why}.") if names else text


class _RecentRefusals:
    """The channels that have refused something in the last `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._until: dict[int, float] = {}

    def __contains__(self, channel_id: int) -> bool:
        return time.monotonic() < self._until.get(channel_id, -inf)

    def add(self, channel_id: int) -> None:
        recent = {each: until for each, until in self._until.items() if each in self}
        self._until = recent | {channel_id: time.monotonic() + self._seconds}


class Api:
    """The bot's requests to Discord. Each method makes one, or raises a `Failure`.

    Those that take a priority count against the global limit; those that take an interaction's
    token do not. A message whose picture or files cannot be sent goes without them.
    """

    def __init__(self, client: discord.Client, transport: Transport, dm_opens: int = DM_OPENS):
        self.transport, self._client, self._call = transport, client, transport.call
        self._lost_pictures: deque[float] = deque(maxlen=2)  # when, since the last that went
        self._no_uploads = _RecentRefusals(_NO_UPLOADS_SECONDS)
        self._closed_threads = _RecentRefusals(MINUTE)
        self._dm_slots = [-inf] * dm_opens  # when each is free again
        self._dm_refusal: tuple[float, Barred] | None = None  # and until when it is assumed

    async def send(
        self,
        channel_id: int,
        screen: Screen,
        nonce: str,
        *,
        priority: Priority | Ticket,
        silent: bool = False,
    ) -> int:
        """Post a message, and return its id."""
        sent = await self._show(
            f"posting in channel {channel_id}",
            lambda body: self._client.http.send_message(channel_id, params=body),
            screen,
            priority,
            {"nonce": nonce, "enforce_nonce": True, "flags": SILENT * silent},
            channel_id=channel_id,
        )
        return int(sent["id"])

    async def edit(
        self, channel_id: int, message_id: int, screen: Screen, *, priority: Priority | Ticket
    ) -> None:
        await self._show(
            f"editing in channel {channel_id}",
            lambda body: self._client.http.edit_message(channel_id, message_id, params=body),
            screen,
            priority,
            channel_id=channel_id,
        )

    async def remove_buttons(self, channel_id: int, message_id: int) -> None:
        """Take the buttons off a message, and leave the rest as it is."""
        body = MultipartParameters({"components": []}, None, None)
        await self._call(
            f"editing in channel {channel_id}",
            lambda: self._client.http.edit_message(channel_id, message_id, params=body),
            Priority.BOARD,
        )

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._call(
            f"deleting in channel {channel_id}",
            lambda: self._client.http.delete_message(channel_id, message_id),
            Priority.IDLE,
        )

    async def respond(self, interaction_id: int, token: str, kind: int, data: Json) -> int | None:
        """Give an interaction its first response.

        Returns the id of the message that it shows, if any.
        """
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token)
        body = MultipartParameters({"type": kind} | ({"data": data} if data else {}), None, None)
        reply = await self._call(
            "answering", lambda: self._by_token(route, body, with_response="true"), None
        )
        return int(reply["interaction"].get("response_message_id") or 0) or None

    async def follow_up(
        self, token: str, screen: Screen, *, silent: bool = False, private: bool = False
    ) -> int:
        """Send a further message through a token, and return its id.

        There is no nonce, so a repeat may show twice.
        """
        route = self._token_route("POST", token)
        sent = await self._show(
            "following up",
            lambda body: self._by_token(route, body, wait="true"),
            screen,
            None,
            {"flags": SILENT * silent | EPHEMERAL * private},
            repeatable=False,
        )
        if sent.get("flags", 0) & EPHEMERAL and not private:
            raise ForcedPrivate("this server keeps my replies private")
        return int(sent["id"])

    async def edit_by_token(self, token: str, message_id: int | None, screen: Screen) -> int:
        """Edit a message through a token, and return its id.

        Without an id, it is the interaction's first response.
        """
        route = self._token_route("PATCH", token, f"/messages/{message_id or '@original'}")
        edited = await self._show(
            "editing by token", lambda body: self._by_token(route, body), screen, None
        )
        return int(edited["id"])

    async def delete_by_token(self, token: str, message_id: int | None) -> None:
        route = self._token_route("DELETE", token, f"/messages/{message_id or '@original'}")
        nothing = MultipartParameters(None, None, None)
        await self._call("deleting by token", lambda: self._by_token(route, nothing), None)

    async def open_dm(self, user_id: int) -> int:
        """Open a DM, and return its channel's id.

        After a refusal of the bot itself, this asks nothing for a while.
        """
        now, slots = time.monotonic(), self._dm_slots
        if self._dm_refusal and now < self._dm_refusal[0]:
            raise self._dm_refusal[1].with_traceback(None)
        slot = slots.index(min(slots))
        if slots[slot] > now:
            raise MustWait(min(slots[slot] - now, DM_OPEN_SECONDS))
        slots[slot] = inf
        try:
            channel = await self._call(
                "opening a DM",
                lambda: self._client.http.start_private_message(user_id),
                Priority.PROMPT,
            )
        except (DmsTooFast, Flagged) as refusal:
            wait = self.transport.timeouts.after_refusal[-isinstance(refusal, Flagged)]
            self._dm_refusal = now + wait, refusal
            raise
        finally:
            slots[slot] = time.monotonic() + DM_OPEN_SECONDS
        return int(channel["id"])

    async def start_thread(self, channel_id: int, name: str, idle_minutes: Any = 60) -> int:
        """Start a public thread, which is archived after `idle_minutes`, and return its id."""
        thread = await self._call(
            f"starting a thread in channel {channel_id}",
            lambda: self._client.http.start_thread_without_message(
                channel_id,
                name=name,
                auto_archive_duration=idle_minutes,
                type=discord.ChannelType.public_thread.value,
            ),
            Priority.PROMPT,
        )
        return int(thread["id"])

    async def join_thread(self, thread_id: int) -> None:
        """Become a member of a thread, which is harmless if the bot is one already.

        Refusals risk a ban, so one stands for a minute, or until Discord shows the bot the thread.
        """
        if thread_id in self._closed_threads and not self._client.get_channel(thread_id):
            raise Barred("I am not in that thread")
        join = partial(self._client.http.join_thread, thread_id)
        try:
            await self._call(f"joining thread {thread_id}", join, Priority.PROMPT)
        except Barred:
            self._closed_threads.add(thread_id)
            raise

    async def archive_thread(self, thread_id: int) -> None:
        """Archive a thread. Its creator may do this, while deleting one takes Manage Threads."""
        archive = partial(self._client.http.edit_channel, thread_id, archived=True)
        await self._call(f"archiving thread {thread_id}", archive, Priority.IDLE)

    async def member(self, guild: discord.Guild, user_id: int) -> discord.Member | None:
        """Fetch a server's member.

        It is never cached, since without a privileged intent nobody tells the bot who has left.
        """
        try:
            return await self._call(
                "looking up a member", lambda: guild.fetch_member(user_id), Priority.PROMPT
            )
        except NoSuchMember:
            return None

    async def members_called(self, guild: discord.Guild, name: str) -> list[discord.Member]:
        """Find the members whose name begins so.

        It is asked over the gateway, and needs no intent.
        """
        ask = partial(guild.query_members, name, limit=100, cache=False)
        return await self._call("searching for members", ask, None, seconds=1)

    async def server(self, guild_id: int) -> discord.Guild:
        """Find a server: in the cache, unless it is on another process's shard."""
        return self._client.get_guild(guild_id) or await self._call(
            "looking up a server", lambda: self._client.fetch_guild(guild_id), Priority.PROMPT
        )

    async def download(self, file: discord.Attachment) -> bytes:
        return await self._call("downloading an attachment", file.read, None)

    async def emojis(self) -> dict[str, str]:
        """The markup of each of the application's emojis, by name."""
        listing = self._client.fetch_application_emojis
        return {e.name: str(e) for e in await self._call("listing emojis", listing, Priority.IDLE)}

    async def upload_emoji(self, name: str, png: bytes) -> str:
        """Upload one of the application's emojis, and return its markup."""
        create = self._client.create_application_emoji
        upload = self._call(
            "uploading an emoji", lambda: create(name=name, image=png), Priority.IDLE
        )
        return str(await upload)

    async def sync_commands(self, tree: discord.app_commands.CommandTree[Any]) -> None:
        await self._call("syncing the commands", tree.sync, Priority.RECORD)

    async def set_installs(self, application: discord.AppInfo, asked: discord.Permissions) -> None:
        """Have Add App give a server the bot with these permissions, or a person the commands."""
        edit = partial(
            application.edit,
            guild_install_scopes=["applications.commands", "bot"],
            guild_install_permissions=asked,
            user_install_scopes=["applications.commands"],
        )
        await self._call("setting the install settings", edit, Priority.RECORD)

    async def command_names(self, tree: discord.app_commands.CommandTree[Any]) -> set[str]:
        """The commands that Discord has."""
        synced = await self._call("listing the commands", tree.fetch_commands, Priority.RECORD)
        return {command.name for command in synced}

    async def servers(self) -> list[Any]:
        """The first page of the bot's servers, each with its `name` and `permissions`."""
        listing = partial(self._client.http.get_guilds, 200, with_counts=False)
        return await self._call("listing servers", listing, Priority.RECORD)

    @property
    def pictures_failing(self) -> bool:
        """Whether the last two pictures failed where their text did not, in the last minute."""
        lost = self._lost_pictures
        return len(lost) == lost.maxlen and time.monotonic() < lost[-1] + MINUTE

    def may_attach(self, channel_id: int) -> bool:
        """Whether a file may be posted there, as far as is known without a request."""
        if channel_id in self._no_uploads:
            return False
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return True
        # A thread is asked itself: a channel that may not be posted in denies files as well.
        with suppress(discord.ClientException):  # a thread whose channel is not cached
            return not channel.guild.me or channel.permissions_for(channel.guild.me).attach_files
        return True

    async def _show(
        self,
        doing: str,
        request: Callable[[MultipartParameters], Awaitable[Any]],
        screen: Screen,
        priority: Priority | Ticket | None,
        more: Json | None = None,
        *,
        repeatable: bool = True,
        channel_id: int | None = None,
    ) -> Any:
        """Send a screen. If its uploads are what fails, send its text in their place."""
        more = more or {}

        def attempt(screen: Screen, seconds: float | None = None) -> Awaitable[Any]:
            return self._call(
                doing, lambda: request(message_body(screen, **more)), priority, seconds
            )

        if not screen.uploads:
            return await attempt(screen)
        try:
            shown = await attempt(screen, None if screen.files else self.transport.timeouts.picture)
        except (Trouble, Invalid, MissingPermission, UploadRefused) as failure:
            # Files are what was asked for, so trouble that may pass is no reason to drop them.
            may_drop = repeatable and not (screen.files or isinstance(failure, MustWait))
            if isinstance(failure, Trouble) and not may_drop:
                raise
            if isinstance(failure, UploadRefused) and channel_id:
                self._no_uploads.add(channel_id)
            shown = await attempt(_without_uploads(screen, failure))
            if screen.picture and isinstance(failure, Trouble | Invalid):
                self._lost_pictures.append(time.monotonic())
        else:
            self._lost_pictures.clear()
        return shown

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return discord.Webhook.partial(0, "", client=self._client).session

    def _token_route(self, method: str, token: str, rest: str = "") -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + rest
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    async def _by_token(self, route: Route, body: MultipartParameters, **query: str) -> Any:
        # discord.py offers these requests publicly only on an `Interaction`, and tokens are stored.
        return await async_context.get().request(
            route,
            self._session,
            payload=body.payload,
            multipart=body.multipart,
            files=body.files,
            params=query,
        )
