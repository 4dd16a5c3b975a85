"""The few words in which a picture says how a hand ended."""

from euchre.scoring import Outcome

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
