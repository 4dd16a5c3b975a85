"""The buttons and form for guests at a night in person."""

from functools import partial

import discord

from bot.client import EuchreBot
from bot.competitions import attendance, lifecycle
from bot.competitions.cog import CompetitionCog
from bot.competitions.guests import names_in
from bot.competitions.model import Attendee, Competition
from bot.competitions.screens.night import in_person
from bot.competitions.terms import CompetitionKind
from bot.core.requests.buttons import button
from bot.core.requests.forms import FilledForm
from bot.core.requests.replies import answer, replace_or_answer, show_form
from bot.core.screens.screen import Screen, button_id
from euchre.refusal import Refusal

_NIGHT = CompetitionKind.NIGHT


class GuestButtons(CompetitionCog):
    """A member looks after their own guests, and an organiser after all."""

    @button("night-guests")
    async def _guests(self, interaction: discord.Interaction, night_id: int, page: int) -> None:
        night = await self.find(interaction, _NIGHT, night_id)
        if guests := await self._theirs(interaction, night):
            screen = in_person.guest_list(night, guests, page)
            await (replace_or_answer if page else answer)(interaction, screen)
        else:
            await self._form(interaction, night_id)

    @button("night-guests-add")
    async def _form(self, interaction: discord.Interaction, night_id: int) -> None:
        night = await self.find(interaction, _NIGHT, night_id)
        if night.closed:
            raise lifecycle.NotOpen(_NIGHT)
        form = in_person.guests_form(night, organiser=(await self.asker(interaction)).organiser)
        await show_form(interaction, form, button_id("night-guests-add", night_id))

    @button("night-guests-in")
    async def _add(self, interaction: discord.Interaction, night_id: int) -> None:
        """Each name stands or falls by itself."""
        night, asker = await self.find(interaction, _NIGHT, night_id), await self.asker(interaction)
        typed = names_in(FilledForm(interaction).text(in_person.GUESTS_KEY))
        most = in_person.GUESTS_A_FORM if asker.organiser else attendance.GUESTS_EACH
        checked = partial(self.guest_name, interaction)
        refusals = await attendance.add_guests(
            self.db, night, typed[:most], checked, asker, self.now()
        )
        screen = await self._listing(interaction, night_id)
        await answer(interaction, screen.with_notice(in_person.left_out(refusals, typed, most)))

    @button("night-guest-out")
    async def _drop(self, interaction: discord.Interaction, night_id: int, guest_id: int) -> None:
        night = await self.find(interaction, _NIGHT, night_id)
        if night.player(guest_id) not in await self._theirs(interaction, night):
            raise Refusal("That is not one of your guests who are checked in.")
        await attendance.drop(self.db, night, guest_id, self.now())
        await replace_or_answer(interaction, await self._listing(interaction, night_id))

    async def _listing(self, interaction: discord.Interaction, night_id: int) -> Screen:
        night = await self.find(interaction, _NIGHT, night_id)
        return in_person.guest_list(night, await self._theirs(interaction, night), 0)

    async def _theirs(self, interaction: discord.Interaction, night: Competition) -> list[Attendee]:
        asker = await self.asker(interaction)
        return attendance.guests_of(night, None if asker.organiser else asker.user_id)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        GuestButtons(parts.db, parts.api, parts.tables, parts.competitions, parts.people)
    )
