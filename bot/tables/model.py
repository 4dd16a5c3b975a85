"""A table as it is stored: who sits there, the game so far, and what it waits for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeAlias

from bot.core.model import Person
from bot.tables.kinds import POLICIES, Kind, Policy, Tempo
from bot.tables.terms import Setup, Terms
from euchre.cards import Card
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.quick_finish import tricks_to_settle
from euchre.seats import Seat, Side
from euchre.variant import Variant
from euchre.views import PublicHand

# What another feature adds to a closed table's last messages. It is called with the screen, the
# public table, the faces and the reader's seat (None on the board), and returns the screen.
Afterword: TypeAlias = Callable[..., Any]


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    ENDED = "ended"  # early, without a result
    SET_ASIDE = "set aside"  # its log would not replay


class Reason(StrEnum):
    """Why a table is paused, or ended early."""

    AGREED = "agreed"
    ORGANISER = "organiser"
    DESERTED = "deserted"
    IDLE = "idle"
    REMOVED = "removed"  # the bot, from the server
    OUT_OF_REACH = "out of reach"  # in a chat, where only a tap lets the bot speak
    MOVED = "moved"  # a lobby, to a thread
    DAY_OVER = "day over"  # its closing time came
    STOPPED = "stopped"  # finished at its present score


class Motion(StrEnum):
    """What one side may ask of the other."""

    PAUSE = "pause"
    END = "end"


class NoticeReason(StrEnum):
    """Why some of a table's people are mentioned in its channel."""

    ASKED = "asked"  # seats are held for them
    DECLINED = "declined"
    NEW_TERMS = "new terms"
    DEALT = "dealt"
    CLOSED = "closed"  # as a lobby
    TIMED_OUT = "timed out"
    MOTION = "motion"


class HeldSeat(NamedTuple):
    """A seat in a lobby that is kept for someone who has been asked to play."""

    person: Person
    seat: Seat
    notice: int = 0  # which of the table's notices asked them. 0 if none did


class ChosenCard(NamedTuple):
    """A card that a person has chosen for the trick in play, ahead of their turn."""

    seat: Seat
    card: Card
    interaction_id: int  # that chose it, under which it is logged as their own move


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"  # timed out; any move or look at the hand brings them back
    LEFT = "left"  # free to sit elsewhere, or to rejoin
    REPLACED = "replaced"  # a substitute has the seat


@dataclass(frozen=True, slots=True)
class Sitter:
    """A person who sits, or once sat, at a table. An erased person has a negative id."""

    user_id: int
    name: str
    seat: Seat
    presence: Presence = Presence.HERE
    began: bool = False  # in this seat at the first deal, and so the owner of its result
    since: int = 0  # how many decisions had been made when they sat down
    host: bool = False  # of the lobby: they opened it, or were next when that person left
    agreed: bool = True  # to the terms, which may have changed since they sat down
    timed_out: int = 0  # the latest decision at which their clock ran out

    @property
    def seated(self) -> bool:
        return self.presence in (Presence.HERE, Presence.AWAY)


