"""The viewer's own cards, along the bottom of their picture and larger than anything else in it."""

from collections.abc import Iterator, Sequence

from bot.core.drawing import card_art
from bot.core.drawing.shapes import Area, Drawing, HexColour
from bot.tables.pictures.table.positions import HEIGHT, WIDTH
from bot.tables.pictures.table.seats import is_out
from bot.tables.pictures.table.sprites import RAIL, SHADED_PAPER, Placed, sprite
from bot.tables.pictures.table.trick import trump_mark, winning_mark
from euchre.actions import Play
from euchre.cards import Card, arrange, suit_of
from euchre.dealing import HAND_SIZE
from euchre.tricks import winning
from euchre.views import Phase, SeatView

_CARD = Area(0, 0, 112, 152)  # its foot is below the picture's, as if it were held
_STEP = 117
_MIDDLE = HEIGHT + 2 + int(_CARD.height) // 2
_LOWERED = 10


def own_cards(view: SeatView, ahead: Sequence[Card]) -> Iterator[Placed]:
    """What the viewer holds, in the order of their buttons, or at the end what they played."""
    hand, trump = view.hand, view.hand.trump
    if hand.phase is Phase.BLIND_CALL and view.seat == hand.dealer:
        yield from (Placed(held_face_down(), x, _MIDDLE) for x in _row(HAND_SIZE))
        return
    cards = _played(view) if hand.result and not view.cards else view.cards
    winners = [winning(trick, trump).card for trick in hand.tricks] if trump and hand.result else ()
    usable = winners if hand.result else ahead or _usable(view)
    for card, x in zip(cards, _row(len(cards)), strict=True):
        y = _MIDDLE if card in usable else _MIDDLE + _LOWERED
        paper = card_art.paper_of(card, trump) if card in usable else SHADED_PAPER
        yield Placed(held(card, paper), x, y)
        if card in winners:
            yield Placed(winning_mark(), x + 34, y - 54)
        elif trump and suit_of(card, trump) is not card.suit:
            yield Placed(trump_mark(trump), x + 22, y - 54)


def _played(view: SeatView) -> tuple[Card, ...]:
    cards = (card for trick in view.hand.tricks for seat, card in trick if seat == view.seat)
    return arrange(cards, view.hand.trump)


def _usable(view: SeatView) -> Sequence[Card]:
    """The cards that are not shaded. Where a renege is let happen, nothing warns of one."""
    hand = view.hand
    if is_out(hand, view.seat):
        return ()
    if hand.turn == view.seat and hand.phase is Phase.PLAY and hand.rules.misplays != "penalise":
        return [action.card for action in view.legal if isinstance(action, Play)]
    return view.cards


def _row(count: int) -> list[int]:
    """The centres of so many cards. Six overlap."""
    step = _STEP * (HAND_SIZE - 1) // max(count - 1, HAND_SIZE - 1)
    return [WIDTH // 2 + step * (2 * place + 1 - count) // 2 for place in range(count)]


@sprite
def held(card: Card, paper: HexColour) -> Drawing:
    """Rank and pip keep to the part that shows when the next card overlaps this one."""
    shapes = [
        *card_art.blank(_CARD, paper, corner=0.11),
        *card_art.index(card, Area(14, 10, 44, 50)),
        *card_art.pip(card.suit, Area(33, 63, 58, 58)),
    ]
    return Drawing(int(_CARD.width), int(_CARD.height), RAIL, shapes)


@sprite
def held_face_down() -> Drawing:
    return Drawing(int(_CARD.width), int(_CARD.height), RAIL, card_art.back(_CARD))
