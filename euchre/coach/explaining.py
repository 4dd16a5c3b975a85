"""Why one move beats another, in full: the reason, its name, the clues and what may follow."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from euchre.actions import Action, Call, Discard, Give, GoAlone, GoUnder, Order, Pass, Play, Redeal
from euchre.cards import arrange
from euchre.coach.card_reasons import MAKES_SURE, NO_RULE
from euchre.coach.conventions import convention
from euchre.coach.readings import player_called, reading
from euchre.coach.reasons import how_often, reason_for
from euchre.players.forecast import Forecast, Outlook
from euchre.players.layouts import layouts
from euchre.players.masks import BIT, CARD, bits
from euchre.players.tactics import Playout
from euchre.scoring import Outcome
from euchre.views import SeatView

# Chances: of a euchre, for a hand that looks like a bid; of a hope; and of an added risk.
_DECENT, _WORTH_SAYING, _A_LITTLE = 0.45, 0.15, 0.2
_LAYOUTS_TRIED = 40
_MOST_CARDS_SHOWN = 6  # of the other players', in one layout
_FOR_MAKERS = ("are euchred", "score 1", "take all five")
_FOR_DEFENDERS = ("euchre them", "hold them to 1", "lose all five")


def explain(view: SeatView, move: Action, over: Action, *, brief: bool = False) -> str:
    """A few sentences on why `move` is better than `over`. `brief` is for the middle of a hand."""
    outlook, reason = Outlook(view), reason_for(view, move, over)
    if reason.startswith(MAKES_SURE):
        return reason
    outcomes = _risk_alone(outlook, move, over) or _gain_by_passing(outlook, move, over)
    if not (outcomes or " in 10" in reason):
        outcomes = _outcomes(outlook, move, over)
    if outcomes and reason.startswith(NO_RULE):
        reason, outcomes = f"{NO_RULE}. {outcomes}", None
    more = convention(outlook, move, over), reading(outlook, move, over), outcomes
    sentences = [sentence for sentence in more if sentence]
    if brief:
        return " ".join([reason, *sentences[:1]])
    return " ".join([reason, *sentences, *islice(_layouts_that_matter(outlook, move, over), 1)])


def named(action: Action) -> str:
    """A move as a noun: `the nine of clubs`, `passing`, `calling hearts alone`."""
    match action:
        case Play(card) | Discard(card) | Give(card):
            return f"the {card.name}"
        case Order(alone):
            return "ordering up alone" if alone else "ordering up"
        case GoUnder(cards):
            return f"going under with {' '.join(map(str, sorted(cards)))}"
        case GoAlone():
            return "going alone"
        case Redeal():
            return "a redeal"
    verb, *rest = str(action).split()
    return " ".join([f"{verb}ing", *rest])


def _outcomes(outlook: Outlook, move: Action, over: Action) -> str | None:
    """The result whose chance the move improves most, if that shows in tenths."""
    mine, other = _chances(outlook, move), _chances(outlook, over)
    if not (outlook[move].odds and outlook[over].odds):
        return None

    def gain(result: str) -> float:
        return (mine[result] - other[result]) * (-1 if result.startswith("they") else 1)

    result = max(mine, key=gain)
    often, instead = how_often(mine[result]), how_often(other[result])
    if gain(result) < 0.05 or often == instead:
        return None
    after = "after discarding" if isinstance(over, Discard) else "after"
    return f"This way {result} {often}; {after} {named(over)}, {instead}."


def _risk_alone(outlook: Outlook, move: Action, over: Action) -> str | None:
    """What a loner risks, beside the same bid with a partner."""
    if not (isinstance(move, Order | Call) and move.alone and over == replace(move, alone=False)):
        return None
    alone, helped = (outlook[each].chance(Outcome.EUCHRE, making=True) for each in (move, over))
    if alone - helped > _A_LITTLE or outlook.worth(move) <= outlook.worth(over):
        return None
    if how_often(alone) == how_often(helped):
        return "You are hardly more likely to be euchred alone than with help."
    return "You are euchred a little more often alone, but the extra points more than pay for it."


def _gain_by_passing(outlook: Outlook, move: Action, over: Action) -> str | None:
    """What a pass hopes for, with a hand that would usually make its bid."""
    if not (move == Pass() and isinstance(over, Order | Call)):
        return None
    if outlook[over].chance(Outcome.EUCHRE, making=True) > _DECENT:
        return None
    euchres, scores = outlook[move].chance(Outcome.EUCHRE, making=False), _made(outlook[move])
    if max(euchres, scores) < _WORTH_SAYING:
        return "A euchre costs 2 points, and making it mostly scores only 1."
    if euchres > scores / 2:
        return (
            f"Lie in wait: if you pass, they bid and you euchre them, for 2, {how_often(euchres)}."
        )
    return f"If you pass, your side still gets to name a trump and make it {how_often(scores)}."


def _made(forecast: Forecast) -> float:
    return sum(forecast.chance(outcome, making=True) for outcome in (Outcome.MADE, Outcome.MARCH))


def _chances(outlook: Outlook, move: Action) -> dict[str, float]:
    """The chance of each result, leaving out a march where one point would win the game anyway."""
    view, forecast, rules = outlook.view, outlook[move], outlook.view.hand.rules
    own = view.variant.side_of(view.seat)
    chances = {"you score": _made(forecast) + forecast.chance(Outcome.EUCHRE, making=False)}
    for who, sides in ("you", [own]), ("they", view.variant.other_sides(own)):
        if rules.hands or max(view.score[side] for side in sides) < rules.points - 1:
            chances[f"{who} take all five"] = forecast.chance(Outcome.MARCH, making=who == "you")
    return chances


def _layouts_that_matter(outlook: Outlook, move: Action, over: Action) -> Iterator[str]:
    """Ways for the last few cards to lie in which `move` gets a better result, by usual play."""
    view, sight = outlook.view, outlook.sight
    short = len(view.cards) * (len(sight.playing) - 1) <= _MOST_CARDS_SHOWN
    if not (isinstance(move, Play) and isinstance(over, Play) and short) or sight.settled:
        return
    playout, results = Playout(sight), _FOR_MAKERS if sight.making else _FOR_DEFENDERS
    for layout in islice(layouts(outlook, Random(0)), _LAYOUTS_TRIED):
        mine, other = (playout.ending(layout, BIT[sight.trump][each.card]) for each in (move, over))
        if outlook.values[mine].worth > outlook.values[other].worth:
            held = {seat: bits(layout[seat]) for seat in sight.playing[1:]}
            holdings = ", ".join(
                f"{player_called(view, seat)} "
                + "holds " * (place == 0)
                + " ".join(
                    map(str, arrange(map(CARD[sight.trump].__getitem__, cards), sight.trump))
                )
                for place, (seat, cards) in enumerate(held.items())
            )
            yield (
                f"Say {holdings}: with the usual play you then {results[mine]}, but after "
                f"{named(over)} you {results[other]}."
            )
