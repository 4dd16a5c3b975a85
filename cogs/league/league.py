"""`/league`: an organiser's commands."""

from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from discord import app_commands

from bot.client import EuchreBot
from bot.competitions import attendance
from bot.competitions.cog import form_again, redrawing
from bot.competitions.screens.match.score_forms import rescoring_form
from bot.core.api.requests import Api
from bot.core.requests.access import organisers_only, server_of
from bot.core.requests.buttons import button
from bot.core.requests.filled_form import FilledForm
from bot.core.requests.replies import answer, can_attach, rewrite, show_form
from bot.core.runtime.timing import MINUTE, Clock
from bot.core.runtime.workers import Workers, WorkersBusy
from bot.core.screens.screen import Screen, button_id
from bot.league import links, scorekeeping, seasons
from bot.league.days import day_at, zone_of
from bot.league.exporting import export
from bot.league.history import past_game
from bot.league.import_cog import ImportCog
from bot.league.model import Entrant
from bot.league.options import MEASURES, LeagueChoices, entrant_of, read_entrant
from bot.league.pictures.podium import draw_podium
from bot.league.previews import Previews
from bot.league.reading import SheetReader
from bot.league.scorekeeping import MAX_REASON, Signature
from bot.league.screens import questions
from bot.league.screens.game_form import REASON_KEY, TypedGame, game_form, read_game
from bot.league.screens.games import game_screen, recorded_screen
from bot.league.screens.imports import undone_text
from bot.league.screens.standings import podium_table, ranking_rules, standings_screen
from bot.league.screens.words import escaping_refusals, shown, size_note
from bot.league.standings import standings
from bot.league.undoing import find_import, undo_import
from euchre.league.sheets.limits import MAX_SCORE
from euchre.league.standings import MOST_BEST_NIGHTS, MOST_MINIMUM_GAMES, Measure
from euchre.refusal import Refusal
from storage.db.database import Database

_FIRST_FILES = 3
_ASK_WITHIN = 2 * MINUTE  # of an identical game, which may be the same command typed again

Points = app_commands.Range[int, 0, MAX_SCORE]
GameNumber = app_commands.Range[int, 1]
ReasonText = app_commands.Range[str, 1, MAX_REASON]

_describe_teams = app_commands.describe(
    team1_a="A player of the first team: an @member, or a guest's name",
    team1_b="Their partner",
    team1_score="The first team's points",
    team2_a="A player of the second team",
    team2_b="Their partner",
    team2_score="The second team's points",
)
_describe_change = app_commands.describe(
    game="Its number, from /history", reason="Why. Everyone can read this"
)


