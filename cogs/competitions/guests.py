"""The buttons and forms for a night's guests and its roster of regulars."""

import discord

from bot.client import EuchreBot
from bot.competitions import attendance, lifecycle, roster
from bot.competitions.cog import CompetitionCog
from bot.competitions.guests import names_in
from bot.competitions.model import Attendee, Competition
from bot.competitions.screens.night import in_person
from bot.competitions.screens.night import roster as screens
from bot.competitions.screens.night.organising import PEOPLE_KEYS
from bot.competitions.terms import CompetitionKind
from bot.core.model import Person
from bot.core.requests.access import organisers_only
from bot.core.requests.buttons import button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, replace_or_answer, rewrite, show_form
from bot.core.screens.names import escaped
from bot.core.screens.screen import Screen, button_id
from bot.league.options import read_entrant
from bot.league.screens.questions import name_in
from bot.league.screens.words import escaping_refusals
from bot.tables.requests import lobbies
from bot.tables.requests.reaching import sign_up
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

    @button("night-roster")
    @organisers_only
    async def _roster_form(self, interaction: discord.Interaction, night_id: int) -> None:
        night = await self.find(interaction, _NIGHT, night_id)
        if night.closed:
            raise lifecycle.NotOpen(_NIGHT)
        form = screens.roster_form(night, await roster.absent_regulars(self.db, night))
        await show_form(interaction, form, button_id("night-roster", night_id))

    @button("night-guests-in")
    async def _add(self, interaction: discord.Interaction, night_id: int) -> None:
        """Takes the guests' form and the roster's. Each person stands or falls alone."""
        night, asker = await self.find(interaction, _NIGHT, night_id), await self.asker(interaction)
        form = FilledForm(interaction)
        ticked = {each for key in PEOPLE_KEYS for each in form.chosen(key) if asker.organiser}
        typed = names_in(form.text(in_person.GUESTS_KEY))
        most = in_person.GUESTS_A_FORM if asker.organiser else attendance.GUESTS_EACH
        regulars = await roster.ticked(self.db, night, ticked)

        async def checked(person: Person | str) -> None:
            if isinstance(person, Person):
                await sign_up(self.tables, self.people, asker.user_id, [person.id])
            elif person not in regulars:
                await self.guest_name(interaction, person)

        people = [*regulars, *typed[:most]]
        refusals = await attendance.admit(self.db, night, people, checked, asker, self.now())
        await self._answer_added(interaction, night_id, refusals + in_person.too_many(typed, most))

    @button("night-guest-as")
    async def _add_as(
        self, interaction: discord.Interaction, night_id: int, name: str, _question: int
    ) -> None:
        night, asker = await self.find(interaction, _NIGHT, night_id), await self.asker(interaction)
        name = await self.guest_name(interaction, name_in(name))
        await attendance.add_guest(self.db, night, name, asker, self.now())
        # Only a line, so that any other questions stay in view above it.
        await answer(interaction, f"{escaped(name)} is checked in.")

    async def _answer_added(
        self, interaction: discord.Interaction, night_id: int, refusals: list[Refusal]
    ) -> None:
        night = await self.find(interaction, _NIGHT, night_id)
        screen = Screen(text=f"{len(night.players)} are checked in.")
        if night.terms.in_person:
            screen = await self._listing(interaction, night_id)
        await answer(interaction, screens.with_refusals(screen, night, refusals))

    @button("night-claim")
    async def _claim(self, interaction: discord.Interaction, night_id: int, guest_id: int) -> None:
        night, user = await self.find(interaction, _NIGHT, night_id), interaction.user
        alike = await roster.guests_like(self.db, night.guild_id, lobbies.person(user))
        if (guest := next((each for each in alike if each.id == guest_id), None)) is None:
            raise Refusal("That offer has lapsed. An organiser can `/league link` you.")
        await rewrite(interaction, Screen(text="I am asking an organiser."))
        await answer(interaction, screens.claim(night, guest, user.id), public=True)

    @button("night-link")
    @organisers_only
    @escaping_refusals()
    async def _link(
        self, interaction: discord.Interaction, night_id: int, guest_id: int, user_id: int
    ) -> None:
        night = await self.find(interaction, _NIGHT, night_id)
        guest = await roster.guest_by_id(self.db, night.guild_id, guest_id)
        member = await read_entrant(self.api, interaction, f"<@{user_id}>")
        await attendance.link(self.db, night.guild_id, guest.name, member, self.now())
        words = f"The results of the guest {escaped(guest.name)} now count for <@{user_id}>."
        await rewrite(interaction, Screen(text=words))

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
