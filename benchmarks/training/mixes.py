"""The rules that a network is trained under."""

from random import Random

from benchmarks.training.native import Rules

# How often each rule is changed in a random combination.
_CHANCES = {
    "must_hold_trump": 0.2,
    "canadian_loner": 0.25,
    "lead_left_of_loner": 0.25,
    "defend_alone": 0.15,
    "defend_any": 0.2,
    "partners_best": 0.3,
    "farmers_hand": 0.15,
    "ace_no_face": 0.15,
    "go_under": 0.2,
}
_BRITISH = Rules(joker=1, canadian_loner=1, defend_any=1, stick_the_dealer=0)
_KITCHEN_TABLE = Rules(stick_the_dealer=0, farmers_hand=1, ace_no_face=1, go_under=1)


def random_rules(players: int, rng: Random) -> Rules:
    extra = rng.choice(["joker", "no_trump", None])
    return Rules(
        players=players,
        pack=rng.choice([24, 24, 24, 28, 32, 32]),
        joker=extra == "joker",
        no_trump=extra == "no_trump",
        stick_the_dealer=rng.random() < 0.7,
        euchred_loner=rng.choice([2, 2, 2, 2, 3, 4]),
        **{name: rng.random() < chance for name, chance in _CHANCES.items()},
    )


def usual_rules(players: int) -> Rules:
    """The preset for this number of players."""
    return Rules(players=players, joker=players == 6)


def mix(players: int, seed: int) -> list[Rules]:
    """Rules to draw from: the usual ones for over half the hands, then presets and the rest."""
    rng = Random(seed)
    rules = [usual_rules(players)] * 550
    if players == 4:
        rules += [_BRITISH] * 60 + [_KITCHEN_TABLE] * 30
        rules += [Rules(no_trump=1), Rules(pack=32), Rules(partners_best=1)] * 30
    return rules + [random_rules(players, rng) for _ in range(1000 - len(rules))]
