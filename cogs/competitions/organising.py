"""The organiser's panel at a night in person: reseating a round, and typing in totals."""

from functools import partial

import discord

from bot.client import EuchreBot
from bot.competitions import night_totals, reseating
from bot.competitions.cog import CompetitionCog, form_again
from bot.competitions.model import Competition
from bot.competitions.screens.night import organising
from bot.competitions.screens.night.roster import with_refusals
from bot.competitions.terms import CompetitionKind
from bot.core.requests.access import organisers_only
from bot.core.requests.buttons import button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, replace_or_answer, show_form
from bot.core.screens.names import escaped
from bot.core.screens.screen import button_id
from bot.league.screens.questions import name_in
from bot.league.screens.words import escaping_refusals
from euchre.league.nights import Total
from euchre.league.typed import total_as_typed


class OrganiserButtons(CompetitionCog):
    """Everything behind **Organise** but the roster and the scores."""

    @button("night-organise")
    @organisers_only
    async def _panel(self, interaction: discord.Interaction, night_id: int) -> None:
        await answer(interaction, organising.panel(await self._find(interaction, night_id)))

    @button("night-swap")
    @organisers_only
    async def _swap_form(
        self, interaction: discord.Interaction, night_id: int, number: int
    ) -> None:
        night = await self._find(interaction, night_id)
        reseating.check_round(night, number)
        form = organising.swap_form(night)
        await show_form(interaction, form, button_id("night-swap", night_id, number))

    @button("night-swap-in")
    @organisers_only
    async def _swap(self, interaction: discord.Interaction, night_id: int, number: int) -> None:
        night, form = await self._find(interaction, night_id), FilledForm(interaction)
        chosen = {each for key in organising.PEOPLE_KEYS for each in form.chosen(key)}
        with form_again(button_id("night-swap", night_id, number)):
            await reseating.swap(self.db, night, number, chosen, self.now())
        await self._reseated(interaction, night_id, "Swapped.")

    @button("night-repair")
    @organisers_only
    async def _pair_again(
        self, interaction: discord.Interaction, night_id: int, number: int
    ) -> None:
        night = await self._find(interaction, night_id)
        await reseating.pair_again(self.db, night, number, self.now())
        await self._reseated(interaction, night_id, f"Round {number} is paired again.")

    @button("night-late")
    @organisers_only
    async def _seat_late(
        self, interaction: discord.Interaction, night_id: int, number: int
    ) -> None:
        night = await self._find(interaction, night_id)
        await reseating.seat_latecomers(self.db, night, number, self.now())
        await self._reseated(interaction, night_id, "Seated.")

    async def _reseated(self, interaction: discord.Interaction, night_id: int, words: str) -> None:
        night = await self._find(interaction, night_id)
        notice = f"{words} The chart changes to match, so tell the room."
        await replace_or_answer(interaction, organising.panel(night, notice))

    @button("night-totals")
    @organisers_only
    async def _totals_form(self, interaction: discord.Interaction, night_id: int) -> None:
        night = await self._find(interaction, night_id)
        sheet = await night_totals.sheet_of(self.db, night)
        day = await night_totals.date_of(self.db, night.guild_id, night_id)
        form = organising.totals_form(night, sheet, day)
        await show_form(interaction, form, button_id("night-totals", night_id))

    @button("night-totals-in")
    @organisers_only
    async def _totals(self, interaction: discord.Interaction, night_id: int, digest: int) -> None:
        night, form = await self._find(interaction, night_id), FilledForm(interaction)
        typed = form.text(organising.TOTALS_KEY), form.text(organising.DAY_KEY)
        # A form that was opened before someone else's change takes no total away.
        sheet = await night_totals.sheet_of(self.db, night)
        shown = sheet if digest and digest == organising.sheet_digest(sheet) else {}
        checked = partial(self.guest_name, interaction)
        refusals = await night_totals.enter_totals(
            self.db, night, *typed, checked, self.now(), listed=shown
        )
        day = await night_totals.date_of(self.db, night.guild_id, night_id)
        saved = organising.totals_saved(night, await night_totals.sheet_of(self.db, night), day)
        await answer(interaction, with_refusals(saved, night, refusals))

    @button("night-total-as")
    @organisers_only
    @escaping_refusals()
    async def _total_as(
        self,
        interaction: discord.Interaction,
        night_id: int,
        name: str,
        _question: int,
        points: int,
        loners: int = -1,
    ) -> None:
        """Store a total once the organiser has said whose it is."""
        night, name = await self._find(interaction, night_id), name_in(name)
        line = total_as_typed(name, Total(points, loners if loners >= 0 else None))
        checked = partial(self.guest_name, interaction)
        for refusal in await night_totals.enter_totals(
            self.db, night, line, "", checked, self.now(), sure=True
        ):
            raise refusal
        await answer(interaction, f"Saved: {escaped(name, 40)} **{points}**.")

    async def _find(self, interaction: discord.Interaction, night_id: int) -> Competition:
        return await self.find(interaction, CompetitionKind.NIGHT, night_id)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        OrganiserButtons(parts.db, parts.api, parts.tables, parts.competitions, parts.people)
    )
