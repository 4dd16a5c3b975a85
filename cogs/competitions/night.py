"""`/night`: checking in, rounds and results."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.client import EuchreBot
from bot.competitions import attendance, endings, lifecycle, rounds
from bot.competitions.cog import THREAD_PERMISSIONS, CompetitionCog, offering_move
from bot.competitions.model import Competition
from bot.competitions.night_terms import next_terms
from bot.competitions.results import past_nights, results_of
from bot.competitions.roster import guests_like
from bot.competitions.score_reports import enter_scores
from bot.competitions.screens.night import in_person, notices, organising
from bot.competitions.screens.night.results import results_screen, with_past_nights
from bot.competitions.screens.night.roster import with_history_offer
from bot.competitions.terms import CompetitionKind, Pairing
from bot.core.model import Person
from bot.core.requests.access import (
    organisers_only,
    require_organiser,
    require_permissions,
    server_of,
)
from bot.core.requests.buttons import button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, replace_or_answer, show_form
from bot.core.screens.refusals import RefusalWithButtons
from bot.core.screens.screen import Screen, button_id
from bot.tables.requests import lobbies
from bot.tables.requests.reaching import sign_up
from euchre.league.standings import NIGHT_MEASURES, Measure
from euchre.refusal import Refusal

_NIGHT = CompetitionKind.NIGHT
_MOST_FOR_A_BYE = 19  # so that a bye in each of fifty rounds is still a total that can be stored
_PAST_NIGHTS = 25  # a menu's options


class NightCommands(CompetitionCog):
    """Stores what people and organisers want of a night."""

    night = app_commands.Group(name="night", description="A league night", guild_only=True)

    @night.command()
    @app_commands.describe(
        hands="Hands in each round (at first: 8)",
        leftovers="What those left over from tables of four get (at first: byes)",
        place="Whether I deal, or you play at real tables and report scores (at first: online)",
        pairing="Who sits with whom each round (at first: rotate)",
        points="Play each round to this score, instead of a number of hands",
        rank_by="What ranks the players (at first: points a game)",
        minutes="A time limit for each round, which ends after the hand in play (0: none)",
        bye="The points for sitting a round out (at first: 0)",
    )
    @app_commands.choices(
        pairing=[app_commands.Choice(name=way.value, value=way.value) for way in Pairing],
        rank_by=[app_commands.Choice(name=by.value, value=by.value) for by in NIGHT_MEASURES],
    )
    @organisers_only
    async def open(
        self,
        interaction: discord.Interaction,
        hands: app_commands.Range[int, 1, 100] | None = None,
        leftovers: Literal["byes", "computers"] | None = None,
        place: Literal["online", "in person"] | None = None,
        pairing: str | None = None,
        points: app_commands.Range[int, 1, 100] | None = None,
        rank_by: str | None = None,
        minutes: app_commands.Range[int, 0, 240] | None = None,
        bye: app_commands.Range[int, 0, _MOST_FOR_A_BYE] | None = None,
    ) -> None:
        """Begin a league night here, with the last one's settings unless you change them."""
        terms = await next_terms(
            self.db,
            server_of(interaction),
            in_person=place and place == "in person",
            hands=hands,
            points=points,
            computers=leftovers and leftovers == "computers",
            pairing=pairing and Pairing(pairing),
            measure=rank_by and Measure(rank_by),
            minutes=minutes,
            bye=bye,
        )
        await answer(interaction, notices.opened(await self.open_here(interaction, _NIGHT, terms)))

    @night.command()
    @app_commands.describe(member="Someone else, if you are an organiser (default: me)")
    async def checkin(
        self, interaction: discord.Interaction, member: discord.Member | None = None
    ) -> None:
        """Check in to play from the next round on."""
        await self._check_in(interaction, None, await self._person(interaction, member))

    @button("night-in")
    async def _tap_in(self, interaction: discord.Interaction, night_id: int) -> None:
        await self._check_in(interaction, night_id, lobbies.person(interaction.user))

    async def _check_in(
        self, interaction: discord.Interaction, night_id: int | None, person: Person
    ) -> None:
        night = await self._find(interaction, night_id)
        await sign_up(self.tables, self.people, interaction.user.id, [person.id])
        await attendance.check_in(self.db, night, person, self.now())
        if not night.terms.in_person and person.id == interaction.user.id:
            self.people.open_dm_soon(person.id)
        words, own = notices.checked_in(night, person.id, interaction.user.id), interaction.user.id
        alike = await guests_like(self.db, night.guild_id, person) if person.id == own else []
        await answer(interaction, with_history_offer(words, night, alike))

    @night.command()
    @app_commands.describe(member="Someone else, if you are an organiser (default: me)")
    async def drop(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        """Drop out from the next round on. Results so far stay."""
        await self._drop(interaction, None, (await self._person(interaction, member)).id)

    @button("night-out")
    async def _tap_out(self, interaction: discord.Interaction, night_id: int) -> None:
        await self._drop(interaction, night_id, interaction.user.id)

    async def _drop(
        self, interaction: discord.Interaction, night_id: int | None, user_id: int
    ) -> None:
        night = await self._find(interaction, night_id)
        await attendance.drop(self.db, night, user_id, self.now())
        await answer(interaction, notices.dropped(night, user_id, interaction.user.id))

    @night.command()
    @organisers_only
    async def round(self, interaction: discord.Interaction) -> None:
        """Seat whoever is checked in, open a thread for each table, and deal."""
        await self._next_round(interaction, await self._find(interaction), ending=False)

    @button("night-round")
    @organisers_only
    async def _tap_round(
        self, interaction: discord.Interaction, night_id: int, number: int, ending: int
    ) -> None:
        night = await self._find(interaction, night_id)
        if number != night.round + 1:
            raise rounds.AlreadyBegun(night.round)
        if night.terms.in_person and rounds.unfinished(night) and not (ending or night.closed):
            await self._scores_form(interaction, night_id, number)
        else:
            await self._next_round(interaction, night, ending=bool(ending))

    @button("night-scores")
    @organisers_only
    async def _scores_form(
        self, interaction: discord.Interaction, night_id: int, then_round: int
    ) -> None:
        form = organising.scores_form(await self._find(interaction, night_id), then_round)
        await show_form(interaction, form, button_id("night-scores", night_id, then_round))

    @button("night-scores-in")
    @organisers_only
    async def _scores(
        self, interaction: discord.Interaction, night_id: int, then_round: int
    ) -> None:
        night, form = await self._find(interaction, night_id), FilledForm(interaction)
        asker, now = await self.asker(interaction), self.now()
        refused = await enter_scores(self.db, night, lambda b: form.text(str(b.id)), asker, now)
        night = await self._find(interaction, night_id)
        if not refused and then_round == night.round + 1:
            await self._next_round(interaction, night, ending=False)
        else:
            await answer(interaction, organising.scores_saved(night, refused, then_round))

    async def _next_round(
        self, interaction: discord.Interaction, night: Competition, *, ending: bool
    ) -> None:
        if night.closed:
            raise lifecycle.NotOpen(_NIGHT)
        # An interaction tells what the bot may do only where it was made. Threads inherit that.
        parent_id = getattr(interaction.channel, "parent_id", None)
        if night.channel_id not in (interaction.channel_id, parent_id):
            where = Screen(text=f"The night is in <#{night.channel_id}>. Start its rounds there.")
            raise RefusalWithButtons(offering_move(interaction, where, night))
        require_permissions(interaction, *(() if night.terms.in_person else THREAD_PERMISSIONS))
        if night.unopened:
            waiting = await self.competitions.deliver(night, retry=True)
            words = f"I am still opening the tables of round {night.round}."
            await answer(interaction, f"{words}\n{waiting}".strip())
        elif rounds.unfinished(night) and not ending:
            await answer(interaction, notices.round_unfinished(night))
        else:
            seated = await rounds.seat_round(self.tables, night, ending=ending)
            await answer(interaction, notices.round_seated(seated))

    @night.command()
    async def status(self, interaction: discord.Interaction) -> None:
        """Show the tables, or the last night's results. An organiser also reposts the overview."""
        night = await self._find(interaction)
        if night.closed and not night.outstanding:
            screen = await self._results(interaction, night)
            screen = screen.with_notice(self.competitions.hindrances(night))
        else:
            others = await past_nights(self.db, night, _PAST_NIGHTS)
            screen = with_past_nights(await self.competitions.status(night), others)
        await self.answer_status(interaction, screen, night)

    @button("night-past")
    async def _past(self, interaction: discord.Interaction, night_id: int) -> None:
        night = await self._find(interaction, night_id)
        await replace_or_answer(interaction, await self._results(interaction, night))

    async def _results(self, interaction: discord.Interaction, night: Competition) -> Screen:
        screen = results_screen(night, await results_of(self.db, night), interaction.user.id)
        if night.terms.in_person and (await self.asker(interaction)).organiser:
            screen = replace(screen, rows=((organising.totals_button(night),),))
        return with_past_nights(screen, await past_nights(self.db, night, _PAST_NIGHTS))

    @button("night-seat")
    async def _tap_seat(self, interaction: discord.Interaction, night_id: int) -> None:
        night = await self._find(interaction, night_id)
        if night.settled:
            raise lifecycle.NotOpen(_NIGHT)
        await answer(interaction, in_person.seats_of_party(night, interaction.user.id))

    @night.command()
    @organisers_only
    async def close(self, interaction: discord.Interaction) -> None:
        """End the night, and post its results once the last game is over."""
        night = await self._find(interaction)
        await endings.close_night(self.db, night, self.now())
        closing = offering_move(interaction, notices.closing(night), night)
        await self.answer_delivered(interaction, closing, night, retry=True)

    @button("night-end")
    @organisers_only
    async def _tap_end(self, interaction: discord.Interaction, night_id: int) -> None:
        night = await self._find(interaction, night_id)
        await endings.end_night_now(self.tables, night)
        await answer(interaction, "No game of that night is still being played.")

    @button("night-stop")
    @organisers_only
    async def _tap_stop(self, interaction: discord.Interaction, night_id: int, number: int) -> None:
        night = await self._find(interaction, night_id)
        if number != night.round:
            raise rounds.AlreadyBegun(night.round)
        await rounds.end_games(self.tables, night, at_their_scores=True)
        await answer(interaction, notices.STOPPED)

    async def _find(
        self, interaction: discord.Interaction, night_id: int | None = None
    ) -> Competition:
        return await self.find(interaction, _NIGHT, night_id)

    async def _person(
        self, interaction: discord.Interaction, member: discord.User | discord.Member | None
    ) -> Person:
        if member is None or member.id == interaction.user.id:
            return lobbies.person(interaction.user)
        await require_organiser(self.db, interaction)
        if member.bot:
            raise Refusal("A bot cannot play. `/night open` can give those left over computers.")
        return lobbies.person(member)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        NightCommands(parts.db, parts.api, parts.tables, parts.competitions, parts.people)
    )
