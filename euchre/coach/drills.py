"""Drills: positions with one clearly best move, which can be asked again in other suits."""

import re
from enum import StrEnum
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from euchre.actions import Action, Call, GoUnder, Redeal, read_action
from euchre.cards import SUITS
from euchre.coach.explaining import explain
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.players.forecast import Outlook
from euchre.players.layouts import imagined_games
from euchre.players.manners import goes_alone, mannerly
from euchre.players.par import lines_from
from euchre.players.weighing import Weighing, estimate
from euchre.rule_list import read_rules, write_rules
from euchre.views import Phase, SeatView

# The points by which the forecast must put the best move ahead of every other.
_CLEAR_CARD, _CLEAR_BID = 0.15, 0.25
_LAYOUTS = 300  # on which a card is then confirmed
_DEALS, _MOST_DEALS = 40, 200  # and a bid, so many at a time
_ERRORS = 2.5
_PHASES = (Phase.ROUND_ONE, Phase.ROUND_TWO, Phase.DISCARD, Phase.PLAY)
# Every other way of renaming the suits that keeps each with its own colour's other suit.
_RENAMINGS = [
    dict(zip(SUITS, (spades, hearts, spades.next, hearts.next), strict=True))
    for spades in SUITS
    for hearts in SUITS
    if hearts not in (spades, spades.next)
][1:]


class Theme(StrEnum):
    ORDERING_UP = "ordering up"
    NEXT = "calling next"
    GOING_ALONE = "going alone"
    OPENING_LEAD = "the opening lead"
    DEFENDING_A_LONER = "defending a loner"
    DISCARD = "the discard"


class Drill(NamedTuple):
    """A game of one hand that stands at a decision, its best move, and one that tempts."""

    game: Game
    answer: Action
    tempting: Action

    @property
    def view(self) -> SeatView:
        assert self.game.turn is not None
        return self.game.seat_view(self.game.turn)

    @property
    def theme(self) -> Theme | None:
        view, hand = self.view, self.game.hand.public
        if goes_alone(self.answer) or goes_alone(self.tempting):
            return Theme.GOING_ALONE
        if hand.phase is Phase.ROUND_TWO and hand.upcard:
            calls_next = Call(hand.upcard.suit.next) in (self.answer, self.tempting)
            return Theme.NEXT if calls_next and view.seat == hand.eldest else None
        if hand.phase is not Phase.PLAY:
            return Theme.DISCARD if hand.phase is Phase.DISCARD else Theme.ORDERING_UP
        if hand.contract and hand.contract.alone and view.seat not in hand.contract.makers:
            return Theme.DEFENDING_A_LONER
        return None if hand.tricks or hand.trick else Theme.OPENING_LEAD

    def as_text(self) -> str:
        """The stored form: rules, dealer, score, pack, moves so far, answer and tempting move."""
        game, hand = self.game, self.game.hand
        moves = ",".join(str(action) for _, action in hand.moves)
        score = " ".join(map(str, game.score))
        parts = write_rules(game.rules), hand.public.dealer, score, hand.shuffle.as_text(), moves
        return "|".join(map(str, (*parts, self.answer, self.tempting)))

    @classmethod
    def from_text(cls, text: str) -> "Drill":
        rules, dealer, score, pack, moves, answer, tempting = text.split("|")
        game = Game(read_rules(rules), int(dealer), tuple(map(int, score.split())))
        game = game.deal(Shuffle.from_text(pack))
        for move in filter(None, moves.split(",")):
            assert game.turn is not None
            game = game.after(game.turn, read_action(move))
        return cls(game, read_action(answer), read_action(tempting))


def in_other_suits(text: str, number: int) -> str:
    """A stored drill with its suits changed, in a different way for each of seven numbers."""
    renaming = _RENAMINGS[number % len(_RENAMINGS)]
    new = {old.letter: new.letter for old, new in renaming.items()}
    new |= {old.word: suit.word for old, suit in renaming.items()}
    suits = rf"(?<=\b[789TJQKA])[shcd]\b|(?<=call )({'|'.join(suit.word for suit in SUITS)})"
    return re.sub(suits, lambda found: new[found[0]], text)


def marked(drill: Drill, move: Action) -> tuple[bool, str]:
    """Whether a legal move is the answer or a card just like it, and why the answer is best."""
    equals = Outlook(drill.view).stand_ins
    right = equals[move] == equals[drill.answer]
    return right, explain(drill.view, drill.answer, drill.tempting if right else move)


def drill_from(game: Game, tempting: Action, seed: int) -> Drill | None:
    """A drill at the game's present decision, if one move clearly beats `tempting` and the rest."""
    assert game.turn is not None
    view = game.seat_view(game.turn)
    rare = any(isinstance(move, Redeal | GoUnder) for move in view.legal)
    if view.hand.phase not in _PHASES or rare or tempting not in view.legal:
        return None
    outlook = Outlook(view)
    best, *others = sorted(dict.fromkeys(outlook.stand_ins.values()), key=outlook.worth)[::-1]
    polite = [move for move in mannerly(outlook) if outlook.stand_ins[move] == best]
    if not (others and polite) or outlook.stand_ins[tempting] == best:
        return None
    clear = _CLEAR_BID if view.hand.bidding else _CLEAR_CARD
    if outlook.worth(best) - outlook.worth(others[0]) < clear:
        return None
    if not _confirmed(outlook, best, {others[0], outlook.stand_ins[tempting]}, seed):
        return None
    rules = game.rules.changed({"misplays": "block", "hands": min(game.rules.hands, 1)})
    start = Game(rules, view.hand.dealer, view.score).deal(game.hand.shuffle)
    for move in game.hand.moves:
        start = start.after(*move)
    return Drill(start, polite[0], tempting)


def _confirmed(outlook: Outlook, best: Action, rivals: set[Action], seed: int) -> bool:
    """Whether `best` beats each rival beyond doubt on fresh deals, with no say for the forecast."""
    if not outlook.view.hand.bidding:
        weighing = Weighing(outlook, seed)
        leads = (weighing.on_layouts(best, rival, _LAYOUTS) for rival in rivals)
        return all(lead is not None and lead.mean > _ERRORS * lead.error for lead in leads)
    games = imagined_games(outlook.view, seed)
    found: dict[Action, list[float]] = {rival: [] for rival in rivals}
    for _ in range(_MOST_DEALS // _DEALS):
        for game in islice(games, _DEALS):
            worth = _worth(outlook, game, best)
            for rival, gaps in found.items():
                gaps.append(worth - _worth(outlook, game, rival))
        estimates = {rival: estimate(gaps) for rival, gaps in found.items()}
        found = {r: found[r] for r, (mean, error) in estimates.items() if mean <= _ERRORS * error}
        if not found or any(mean < -error for mean, error in estimates.values()):
            break
    return not found


def _worth(outlook: Outlook, game: Game, bid: Action) -> float:
    view = outlook.view
    return sum(
        chance
        * outlook.stakes.of_gains(
            tuple(b - a for a, b in zip(view.score, score, strict=True))
        ).worth
        for chance, score in lines_from(game.after(view.seat, bid))
    )


@cache
def mined() -> dict[Theme, list[str]]:
    """The stored drills from computers' games, which `python -m scripts.mine_drills` writes."""
    lines = (files(__package__) / "drills.txt").read_text("utf-8").splitlines()
    pairs = [line.split("|", 1) for line in lines]
    return {theme: [text for name, text in pairs if name == theme] for theme in Theme}
