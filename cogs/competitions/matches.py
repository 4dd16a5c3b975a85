"""The buttons of a match: finding one, starting it, and what an organiser can do to it."""

import discord

from bot.client import EuchreBot
from bot.competitions import lifecycle, matches
from bot.competitions.cog import CompetitionCog, asking_first, form_again, redrawing
from bot.competitions.screens.match.cards import DAYS_KEY, extension_form, match_card, match_list
from bot.competitions.screens.match.threads import all_ready
from bot.competitions.screens.match.words import mentions
from bot.competitions.screens.night.notices import STOPPED
from bot.competitions.screens.tournament.notices import reason_form
from bot.competitions.terms import CompetitionKind
from bot.competitions.tournament import Tournament
from bot.core.requests.access import organisers_only, server_of
from bot.core.requests.buttons import button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, replace_or_answer, show_form
from bot.core.screens.screen import Screen, button_id
from bot.league import scorekeeping
from bot.league.options import entrant_of
from bot.league.screens.game_form import REASON_KEY
from bot.league.screens.games import game_screen
from euchre.refusal import Refusal
from euchre.seats import SIDES


class MatchButtons(CompetitionCog):
    """For a night's tables and a tournament's matches alike."""

    @button("matches")
    async def _list(
        self, interaction: discord.Interaction, competition_id: int, team_id: int, page: int
    ) -> None:
        competition = await self.find_any(interaction, competition_id)
        if not competition.bookings:
            raise Refusal("There are no matches to show.")
        await replace_or_answer(interaction, match_list(competition, team_id, page))

    @button("match")
    async def _show(self, interaction: discord.Interaction, match_id: int) -> None:
        await replace_or_answer(interaction, await self._card(interaction, match_id))

    async def _card(self, interaction: discord.Interaction, match_id: int) -> Screen:
        competition, booking = await self.find_match(interaction, match_id)
        return match_card(competition, booking, await self.asker(interaction))

    @button("match-mine")
    async def _mine(self, interaction: discord.Interaction, tournament_id: int) -> None:
        competition = await self.find(interaction, CompetitionKind.TOURNAMENT, tournament_id)
        if not (competition.round and (team := competition.team_of(interaction.user.id))):
            raise Refusal("You are not in a team of this tournament. **Matches** shows them all.")
        ours = [b for b in Tournament(competition).unplayed if team.id in (b.teams or ())]
        if not ours:
            raise Refusal("Your team has no match to play now. I mention you if one is drawn.")
        await answer(interaction, match_card(competition, ours[0], await self.asker(interaction)))

    @button("match-ready")
    async def _ready(self, interaction: discord.Interaction, match_id: int) -> None:
        competition, _ = await self.find_match(interaction, match_id)
        awaited = await matches.get_ready(self.tables, competition, match_id, interaction.user.id)
        self.people.open_dm_soon(interaction.user.id)
        hindrances = await self.competitions.deliver(competition, retry=not awaited)
        if awaited:
            words = f"You are ready. I deal as soon as these are too: {mentions(awaited)}"
        else:
            words = all_ready(*await lifecycle.find_match(self.db, match_id))
        await answer(interaction, Screen(text=words).with_notice(hindrances))

    @button("match-stop")
    @organisers_only
    async def _stop(self, interaction: discord.Interaction, match_id: int) -> None:
        competition, booking = await self.find_match(interaction, match_id)
        if not (competition.is_night and booking.live):
            raise Refusal("That table is not playing a night's game.")
        await matches.end_game(self.tables, booking, at_its_score=True)
        await replace_or_answer(interaction, Screen(text=STOPPED))

    @button("match-forfeit")
    @organisers_only
    async def _forfeit(
        self, interaction: discord.Interaction, match_id: int, side_bits: int, agreed: int
    ) -> None:
        competition, _ = await self.find_match(interaction, match_id)
        sides = frozenset(side for side in SIDES if side_bits >> side & 1)
        with asking_first(button_id("match-forfeit", match_id, side_bits, 1)):
            await matches.forfeit(
                self.db, competition, match_id, sides, self.now(), agreed=bool(agreed)
            )
        await self._show(interaction, match_id)

    @button("match-extend")
    @organisers_only
    async def _extension_form(self, interaction: discord.Interaction, match_id: int) -> None:
        _, booking = await self.find_match(interaction, match_id)
        await show_form(interaction, extension_form(booking), button_id("match-extend", match_id))

    @button("match-extend-in")
    @organisers_only
    async def _extend(self, interaction: discord.Interaction, match_id: int) -> None:
        competition, _ = await self.find_match(interaction, match_id)
        with form_again(button_id("match-extend", match_id)):
            allowed = range(1, matches.LONGEST_EXTENSION + 1)
            days = FilledForm(interaction).number(DAYS_KEY, allowed, "An extension, in days,")
        await matches.extend(self.db, competition, match_id, days, self.now())
        await self._show(interaction, match_id)

    def _signed(self, interaction: discord.Interaction) -> scorekeeping.Signature:
        reason = FilledForm(interaction).text(REASON_KEY)
        return scorekeeping.Signature(entrant_of(interaction.user), self.now(), reason)

    @button("match-correct")
    @organisers_only
    async def _reason_form(
        self, interaction: discord.Interaction, game: int, first: int, second: int, void: int
    ) -> None:
        """Goes on with a correction that would undo a match. An id has no room for its reason."""
        form = reason_form(button_id("match-correct-in", game, first, second, void))
        await show_form(interaction, form, button_id("match-correct", game, first, second, void))

    @button("match-correct-in")
    @organisers_only
    async def _correct(
        self, interaction: discord.Interaction, game: int, first: int, second: int, void: int
    ) -> None:
        db, guild_id = self.db, server_of(interaction)
        signed, follow = self._signed(interaction), redrawing(self.now(), agreed=True)
        if void:
            changed = await scorekeeping.void(db, guild_id, game, signed, follow=follow)
        else:
            score = first, second
            changed = await scorekeeping.correct(
                db, guild_id, game, signed, score=score, follow=follow, agreed=True
            )
        await answer(interaction, game_screen(changed, guild_id), public=True)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        MatchButtons(parts.db, parts.api, parts.tables, parts.competitions, parts.people)
    )
