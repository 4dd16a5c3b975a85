"""`/report`, the score form, and confirming or disputing a score."""

import discord
from discord import app_commands

from bot.client import EuchreBot
from bot.competitions import lifecycle, score_reports, who_may_report
from bot.competitions.cog import CompetitionCog, form_again
from bot.competitions.model import Competition, ScoreReport
from bot.competitions.screens.match import score_forms
from bot.competitions.screens.match.cards import match_card, match_list, which_match
from bot.core.requests.access import organisers_only, server_of
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, replace_or_answer, rewrite, show_form
from bot.core.requests.surfaces import surface_of
from bot.core.screens.screen import Screen, button_id
from euchre.league.sheets.limits import MAX_SCORE
from euchre.refusal import Refusal


class ReportCommands(CompetitionCog):
    """Takes the scores of games that were played at real tables."""

    @app_commands.command()
    async def report(self, interaction: discord.Interaction) -> None:
        """Enter the score of my game at a night or tournament played in person."""
        guild_id = server_of(interaction) if surface_of(interaction).shared else None
        among = await lifecycle.unsettled_for(self.db, guild_id, interaction.user.id)
        await self._offer(interaction, among)

    @button("report")
    async def _tap_report(self, interaction: discord.Interaction, competition_id: int) -> None:
        await self._offer(interaction, [await self.find_any(interaction, competition_id)])

    async def _offer(self, interaction: discord.Interaction, among: list[Competition]) -> None:
        """The form, if only one game can be meant and nobody has reported it yet."""
        asker = await self.asker(interaction)
        mine = [(c, b) for c in among for b in who_may_report.awaiting_scores(c, asker.user_id)]
        reported_at = [c for c in among if c.round and (c.terms.in_person or not c.is_night)]
        if len(mine) > 1:
            await answer(interaction, which_match(mine))
        elif mine and mine[0][1].next_game > 1:
            # They may not know that someone else has reported the game that they mean.
            await answer(interaction, match_card(*mine[0], asker))
        elif mine:
            await self._form(interaction, mine[0][1].id, 1)
        elif asker.organiser and reported_at:
            await answer(interaction, match_list(reported_at[0], 0, 0))
        else:
            raise Refusal(
                "You have no game that is waiting for a score. If one that stands is wrong, "
                "an organiser can `/league correct` it."
            )

    @button("score")
    async def _form(self, interaction: discord.Interaction, match_id: int, game: int) -> None:
        competition, booking = await self.find_match(interaction, match_id)
        who_may_report.check_reporter(competition, booking, game, await self.asker(interaction))
        form = score_forms.score_form(competition, booking, game)
        await show_form(interaction, form, button_id("score", match_id, game))

    @button("score-in")
    async def _sent_in(self, interaction: discord.Interaction, match_id: int, game: int) -> None:
        form, allowed = FilledForm(interaction), range(MAX_SCORE + 1)
        competition, booking = await self.find_match(interaction, match_id)
        who_may_report.check_reporter(competition, booking, game, await self.asker(interaction))
        with form_again(button_id("score", match_id, game)):
            first, second = (form.number(key, allowed, "A score") for key in score_forms.SCORE_KEYS)
            loners = score_forms.read_loners(form.chosen(score_forms.LONERS_KEY))
            given = ScoreReport(game, (first, second), loners)
            try:
                await self._report(interaction, competition, match_id, given)
            except score_reports.Unfinished as unfinished:
                await answer(
                    interaction, score_forms.stop_question(booking, given, str(unfinished))
                )

    @button("score-stop")
    @organisers_only
    async def _stop(
        self, interaction: discord.Interaction, match_id: int, first: int, second: int, made: str
    ) -> None:
        competition, _ = await self.find_match(interaction, match_id)
        if not (made.isdecimal() and len(made) == 4) and made:
            raise UnknownButton
        given = ScoreReport(1, (first, second), tuple(map(int, made)) or None, stopped=True)
        await self._report(interaction, competition, match_id, given)

    async def _report(
        self,
        interaction: discord.Interaction,
        competition: Competition,
        match_id: int,
        given: ScoreReport,
    ) -> None:
        asker = await self.asker(interaction)
        booking = await score_reports.report(
            self.db, competition, match_id, given, asker, self.now()
        )
        outcome = Screen(text=score_forms.report_outcome(competition, booking, given.game))
        await self.answer_delivered(interaction, outcome, competition)

    @button("score-answer")
    async def _answer(
        self, interaction: discord.Interaction, match_id: int, report_id: int, confirm: int
    ) -> None:
        competition, before = await self.find_match(interaction, match_id)
        asker, now = await self.asker(interaction), self.now()
        booking = await score_reports.answer(
            self.db, competition, match_id, report_id, asker, now, confirm=bool(confirm)
        )
        game = next(report.game for report in before.reports if report.id == report_id)
        await rewrite(
            interaction, Screen(text=score_forms.report_outcome(competition, booking, game))
        )

    @button("score-out")
    @organisers_only
    async def _discard(
        self, interaction: discord.Interaction, match_id: int, report_id: int
    ) -> None:
        competition, _ = await self.find_match(interaction, match_id)
        await score_reports.discard(self.db, competition, match_id, report_id, self.now())
        found = await lifecycle.find_match(self.db, match_id)
        await replace_or_answer(interaction, match_card(*found, await self.asker(interaction)))


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        ReportCommands(parts.db, parts.api, parts.tables, parts.competitions, parts.people)
    )
