"""The picture of a table in words, for those who cannot see it."""

from collections.abc import Iterator

from bot.core.drawing.picture import alt_text
from bot.tables.pictures.outcomes import made_trump
from bot.tables.pictures.table.result import winner
from bot.tables.pictures.table.scene import TableScene
from euchre.narration import Narrator
from euchre.tricks import Trick, winning
from euchre.views import Phase, PublicHand, SeatView

_TASKS = {
    Phase.CUT: "cut or knock",
    Phase.ROUND_ONE: "bid",
    Phase.ROUND_TWO: "bid",
    Phase.BLIND_CALL: "name trump without looking",
    Phase.ALONE: "say whether to go alone",
    Phase.GIVE: "give partner a card",
    Phase.DISCARD: "discard",
    Phase.DEFEND: "say whether to defend alone",
    Phase.PLAY: "play",
}


def describe(scene: TableScene) -> str:
    """The picture's alt text, with what matters most first."""
    return alt_text(_sentences(scene))


def _sentences(scene: TableScene) -> Iterator[str]:
    view, hand = scene.view, scene.view.hand
    narrator = Narrator(scene.names, lambda card: f"the {card.name}")
    seen_from = "" if scene.viewer is None else f", from {scene.names[scene.viewer]}'s seat"
    yield f"The table in hand {view.number}{seen_from}."
    if (side := winner(view)) is not None:
        yield f"{narrator.wins(side)} the game."
    elif view.game_over:
        yield "The game is tied."
    if hand.result:
        yield narrator.result(hand)
    if hand.turn is not None:
        whose = "Your" if hand.turn == scene.viewer else f"{scene.names[hand.turn]}'s"
        yield f"{whose} turn to {_TASKS[hand.phase]}."
    if isinstance(view, SeatView) and view.cards:
        yield f"Your cards: {', '.join(card.name for card in view.cards)}."
    elif hand.phase is Phase.BLIND_CALL and scene.viewer == hand.dealer:
        yield "Your cards are face down."
    yield from _play(hand, narrator) if hand.contract else _bidding(hand, narrator)
    sides = [(narrator.side(side), side) for side in scene.sides]
    if hand.contract:
        yield f"Tricks: {', '.join(f'{who} {hand.tricks_won(side)}' for who, side in sides)}."
    yield f"Score: {', '.join(f'{who} {view.score[side]}' for who, side in sides)}."


def _bidding(hand: PublicHand, narrator: Narrator) -> list[str]:
    return [narrator.deal(hand), *narrator.bidding(hand)]


def _play(hand: PublicHand, narrator: Narrator) -> Iterator[str]:
    contract, names = hand.contract, narrator.names
    assert contract
    alone = ", alone" if contract.alone else ""
    yield f"{names[contract.maker]} {made_trump(contract)}{alone}."
    yield from (f"{names[seat]} sits out." for seat in hand.variant.seats if hand.sits_out(seat))

    def cards(trick: Trick) -> str:
        return ", ".join(f"{names[seat]} {card.name}" for seat, card in trick)

    if hand.trick:
        best = winning(hand.trick, contract.trump).seat
        yield f"On the table: {cards(hand.trick)}. {names[best]} is winning."
    if hand.tricks:
        yield f"Last trick: {cards(hand.tricks[-1])}. {narrator.taker(hand, hand.tricks[-1])}"
    yield f"{names[hand.dealer]} dealt." if hand.tricks else narrator.deal(hand)
