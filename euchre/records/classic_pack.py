"""The EECS 280 course's pack: its file, and its shuffle, in which there is no chance."""

from collections.abc import Iterator

from euchre.cards import PACK, Card
from euchre.dealing import Shuffle
from euchre.refusal import Refusal
from euchre.saved_text import decode, printable

MAX_PACK_BYTES = 64_000

_BY_NAME = {card.name: card for card in PACK}


def classic_name(card: Card) -> str:
    """`Jack of Hearts`"""
    return f"{card.rank.word.title()} of {card.suit.word.title()}"


def read_pack(data: bytes) -> tuple[Card, ...]:
    """A pack file's cards, top first: three words to a card, in any letter case and spacing."""
    if len(data) > MAX_PACK_BYTES:
        raise Refusal(f"A pack file is at most {MAX_PACK_BYTES:,} bytes: it lists 24 cards.")
    lines = enumerate(decode(data).splitlines(), 1)
    words = [(number, word) for number, line in lines for word in line.split()]
    found: dict[Card, int] = {}
    for start in range(0, len(words), 3):
        line, three = words[start][0], words[start : start + 3]
        card = _BY_NAME.get(" ".join(word for _, word in three).lower())
        if card is None:
            typed = printable(" ".join(word for number, word in three if number == line))
            raise Refusal(
                f'Line {line} of the pack: "{typed}" is not a card. '
                'Write a rank from Nine to Ace and a suit, as in "Jack of Hearts".'
            )
        if card in found:
            raise Refusal(
                f"Line {line} of the pack: the {classic_name(card)} is already on line "
                f"{found[card]}. List each card once."
            )
        found[card] = line
    if not found:
        raise Refusal("The pack is empty. List the 24 cards, one to a line.")
    if missing := [classic_name(card) for card in PACK if card not in found]:
        raise Refusal(
            f"The pack ends at line {words[-1][0]} with {len(found)} of the 24 cards. "
            f"Add: {', '.join(missing)}."
        )
    return tuple(found)


def shuffles(pack: tuple[Card, ...] = PACK, shuffle: bool = True) -> Iterator[Shuffle]:
    """The pack for each hand, without end. Seat 0 deals the first.

    Each comes of seven in-shuffles of the one before, or is the pack itself if not `shuffle`.
    """
    while True:
        for _ in range(7 if shuffle else 0):
            pack = tuple(card for pair in zip(pack[12:], pack[:12], strict=True) for card in pair)
        yield Shuffle(pack)
