"""Judging one hand of a stored game. This runs in a worker."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from bot.skill.model import JudgedChoice, Loss, OwnDrill, new_drill
from euchre.coach.drills import drill_from
from euchre.game import Game
from euchre.hand import Hand
from euchre.players.judge import Decision, judge_hand, points_lost
from euchre.views import Phase
from storage.tables.tables import TableRows, replay

_replayed = lru_cache(maxsize=1)(replay)  # once for all the hands of a game


class Findings(NamedTuple):
    """What one hand showed, of the moves that people made themselves."""

    par: float
    losses: dict[int, Loss]  # by user id
    choices: list[JudgedChoice]
    drills: list[OwnDrill]


def judging_seed(hand: Hand) -> int:
    """By the deal, so that a review repeats the stored figures, and equal play costs the same."""
    return crc32(hand.shuffle.as_text().encode())


def findings_of(rows: TableRows, index: int) -> Findings:
    table = _replayed(rows)
    game, hand = table.game, table.game.hands[index]
    if hand.public.result is None:  # the game was stopped in the middle of it
        return Findings(0, {}, [], [])
    first = table.first_decision(index)
    movers = [
        table.sitter_at(seat, decision) if seat is not None and by_person else None
        for decision, seat, _, by_person in rows.log[first : first + len(hand.moves)]
    ]
    people = {mover for mover in movers if mover}
    judged = judge_hand(game, index, judging_seed(hand), {person.seat for person in people})
    moments = [before for before, _ in game.decisions(index)]
    # The choices that mattered: a hand plays itself only once no card can change the points.
    weighed = [
        d
        for d in judged.decisions
        if not table.automatic(moments[d.move].hand.public, first + d.move)
    ]
    losses, choices, drills = {}, [], []
    for person in people:
        own = [decision for decision in judged.decisions if movers[decision.move] == person]
        bidding, play = (float(points_lost(own, person.seat, bids)) for bids in (True, False))
        # Part of a hand adds its cost but no hand, or dropping in for easy moves would pay.
        whole = all(movers[each.move] == person for each in weighed if each.seat == person.seat)
        losses[person.user_id] = Loss(int(whole), bidding, play, (bidding + play) ** 2)
        choices += [_choice(person.user_id, decision, moments[decision.move]) for decision in own]
        worst = max(own, key=lambda decision: decision.cost, default=None)
        if (
            worst
            and worst.mistake
            and (drill := drill_from(moments[worst.move], worst.made, index))
        ):
            drills.append(new_drill(person.user_id, drill.as_text(), table.id))
    return Findings(judged.par, losses, choices, drills)


def _choice(user_id: int, decision: Decision, before: Game) -> JudgedChoice:
    view = before.public_view()
    return JudgedChoice(
        user_id=user_id,
        hand=decision.hand,
        move=decision.move,
        number=view.number,
        trick=len(view.hand.tricks) + 1 if view.hand.phase is Phase.PLAY else 0,
        made=str(decision.made),
        other=str(decision.best if decision.natural is None else decision.natural),
        cost=decision.cost,
        gain=decision.gain,
        occasion=decision.occasion,
        lapse=decision.lapse,
    )
