"""The live messages that call people to a table."""

from dataclasses import replace

from bot.core.api.budget import Priority, Ticket
from bot.core.api.errors import ChannelGone, DmsClosed
from bot.core.messages.plan import Request, Wanted
from bot.tables.delivery.message_kinds import TableMessage
from bot.tables.delivery.shared_state import BOARD
from bot.tables.model import NoticeReason, Status
from bot.tables.screens.notices import call_for_players, invitation_dm, table_notice
from bot.tables.screens.pages import public_page
from bot.tables.seating import free_seats
from storage.core.posts import DM_CLOSED, Place
from storage.core.preferences import Notify, server_settings
from storage.tables import seats

_BOARD_SECONDS = 3


class TableNotice(TableMessage):
    """Mentions in the channel. Posted afresh for each new occasion, and removed when done with."""

    async def wanted(self) -> Wanted | None:
        state, board = self._state, self._state.messages[BOARD].loop
        if state.table.notices > self.post.renewed:
            await board.outcome(_BOARD_SECONDS)  # so that it comes below the board
        if board.refusal:
            return None
        table = state.table
        due = table.notices > self.post.renewed
        screen = (due or self.post.message_id) and table_notice(
            public_page(table), state.parts.faces
        )
        if not screen:
            return Wanted(None)
        pings = tuple([person for person in screen.pings if await self._alerts(person)])
        return Wanted(replace(screen, pings=pings), renewal=table.notices, renewal_alerts=True)

    async def _alerts(self, user_id: int) -> bool:
        parts, table = self._state.parts, self._state.table
        if table.notice is NoticeReason.ASKED:
            return True
        if table.can_wait and await seats.in_quick_game(parts.tables.db, user_id):
            return False
        return (await parts.people.profile(user_id)).notify is not Notify.NEVER

    def priority(self) -> Priority:
        return Priority.RECORD


class CallForPlayers(TableMessage):
    """Someone's call for players. It counts the free seats, and is removed once there are none."""

    async def wanted(self) -> Wanted:
        table, role_id = self._state.table, None
        if not (self.post.message_id and table.status is Status.LOBBY and free_seats(table)):
            return Wanted(None)
        if self._address.place is Place.ROLE_CALL and table.guild_id:
            settings = await server_settings(self._state.parts.tables.db, table.guild_id)
            role_id = settings.players_role_id
        return Wanted(call_for_players(public_page(table), self._user_id, role_id), may_send=False)

    async def channel_id(self) -> int:
        return self._state.table.parent_id or await super().channel_id()


class InvitationDm(TableMessage):
    """A copy of an invitation, only for someone who has had the bot's DMs before."""

    async def wanted(self) -> Wanted | None:
        state, user_id = self._state, self._user_id
        if self.post.refused or not (await state.parts.people.profile(user_id)).dm_channel_id:
            return None
        held = state.table.held_for(user_id) if state.table.live else None
        if not (held or self.post.message_id):
            return None
        screen, asked = invitation_dm(public_page(state.table), user_id), held.notice if held else 0
        # Silent, since the mention in the channel has alerted them.
        return Wanted(screen, renewal=asked, may_send=asked > self.post.renewed)

    async def channel_id(self) -> int:
        return await self._state.parts.people.dm_channel(self._user_id)

    async def attempt(self, request: Request, wanted: Wanted, priority: Priority | Ticket) -> None:
        try:
            await super().attempt(request, wanted, priority)
        except (DmsClosed, ChannelGone):
            self.post = replace(self.post, refused=DM_CLOSED)
