"""A game in the words of the EECS 280 program."""

from collections.abc import Callable, Iterator, Sequence

from euchre.actions import Action, Call, Order, Pass, Play
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.records.classic_pack import classic_name
from euchre.scoring import Outcome
from euchre.seats import SIDES, Side, seats_of
from euchre.tricks import winning
from euchre.views import Phase, PublicHand, SeatView

_REMARKS = {Outcome.MARCH: "march!", Outcome.EUCHRE: "euchred!"}


def transcript(
    names: Sequence[str],
    players: Sequence[Callable[[SeatView], Action]],
    shuffles: Iterator[Shuffle],
    points: int,
) -> Iterator[str]:
    """Play a game, yielding each line before the next player is asked to move."""

    def pair(side: Side) -> str:
        return " and ".join(names[seat] for seat in seats_of(side))

    game = Game(HouseRules(points=points))
    while game.winner is None:
        yield f"Hand {len(game.hands)}"
        game = game.deal(next(shuffles))
        yield f"{names[game.hand.public.dealer]} deals"
        yield f"{classic_name(game.hand.dealt.upcard)} turned up"
        while (seat := game.turn) is not None:
            action = players[seat](game.seat_view(seat))
            game = game.after(seat, action)
            yield from _move(names, names[seat], action, game.hand.public)
        result = game.hand.public.result
        assert result and result.side is not None
        yield f"{pair(result.side)} win the hand"
        if result.outcome in _REMARKS:
            yield _REMARKS[result.outcome]
        yield from (f"{pair(side)} have {game.score[side]} points" for side in SIDES)
        yield ""
    yield f"{pair(game.winner)} win!"


def _move(names: Sequence[str], name: str, action: Action, after: PublicHand) -> Iterator[str]:
    match action:
        case Pass():
            yield f"{name} passes"
        case Order() | Call():
            assert after.trump
            yield f"{name} orders up {after.trump.word.title()}"
        case Play(card):
            yield f"{classic_name(card)} {'led' if len(after.trick) == 1 else 'played'} by {name}"
            if not after.trick:
                assert after.trump
                yield f"{names[winning(after.tricks[-1], after.trump).seat]} takes the trick"
    if after.phase in (Phase.PLAY, Phase.OVER) and not after.trick:
        yield ""
