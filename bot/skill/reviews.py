"""A finished hand laid open for one person, with their own choices in it judged."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core.drawing.picture import Picture
from bot.core.runtime.workers import Workers, WorkersBusy
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen
from bot.skill.findings import judging_seed
from bot.skill.judging import REPORT
from bot.skill.screens.report import my_loss_button
from bot.tables.model import Sitter, Table
from bot.tables.pictures.deal import draw_deal
from bot.tables.screens.advice import (
    computers_choices,
    finished_hands,
    review_page,
    review_title,
    why_page,
)
from bot.tables.screens.pages import as_of
from bot.tables.screens.seat_names import seat_names
from euchre.actions import Action
from euchre.coach.advice import account_for
from euchre.coach.review import Verdict, review
from euchre.refusal import Refusal
from storage.db.database import Database
from storage.tables import tables as stored


def hand_to_review(table: Table, number: int | None = None) -> int:
    """The index of the finished hand with this number, or of the last that finished."""
    # Where there was a redeal, two hands share a number, and the later one was played.
    numbered = {table.game.as_of(i).public_view().number: i for i in finished_hands(table)}
    if not numbered:
        raise Refusal(f"No hand of game {table.id} has finished yet.")
    if number and number not in numbered:
        raise Refusal(f"The last finished hand of game {table.id} is hand {max(numbered)}.")
    return numbered[number or max(numbered)]


@dataclass(frozen=True, slots=True)
class Reviews:
    """Makes the pages of a review. The judging and the drawing are done by workers."""

    db: Database
    workers: Workers
    faces: Faces

    async def latest_game(self, user_id: int) -> int:
        """The number of the last game that this person played in."""
        if (game := await stored.latest_for_person(self.db, user_id)) is None:
            raise Refusal("You have not played a hand yet. `/practice` starts a game.")
        return game

    async def page(
        self,
        table: Table,
        index: int,
        user_id: int,
        *,
        pictured: bool = True,
        asked: Action | None = None,
    ) -> Screen:
        """The move that is `asked` about is explained however little it cost."""
        if index not in finished_hands(table):
            raise Refusal("That hand has not been played to its end.")
        sitter = table.sitter(user_id)
        verdicts = await self._verdicts(table, index, sitter, asked) if sitter else None
        picture: Picture | None = None
        if pictured:
            with suppress(WorkersBusy):
                picture = await self.workers.run(
                    draw_deal,
                    table.game.hands[index],
                    seat_names(as_of(table, index)),
                    review_title(table, index),
                    sitter.seat if sitter else 0,
                )
        page = review_page(table, index, verdicts, picture, self.faces)
        if sitter and REPORT in table.afterwords:
            return replace(page, rows=(*page.rows, (my_loss_button(table.id),)))
        return page

    async def why(self, table: Table, index: int, number: int) -> Screen:
        """Why a computer made one move of a finished hand."""
        choices = computers_choices(table, index) if index in finished_hands(table) else {}
        if number not in choices:
            raise Refusal("That is not a computer's choice in a finished hand.")
        seat, move = table.game.hands[index].moves[number]
        view, seed = choices[number].seat_view(seat), judging_seed(table.game.hands[index])
        advice = await self.workers.run(account_for, view, move, seed)
        return why_page(table, index, view, advice, self.faces)

    async def _verdicts(
        self, table: Table, index: int, sitter: Sitter, asked: Action | None
    ) -> list[Verdict]:
        """Leaves out what a stand-in chose, or anyone else who has had the seat."""
        hand = table.game.hands[index]
        by_people = await stored.decisions_of_people(self.db, table.id)
        own = [
            action
            for decision, (mover, action) in enumerate(hand.moves, table.first_decision(index) + 1)
            if decision in by_people and table.sitter_at(mover, decision) == sitter
        ]
        if not own:
            return []
        seed = judging_seed(hand)
        verdicts = await self.workers.run(review, table.game, index, sitter.seat, seed)
        return [
            replace(verdict, mistake=True) if verdict.made == asked and verdict.cost else verdict
            for verdict in verdicts
            if verdict.made in own
        ]
