"""The pack as emojis. Discord shows them at about 22 pixels, so rank and suit fill the card."""

from bot.core.drawing import card_art
from bot.core.drawing.picture import png_of
from bot.core.drawing.shapes import Area, Drawing, Shape
from euchre.cards import ALL_CARDS, Card, Rank, Suit

_SIDE = 128
_SQUARE = Area(0, 0, _SIDE, _SIDE)
_CARD = Area(4, 0, 120, _SIDE)  # a little narrower, to keep neighbours in a hand apart


def emoji_images() -> dict[str, bytes]:
    """A PNG for each card's code (`Jh`), each suit's word (`hearts`, `no trump`) and `back`."""
    drawings = {card.code: _face(card) for card in ALL_CARDS}
    drawings["back"] = card_art.back(_CARD)
    drawings |= {suit.word: card_art.token(suit, _SQUARE) for suit in Suit}
    return {
        name: png_of(Drawing(_SIDE, _SIDE, "#00000000", shapes))
        for name, shapes in drawings.items()
    }


def _face(card: Card) -> list[Shape]:
    rank = Area(18, 10, 52, 52) if card.rank is Rank.TEN else Area(12, 10, 49, 59)
    # A heart's shoulder would touch the rank.
    pip = Area(59, 63, 57, 56) if card.suit is Suit.HEARTS else Area(53, 54, 64, 65)
    return [
        *card_art.blank(_CARD),
        *card_art.index(card, rank),
        *card_art.pip(card.suit, pip),
    ]
