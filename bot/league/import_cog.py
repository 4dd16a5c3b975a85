"""An import as the organiser goes through it: its questions, its preview, and storing it."""

import asyncio
from dataclasses import replace

import discord

from bot.core.api.errors import Failure
from bot.core.api.requests import Api
from bot.core.requests.access import organisers_only, server_of
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.replies import answer, can_attach, rewrite
from bot.core.runtime.timing import Clock
from bot.core.screens.screen import Screen
from bot.league.comparing import compare
from bot.league.importing import store_sheet
from bot.league.known import known_to
from bot.league.options import LeagueChoices
from bot.league.previews import Draft, Previews
from bot.league.reading import SheetReader, TooCostly
from bot.league.screens.imports import (
    imported_text,
    preview_screen,
    question_screen,
    retry_screen,
    season_menu,
)
from bot.league.screens.words import escaping_refusals
from bot.league.seasons import find_season, season_to_add_to
from euchre.league.sheets import MAX_BYTES, Sheet
from euchre.league.sheets.limits import MB, over_limit
from euchre.league.sheets.questions import Unanswered
from euchre.refusal import Refusal
from storage.league import seasons

_PREVIEW_SECONDS = 19


class ImportCog(LeagueChoices):
    """The steps of `/league import`, for the cog that has that command."""

    api: Api
    sheets: SheetReader
    clock: Clock
    previews: Previews

    async def begin_import(
        self, interaction: discord.Interaction, guild_id: int, file: discord.Attachment
    ) -> None:
        """Answer an upload with its first question, or with its preview."""
        if file.size > MAX_BYTES:
            raise over_limit(f"{MAX_BYTES // MB} MB")
        try:
            async with asyncio.timeout(_PREVIEW_SECONDS):
                data, season = await self.api.download(file), await find_season(self.db, guild_id)
                draft = Draft(data, season.number, season.number)
                screen = await self._next_step(interaction, guild_id, draft)
        except Failure:
            raise Refusal("Discord would not give me that file. Attach it again.") from None
        except TimeoutError:
            raise TooCostly from None
        await answer(interaction, screen)

    async def _read(self, guild_id: int, draft: Draft) -> Sheet:
        known = await known_to(self.db, guild_id, draft.given, self.clock())
        return await self.sheets.read(draft.data, known)

    async def _next_step(
        self, interaction: discord.Interaction, guild_id: int, draft: Draft
    ) -> Screen:
        """The sheet's next question, or its preview. The draft is kept under a new ticket."""
        known, sheet = await seasons.seasons(self.db, guild_id), None
        try:
            sheet = await self._read(guild_id, draft)
            found = await compare(
                self.db, guild_id, sheet, draft.season, draft.given, skip_bad_rows=True
            )
        except Unanswered as unsure:
            draft = replace(draft, questions=(unsure.question,))
            ticket = self.previews.keep(guild_id, draft, self.clock())
            # Once the sheet is read, what is unsure may be so only in this season.
            menus = season_menu(known, draft.season, ticket) if sheet else ()
            return question_screen(unsure.question, 0, ticket, menus)
        draft = replace(draft, questions=found.changeable)
        ticket = self.previews.keep(guild_id, draft, self.clock())
        menus = season_menu(known, draft.season, ticket)
        return preview_screen(found, ticket, menus, attach=can_attach(interaction))

    async def _go_on(
        self, interaction: discord.Interaction, guild_id: int, ticket: str, draft: Draft
    ) -> None:
        """If the changed draft is refused, the old one stands and can be answered differently."""
        screen = await self._next_step(interaction, guild_id, draft)
        self.previews.drop(guild_id, ticket)
        await rewrite(interaction, screen)

    @button("sheetanswer")
    @escaping_refusals()
    @organisers_only
    async def _answer(
        self, interaction: discord.Interaction, ticket: str, number: int, choice: int
    ) -> None:
        guild_id = server_of(interaction)
        draft = self.previews.get(guild_id, ticket, self.clock())
        try:
            question = draft.questions[number]
            given = {**draft.given, question.key: question.choices[choice].answer}
        except IndexError:
            raise UnknownButton from None
        await self._go_on(interaction, guild_id, ticket, replace(draft, given=given))

    @button("sheetchange")
    @organisers_only
    async def _ask_again(self, interaction: discord.Interaction, ticket: str, number: int) -> None:
        guild_id = server_of(interaction)
        draft = self.previews.get(guild_id, ticket, self.clock())
        if not 0 <= number < len(draft.questions):
            raise UnknownButton
        screen = question_screen(draft.questions[number], number, ticket, back_to=draft.season)
        await rewrite(interaction, screen)

    @button("sheetseason")
    @escaping_refusals()
    @organisers_only
    async def _choose_season(
        self, interaction: discord.Interaction, ticket: str, number: int
    ) -> None:
        guild_id = server_of(interaction)
        draft = self.previews.get(guild_id, ticket, self.clock())
        season = await season_to_add_to(self.db, guild_id, number)
        await self._go_on(interaction, guild_id, ticket, replace(draft, season=season.number))

    @button("import")
    @escaping_refusals()
    @organisers_only
    async def _store(self, interaction: discord.Interaction, ticket: str) -> None:
        db, guild_id = self.db, server_of(interaction)
        current = await find_season(db, guild_id)
        draft = self.previews.get(guild_id, ticket, self.clock())
        if current.number != draft.current_season:
            raise Refusal("A new season has begun since this preview. Run /league import again.")
        self.previews.drop(guild_id, ticket)
        await rewrite(interaction, Screen(text="Storing the sheet…"))
        try:
            sheet = await self._read(guild_id, draft)
            imported = await store_sheet(
                db, guild_id, sheet, self.clock, draft.season, draft.given, skip_bad_rows=True
            )
        except Unanswered:  # the league has changed since the preview
            await rewrite(interaction, await self._next_step(interaction, guild_id, draft))
        except Exception:
            ticket = self.previews.keep(guild_id, draft, self.clock())
            await rewrite(interaction, retry_screen(ticket))
            raise
        else:
            await rewrite(interaction, Screen(text=imported_text(imported, "`/league undo`")))

    @button("noimport")
    @organisers_only
    async def _cancel(self, interaction: discord.Interaction, ticket: str) -> None:
        self.previews.drop(server_of(interaction), ticket)
        await rewrite(interaction, Screen(text="Cancelled. Nothing was stored."))
