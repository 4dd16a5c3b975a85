"""The rules that a table may choose.

Each is declared once, as a field of `HouseRules`. Command options, help and storage are all
generated from `DECLARED`.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, TypeAlias

from euchre.refusal import Refusal

# Stored with each game. Raise it if an old log would ever replay differently.
RULES_VERSION = 1

RuleValue: TypeAlias = bool | int | str


@dataclass(frozen=True, slots=True)
class Rule:
    """A house rule's declaration."""

    name: str
    default: RuleValue
    label: str
    meaning: str
    allowed: range | tuple[str, ...] | None

    def check(self, value: object) -> None:
        if type(value) is type(self.default) and (self.allowed is None or value in self.allowed):
            return
        if isinstance(self.allowed, range):
            wanted = f"a number from {self.allowed[0]} to {self.allowed[-1]}"
        else:
            wanted = " or ".join(self.allowed or ("true", "false"))
        raise Refusal(f"{self.label} must be {wanted}.")

    def describe(self, value: RuleValue) -> str:
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        return f"{self.label}: {shown}"


def _rule(
    default: RuleValue, label: str, meaning: str, allowed: range | tuple[str, ...] | None = None
) -> Any:
    return field(default=default, metadata={"label": label, "meaning": meaning, "allowed": allowed})


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules:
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
        "Block a renege or a card out of turn, or let it happen and penalise it",
        ("block", "penalise"),
    )
    penalise_bids: bool = _rule(
        False, "Penalise bids out of turn", "Where misplays are penalised, so is a bid out of turn"
    )
    offer_cut: bool = _rule(
        False, "Offer the cut", "The player on the dealer's right cuts or knocks before the deal"
    )
    canadian_loner: bool = _rule(
        False, "Canadian loner", "The dealer's partner who orders up must go alone"
    )
    loner_lead: Literal["left of dealer", "left of loner"] = _rule(
        "left of dealer",
        "Lead against a loner",
        "Who leads the first trick when the maker goes alone",
        ("left of dealer", "left of loner"),
    )
    euchred_loner: int = _rule(2, "Euchred loner", "Points for euchring a loner", range(2, 5))
    must_hold_trump: bool = _rule(
        False, "Must hold trump", "A caller needs a trump other than the left bower"
    )
    defend_alone: bool = _rule(
        False, "Defend alone", "Against a loner one defender may play alone, for a euchre worth 4"
    )
    farmers_hand: bool = _rule(False, "Farmer's hand", "Five nines and tens may claim a redeal")
    go_under: bool = _rule(
        False, "Go under", "Three nines and tens may be swapped for the three buried cards"
    )
    ace_no_face: bool = _rule(
        False, "Ace no face", "One ace and otherwise nines and tens may claim a redeal"
    )

    def __post_init__(self) -> None:
        for rule in DECLARED.values():
            rule.check(getattr(self, rule.name))
        if self.penalise_bids and self.misplays == "block":
            raise Refusal(
                "Bids out of turn cannot be penalised while misplays are blocked. "
                "Set misplays to penalise, or penalise_bids to false."
            )

    def changed(self, changes: Mapping[str, Any]) -> "HouseRules":
        """These rules with some replaced. Naming one way to end the game drops the other."""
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
        return replace(self, **{**implied, **changes})

    def as_dict(self) -> dict[str, RuleValue]:
        """Every rule, so that a stored game outlives a change of defaults."""
        return asdict(self)

    def differences(self) -> list[str]:
        """Where these rules depart from the standard ones."""
        return [
            rule.describe(value)
            for rule in DECLARED.values()
            if (value := getattr(self, rule.name)) != rule.default
        ]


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
}
