"""The house rules and presets that a table in Discord may choose. The engine knows more."""

from euchre.house_rules import DECLARED, PRESETS

_NOT_OFFERED = ("players", "pack", "joker", "no_trump", "partners_best", "defend_any", "win_by_two")

OFFERED_RULES = {name: rule for name, rule in DECLARED.items() if name not in _NOT_OFFERED}
OFFERED_PRESETS = {
    name: rules
    for name, rules in PRESETS.items()
    if all(getattr(rules, rule) == DECLARED[rule].default for rule in _NOT_OFFERED)
}
