"""House rules as they are stored, and the refusal of any that a newer release has stored."""

import json

from euchre.house_rules import HouseRules
from euchre.refusal import Refusal


class Unreadable(Refusal):
    """Something stored that this release cannot load."""


class NeedsNewerRelease(Unreadable):
    """Something stored uses a rule that this release does not know, and is left as it is."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} needs a newer release of this bot. Nothing is lost, and it goes on once the "
            "bot's host has installed one."
        )


def rules_as_text(rules: HouseRules) -> str:
    return json.dumps(rules.as_dict())


def rules_from_text(text: str, whose: str) -> HouseRules:
    """Read stored rules. `whose` begins the sentence that refuses unknown ones."""
    chosen = dict(json.loads(text))
    try:
        return HouseRules(**chosen)
    except (TypeError, Refusal):
        raise NeedsNewerRelease(whose) from None