@dataclass(frozen=True, slots=True, kw_only=True)
class TableFacts(ABC):
    """All of a table but its game. Anyone may know these."""

    id: int = 0  # given when it is first stored; players know it as the game's number
    kind: Kind = Kind.PICK_UP
    terms: Terms = field(default_factory=Terms)
    opened_at: float = 0
    closes_at: float | None = None  # then it closes, however far the game has got

    # Where it is. A table for one person has none of these.
    guild_id: int | None = None  # its server or, in a chat that has none, the chat
    channel_id: int | None = None
    parent_id: int | None = None  # the channel, if the bot made a thread in it for this table
    in_chat: bool = False  # the bot is not in the channel, so every message rides on a token

    # What a competition has arranged.
    night_id: int | None = None
    match_id: int | None = None  # of a night or a tournament
    stop_at: float | None = None  # from then on, the hand in play is the last
    play_off: bool = False  # a game that would end level plays one more hand

    # How its people gather.
    follows: int | None = None  # the game that this is a rematch of
    series_wins: tuple[int, ...] = ()  # each side's, before this game. Empty until there is one
    open_seats: bool = True  # whether a passer-by may take a computer's seat in mid-game
    computer_seats: int = 0  # how many a rematch keeps for computers, as its last game had
    held: tuple[HeldSeat, ...] = ()
    queue: tuple[Person, ...] = ()  # for the next game
    notice: NoticeReason | None = None  # of the latest mention in the channel
    notices: int = 0  # how many there have been

    # How the game stands.
    status: Status = Status.LOBBY
    reason: Reason | None = None
    level: str = "expert"  # of the computers in seats that nobody holds
    sitters: tuple[Sitter, ...] = ()

    waiting_since: float = 0
    nudged: int = 0  # the latest decision that someone was slow over
    returned: int = 0  # the latest at which someone came back from timing out
    extended: int = 0  # the latest at which the turn clock was started again
    claims: tuple[int, ...] = ()  # the decisions at which a player claimed the rest of a hand
    undos: int = 0  # how often a move has been taken back
    reposts: int = 0  # how often the board has been asked for again
    motion: Motion | None = None
    motion_sides: tuple[Side, ...] = ()  # those that ask for it
    motion_at: float = 0
    closed_at: float | None = None
    afterwords: Mapping[str, Afterword] = field(default_factory=dict, compare=False)  # by name

    @property
    @abstractmethod
    def variant(self) -> Variant:
        """The table's seats and cards."""

    @property
    def deals_at(self) -> int:
        """How many people must sit down for the game to start by itself."""
        return self.variant.players - self.computer_seats

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @property
    def live(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING, Status.PAUSED)

    @property
    def slow(self) -> bool:
        """Whether the turn clock is of hours, so that nobody is expected to be watching."""
        return self.terms.slow

    @property
    def can_wait(self) -> bool:
        """Whether a seat here leaves its holder free for a quick game."""
        if self.policy.tempo is Tempo.BY_TERMS:
            return self.slow or not self.terms.turn_seconds
        return self.policy.tempo is not Tempo.ROUND

    @property
    def starters(self) -> tuple[Sitter | None, ...]:
        """Who began in each seat: None for a computer."""
        began = {sitter.seat: sitter for sitter in self.sitters if sitter.began}
        return tuple(map(began.get, self.variant.seats))

    @property
    def anyone_present(self) -> bool:
        return any(sitter.presence is Presence.HERE for sitter in self.sitters)

    @property
    def ranked(self) -> bool:
        may_be = self.policy.ranked and not self.terms.casual
        return may_be and all(self.starters) and self.reason is not Reason.STOPPED

    @property
    def competitive(self) -> bool:
        """Whether the result counts for anything, so that only its owners may give it up."""
        return self.ranked or self.policy.counts

    @property
    def hints(self) -> bool:
        return self.policy.hints and not self.ranked

    @property
    def stand_in(self) -> str:
        """The computer that plays for someone who is away. Leaving a ranked game never pays."""
        return "simple" if self.ranked else self.policy.stand_in

    @property
    def arranged(self) -> bool:
        return self.policy.arranged

    def settled_after(self, hand: PublicHand) -> int | None:
        """How many of a hand's tricks were played by hand, once the rest plays itself."""
        # Where misplays are penalised, a renege can change the points up to the last card.
        allowed = self.terms.quick_finish and hand.rules.misplays == "block"
        return tricks_to_settle(hand) if allowed else None

    def claimed(self, hand: PublicHand, decision: int) -> bool:
        """Whether the rest of a hand, which stands so at that decision, has been claimed."""
        played = sum(map(len, (*hand.tricks, hand.trick))) if self.claims else 0
        return any(decision - played <= claim < decision for claim in self.claims)

    def automatic(self, hand: PublicHand, decision: int) -> bool:
        """Whether a hand plays itself from here, by quick finish or after a claim."""
        return bool(self.settled_after(hand)) or self.claimed(hand, decision)

    def holder(self, seat: Seat) -> Sitter | None:
        """Whose seat this is now, present or not. None if it is empty or a computer's."""
        for sitter in self.sitters:
            if sitter.seat == seat and sitter.presence is not Presence.REPLACED:
                return sitter
        return None

    def with_notice(self, occasion: NoticeReason) -> Self:
        return replace(self, notice=occasion, notices=self.notices + 1)

    def held_for(self, user_id: int) -> HeldSeat | None:
        return next((held for held in self.held if held.person.id == user_id), None)

    def sitter_at(self, seat: Seat, decision: int) -> Sitter | None:
        """Whose seat it was when that decision was made."""
        earlier = [s for s in self.sitters if s.seat == seat and (s.began or s.since < decision)]
        return max(earlier, key=lambda s: s.since if s.since < decision else 0, default=None)

    def sitter(self, user_id: int) -> Sitter | None:
        return next((sitter for sitter in self.sitters if sitter.user_id == user_id), None)

    def seated(self, user_id: int) -> bool:
        """Whether this person has a seat here now, even if they have timed out."""
        return any(sitter.user_id == user_id and sitter.seated for sitter in self.sitters)

    def present(self, seat: Seat) -> Sitter | None:
        """The person playing this seat, unless a computer is."""
        holder = self.holder(seat)
        return holder if holder and holder.presence is Presence.HERE else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Table(TableFacts):
    """A table with its game, hidden cards and all."""

    game: Game = field(default_factory=Game, repr=False)
    # Dealt in place of the dealer's shuffles, beginning with the game's own first dealer.
    set_deals: tuple[Shuffle, ...] = field(default=(), repr=False)
    ahead: tuple[ChosenCard, ...] = field(default=(), repr=False)

    # These are not public, since they would tell that a card was chosen ahead.
    sequence: int = 0  # rises with every change, and is what saving compares and swaps
    secret_changes: int = 0  # how many of the latest changes only chose a card or took it back
    due_at: float | None = None  # when to look at the clock next
    last_interaction_id: int = 0  # of the latest move that a person made
    typist: Seat | None = None  # who made it, if by typing in their DM

    @classmethod
    def blank(cls, setup: Setup, **facts: Any) -> Self:
        """An empty table with this setup. `facts` are any of its other fields."""
        return cls(game=Game(setup.rules), terms=setup.terms, **facts)

    @property
    def rules(self) -> HouseRules:
        return self.game.rules

    @property
    def variant(self) -> Variant:
        return self.game.variant

    @property
    def setup(self) -> Setup:
        return Setup(self.rules, self.terms)

    @property
    def decision(self) -> int:
        """How many deals and moves there have been. Buttons carry it, to be known when stale."""
        return sum(1 + len(hand.moves) for hand in self.game.hands)

    def first_decision(self, index: int) -> int:
        """What `decision` was when `game.hands[index]` had just been dealt."""
        return 1 + sum(1 + len(hand.moves) for hand in self.game.hands[:index])

    def choices(self, index: int) -> Iterator[tuple[int, Game, Seat]]:
        """Each move of a hand that was neither forced nor automatic.

        It is given as its number in the hand, the game just before it, and its seat.
        """
        first = self.first_decision(index)
        for number, (game, (seat, _)) in enumerate(self.game.decisions(index)):
            hand = game.hand
            if len(hand.legal(seat)) > 1 and not self.automatic(hand.public, first + number):
                yield number, game, seat

    @property
    def stalled(self) -> bool:
        """Whether a quick game has waited so long for someone that they are to be reminded."""
        return not self.slow and self.nudged == self.decision > 0

    @property
    def on_turn(self) -> Sitter | None:
        """The person whose turn it is. None between hands, and when the bot is to move."""
        turn = self.game.turn
        return None if turn is None or self.plays_itself else self.present(turn)

    def only_secrets_since(self, sequence: int) -> bool:
        """Whether cards chosen ahead are all that has changed since then."""
        return self.secret_changes > 0 and self.sequence - self.secret_changes <= sequence

    def chosen(self, seat: Seat | None) -> ChosenCard | None:
        """The card that this seat's player has chosen ahead."""
        return next((choice for choice in self.ahead if choice.seat == seat), None)

    @property
    def plays_itself(self) -> bool:
        """Whether quick finish, or a claim, is playing out the hand."""
        return self.game.turn is not None and self.automatic(self.game.hand.public, self.decision)
