"""The rules that a table may choose.

Each is declared once, as a field of `HouseRules`. Command options, help and storage are all
generated from `DECLARED`.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cache, cached_property, lru_cache
from typing import Any, Literal, TypeAlias

from euchre.cards import PACK_SIZES
from euchre.refusal import Refusal
from euchre.variant import Variant

# Stored with each game. Raise it if an old log would ever replay differently.
RULES_VERSION = 1

RuleValue: TypeAlias = bool | int | str
Allowed: TypeAlias = range | tuple[str, ...] | tuple[int, ...] | None

TABLE_SIZES = (2, 3, 4, 6)
_WITH_PARTNERS = (4, 6)


@dataclass(frozen=True, slots=True)
class Rule:
    """The declaration of one choice: a house rule, or one of a table's terms."""

    name: str
    default: RuleValue
    label: str
    meaning: str
    allowed: Allowed = None  # None for a rule that is on or off
    sizes: tuple[int, ...] = TABLE_SIZES  # the numbers of players with which it means anything

    @property
    def choices(self) -> str:
        """The values that it can take, in words: `24, 28 or 32`."""
        if isinstance(self.allowed, range):
            return f"a number from {self.allowed[0]} to {self.allowed[-1]}"
        *others, last = map(str, self.allowed or ("true", "false"))
        return f"{', '.join(others)} or {last}"

    def check(self, value: object) -> None:
        """Refuse a value that this rule cannot take."""
        if type(value) is not type(self.default) or (self.allowed and value not in self.allowed):
            raise Refusal(f"{self.label} must be {self.choices}.")

    def describe(self, value: RuleValue) -> str:
        """The rule with this value, for a reader: `Stick the dealer: off`."""
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        return f"{self.label}: {shown}"


