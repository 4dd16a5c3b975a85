"""Moves, requests and questions typed as plain text in the bot's DM."""

from dataclasses import dataclass
from functools import partial

import discord
from discord.ext import commands

from bot.client import EuchreBot
from bot.core.requests.admission import Admission
from bot.core.requests.replies import explain
from bot.core.runtime.workers import Workers
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Screen
from bot.skill.reviews import Reviews, hand_to_review
from bot.tables import moves, practice
from bot.tables.model import Table
from bot.tables.requests import solo_games
from bot.tables.requests.hands import Hands
from bot.tables.requests.hints import show_hint
from bot.tables.requests.phrases import Phrase, phrase_in, plainer
from bot.tables.screens import questions
from bot.tables.screens.hand import menu_page
from bot.tables.screens.help import help_page
from bot.tables.screens.pages import public_page
from bot.tables.screens.rules import rules_page
from euchre import spelling
from euchre.house_rules import STANDARD
from euchre.refusal import Refusal

_LONGEST = 200
_ANSWERS = {
    Phrase.SCORE: questions.score,
    Phrase.TRUMP: questions.trump,
    Phrase.TURN: questions.turn,
    Phrase.DEALER: questions.dealer,
    Phrase.LAST_TRICK: questions.last_trick,
    Phrase.LEAD: questions.lead,
}
_REMARKS = {
    Phrase.WHY_NOT: "You must follow the suit that was led if you can, and only on your turn. When "
    "a suit is trump, the left bower belongs to it and not to its own suit.",
    Phrase.DAILY: "`/daily` plays today's deals.",
    Phrase.CHAT: "🙂",
    Phrase.AGAIN: "Once a game is over, **Rematch** on its last message plays again.",
}


@dataclass(eq=False)
class TypedWords(commands.Cog):
    """Reads what is typed in the DM. Whatever the answer, a live hand ends up at the bottom."""

    admission: Admission
    hands: Hands
    faces: Faces
    thinkers: Workers
    reviews: Reviews

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild or message.author.bot or not message.content:
            return
        try:
            if await self.admission.admit_event(message.id, message.author.id):
                await self._read_or_say_why(message)
        except Exception as error:
            await self.hands.reply(message, explain(error))

    async def _read_or_say_why(self, message: discord.Message) -> None:
        try:
            await self._read(message)
        except Refusal as refusal:
            if (table := await self._game(message)) is None:
                raise
            words = str(refusal)
            if isinstance(refusal, spelling.NotUnderstood):
                words = questions.not_understood(moves.view_for(table, message.author.id))
            await self.hands.show(message, table, lambda hand, _: hand.with_notice(f"> {words}"))

    async def _read(self, message: discord.Message) -> None:
        if len(message.content) > _LONGEST:
            raise Refusal(f"That is too long for a move: I read up to {_LONGEST} characters.")
        hands, user_id = self.hands, message.author.id
        match phrase := phrase_in(message.content):
            case None:
                move = plainer(message.content)
                await hands.move_in_own_game(message, lambda view: spelling.read_move(move, view))
            case Phrase.HAND:
                await hands.show_or_list(message)
            case Phrase.HELP | Phrase.RULES:
                await self._teach(message, phrase)
            case Phrase.REVIEW:
                await self._review(message)
            case Phrase.STATS:
                await self._above_hand(message, questions.STATS)
            case Phrase.PRACTICE:
                await solo_games.begin_or_resume(hands, message)
            case Phrase.DEAL:
                await solo_games.deal_next(hands, message, (await hands.table_of(message)).id)
            case Phrase.TEXT | Phrase.PICTURES:
                await hands.choose_style(message, full_text=phrase is Phrase.TEXT)
            case Phrase.MEANING:
                raise Refusal(questions.meaning(spelling.tidy(message.content)))
            case Phrase.UNDO:
                await self._take_back(message)
            case Phrase.CLAIM:
                claim = partial(
                    moves.claim, user_id=user_id, interaction_id=message.id, decision=None
                )
                await hands.change(message, await hands.table_of(message), claim, tapped=False)
            case _ if phrase in _REMARKS:
                raise Refusal(_REMARKS[phrase])  # which is said above the hand, if there is one
            case Phrase.HINT:
                table = await hands.table_of(message)
                await show_hint(hands, self.thinkers, self.faces, message, table)
            case _:
                await hands.show(
                    message,
                    await hands.table_of(message),
                    lambda hand, table: self._answered(phrase, hand, table, user_id),
                )

    def _answered(self, phrase: Phrase, hand: Screen, table: Table, user_id: int) -> Screen:
        if phrase is Phrase.QUIT:
            return questions.leave(public_page(table))
        if phrase is Phrase.ALONE:
            try:
                return menu_page(hand, table, user_id, table.decision, "alone", self.faces)
            except moves.Stale:
                return hand.with_notice(f"> {questions.not_alone(moves.view_for(table, user_id))}")
        words = _ANSWERS[phrase](public_page(table), moves.view_for(table, user_id), self.faces)
        return hand.with_notice(f"> {words}")

    async def _take_back(self, message: discord.Message) -> None:
        def decide(table: Table) -> Table:
            if not table.chosen(moves.dealt_seat(table, message.author.id)):
                return practice.undo(table, message.author.id, None)
            return moves.take_back(table, message.author.id, message.id)

        await self.hands.change(message, await self.hands.table_of(message), decide, tapped=False)

    async def _teach(self, message: discord.Message, phrase: Phrase) -> None:
        table = await self._game(message)
        rules, whose = (table.rules, f"in game {table.id}") if table else (STANDARD, "here")
        page = help_page() if phrase is Phrase.HELP else rules_page(rules, whose, self.faces)
        await self._above_hand(message, page)

    async def _review(self, message: discord.Message) -> None:
        user_id, reviews = message.author.id, self.reviews
        with reviews.workers.share_of(user_id):
            table = await self._game(message)
            table = table or await self.hands.tables.get(await reviews.latest_game(user_id))
            page = await reviews.page(table, hand_to_review(table), user_id)
        await self._above_hand(message, page)

    async def _above_hand(self, message: discord.Message, page: Screen) -> None:
        """Answer with a page of its own, and then with the hand, if there is one."""
        table = await self._game(message)
        await self.hands.reply(message, page)
        if table:
            await self.hands.show(message, table)

    async def _game(self, message: discord.Message) -> Table | None:
        """The game whose hand belongs at the bottom of this DM, if that is beyond doubt."""
        try:
            table = await self.hands.table_of(message)
        except Refusal:
            return None
        return table if table.game.hands else None


async def setup(bot: EuchreBot) -> None:
    parts = bot.services
    reviews = Reviews(parts.db, parts.workers, parts.faces)
    await bot.add_cog(
        TypedWords(parts.admission, parts.hands, parts.faces, parts.thinkers, reviews)
    )
