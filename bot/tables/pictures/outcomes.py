"""The few words in which a picture says how a hand was bid and how it ended."""

from euchre.cards import NO_TRUMP
from euchre.scoring import Contract, Outcome

HEADLINES = {
    Outcome.MADE: "Made it",
    Outcome.MARCH: "March!",
    Outcome.EUCHRE: "Euchred!",
    Outcome.RENEGE: "Renege!",
    Outcome.OUT_OF_TURN: "Misplay!",
    Outcome.THROWN_IN: "Thrown in",
    Outcome.REDEAL: "Redeal",
}
# For the outcomes that the tricks do not explain.
REASONS = {
    Outcome.RENEGE: "Did not follow suit",
    Outcome.OUT_OF_TURN: "Out of turn",
    Outcome.THROWN_IN: "All passed twice",
    Outcome.REDEAL: "Same dealer again",
}


def makers_word(contract: Contract) -> str:
    """What to call those who made trump: `makers`, `maker` or `loner`."""
    return "loner" if contract.alone else "makers" if contract.variant.has_partners else "maker"


def made_trump(contract: Contract) -> str:
    """What the maker did: `made hearts trump`, or `called no trump`."""
    return "called no trump" if contract.trump is NO_TRUMP else f"made {contract.trump.word} trump"
