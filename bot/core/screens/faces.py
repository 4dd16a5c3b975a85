"""How a card or suit is shown: by our own emoji once it is uploaded, and until then in words."""

from enum import Enum, auto

from euchre.cards import ALL_CARDS, NO_TRUMP, SUITS, Card, Suit
from euchre.narration import plain_card

# From the key of each drawing to its emoji's name, which is what a screen reader says.
EMOJI_NAMES = {
    **{card.code: card.name.replace(" ", "_") for card in ALL_CARDS},
    **{suit.word: f"suit_{suit.word}" for suit in SUITS},
    NO_TRUMP.word: "no_trump",
    "back": "card_back",
}


class Look(Enum):
    """What a hand or the board has, beyond its short text."""

    PICTURE = auto()
    FULL_TEXT = auto()  # the table in words, for those who choose it or cannot be sent files
    BRIEF = auto()  # nothing, while pictures are failing or the bot is busy


class Faces:
    """Writes cards and suits."""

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
