"""The buttons of a game's report: my own points lost, and hiding my average."""

from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.messages.people import People
from bot.core.requests.buttons import button
from bot.core.requests.replies import answer, replace_or_answer
from bot.core.screens.faces import Faces
from bot.skill.screens.report import COSTLIEST, hiding_page, loss_page
from euchre.refusal import Refusal
from storage.db.database import Database
from storage.skill import judging, reports


@dataclass(eq=False)
class PointsLost(commands.Cog):
    """Shows each player what the judge made of their own decisions."""

    db: Database
    people: People
    faces: Faces

    @button("lost")
    async def _mine(self, interaction: discord.Interaction, game: int) -> None:
        db, user_id = self.db, interaction.user.id
        if (loss := await reports.loss_in(db, game, user_id)) is None:
            if await judging.awaits(db, game, user_id):
                raise Refusal(f"Game {game} is waiting to be judged. Try again in a minute.")
            raise Refusal(f"You played no whole hand of game {game}, so it has no figure for you.")
        costliest = await reports.costliest(db, game, user_id, COSTLIEST)
        hidden = (await self.people.profile(user_id)).hides_average
        await answer(interaction, loss_page(game, loss, costliest, self.faces, hidden=hidden))

    @button("hide-average")
    async def _hide(self, interaction: discord.Interaction, hidden: int) -> None:
        await self.people.change(interaction.user.id, hides_average=bool(hidden))
        await replace_or_answer(interaction, hiding_page(bool(hidden)))


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    await bot.add_cog(PointsLost(parts.db, parts.people, parts.faces))
