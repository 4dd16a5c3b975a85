"""The buttons and forms for a tournament's teams."""

from contextlib import suppress

import discord

from bot.client import EuchreBot
from bot.competitions import lifecycle, roster, teams
from bot.competitions.cog import CompetitionCog, asking_first, form_again
from bot.competitions.model import Competition
from bot.competitions.screens.tournament import entries
from bot.competitions.terms import CompetitionKind
from bot.core.model import Person
from bot.core.requests.access import organisers_only
from bot.core.requests.buttons import button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, replace_or_answer, rewrite, show_form
from bot.core.screens.screen import Screen, button_id
from bot.league.screens.words import escaping_refusals
from bot.tables.requests import lobbies
from bot.tables.requests.reaching import check_can_come, check_may_reach, set_invitable, sign_up
from euchre.refusal import Refusal


class TeamButtons(CompetitionCog):
    """Members enter and leave. An organiser adds, removes, substitutes and withdraws."""

    @button("team-enter")
    @escaping_refusals()
    async def _entry_form(self, interaction: discord.Interaction, tournament_id: int) -> None:
        competition = await self._find(interaction, tournament_id)
        teams.check_may_enter(competition, interaction.user.id)
        form = entries.entry_form(competition)
        await show_form(interaction, form, button_id("team-enter", tournament_id))

    @button("team-enter-in")
    async def _enter(self, interaction: discord.Interaction, tournament_id: int) -> None:
        competition, form = await self._find(interaction, tournament_id), FilledForm(interaction)
        with form_again(button_id("team-enter", tournament_id)):
            captain, partner = lobbies.person(interaction.user), form.member("partner")
            if partner is None:
                raise Refusal("Pick your partner.")
            await check_may_reach(self.tables, captain.id, [partner.id])
            await check_can_come(
                self.api, self.tables, interaction, competition.channel_id, partner.id
            )
            await teams.invite(
                self.db, competition, form.text("name"), captain, partner, self.now()
            )
        hindrances = await self.competitions.deliver(competition)
        asking = "I have yet to ask" if hindrances else "I am asking"
        words = f"{asking} <@{partner.id}>. You are in once they accept."
        await answer(interaction, Screen(text=words).with_notice(hindrances))

    @button("team-answer")
    @escaping_refusals()
    async def _answer(
        self, interaction: discord.Interaction, tournament_id: int, team_id: int, yes: int
    ) -> None:
        competition = await self._find(interaction, tournament_id)
        person = lobbies.person(interaction.user)
        team = await teams.answer_invitation(
            self.db, competition, team_id, person, self.now(), yes=bool(yes)
        )
        name = f"**{entries.team_name(team)}**"
        words = f"✅ {name} are entered." if yes else f"<@{person.id}> declined, so {name} are out."
        await rewrite(interaction, Screen(text=words))

    @button("team-never")
    async def _decline_all(
        self, interaction: discord.Interaction, tournament_id: int, team_id: int
    ) -> None:
        with suppress(Refusal):  # the invitation is another's, or has lapsed
            competition = await self._find(interaction, tournament_id)
            person = lobbies.person(interaction.user)
            await teams.answer_invitation(
                self.db, competition, team_id, person, self.now(), yes=False
            )
        await set_invitable(self.people, interaction, on=False)

    @button("team-leave")
    async def _leave(self, interaction: discord.Interaction, tournament_id: int) -> None:
        competition = await self._find(interaction, tournament_id)
        if (team := competition.team_of(interaction.user.id)) is None:
            raise Refusal("You are not in a team of this tournament.")
        await self._take_out(interaction, competition, team.id)

    @button("team-remove")
    @organisers_only
    async def _remove(
        self, interaction: discord.Interaction, tournament_id: int, team_id: int
    ) -> None:
        await self._take_out(
            interaction, await self._find_open(interaction, tournament_id), team_id
        )

    async def _take_out(
        self, interaction: discord.Interaction, competition: Competition, team_id: int
    ) -> None:
        team = await teams.remove(self.db, competition, team_id, self.now())
        await answer(interaction, f"**{entries.team_name(team)}** are out of the tournament.")

    @button("teams")
    async def _list(self, interaction: discord.Interaction, tournament_id: int, page: int) -> None:
        competition, asker = (
            await self._find(interaction, tournament_id),
            await self.asker(interaction),
        )
        screen = entries.team_list(competition, page, organiser=asker.organiser)
        await replace_or_answer(interaction, screen)

    @button("team")
    async def _show(
        self, interaction: discord.Interaction, tournament_id: int, team_id: int
    ) -> None:
        competition, asker = (
            await self._find(interaction, tournament_id),
            await self.asker(interaction),
        )
        team = teams.team_in(competition, team_id)
        screen = entries.team_card(competition, team, organiser=asker.organiser)
        await replace_or_answer(interaction, screen)

    @button("team-add")
    @organisers_only
    async def _adding_form(self, interaction: discord.Interaction, tournament_id: int) -> None:
        form = entries.organisers_entry_form(await self._find_open(interaction, tournament_id))
        await show_form(interaction, form, button_id("team-add", tournament_id))

    @button("team-add-in")
    @organisers_only
    async def _add(self, interaction: discord.Interaction, tournament_id: int) -> None:
        competition = await self._find_open(interaction, tournament_id)
        with form_again(button_id("team-add", tournament_id)):
            name, pair = FilledForm(interaction).text("name"), await self._people(interaction)
            guests = [each for each in pair if isinstance(each, str)]
            doubts = await roster.doubts_about(self.db, competition, guests)
            await teams.enter(self.db, competition, name, pair, self.now())
        competition = await self._find(interaction, tournament_id)
        last_page = entries.team_list(competition, len(competition.teams), organiser=True)
        await replace_or_answer(interaction, last_page.with_notice(entries.new_names(doubts)))

    @button("team-name")
    @organisers_only
    async def _renaming_form(
        self, interaction: discord.Interaction, tournament_id: int, team_id: int
    ) -> None:
        competition = await self._find_open(interaction, tournament_id)
        form = entries.renaming_form(competition, teams.team_in(competition, team_id))
        await show_form(interaction, form, button_id("team-name", tournament_id, team_id))

    @button("team-name-in")
    @organisers_only
    async def _rename(
        self, interaction: discord.Interaction, tournament_id: int, team_id: int
    ) -> None:
        competition = await self._find_open(interaction, tournament_id)
        with form_again(button_id("team-name", tournament_id, team_id)):
            name = FilledForm(interaction).text("name")
            await teams.rename(self.db, competition, team_id, name, self.now())
        await self._show(interaction, tournament_id, team_id)

    @button("team-through")
    @organisers_only
    async def _send_through(
        self, interaction: discord.Interaction, tournament_id: int, chosen: str
    ) -> None:
        competition = await self._find_open(interaction, tournament_id)
        team_ids = {int(each) for each in chosen.split(",") if each.isdecimal()}
        await teams.send_through(self.db, competition, team_ids, self.now())
        await answer(interaction, "The knockout is drawn.")

    @button("team-sub")
    @organisers_only
    async def _substitute_form(
        self, interaction: discord.Interaction, tournament_id: int, team_id: int
    ) -> None:
        competition = await self._find_open(interaction, tournament_id)
        form = entries.substitute_form(competition, teams.team_in(competition, team_id))
        await show_form(interaction, form, button_id("team-sub", tournament_id, team_id))

    @button("team-sub-in")
    @organisers_only
    async def _substitute(
        self, interaction: discord.Interaction, tournament_id: int, team_id: int
    ) -> None:
        competition = await self._find_open(interaction, tournament_id)
        with form_again(button_id("team-sub", tournament_id, team_id)):
            people = await self._people(interaction)
            if len(people) != 1:
                raise Refusal("Give one substitute: a member, or a guest's name.")
            position = int(FilledForm(interaction).chosen("position") == ["1"])
            await teams.substitute(self.db, competition, team_id, people[0], position, self.now())
        await self._show(interaction, tournament_id, team_id)

    @button("team-out")
    @organisers_only
    async def _withdraw(
        self,
        interaction: discord.Interaction,
        tournament_id: int,
        team_id: int,
        out: int,
        agreed: int,
    ) -> None:
        competition = await self._find_open(interaction, tournament_id)
        with asking_first(button_id("team-out", tournament_id, team_id, out, 1)):
            await teams.withdraw(
                self.db, competition, team_id, self.now(), out=bool(out), agreed=bool(agreed)
            )
        await self._show(interaction, tournament_id, team_id)

    async def _people(self, interaction: discord.Interaction) -> list[Person | str]:
        """The guests' names that an organiser's form gives, and its members if they allow it."""
        form = FilledForm(interaction)
        names = filter(None, map(form.text, entries.GUEST_KEYS))
        guests = [await self.guest_name(interaction, name) for name in names]
        members = list(filter(None, map(form.member, entries.MEMBER_KEYS)))
        await sign_up(self.tables, self.people, interaction.user.id, [each.id for each in members])
        return [*members, *guests]

    async def _find(self, interaction: discord.Interaction, tournament_id: int) -> Competition:
        return await self.find(interaction, CompetitionKind.TOURNAMENT, tournament_id)

    async def _find_open(self, interaction: discord.Interaction, tournament_id: int) -> Competition:
        competition = await self._find(interaction, tournament_id)
        if competition.closed:
            raise lifecycle.NotOpen(competition.kind)
        return competition


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        TeamButtons(parts.db, parts.api, parts.tables, parts.competitions, parts.people)
    )
