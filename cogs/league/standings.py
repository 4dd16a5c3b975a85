"""`/standings`, `/stats` and `/history`, in a server or in the DM."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands

from bot.client import EuchreBot
from bot.core.api.requests import Api
from bot.core.requests.access import league_of
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer, can_attach, replace_or_answer, rewrite
from bot.core.requests.surfaces import league_here, surface_of
from bot.core.runtime.workers import Workers, WorkersBusy
from bot.core.screens.screen import Screen, button_id
from bot.league.careers import Career, career
from bot.league.history import find_player, find_result, history, past_game
from bot.league.model import Entrant
from bot.league.options import MEASURES, SIZES, LeagueChoices, known_size, my_server, my_servers
from bot.league.pictures.podium import draw_table
from bot.league.pictures.rating import draw_rating
from bot.league.screens.games import game_screen, history_screen
from bot.league.screens.nights import grid_screen, night_screen
from bot.league.screens.standings import podium_table, standings_screen
from bot.league.screens.stats import stats_screen
from bot.league.screens.words import escaping_refusals, server_choice, size_note
from bot.league.seasons import find_season
from bot.league.standings import Standings, standings
from bot.skill.figures import skill_of, skill_size, skill_table
from bot.skill.own_record import NO_GAMES, own_history, own_record
from bot.skill.screens.figures import SKILL, skill_standings, with_skill
from bot.skill.screens.own_record import MY_GAMES, own_history_screen, record_screen, with_record
from euchre.league.rating import PROVISIONAL_GAMES
from euchre.league.standings import Measure
from euchre.refusal import Refusal
from storage.core.preferences import profile
from storage.db.database import Database
from storage.league.players import servers_of

T = TypeVar("T", bound=tuple[object, ...])

_CHARTED_GAMES = 3  # fewer make only a line or two
_PLAYERS = "Games of this many players, which have standings of their own"


@dataclass(eq=False)
class StandingsCommands(LeagueChoices):
    """Shows a server's league."""

    db: Database
    api: Api
    workers: Workers

    @app_commands.command()
    @app_commands.describe(
        season="An earlier season, or all time",
        sort="Rank by something else, for a look",
        players=_PLAYERS,
    )
    @app_commands.choices(sort=[*MEASURES, app_commands.Choice(name=SKILL, value=SKILL)])
    @app_commands.choices(players=SIZES)
    @app_commands.autocomplete(season=LeagueChoices.seasons)
    @escaping_refusals()
    async def standings(
        self,
        interaction: discord.Interaction,
        season: str | None = None,
        sort: str | None = None,
        players: int | None = None,
    ) -> None:
        """The league table."""
        await self._show_standings(interaction, season, sort, players)

    async def _show_standings(
        self,
        interaction: discord.Interaction,
        season: str | None = None,
        sort: str | None = None,
        size: int | None = None,
    ) -> None:
        tables: dict[int, Standings] = {}

        async def look_up(guild_id: int) -> tuple[int, str, int, int]:
            measure, viewer = Measure(sort) if sort else None, interaction.user.id
            table = await standings(self.db, guild_id, season, measure, size=size, viewer=viewer)
            tables[guild_id] = table
            return table.season.number, table.ranking.measure.value, 0, table.size

        async def look_up_skill(guild_id: int) -> tuple[int, int, int]:
            number = (await find_season(self.db, guild_id, season)).number
            return (
                number,
                0,
                size or await skill_size(self.db, guild_id, number, interaction.user.id),
            )

        if sort == SKILL:
            if place := await self._where(interaction, SKILL, look_up_skill):
                await self._skill(interaction, place[0], *place[1])
        elif found := await self._where(interaction, "standings", look_up):
            await _show_table(interaction, found[0], tables[found[0]])

    @button(SKILL)
    async def _skill(
        self, interaction: discord.Interaction, guild_id: int, season: int, page: int, size: int = 4
    ) -> None:
        await self._check_server(interaction, guild_id)
        table = await skill_table(self.db, guild_id, season, known_size(size))
        viewer, share = interaction.user.id, surface_of(interaction).shared
        await replace_or_answer(
            interaction, skill_standings(table, guild_id, viewer, page, share=share)
        )

    @button("shareskill")
    async def _share_skill(
        self, interaction: discord.Interaction, season: int, page: int, size: int = 4
    ) -> None:
        guild_id = league_of(interaction)
        table = await skill_table(self.db, guild_id, season, known_size(size))
        screen = skill_standings(table, guild_id, None, page)
        await answer(interaction, _shared(interaction, screen), public=True)

    @button("league")
    async def _current_standings(self, interaction: discord.Interaction) -> None:
        await self._show_standings(interaction)

    @button("standings")
    async def _standings(
        self,
        interaction: discord.Interaction,
        guild_id: int,
        season: int,
        sort: Measure,
        page: int,
        size: int = 4,
    ) -> None:
        await self._check_server(interaction, guild_id)
        table = await standings(self.db, guild_id, season, sort, size=known_size(size))
        await _show_table(interaction, guild_id, table, page)

    @button("size")
    async def _other_size(
        self, interaction: discord.Interaction, guild_id: int, season: int, size: int
    ) -> None:
        await self._check_server(interaction, guild_id)
        table = await standings(self.db, guild_id, season, size=known_size(size))
        await _show_table(interaction, guild_id, table)

    @button("sharestandings")
    async def _share_standings(
        self, interaction: discord.Interaction, season: int, sort: Measure, page: int, size: int = 4
    ) -> None:
        guild_id = league_of(interaction)
        table = await standings(self.db, guild_id, season, sort, size=known_size(size))
        screen = _shared(interaction, standings_screen(table, guild_id, None, page))
        columns, placings = podium_table(table, page)
        if placings and can_attach(interaction):
            with suppress(WorkersBusy):
                title = table.season.name + size_note(size)
                picture = await self.workers.run(draw_table, title, columns, placings)
                screen = replace(screen, picture=picture)
        await answer(interaction, screen, public=True)

    @button("grid")
    async def _grid(
        self, interaction: discord.Interaction, guild_id: int, season: int, first: int, page: int
    ) -> None:
        await self._check_server(interaction, guild_id)
        table = await standings(self.db, guild_id, season, Measure.NIGHTS)
        await replace_or_answer(interaction, grid_screen(table, guild_id, first, page))

    @button("pastnight")
    async def _past_night(
        self, interaction: discord.Interaction, guild_id: int, season: int, page: int, place: int
    ) -> None:
        await self._check_server(interaction, guild_id)
        table = await standings(self.db, guild_id, season, Measure.NIGHTS)
        await replace_or_answer(interaction, night_screen(table, guild_id, place, page))

    @app_commands.command()
    @app_commands.describe(
        member="Whose (default: mine)", guest="Someone who is not on Discord", players=_PLAYERS
    )
    @app_commands.choices(players=SIZES)
    @app_commands.autocomplete(guest=LeagueChoices.guests)
    @escaping_refusals()
    async def stats(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        guest: str | None = None,
        players: int | None = None,
    ) -> None:
        """Your record, or a player's rating, calls and partners."""
        await self._find_stats(interaction, _meant(interaction, member, guest), players)

    @button("my-stats")
    @escaping_refusals()
    async def _my_stats(self, interaction: discord.Interaction) -> None:
        await self._find_stats(interaction, _meant(interaction, None, None), None)

    async def _find_stats(
        self, interaction: discord.Interaction, entrant: Entrant, size: int | None
    ) -> None:
        async def look_up(guild_id: int) -> tuple[int, int]:
            return (await find_player(self.db, guild_id, entrant)).id, size or 0

        own = entrant.user_id == interaction.user.id
        record = partial(self._own_record, interaction) if own else None
        if found := await self._where(interaction, "stats", look_up, record):
            await self._stats(interaction, found[0], *found[1])

    async def _own_record(self, interaction: discord.Interaction) -> Screen:
        record = await own_record(self.db, interaction.user.id)
        hidden = (await profile(self.db, interaction.user.id)).hides_average
        return record_screen(record, hidden=hidden) if record.games else Screen(text=NO_GAMES)

    @button("stats")
    async def _stats(
        self, interaction: discord.Interaction, guild_id: int, player_id: int, size: int = 0
    ) -> None:
        """A `size` of 0 is the player's usual one. Their own statistics have their record too."""
        await self._check_server(interaction, guild_id)
        found = await career(self.db, guild_id, player_id, size and known_size(size))
        user_id, viewer, share = (
            found.player.user_id,
            interaction.user.id,
            surface_of(interaction).shared,
        )
        skill = await skill_of(self.db, guild_id, user_id, viewer, found.standings.size)
        if user_id != viewer:
            screen = with_skill(stats_screen(found, guild_id, viewer, share=share), skill)
        elif size or found.games or found.row:
            screen = stats_screen(found, guild_id, viewer, share=share, games=MY_GAMES)
            screen = with_record(screen, await own_record(self.db, viewer), skill)
        else:
            screen = await self._own_record(interaction)
        await self._answer_with_chart(interaction, found, screen, public=False)

    @button("sharestats")
    async def _share_stats(
        self, interaction: discord.Interaction, player_id: int, size: int = 4
    ) -> None:
        guild_id = league_of(interaction)
        found = await career(self.db, guild_id, player_id, known_size(size))
        skill = await skill_of(self.db, guild_id, found.player.user_id, None, size)
        screen = _shared(interaction, with_skill(stats_screen(found, guild_id, None), skill))
        await self._answer_with_chart(interaction, found, screen, public=True)

    async def _answer_with_chart(
        self, interaction: discord.Interaction, found: Career, screen: Screen, *, public: bool
    ) -> None:
        # The words go first, and stand alone if the chart cannot follow.
        if (
            await answer(interaction, screen, public=public)
            and found.row
            and found.row.tally.games >= _CHARTED_GAMES
            and can_attach(interaction)
        ):
            ratings = found.row.tally.ratings()
            with suppress(WorkersBusy):
                chart = await self.workers.run(
                    draw_rating, found.player.name, ratings, PROVISIONAL_GAMES
                )
                await rewrite(interaction, replace(screen, picture=chart))

    @app_commands.command()
    @app_commands.describe(
        member="Whose (default: mine)",
        guest="Someone who is not on Discord",
        game="One game's number, to see every change made to it",
    )
    @app_commands.autocomplete(guest=LeagueChoices.guests)
    @escaping_refusals()
    async def history(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        guest: str | None = None,
        game: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Your games, or another player's, newest first."""
        entrant = _meant(interaction, member, guest)
        if entrant.user_id == interaction.user.id and not game:
            await self._own_history(interaction, 0)
            return

        async def look_up(guild_id: int) -> tuple[int, int]:
            if game:
                return (await find_result(self.db, guild_id, game)).id, 0
            return (await find_player(self.db, guild_id, entrant)).id, 0

        if found := await self._where(interaction, "game" if game else "history", look_up):
            await (self._game if game else self._history)(interaction, found[0], *found[1])

    @button("mygames")
    async def _own_history(self, interaction: discord.Interaction, page: int) -> None:
        games = await own_history(self.db, interaction.user.id, page)
        await replace_or_answer(interaction, own_history_screen(games, league_here(interaction)))

    @button("history")
    async def _history(
        self, interaction: discord.Interaction, guild_id: int, player_id: int, page: int
    ) -> None:
        await self._check_server(interaction, guild_id)
        games = await history(self.db, guild_id, player_id, page)
        await replace_or_answer(interaction, history_screen(games, guild_id))

    @button("game")
    async def _game(
        self, interaction: discord.Interaction, guild_id: int, game_id: int, page: int
    ) -> None:
        await self._check_server(interaction, guild_id)
        game = await past_game(self.db, guild_id, game_id)
        await replace_or_answer(interaction, game_screen(game, guild_id, page))

    async def _where(
        self,
        interaction: discord.Interaction,
        verb: str,
        look_up: Callable[[int], Awaitable[T]],
        otherwise: Callable[[], Awaitable[Screen]] | None = None,
    ) -> tuple[int, T] | None:
        """The server meant, and what `look_up` finds there: the arguments of the button `verb`.

        In a DM where several servers would do, offers that button for each and returns None. The
        screen from `otherwise` goes above those buttons, and answers in place of any refusal.
        """
        try:
            if here := league_here(interaction):
                return here, await look_up(here)
            choices = await self._in_my_servers(interaction.user.id, look_up)
        except Refusal:
            if otherwise is None:
                raise
            await answer(interaction, await otherwise())
            return None
        if len(choices) == 1:
            return choices[0][0].id, choices[0][1]
        buttons = {button_id(verb, guild.id, *found): guild.name for guild, found in choices}
        await answer(interaction, server_choice(buttons, await otherwise() if otherwise else None))
        return None

    async def _in_my_servers(
        self, user_id: int, look_up: Callable[[int], Awaitable[T]]
    ) -> list[tuple[discord.Guild, T]]:
        """Each of a person's servers where `look_up` finds something. Refuses if there is none."""
        refusal = Refusal("You have no games in any server yet. Use this command where you played.")
        choices = []
        for guild in await my_servers(self.api, user_id, await servers_of(self.db, user_id)):
            try:
                choices.append((guild, await look_up(guild.id)))
            except Refusal as cause:
                refusal = cause
        if not choices:
            raise refusal
        return choices

    async def _check_server(self, interaction: discord.Interaction, guild_id: int) -> None:
        """A button names a server, whose league is only for those who are in it now."""
        if interaction.message is None or league_here(interaction) == guild_id:
            return
        if league_here(interaction) or not await my_server(self.api, interaction.user.id, guild_id):
            raise Refusal("That league belongs to a server that you are not in, or not this one.")


async def _show_table(
    interaction: discord.Interaction, guild_id: int, table: Standings, page: int = 0
) -> None:
    viewer, share = interaction.user.id, surface_of(interaction).shared
    await replace_or_answer(
        interaction, standings_screen(table, guild_id, viewer, page, share=share)
    )


def _shared(interaction: discord.Interaction, screen: Screen) -> Screen:
    """A screen for the whole channel. Discord does not say who tapped a button, so this does."""
    return replace(screen, text=f"{screen.text}\n-# Shared by <@{interaction.user.id}>")


def _meant(
    interaction: discord.Interaction, member: discord.User | None, guest: str | None
) -> Entrant:
    if member and guest:
        raise Refusal("Choose a member or a guest, not both.")
    user = member or interaction.user
    return Entrant(guest) if guest else Entrant(user.display_name, user.id)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(StandingsCommands(parts.db, parts.api, parts.workers))
