"""`/tournament`: opening, starting, following and closing a tournament of fixed teams."""

from typing import Literal

import discord
from discord import app_commands

from bot.client import EuchreBot
from bot.competitions import endings, teams
from bot.competitions.cog import CompetitionCog, offering_move
from bot.competitions.model import Competition
from bot.competitions.screens.tournament.entries import team_name
from bot.competitions.screens.tournament.notices import closing_question
from bot.competitions.screens.tournament.overview import full_draw
from bot.competitions.terms import CompetitionKind, CompetitionTerms
from bot.competitions.tournament import Tournament
from bot.core.fitting import listed
from bot.core.requests.access import organisers_only
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer, replace_or_answer
from bot.core.screens.screen import Screen
from euchre.league.teams.draw import TournamentFormat
from euchre.league.teams.fixtures import MAX_TEAMS
from euchre.refusal import Refusal

_TOURNAMENT = CompetitionKind.TOURNAMENT


class TournamentCommands(CompetitionCog):
    """Stores what an organiser wants of a tournament."""

    tournament = app_commands.Group(
        name="tournament", description="A tournament of fixed teams", guild_only=True
    )

    @tournament.command()
    @app_commands.describe(
        format="Who meets whom (default: round robin)",
        best_of="Games in a match. Where a knockout follows a round robin, in the knockout",
        place="Whether I deal, or teams play at real tables and report scores (default: online)",
        days="Days for each round, or 0 for one sitting without due dates (default: 7)",
        hands="Hands in each game (default: as the server's house rules)",
        points="Play each game to this score, instead of a number of hands",
        qualifiers="Teams that go on to the knockout (default: 2, or 4 from eight teams)",
        round_robin_best_of="Games in a match of a round robin before a knockout (default: 1)",
    )
    @app_commands.choices(
        format=[app_commands.Choice(name=way.value, value=way.value) for way in TournamentFormat]
    )
    @organisers_only
    async def open(
        self,
        interaction: discord.Interaction,
        format: str = TournamentFormat.ROUND_ROBIN.value,
        best_of: Literal[1, 3, 5] = 1,
        place: Literal["online", "in person"] = "online",
        days: app_commands.Range[int, 0, 30] = 7,
        hands: app_commands.Range[int, 1, 50] | None = None,
        points: app_commands.Range[int, 1, 100] | None = None,
        qualifiers: app_commands.Range[int, 2, MAX_TEAMS] | None = None,
        round_robin_best_of: Literal[1, 3, 5] | None = None,
    ) -> None:
        """Begin a tournament in this channel, and let teams enter."""
        chosen = TournamentFormat(format)
        both = chosen is TournamentFormat.BOTH
        if (qualifiers or round_robin_best_of) and not both:
            raise Refusal(
                "`qualifiers` and `round_robin_best_of` are for a round robin, then knockout. "
                "Choose that format, or leave them out."
            )
        terms = CompetitionTerms(
            in_person=place == "in person",
            hands=hands or 0,
            points=points or 0,
            format=chosen,
            round_robin_best_of=(round_robin_best_of or 1) if both else best_of,
            knockout_best_of=best_of,
            qualifiers=qualifiers or 0,
            days=days,
        )
        await self.open_here(interaction, _TOURNAMENT, terms)
        await answer(
            interaction,
            "Entries are open. **Teams** lets you add one yourself, and **Start** makes the draw.",
        )

    @button("tournament-start")
    @organisers_only
    async def _start(self, interaction: discord.Interaction, tournament_id: int) -> None:
        competition = await self.find(interaction, _TOURNAMENT, tournament_id)
        dropped = await teams.start(self.db, competition, self.now())
        words = "The draw is made, seeded by this season's ratings and then by order of entry."
        if dropped:
            words += f"\nLeft out, as no partner accepted: {listed(list(map(team_name, dropped)))}."
        await answer(interaction, words)

    @button("tournament-unstart")
    @organisers_only
    async def _take_start_back(self, interaction: discord.Interaction, tournament_id: int) -> None:
        competition = await self.find(interaction, _TOURNAMENT, tournament_id)
        await teams.take_start_back(self.db, competition, self.now())
        words = "Entries are open again, and **Start** makes a new draw."
        await replace_or_answer(interaction, Screen(text=words))

    @tournament.command()
    async def status(self, interaction: discord.Interaction) -> None:
        """Show the table and bracket, or the last results. An organiser also reposts them."""
        competition = await self.find(interaction, _TOURNAMENT, None)
        screen = await self.competitions.status(competition)
        await self.answer_status(interaction, screen, competition)

    @button("tournament-draw")
    async def _draw(self, interaction: discord.Interaction, tournament_id: int, page: int) -> None:
        competition = await self.find(interaction, _TOURNAMENT, tournament_id)
        await replace_or_answer(interaction, full_draw(Tournament(competition), page))

    @tournament.command()
    @organisers_only
    async def close(self, interaction: discord.Interaction) -> None:
        """End the tournament, and post its results."""
        competition = await self.find(interaction, _TOURNAMENT, None)
        tournament = Tournament(competition) if competition.round else None
        if tournament and tournament.unplayed and not competition.closed:
            await answer(interaction, closing_question(tournament))
        else:
            await self._close(interaction, competition)

    @button("tournament-close")
    @organisers_only
    async def _close_anyway(self, interaction: discord.Interaction, tournament_id: int) -> None:
        await self._close(interaction, await self.find(interaction, _TOURNAMENT, tournament_id))

    async def _close(self, interaction: discord.Interaction, competition: Competition) -> None:
        await endings.close_tournament(self.tables, competition)
        words = f"The tournament is closed. The results go to <#{competition.channel_id}>."
        closed = offering_move(interaction, Screen(text=words), competition)
        await self.answer_delivered(interaction, closed, competition, retry=True)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        TournamentCommands(parts.db, parts.api, parts.tables, parts.competitions, parts.people)
    )
