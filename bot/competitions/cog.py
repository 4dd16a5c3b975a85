"""What the cogs of nights, tournaments, teams, matches and reports have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.competitions import lifecycle
from bot.competitions.corrections import follow_correction
from bot.competitions.delivery.service import Competitions
from bot.competitions.guests import MembersName, checked_name, same_name
from bot.competitions.model import Asker, Booking, Competition
from bot.competitions.screens.match.threads import with_move_button
from bot.competitions.screens.tournament.notices import unseating_question, withdrawing_question
from bot.competitions.teams import WouldForfeit
from bot.competitions.terms import CompetitionKind, CompetitionTerms
from bot.competitions.tournament import WouldUnseat
from bot.core.api.errors import Failure
from bot.core.api.requests import Api
from bot.core.messages.people import People
from bot.core.requests.access import is_organiser, require_permissions, server_of
from bot.core.requests.replies import answer
from bot.core.requests.surfaces import league_here
from bot.core.screens.refusals import RefusalWithButtons
from bot.core.screens.screen import Button, Screen, button_id
from bot.league.model import Entry
from bot.league.scorekeeping import Follower
from bot.league.screens.words import quotes_escaped
from bot.tables.requests.membership import require_member
from bot.tables.service import Tables
from euchre.refusal import Refusal
from storage.competitions import competitions
from storage.competitions.corrections import conditions_of
from storage.db.database import Database, Transaction

THREAD_PERMISSIONS = "create_public_threads", "send_messages_in_threads"


@dataclass(eq=False)
class CompetitionCog(commands.Cog):
    """Finds what an interaction is about, and who is asking."""

    db: Database
    api: Api
    tables: Tables
    competitions: Competitions
    people: People

    def now(self) -> float:
        return self.tables.clock()

    async def open_here(
        self, interaction: discord.Interaction, kind: CompetitionKind, terms: CompetitionTerms
    ) -> Competition:
        where = server_of(interaction), channel_for(interaction, kind, terms)
        try:
            return await lifecycle.open_competition(
                self.db, *where, kind, terms, self.now(), interaction.user.id
            )
        except lifecycle.AlreadyOpen as already:
            refusal = offering_move(interaction, Screen(text=str(already)), already.competition)
            raise RefusalWithButtons(refusal) from None

    async def answer_status(
        self, interaction: discord.Interaction, screen: Screen, competition: Competition
    ) -> None:
        """An organiser who asks also has the overview reposted, and may move it."""
        if competition.settled or not await is_organiser(self.db, interaction):
            await answer(interaction, screen)
            return
        await answer(interaction, offering_move(interaction, screen, competition))
        await lifecycle.repost(self.db, competition)

    async def answer_delivered(
        self,
        interaction: discord.Interaction,
        screen: Screen,
        competition: Competition,
        *,
        retry: bool = False,
    ) -> None:
        """Answer with words that promise a message, under whatever keeps it from its channel."""
        hindrances = await self.competitions.deliver(competition, retry=retry)
        await answer(interaction, screen.with_notice(hindrances))

    async def find(
        self, interaction: discord.Interaction, kind: CompetitionKind, competition_id: int | None
    ) -> Competition:
        """By default, the server's latest of that kind."""
        return await lifecycle.find(self.db, server_of(interaction), kind, competition_id)

    async def find_any(self, interaction: discord.Interaction, competition_id: int) -> Competition:
        """Of either kind, in this server or, from a DM, with this person in it."""
        competition = await competitions.load(self.db, competition_id)
        if competition is None or not _may_see(interaction, competition):
            raise Refusal("There is no such league night or tournament here.")
        await require_member(self.api, self.tables, interaction, competition.guild_id)
        return competition

    async def find_match(
        self, interaction: discord.Interaction, match_id: int
    ) -> tuple[Competition, Booking]:
        competition, booking = await lifecycle.find_match(self.db, match_id)
        if not _may_see(interaction, competition):
            raise lifecycle.NoSuchMatch
        await require_member(self.api, self.tables, interaction, competition.guild_id)
        return competition, booking

    async def asker(self, interaction: discord.Interaction) -> Asker:
        return Asker(interaction.user.id, await is_organiser(self.db, interaction))

    async def guest_name(self, interaction: discord.Interaction, typed: str) -> str:
        """Refuses the name of any member, even one who has never played."""
        name, guild = checked_name(typed), interaction.guild
        try:
            found = await self.api.members_called(guild, name) if guild else []
        except Failure:
            found = []  # those who have played or checked in are still known
        for member in (interaction.user, *found):
            if same_name(member.display_name, name):
                raise MembersName(name)
        return name


def channel_for(
    interaction: discord.Interaction, kind: CompetitionKind, terms: CompetitionTerms
) -> int:
    """The interaction's channel, if such a competition can be held there."""
    channel = interaction.channel
    if channel is None or channel.type is not discord.ChannelType.text:
        raise Refusal(f"Open a {kind} in an ordinary text channel, which can have threads.")
    require_permissions(interaction, *(() if terms.in_person else THREAD_PERMISSIONS))
    return channel.id


def offering_move(
    interaction: discord.Interaction, screen: Screen, competition: Competition
) -> Screen:
    """With the button that moves the competition here, if this is some other text channel."""
    channel = interaction.channel
    is_text = channel is not None and channel.type is discord.ChannelType.text
    elsewhere = is_text and interaction.channel_id != competition.channel_id
    return with_move_button(screen, competition) if elsewhere else screen


def _may_see(interaction: discord.Interaction, competition: Competition) -> bool:
    if here := league_here(interaction):
        return here == competition.guild_id
    user_id = interaction.user.id
    seated = any(user_id in booking.members for booking in competition.bookings)
    return seated or competition.player(user_id) is not None


@contextmanager
def form_again(route: str) -> Iterator[None]:
    """A refusal of what was entered comes with the button, by its id, that reopens the form."""
    try:
        yield
    except RefusalWithButtons:
        raise
    except Refusal as refusal:
        again = ((Button("Try again", route),),)
        raise RefusalWithButtons(Screen(text=quotes_escaped(str(refusal)), rows=again)) from None


@contextmanager
def asking_first(go_on: str, note: str = "") -> Iterator[None]:
    """A change that would undo a match is put as a question, with this button to go on."""
    try:
        yield
    except WouldUnseat as unseating:
        raise RefusalWithButtons(unseating_question(unseating, go_on, note)) from None
    except WouldForfeit as loss:
        raise RefusalWithButtons(withdrawing_question(loss, go_on)) from None


def redrawing(now: float, *, agreed: bool = False) -> Follower:
    """What follows a correction or a void, if its game is a night's or a tournament's."""

    async def follow(tx: Transaction, game_id: int, was: Entry, entry: Entry) -> None:
        go_on = button_id("match-correct", game_id, *entry.score, int(entry.voided))
        with asking_first(go_on, "The button changes the result only, not who played."):
            await follow_correction(tx, game_id, was, entry, now, agreed=agreed)

    return Follower(conditions_of, follow)
