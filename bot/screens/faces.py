"""How a card or suit is shown: by our own emoji once it is uploaded, and until then in words."""

from euchre.cards import PACK, SUITS, Card, Suit
from euchre.narration import plain_card

# From the key of each drawing to its emoji's name, which is what a screen reader says.
EMOJI_NAMES = {
    **{card.code: card.name.replace(" ", "_") for card in PACK},
    **{suit.word: f"suit_{suit.word}" for suit in SUITS},
    "back": "card_back",
}


class Faces:
    def __init__(self) -> None:
        self.emojis: dict[str, str] = {}
        """Markup by drawing key. Either empty or complete, so that a hand is never half drawn."""

    def card(self, card: Card) -> str:
        return self.emojis.get(card.code) or plain_card(card)

    def named_card(self, card: Card) -> str:
        """A card that a decision turns on, in words as well."""
        return f"{self.emojis[card.code]} {card.name}" if self.emojis else plain_card(card)

    def cards(self, cards: tuple[Card, ...]) -> str:
        return (" " if self.emojis else " · ").join(map(self.card, cards))

    def suit(self, suit: Suit) -> str:
        return f"{self.emojis.get(suit.word, suit.glyph)} {suit.word.title()}"
