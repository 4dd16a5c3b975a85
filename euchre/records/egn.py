"""What an Euchre Game Notation record holds, and the words that its reader and writer share."""

from collections.abc import Mapping
from dataclasses import dataclass

from euchre.actions import Bid, Move
from euchre.cards import Card
from euchre.house_rules import HouseRules
from euchre.seats import Score, Seat

FILE_TYPE = "Euchre Game Notation"
BIDDING, PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"

# The ruleset's keys, each with the house rule that takes the same values.
SAME_RULES: Mapping[str, str] = {
    "std": "stick_the_dealer",
    "canadian": "canadian_loner",
    "loner_euchred_score": "euchred_loner",
    "defend_alone": "defend_alone",
    "farmers": "farmers_hand",
    "go_under": "go_under",
}
# The same, for the keys that make another game. They are written only where they are not standard.
GAME_RULES: Mapping[str, str] = {
    "num_players": "players",
    "joker": "joker",
    "allow_no_trump": "no_trump",
    "partners_best": "partners_best",
}
PACKS_BY_MIN_RANK: Mapping[int, int] = {9: 24, 8: 28, 7: 32}

# EGN allows no keys of our own. So the description lists the rules that it lacks, and the scores
# of three players, as `name=value`; and a comment holds a misplay or a claim, as `seat 2, play Jh`.
DESCRIBED_RULES = (
    *("misplays", "penalise_bids", "must_hold_trump", "ace_no_face"),
    *("defend_any", "win_by_two"),
)
RULES_LABEL = "House rules beyond the ruleset: "
SCORES_LABEL = "The three scores: "
ENDING_LABEL = "The deal ends here: "


@dataclass(frozen=True, slots=True)
class Exchange:
    """A seat going under, with such of the cards as the record shows."""

    seat: Seat
    taken: tuple[Card, ...]
    put_under: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Gift:
    """Partner's best, and the maker's discard for it. A card that is not shown is None."""

    giver: Seat
    taker: Seat
    card: Card | None
    discard: Card | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordedDeal:
    """One deal as it was written down: of the right shape, but not yet known to be legal."""

    label: str  # how a message refers to it
    dealer: Seat
    upcard: Card
    hands: tuple[tuple[Card, ...], ...]  # as dealt, less the cards that are not shown
    exchange: Exchange | None
    bids: tuple[Bid, ...]
    alone_after_blind_call: bool | None  # None where the record does not say
    discard: Card | None
    defence_recorded: bool  # true also where it says that nobody defends alone
    lone_defender: Seat | None
    gift: Gift | None
    tricks: tuple[tuple[Card, ...], ...]
    ending: Move | None  # a misplay, or the claim of a redeal


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A game, or a stretch of one."""

    title: str
    names: tuple[str, ...]
    rules: HouseRules
    opening_score: Score
    final_score: Score | None
    deals: tuple[RecordedDeal, ...]