def _rule(
    default: RuleValue, label: str, meaning: str, allowed: Allowed = None, **more: Any
) -> Any:
    declared = {"label": label, "meaning": meaning, "allowed": allowed, **more}
    return field(default=default, metadata=declared)


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The rules that a table chose. Those that mean nothing at its size are kept, but ignored."""

    players: int = _rule(4, "Players", "How many play", TABLE_SIZES)
    points: int = _rule(10, "Points to win", "The score that ends the game", range(1, 101))
    hands: int = _rule(
        0, "Hands", "Play this many hands instead of to a score (0: play to a score)", range(101)
    )
    stick_the_dealer: bool = _rule(
        True, "Stick the dealer", "The dealer may not pass in the second round"
    )
    misplays: Literal["block", "penalise"] = _rule(
        "block",
        "Misplays",
        "A renege or a card out of turn is not blocked, but penalised",
        ("block", "penalise"),
    )
    penalise_bids: bool = _rule(
        False, "Penalise bids out of turn", "Where misplays are penalised, so is a bid out of turn"
    )
    offer_cut: bool = _rule(
        False, "Offer the cut", "The player on the dealer's right cuts or knocks before the deal"
    )
    canadian_loner: bool = _rule(
        False,
        "Canadian loner",
        "The dealer's partner who orders up must go alone",
        sizes=_WITH_PARTNERS,
    )
    loner_lead: Literal["left of dealer", "left of loner"] = _rule(
        "left of dealer",
        "Lead against a loner",
        "Who leads the first trick when the maker goes alone",
        ("left of dealer", "left of loner"),
        sizes=_WITH_PARTNERS,
    )
    euchred_loner: int = _rule(
        2, "Euchred loner", "Points for euchring a loner", range(2, 5), sizes=_WITH_PARTNERS
    )
    must_hold_trump: bool = _rule(
        False, "Must hold trump", "A caller needs a trump other than the left bower"
    )
    defend_alone: bool = _rule(
        False,
        "Defend alone",
        "Against a loner one defender may play alone, for a euchre worth 4",
        sizes=(4,),
    )
    farmers_hand: bool = _rule(False, "Farmer's hand", "Five nines and tens may claim a redeal")
    go_under: bool = _rule(
        False,
        "Go under",
        "Three nines and tens may be swapped for three buried cards",
        sizes=(2, 3, 4),
    )
    ace_no_face: bool = _rule(
        False, "Ace no face", "One ace and otherwise nines and tens may claim a redeal"
    )
    pack: int = _rule(
        24, "Pack", "28 cards add the eights, and 32 the sevens too", PACK_SIZES, sizes=(2, 3, 4)
    )
    joker: bool = _rule(False, "Joker", "Add the Benny, the highest trump in every hand")
    no_trump: bool = _rule(False, "No trump", "No trump may be called in the second round")
    partners_best: bool = _rule(
        False, "Partner's best", "A lone maker is given one of partner's cards", sizes=(4,)
    )
    defend_any: bool = _rule(
        False,
        "Defend alone against anyone",
        "Against any makers one defender may play alone, for a euchre worth 4",
        sizes=(4,),
    )
    win_by_two: bool = _rule(False, "Win by two", "The game goes on until the leader is two ahead")

    def __post_init__(self) -> None:
        for rule in DECLARED.values():
            rule.check(getattr(self, rule.name))
        if self.penalise_bids and self.misplays == "block":
            raise Refusal(
                "Bids out of turn cannot be penalised while misplays are blocked. "
                "Set misplays to penalise, or penalise_bids to false."
            )
        if self.joker and self.no_trump:
            raise Refusal(
                "The joker is always a trump, so it cannot be played with no trump. "
                "Choose one of them."
            )

    @cached_property
    def variant(self) -> Variant:
        """The seats and cards that these rules call for. Six always use the pack of 32."""
        return _variant(self.players, 32 if self.players == 6 else self.pack, self.joker)

    @property
    def applicable(self) -> list[Rule]:
        """The rules that mean something at this table, which are the only ones to show."""
        return [
            rule
            for rule in DECLARED.values()
            if self.players in rule.sizes and not (rule.name == "win_by_two" and self.hands)
        ]

    @property
    def in_force(self) -> "HouseRules":
        """These rules, with each one that is not applicable back at its default."""
        return _in_force(self)

    def changed(self, changes: Mapping[str, Any]) -> "HouseRules":
        """These rules with some replaced. A rule that is named drops any that it excludes."""
        if unknown := changes.keys() - DECLARED.keys():
            raise Refusal(f"There is no house rule called {min(unknown)}.")
        if "points" in changes and changes.get("hands"):
            raise Refusal("A game ends at a score or after a number of hands. Choose one of them.")
        implied: dict[str, Any] = {}
        if "points" in changes:
            implied["hands"] = 0
        elif changes.get("hands"):
            implied["points"] = DECLARED["points"].default
        if changes.get("misplays") == "block":
            implied["penalise_bids"] = False
        if changes.get("joker") or changes.get("no_trump"):
            implied |= {"joker": False, "no_trump": False}
        return replace(self, **{**implied, **changes})

    def as_dict(self) -> dict[str, RuleValue]:
        """Every rule's value, defaults too, so that a stored game outlives new defaults."""
        return asdict(self)

    def differences(self) -> list[str]:
        """Where these rules depart from the standard ones."""
        return [
            rule.describe(value)
            for rule in self.applicable
            if (value := getattr(self, rule.name)) != rule.default
        ]


_variant = cache(Variant)


@lru_cache(maxsize=256)
def _in_force(rules: HouseRules) -> HouseRules:
    return HouseRules(**{rule.name: getattr(rules, rule.name) for rule in rules.applicable})


DECLARED: Mapping[str, Rule] = {
    declared.name: Rule(declared.name, declared.default, **declared.metadata)  # type: ignore[arg-type]
    for declared in fields(HouseRules)
}

STANDARD = HouseRules()

PRESETS: Mapping[str, HouseRules] = {
    "standard": STANDARD,
    "quick": HouseRules(points=5),
    "league": HouseRules(hands=8),
    "tournament": HouseRules(misplays="penalise", offer_cut=True, loner_lead="left of loner"),
    "canadian": HouseRules(canadian_loner=True, must_hold_trump=True),
    "kitchen table": HouseRules(
        stick_the_dealer=False, farmers_hand=True, go_under=True, ace_no_face=True
    ),
    "british": HouseRules(
        joker=True, points=11, canadian_loner=True, defend_any=True, stick_the_dealer=False
    ),
    "two-handed": HouseRules(players=2),
    "three-handed": HouseRules(players=3),
    "six-handed": HouseRules(players=6, joker=True),
}