@dataclass(eq=False)
class LeagueCommands(ImportCog):
    """Changes a server's league."""

    db: Database
    api: Api
    workers: Workers
    sheets: SheetReader
    previews: Previews
    clock: Clock

    league = app_commands.Group(name="league", description="Run the league", guild_only=True)

    @league.command()
    @app_commands.describe(name="What to call the new season")
    @escaping_refusals()
    @organisers_only
    async def season(self, interaction: discord.Interaction, name: str | None = None) -> None:
        """Archive this season and start the next. I ask first, and nothing is deleted."""
        guild_id = server_of(interaction)
        old, new = await seasons.next_season(self.db, guild_id, name)
        if old.number != new.number:
            await answer(interaction, questions.season_question(old, new))
            return
        await seasons.start_season(self.db, guild_id, name, old.number)
        called = shown(new.name, seasons.MAX_SEASON_NAME)
        await answer(interaction, f"This season has no games yet, and is now called **{called}**.")

    @button("season")
    @escaping_refusals()
    @organisers_only
    async def _archive(self, interaction: discord.Interaction, number: int, name: str) -> None:
        guild_id = server_of(interaction)
        if (await seasons.find_season(self.db, guild_id)).number >= number:
            raise Refusal("That season has already been archived.")
        name = questions.name_in(name)
        old, new = await seasons.start_season(self.db, guild_id, name, number)
        await rewrite(interaction, Screen(text="The season is archived."))
        final = await standings(self.db, guild_id, old.number, size=None)
        called = shown(new.name, seasons.MAX_SEASON_NAME)
        screen = standings_screen(final, guild_id, viewer=None).with_notice(
            f"🏆 **The final standings.** **{called}** has begun, and `/standings season:` "
            "keeps these."
        )
        columns, placings = podium_table(final)
        if placings and can_attach(interaction):
            with suppress(WorkersBusy):
                podium = await self.workers.run(
                    draw_podium, old.name + size_note(final.size), columns, placings
                )
                screen = replace(screen, picture=podium)
        await answer(interaction, screen, public=True)

    @button("nochange")
    @organisers_only
    async def _leave_unchanged(self, interaction: discord.Interaction) -> None:
        await rewrite(interaction, Screen(text="Cancelled. Nothing has changed."))

    @league.command()
    @app_commands.describe(
        by="What ranks",
        minimum_games="How many games earn a rank (0: more as the season goes on)",
        best="By night totals: how many of a player's best nights count (0: all)",
    )
    @app_commands.choices(by=MEASURES)
    @organisers_only
    async def ranking(
        self,
        interaction: discord.Interaction,
        by: str | None = None,
        minimum_games: app_commands.Range[int, 0, MOST_MINIMUM_GAMES] | None = None,
        best: app_commands.Range[int, 0, MOST_BEST_NIGHTS] | None = None,
    ) -> None:
        """Choose how this season and later ones are ranked."""
        guild_id = server_of(interaction)
        measure = Measure(by) if by else None
        season = await seasons.set_ranking(self.db, guild_id, measure, minimum_games, best)
        changed = {by, minimum_games, best} != {None}
        await answer(interaction, ranking_rules(season.ranking), public=changed)

    @league.command()
    @_describe_teams
    @escaping_refusals()
    @organisers_only
    async def record(
        self,
        interaction: discord.Interaction,
        team1_a: str | None = None,
        team1_b: str | None = None,
        team1_score: Points | None = None,
        team2_a: str | None = None,
        team2_b: str | None = None,
        team2_score: Points | None = None,
    ) -> None:
        """Enter a game that was played in person. With no options, in a form."""
        names = [name for name in (team1_a, team2_a, team1_b, team2_b) if name]
        score = tuple(points for points in (team1_score, team2_score) if points is not None)
        if not (names or score):
            await self._game_form(interaction, 0)
        elif (len(names), len(score)) == (4, 2):
            seated: list[Entrant | None] = [
                await read_entrant(self.api, interaction, n) for n in names
            ]
            await self._record(interaction, TypedGame(seated, score, None, None))
        else:
            raise Refusal("Give all four players and both scores, or no options for a form.")

    async def _record(self, interaction: discord.Interaction, typed: TypedGame) -> None:
        guild_id, seated = server_of(interaction), list(filter(None, typed.seated))
        try:
            recorded = await scorekeeping.record(
                self.db,
                guild_id,
                seated,
                typed.score,
                self.clock(),
                ask_within=_ASK_WITHIN,
                loners=typed.loners,
                day=typed.day,
            )
        except scorekeeping.JustRecorded as repeat:
            game = await past_game(self.db, guild_id, repeat.game_id)
            await answer(interaction, questions.repeat_question(game, guild_id))
        else:
            await answer(interaction, recorded_screen(recorded, guild_id), public=True)

    @button("game-form")
    @organisers_only
    async def _game_form(self, interaction: discord.Interaction, number: int) -> None:
        """Opens the form for this game, or with 0 for a new one."""
        game = await past_game(self.db, server_of(interaction), number) if number else None
        await show_form(interaction, game_form(game), button_id("game-form", number))

    @button("game-in")
    @organisers_only
    async def _game_sent_in(self, interaction: discord.Interaction, number: int) -> None:
        db, guild_id, form = self.db, server_of(interaction), FilledForm(interaction)
        game = await past_game(db, guild_id, number) if number else None
        today = day_at(self.clock(), await zone_of(db, guild_id))
        with form_again(button_id("game-form", number)), questions.asking_about_doubts():
            seated, score, loners, day = typed = read_game(form.text, game, today)
            if game is None:
                await self._record(interaction, typed)
                return
            signed, follow = (
                self._signed(interaction, form.text(REASON_KEY)),
                redrawing(self.clock()),
            )
            changed = await scorekeeping.correct(
                db, guild_id, number, signed, seated, score, follow, loners=loners, day=day
            )
        await answer(interaction, game_screen(changed, guild_id), public=True)

    @button("recordagain")
    @organisers_only
    async def _record_again(self, interaction: discord.Interaction, game_id: int) -> None:
        guild_id = server_of(interaction)
        recorded = await scorekeeping.record_again(self.db, guild_id, game_id, self.clock())
        await rewrite(interaction, Screen(text=f"Recorded as game {recorded.game.result.id}."))
        await answer(interaction, recorded_screen(recorded, guild_id), public=True)

    @league.command()
    @_describe_change
    @app_commands.describe(team3_score="The third player's points, in a three-handed game")
    @_describe_teams
    @escaping_refusals()
    @organisers_only
    async def correct(
        self,
        interaction: discord.Interaction,
        game: GameNumber,
        reason: ReasonText | None = None,
        team1_score: Points | None = None,
        team2_score: Points | None = None,
        team1_a: str | None = None,
        team1_b: str | None = None,
        team2_a: str | None = None,
        team2_b: str | None = None,
        team3_score: Points | None = None,
    ) -> None:
        """Change a game, or make a void one count again. With only its number, in a form."""
        guild_id = server_of(interaction)
        seated = [
            await read_entrant(self.api, interaction, name) if name else None
            for name in (team1_a, team2_a, team1_b, team2_b)
        ]
        score = team1_score, team2_score, team3_score
        if not (reason or any(seated)) and set(score) == {None}:
            await self._game_form(interaction, game)
            return
        signature = self._signed(interaction, reason or "")
        with questions.asking_about_doubts():
            changed = await scorekeeping.correct(
                self.db, guild_id, game, signature, seated, score, redrawing(self.clock())
            )
        await answer(interaction, game_screen(changed, guild_id), public=True)

    @button("rescore")
    @organisers_only
    async def _rescore_form(
        self, interaction: discord.Interaction, game: int, first: int, second: int
    ) -> None:
        """Goes on with a doubtful score. An id has no room for its reason."""
        form = rescoring_form(game, (first, second))
        await show_form(interaction, form, button_id("rescore", game, first, second))

    @button("rescore-in")
    @organisers_only
    async def _rescore(
        self, interaction: discord.Interaction, game: int, first: int, second: int
    ) -> None:
        guild_id = server_of(interaction)
        signature = self._signed(interaction, FilledForm(interaction).text(REASON_KEY))
        score, follow = (first, second), redrawing(self.clock())
        changed = await scorekeeping.correct(
            self.db, guild_id, game, signature, score=score, follow=follow, agreed=True
        )
        await answer(interaction, game_screen(changed, guild_id), public=True)

    @league.command()
    @_describe_change
    @organisers_only
    async def void(
        self, interaction: discord.Interaction, game: GameNumber, reason: ReasonText
    ) -> None:
        """Stop a game from counting. It stays in the history."""
        guild_id = server_of(interaction)
        signature = self._signed(interaction, reason)
        changed = await scorekeeping.void(
            self.db, guild_id, game, signature, redrawing(self.clock())
        )
        await answer(interaction, game_screen(changed, guild_id), public=True)

    def _signed(self, interaction: discord.Interaction, reason: str) -> Signature:
        return Signature(entrant_of(interaction.user), self.clock(), reason)

    @league.command()
    @app_commands.describe(
        guest="The name that they have played under",
        member="Who they are",
        same_as="Or the other guest who is the same person. This name is the one kept",
    )
    @app_commands.autocomplete(guest=LeagueChoices.guests, same_as=LeagueChoices.guests)
    @escaping_refusals()
    @organisers_only
    async def link(
        self,
        interaction: discord.Interaction,
        guest: str,
        member: discord.Member | None = None,
        same_as: str | None = None,
    ) -> None:
        """Give a guest's games, past and to come, to a member or to another guest."""
        guild_id = server_of(interaction)
        if bool(member) == bool(same_as):
            raise Refusal("Say who they are: choose either `member`, or `same_as` for a guest.")
        person = entrant_of(member) if member else Entrant(same_as or "")
        was, now = await attendance.link(self.db, guild_id, guest, person, self.clock())
        words = f"The games of the guest {shown(was, 40)} now count for **{shown(now, 40)}**."
        await answer(interaction, words, public=True)

    @league.command()
    @app_commands.describe(guest="The guest who was linked by mistake")
    @app_commands.autocomplete(guest=LeagueChoices.linked)
    @escaping_refusals()
    @organisers_only
    async def unlink(self, interaction: discord.Interaction, guest: str) -> None:
        """Undo a link, giving a guest their games back."""
        guild_id = server_of(interaction)
        name = await links.unlink(self.db, guild_id, guest)
        await answer(interaction, f"**{shown(name, 40)}** is a guest again.", public=True)

    @league.command(name="import")
    @app_commands.describe(file="CSV or xlsx: games, tally cards, or each week's totals")
    @escaping_refusals()
    @organisers_only
    async def preview(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        """Preview a score sheet. Nothing is stored until you confirm."""
        guild_id = server_of(interaction)
        await self.begin_import(interaction, guild_id, file)

    @league.command()
    @app_commands.rename(number="import")
    @app_commands.describe(number="Which (default: the latest)")
    @app_commands.autocomplete(number=LeagueChoices.imports)
    @organisers_only
    async def undo(self, interaction: discord.Interaction, number: int | None = None) -> None:
        """Take back a whole import. I ask first."""
        guild_id = server_of(interaction)
        sheet = await find_import(self.db, guild_id, number)
        zone = await zone_of(self.db, guild_id)
        season = await seasons.find_season(self.db, guild_id)
        await answer(interaction, questions.undo_question(sheet, zone, season))

    @button("undo")
    @organisers_only
    async def _undo(self, interaction: discord.Interaction, number: int) -> None:
        guild_id, user = server_of(interaction), interaction.user
        undone = await undo_import(self.db, guild_id, number, entrant_of(user), self.clock())
        await rewrite(interaction, Screen(text="Undone."))
        await answer(interaction, f"{undone_text(undone)}\n-# By <@{user.id}>", public=True)

    @league.command()
    @app_commands.describe(season="An earlier season, or all time")
    @app_commands.autocomplete(season=LeagueChoices.seasons)
    @escaping_refusals()
    @organisers_only
    async def export(self, interaction: discord.Interaction, season: str | None = None) -> None:
        """A season's standings, games and grid of nights, as CSV files."""
        guild_id = server_of(interaction)
        if not can_attach(interaction):
            raise Refusal("I need the **Attach Files** permission here to send the files.")
        files = export(self.db, guild_id, await standings(self.db, guild_id, season))
        words = "The season's standings and results. `/league import` reads four-handed ones back."
        first = [file for _ in range(_FIRST_FILES) if (file := await anext(files, None))]
        await answer(interaction, Screen(text=words, files=tuple(first)))
        async for more in files:
            await answer(interaction, Screen(text="More of the games.", files=(more,)))


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(
        LeagueCommands(
            parts.db, parts.api, parts.workers, parts.sheets, parts.previews, parts.clock
        )
    )
