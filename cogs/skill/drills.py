"""**Drills**: a position to answer, and why the best move is best."""

from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.people import People
from bot.core.requests.buttons import UnknownButton, button
from bot.core.requests.replies import replace_or_answer
from bot.core.runtime.timing import Clock
from bot.core.runtime.workers import Workers
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen
from bot.skill import drilling
from bot.skill.model import OwnDrill
from bot.skill.screens.drills import answer_page, question_page
from euchre.actions import read_action
from euchre.coach.drills import Drill, Theme, marked
from euchre.refusal import Refusal
from storage.db.database import Database


@dataclass(eq=False)
class Drills(commands.Cog):
    """Puts one position after another to a person, in private."""

    db: Database
    people: People
    thinkers: Workers
    faces: Faces
    clock: Clock

    @button("drills")
    async def _next(self, interaction: discord.Interaction) -> None:
        await self._ask(interaction, None)

    @button("drill-theme")
    async def _of_theme(self, interaction: discord.Interaction, theme: Theme) -> None:
        await self._ask(interaction, theme)

    async def _ask(self, interaction: discord.Interaction, theme: Theme | None) -> None:
        own = await drilling.next_drill(self.db, interaction.user.id, self.clock(), theme)
        await replace_or_answer(interaction, await self._question(own, own.as_asked()))

    @button("drill-move")
    async def _answer(
        self, interaction: discord.Interaction, drill_id: int, answers: int, text: str
    ) -> None:
        own = await drilling.find(self.db, interaction.user.id, drill_id)
        if answers != own.answers:
            raise Refusal("You have answered that one. **Drills** on `/euchre` has another.")
        drill = own.as_asked()
        if text not in map(str, drill.view.legal):
            raise UnknownButton
        question, move = await self._question(own, drill), read_action(text)
        with self.thinkers.share_of(own.user_id):
            right, why = await self.thinkers.run(marked, drill, move)
        own = await drilling.record_answer(self.db, own, self.clock(), right=right)
        page = answer_page(question, own, drill, None if right else move, why, self.faces)
        await replace_or_answer(interaction, page)

    async def _question(self, own: OwnDrill, drill: Drill) -> Screen:
        pictured = not (await self.people.profile(own.user_id)).full_text
        return question_page(own, drill, self.faces, pictured=pictured)


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(Drills(parts.db, parts.people, parts.thinkers, parts.faces, parts.clock))
