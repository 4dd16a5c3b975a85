"""The screens of a night or a tournament that take reading the league, or drawing a picture."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.competitions.chart import seating_of
from bot.competitions.model import Competition
from bot.competitions.pictures.bracket import draw_bracket
from bot.competitions.pictures.seating import draw_seating
from bot.competitions.results import results_of
from bot.competitions.scene import scene_of
from bot.competitions.screens.night.overview import overview as night_overview
from bot.competitions.screens.night.results import podium_table, results_screen
from bot.competitions.screens.tournament import overview as tournament_screens
from bot.competitions.tournament import Tournament
from bot.core.api.requests import Api
from bot.core.drawing.picture import Picture
from bot.core.runtime.workers import Workers, WorkersBusy
from bot.core.screens.screen import Screen
from bot.league.pictures.podium import draw_podium
from bot.tables.model import Table
from storage.db.database import Reader


class CompetitionScreens:
    """For one competition. Its latest picture and tournament overview are kept until outdated."""

    def __init__(self, db: Reader, api: Api, workers: Workers) -> None:
        self._db, self._api, self._workers = db, api, workers
        self._drawn: tuple[object, Picture] | None = None
        self._written: tuple[Tournament, Screen] | None = None

    async def overview(self, competition: Competition, games: Mapping[int, Table]) -> Screen:
        """Or once it is all over, its results. `games` are those of a night's latest round."""
        if not competition.is_night:
            return await self._tournament(competition)
        if not competition.closed or competition.outstanding:
            return night_overview(await scene_of(self._db, competition, games))
        results = await results_of(self._db, competition)
        screen = results_screen(competition, results)
        if not results.rows:
            return screen
        return await self._pictured(competition, screen, draw_podium, *podium_table(results))

    async def with_chart(self, night: Competition, screen: Screen) -> Screen:
        title = f"Round {night.round}"
        return await self._pictured(night, screen, draw_seating, title, *seating_of(night))

    async def _tournament(self, competition: Competition) -> Screen:
        if not competition.round:
            return tournament_screens.entries_overview(competition)
        if self._written is None or self._written[0].competition != competition:
            tournament = Tournament(competition)
            self._written = tournament, tournament_screens.overview(tournament)
        tournament, screen = self._written
        if (bracket := tournament.draw.bracket) is None:
            return screen
        shows = "Knockout", bracket, tournament.names
        return await self._pictured(competition, screen, draw_bracket, *shows)

    async def _pictured(
        self, competition: Competition, screen: Screen, draw: Callable[..., Picture], *shows: Any
    ) -> Screen:
        """The words alone, if a picture cannot be attached or drawn just now."""
        if not self._api.may_attach(competition.channel_id):
            return screen
        with suppress(WorkersBusy):
            if self._drawn is None or self._drawn[0] != shows:
                self._drawn = shows, await self._workers.run(draw, *shows)
            return replace(screen, picture=self._drawn[1])
        return screen
