"""Which games the command line can ask the club and expert players about."""

from euchre.house_rules import HouseRules
from euchre.refusal import Refusal
from euchre.variant import FOUR_HANDED


def expert_plays(rules: HouseRules) -> bool:
    """Whether the club and expert players know this game. The simple player knows them all."""
    rules = rules.in_force
    unknown = rules.no_trump or rules.partners_best or rules.defend_any or rules.win_by_two
    return rules.variant == FOUR_HANDED and not unknown


def require_expert(rules: HouseRules, instead: str) -> None:
    """Refuse a game that they do not know, saying what to do `instead`."""
    if not expert_plays(rules):
        raise Refusal(f"The club and expert players do not know this game. {instead}")
