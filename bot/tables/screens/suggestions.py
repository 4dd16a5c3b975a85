"""What the move commands suggest as a player types: labels, by the value that each sends."""

from collections.abc import Iterator

from bot.tables.screens.controls import card_label, offered_cards, pass_label, suit_label
from euchre import spelling
from euchre.actions import Call, Cut, DefendAlone, GoAlone, GoUnder, Pass, Redeal
from euchre.refusal import Refusal
from euchre.views import Phase, SeatView


def calls(view: SeatView, typed: str) -> dict[str, str]:
    """The suits that `/call` may name."""
    suits = [action.suit for action in view.legal if isinstance(action, Call)]
    return _matching(typed, {suit.word: suit_label(suit) for suit in suits})


def discards(view: SeatView, typed: str) -> dict[str, str]:
    """The cards that `/discard` may put down."""
    return _cards(view, typed) if view.hand.phase is Phase.DISCARD else {}


def plays(view: SeatView, typed: str) -> dict[str, str]:
    """The cards that `/play` may play or give, or else any rare move that is legal."""
    if view.hand.phase is Phase.PLAY:
        return _cards(view, typed)
    if view.hand.phase is Phase.GIVE:
        cards = _cards(view, typed.lower().removeprefix("give"))
        return {f"give {code}": f"Give {label}" for code, label in cards.items()}
    return _matching(typed, dict(_rare_moves(view)))


def _rare_moves(view: SeatView) -> Iterator[tuple[str, str]]:
    for action in view.legal:
        match action:
            case Pass() if not view.hand.bidding:
                yield pass_label(view).lower(), pass_label(view)
            case GoUnder(cards):
                yield str(action), f"Go under with {', '.join(c.name for c in sorted(cards))}"
            case GoAlone():
                yield str(action), "Go alone"
            case Cut() | Redeal() | DefendAlone():
                yield str(action), str(action).capitalize()


def _cards(view: SeatView, typed: str) -> dict[str, str]:
    cards = offered_cards(view)
    try:
        meant = spelling.read_card(typed, view)
    except Refusal:
        aliases = {card.code: card.name for card in cards}
        return _matching(typed, {card.code: card_label(card, view) for card in cards}, aliases)
    return {meant.code: card_label(meant, view)} if meant in cards else {}


def _matching(
    typed: str, labels: dict[str, str], aliases: dict[str, str] | None = None
) -> dict[str, str]:
    """The choices in which each typed word begins a word."""
    wanted = spelling.tidy(typed).split()

    def fits(value: str) -> bool:
        words = spelling.tidy(f"{value} {labels[value]} {(aliases or {}).get(value, '')}").split()
        return all(any(word.startswith(start) for word in words) for start in wanted)

    return {value: label for value, label in labels.items() if fits(value)}
