"""Replays a record on the engine, which judges every move and keeps the score."""

from dataclasses import dataclass

from euchre.actions import Action, Discard, Give, GoUnder
from euchre.dealing import HAND_SIZE
from euchre.game import Game
from euchre.legality import IllegalMove, objection
from euchre.records.egn import Record, RecordedDeal
from euchre.records.reconstruction import Reconstruction, reconstruct
from euchre.records.rehearsal import Step, foul, rehearse
from euchre.refusal import Refusal
from euchre.seats import Seat
from euchre.views import Phase, SeatView


@dataclass(frozen=True, slots=True)
class ReplayedDeal:
    """The game as a deal left it. Cards of seats that are not `shown` are partly guessed."""

    game: Game
    shown: frozenset[Seat]


def replay(record: Record) -> tuple[ReplayedDeal, ...]:
    """Each deal in turn, refusing the first illegal move. An unfinished deal scores nothing."""
    game, replayed = Game(record.rules, opening_score=record.opening_score), []
    for deal in record.deals:
        if game.over:
            score = "-".join(map(str, game.score))
            raise Refusal(
                f"{deal.label}: the game was already over, at {score}. "
                "Check initialScore, and winning_score or num_deals in the ruleset."
            )
        replayed.append(_replay_deal(record, deal, game))
        if replayed[-1].game.turn is None:
            game = replayed[-1].game
    return tuple(replayed)


def position(record: Record) -> SeatView:
    """The view of the seat whose decision the record stops at."""
    if not record.deals:
        raise Refusal("The record has no deals, so there is nothing to decide.")
    last = replay(record)[-1]
    game, given, shown = last.game, record.deals[-1].hands, last.shown
    # A record cannot show that another seat has put a card down unseen, or kept its partner.
    while (seat := game.turn) is not None and not given[seat] and any(given):
        phase = game.hand.public.phase
        if phase not in (Phase.ALONE, Phase.DISCARD, Phase.DEFEND, Phase.GIVE):
            break
        game = game.after(seat, game.hand.legal(seat)[0])
        if phase is Phase.GIVE:
            shown -= {game.turn}  # the maker now holds a card that was guessed
    if seat is None:
        raise Refusal("The last deal is over, so there is nothing to decide.")
    view = game.seat_view(seat)
    if seat not in shown and view.hand.phase is not Phase.BLIND_CALL:
        hidden = (view.put_away or view.given) and len(given[seat]) == HAND_SIZE
        lacking = "its discard and any cards it exchanged" if hidden else "its five playerCards"
        raise Refusal(f"Seat {seat} ({record.names[seat]}) is to decide: give {lacking}.")
    return view


def _replay_deal(record: Record, deal: RecordedDeal, game: Game) -> ReplayedDeal:
    rehearsal = rehearse(record, deal)
    cards = reconstruct(record, deal, rehearsal)
    game = game.deal(cards.shuffle, deal.dealer)
    for step in rehearsal.steps:
        if step in cards.impossible:
            raise cards.impossible[step]
        hand, action = game.hand, _action(step, cards, game)
        # Not left to `after`, since a table that penalises misplays would let one through.
        if action not in hand.legal(step.seat):
            why = str(objection(hand.public, step.seat, hand.held[step.seat], action))
            # A card typed wrongly later on can make an honest play look like a renege.
            for later in list(cards.impossible.values())[:1]:
                why += f" There is another fault, which may be the cause. {later}"
            raise foul(record.names, step._replace(action=action), why)
        game = game.after(step.seat, action)
    if deal.ending:
        game = _end(record, Step(f"{deal.label}, its last move", *deal.ending), game, cards)
    return ReplayedDeal(game, cards.shown)


def _action(step: Step, cards: Reconstruction, game: Game) -> Action:
    if not isinstance(step.action, type):
        return step.action
    if step.action is GoUnder:
        return GoUnder(cards.put_under)
    if step.action is Give:
        assert cards.given
        return Give(cards.given)
    discard = cards.makers_discard if game.hand.public.partner_gave else cards.discard
    assert discard
    return Discard(discard)


def _end(record: Record, step: Step, game: Game, cards: Reconstruction) -> Game:
    if step.seat not in cards.shown:
        raise foul(record.names, step, "It cannot be judged without that seat's playerCards.")
    try:
        game = game.after(step.seat, _action(step, cards, game))
    except IllegalMove as why:
        raise foul(record.names, step, why) from None
    result = game.hand.public.result
    if result is None or result.cause is None:
        raise foul(record.names, step, "It is neither a misplay nor a claim.")
    return game
