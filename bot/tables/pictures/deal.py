"""A finished hand, face up round the table, with its tricks and its result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil
from typing import NamedTuple

from bot.core.drawing import card_art
from bot.core.drawing.picture import Picture, alt_text, in_alt, png_of
from bot.core.drawing.shapes import (
    BRIGHT,
    FELT,
    GAIN,
    GOLD,
    GROUND,
    LOSS,
    MARGIN,
    MUTED,
    PANEL,
    WIDTH,
    Align,
    Area,
    Box,
    Drawing,
    HexColour,
    Text,
)
from bot.tables.pictures.outcomes import HEADLINES, REASONS, made_trump, makers_word
from euchre.actions import Play
from euchre.cards import BENNY, Card, arrange
from euchre.hand import Hand
from euchre.narration import Narrator, counted
from euchre.refusal import Refusal
from euchre.scoring import Result
from euchre.seats import Seat
from euchre.tricks import Trick, winning
from euchre.user_text import short_name

_CARD_WIDTH, _CARD_HEIGHT, _CARD_STEP = 52, 80, 55
_SEAT_WIDTH = 4 * _CARD_STEP + _CARD_WIDTH
_NAME_HEIGHT, _TAG_HEIGHT = 42, 38
_LETTER_WIDTH = 9  # on average, at the smallest size
_LONGEST_PILE, _NARROWEST_PILE = 11, 144  # cards in a row, and pixels for a label


def draw_deal(hand: Hand, names: Sequence[str], title: str, viewer: Seat = 0) -> Picture:
    """Every card of a finished hand, with `viewer` at the bottom. `names` go by seat."""
    return Picture(
        png_of(lay_out(hand, names, title, viewer)), "deal.png", _alt(hand, names, title)
    )


def lay_out(hand: Hand, names: Sequence[str], title: str, viewer: Seat) -> Drawing:
    """The picture's shapes."""
    if hand.public.result is None:
        raise Refusal("This hand is still being played. Its cards are shown once it is over.")
    variant = hand.public.variant
    if len(names) != variant.players or viewer not in variant.seats:
        raise Refusal("A deal is drawn with a name for each seat, as seen from one of them.")
    layout = _DealLayout(hand, hand.public.result, names, variant.clockwise_from(viewer))
    drawing = layout.drawing
    drawing.add(Text(drawing.band(64, gap=8), title, 32, align="centre", stand_in="The deal"))
    layout.outcome()
    layout.table()
    layout.tricks()
    drawing.band(MARGIN)
    return drawing


class _Pile(NamedTuple):
    label: str
    cards: tuple[Card, ...]

    @property
    def width(self) -> int:
        return max(_NARROWEST_PILE, len(self.cards) * _CARD_STEP + 16)


@dataclass(frozen=True, slots=True)
class _DealLayout:
    """Adds the parts of a deal's picture to a drawing, from the top down."""

    hand: Hand
    result: Result
    names: Sequence[str]
    clockwise: Sequence[Seat]  # from the viewer
    drawing: Drawing = field(default_factory=Drawing)

    def outcome(self) -> None:
        result, public = self.result, self.hand.public
        panel = self.drawing.band(104, gap=4)
        reason = REASONS.get(result.outcome)
        if reason is None:
            assert public.contract
            taken = counted(public.makers_tricks, "trick")
            reason = f"The {makers_word(public.contract)} took {taken}"
        inside = panel.inset(12)._replace(x=panel.x + 20)
        words = inside._replace(width=300) if result.sides else inside
        self.drawing.add(
            Box(panel, PANEL, 20),
            Text(words.part(0, 0, 1, 0.6), HEADLINES[result.outcome], 40),
            Text(words.part(0, 0.6, 1, 0.4), reason, 24, MUTED),
        )
        if result.sides:
            points = inside._replace(x=words.right + 8, width=88)
            self.drawing.add(Text(points, f"+{result.points}", 56, GAIN, "centre"))
            scorers = [seat for side in result.sides for seat in public.variant.seats_of(side)]
            top = panel.at(0, 0.5)[1] - 16 * len(scorers)
            for line, seat in enumerate(scorers):
                self._name(seat, Area(points.right + 8, top + 32 * line, 236, 32), 26, "left")

    def table(self) -> None:
        rows = _rows(self.clockwise)
        heights = [max(map(self._seat_height, row)) + 12 for row in rows]
        felt = self.drawing.band(sum(heights) + 24, gap=12)
        self.drawing.add(Box(felt, "#0e412a", 40), Box(felt.inset(6), FELT, 34))
        left, right, y = felt.x + 16, felt.right - 16 - _SEAT_WIDTH, felt.y + 12
        for row, height in zip(rows, heights, strict=True):
            places = (left, right) if len(row) == 2 else ((left + right) / 2,)
            for seat, x in zip(row, places, strict=True):
                self._seat(seat, x, y)
            y += height
        if trump := self.hand.public.trump:
            x, y = felt.x + 100, y - heights[-1]
            token = Area.around(x, y + _NAME_HEIGHT + _CARD_HEIGHT / 2, 36)
            caption = Text(
                Area(x - 46, y + 10, 92, 32), "Trump", 22, card_art.TRUMP_PAPER, "centre"
            )
            self.drawing.add(*card_art.token(trump, token, card_art.TRUMP_PAPER), caption)
        self._kitty()

    def _tags(self, seat: Seat) -> list[tuple[str, HexColour]]:
        public, contract, cause = self.hand.public, self.hand.public.contract, self.result.cause
        tags = [("Dealer", BRIGHT)] if seat == public.dealer else []
        if public.went_under == seat:
            tags.append(("Went under", MUTED))
        if contract and contract.maker == seat:
            tags.append(("Maker", GOLD))
        if public.sits_out(seat):
            tags.append(("Sat out", MUTED))
        lone_maker = contract and contract.alone and contract.maker == seat
        if lone_maker or (contract and contract.lone_defender == seat):
            tags.append(("Alone", GOLD))
        if cause and cause.seat == seat:
            tags.append(("Misplay", LOSS) if self.result.sides else ("Redeal", GOLD))
        return tags

    def _seat_height(self, seat: Seat) -> int:
        return _NAME_HEIGHT + _CARD_HEIGHT + _TAG_HEIGHT * ceil(len(self._tags(seat)) / 2)

    def _seat(self, seat: Seat, x: float, y: float) -> None:
        public = self.hand.public
        self._name(seat, Area(x, y, _SEAT_WIDTH, _NAME_HEIGHT), 28)
        cards = Area(x, y + _NAME_HEIGHT, _SEAT_WIDTH, _CARD_HEIGHT)
        self._cards(arrange(self.hand.dealt.hands[seat], public.trump), cards)
        if public.sits_out(seat):
            self.drawing.add(Box(cards.inset(-1), FELT + "59"))
        tags = self._tags(seat)
        for number, (words, colour) in enumerate(tags):
            row, column = divmod(number, 2)
            across = 0.25 if number == len(tags) - 1 and column == 0 else column / 2
            left, top = cards.at(across, 1)
            tag = Area(left + 2, top + 8 + row * _TAG_HEIGHT, _SEAT_WIDTH / 2 - 4, 30)
            self.drawing.add(Box(tag, colour, 15), Text(tag, words, 22, GROUND, "centre"))

    def _kitty(self) -> None:
        """The piles side by side, on as many rows as they take."""
        rows: list[list[_Pile]] = [[]]
        for label, cards in _piles(self.hand).items():
            for start in range(0, len(cards), _LONGEST_PILE):
                pile = _Pile(label, cards[start : start + _LONGEST_PILE])
                if sum(each.width for each in (*rows[-1], pile)) > WIDTH - 2 * MARGIN:
                    rows.append([])
                rows[-1].append(pile)
        panel = self.drawing.band(122 * len(rows) + 12, gap=12)
        self.drawing.add(Box(panel, PANEL, 20))
        for number, row in enumerate(rows):
            x, y = panel.x, panel.y + 122 * number
            for pile in row:
                width = panel.width * pile.width / sum(each.width for each in row)
                self.drawing.add(Text(Area(x, y + 6, width, 34), pile.label, 22, MUTED, "centre"))
                self._cards(pile.cards, Area(x, y + 42, width, _CARD_HEIGHT))
                x += width

    def tricks(self) -> None:
        public, cause = self.hand.public, self.result.cause
        misplayed = cause.action.card if cause and isinstance(cause.action, Play) else None
        if not (public.tricks or public.trick or misplayed):
            return
        for seat, cell in self._columns(self.drawing.band(52, gap=8)).items():
            self._name(seat, cell._replace(x=cell.x + 2, width=cell.width - 6), 24, "left")
        for number, trick in enumerate(public.tricks, 1):
            assert public.trump
            self._trick(str(number), trick, winning(trick, public.trump).seat)
        if public.trick:
            self._trick(str(len(public.tricks) + 1), public.trick, None)
        # On a row of its own, since its player may have a card in the trick already.
        if cause and misplayed:
            cell = self._row("!")[cause.seat]
            cell = cell._replace(x=min(cell.x, WIDTH - MARGIN - 156), width=150)
            self.drawing.add(Box(cell, "#6b2a2e", 12))
            self._played(misplayed, cell, [("Illegal", BRIGHT)])

    def _trick(self, label: str, trick: Trick, taker: Seat | None) -> None:
        cells = self._row(label)
        for seat in filter(self.hand.public.sits_out, self.clockwise):
            dash = Area(cells[seat].x + 18, cells[seat].at(0, 0.5)[1] - 2, 24, 4)
            self.drawing.add(Box(dash, MUTED + "66", 2))
        for seat, card in trick:
            notes = [("Led", BRIGHT)] if seat == trick[0].seat else []
            if seat == taker:
                self.drawing.add(Box(cells[seat], FELT, 12))
                notes.append(("Won", GOLD))
            self._played(card, cells[seat], notes)

    def _row(self, label: str) -> dict[Seat, Area]:
        band = self.drawing.band(_CARD_HEIGHT + 8, gap=4)
        number = band._replace(width=44)
        self.drawing.add(Box(band, PANEL, 12), Text(number, label, 26, MUTED, "centre"))
        return self._columns(band)

    def _columns(self, band: Area) -> dict[Seat, Area]:
        cells = band._replace(x=band.x + 44, width=band.width - 44)
        width = cells.width / len(self.clockwise)
        return {
            seat: cells._replace(x=cells.x + column * width, width=width - 2)
            for column, seat in enumerate(self.clockwise)
        }

    def _played(self, card: Card, cell: Area, notes: Sequence[tuple[str, HexColour]]) -> None:
        face = Area(cell.x + 4, cell.y + 4, _CARD_WIDTH, _CARD_HEIGHT)
        self._cards((card,), face)
        top = cell.at(0, 0.5)[1] - 15 * len(notes)
        for line, (words, colour) in enumerate(notes):
            note = Area(face.right + 1, top + 30 * line, min(84, cell.right - face.right), 30)
            self.drawing.add(Text(note, words, 22, colour, "centre"))

    def _name(self, seat: Seat, area: Area, size: int, align: Align = "centre") -> None:
        letters = int(area.width) // _LETTER_WIDTH * int(area.height // size)
        name = short_name(self.names[seat], letters, self.names)
        self.drawing.add(Text(area, name, size, BRIGHT, align, f"Seat {seat + 1}"))

    def _cards(self, cards: Sequence[Card], area: Area) -> None:
        """A row of cards in the middle of the area. Trumps are tinted, the left bower too."""
        trump = self.hand.public.trump
        left = area.at(0.5, 0)[0] - ((len(cards) - 1) * _CARD_STEP + _CARD_WIDTH) / 2
        for place, card in enumerate(cards):
            face = Area(round(left) + place * _CARD_STEP, area.y, _CARD_WIDTH, _CARD_HEIGHT)
            self.drawing.add(*card_art.face(card, face, card_art.paper_of(card, trump)))


def _rows(clockwise: Sequence[Seat]) -> list[tuple[Seat, ...]]:
    """The seats from the top down: any one opposite, pairs to left and right, and the viewer."""
    viewer, *others = clockwise
    pairs = len(others) // 2
    opposite = [(others[pairs],)] if len(others) % 2 else []
    return [*opposite, *((others[n], others[-1 - n]) for n in reversed(range(pairs))), (viewer,)]


def _piles(hand: Hand) -> dict[str, tuple[Card, ...]]:
    """The cards outside the hands as dealt, and those that changed hands, by what to call them."""
    public, dealt = hand.public, hand.dealt
    single = {
        "Turned down" if public.turned_down else "Upcard": dealt.upcard,
        "Discard": hand.discard,
        "Given": hand.given,
        "Thrown away": hand.makers_discard,
    }
    taken = len(hand.put_under)
    piles = {label: (card,) for label, card in single.items() if card} | {
        "Buried, taken": arrange(dealt.buried[:taken], public.trump),
        "Put under": arrange(hand.put_under, public.trump),
        "Buried": arrange(dealt.buried[taken:], public.trump),
    }
    return {label: cards for label, cards in piles.items() if cards}


def _alt(hand: Hand, names: Sequence[str], title: str) -> str:
    """The result first, then the cards, then the tricks for as long as there is room."""
    public = hand.public
    narrator = Narrator([in_alt(name, 32) for name in names])

    def listed(cards: Sequence[Card]) -> str:
        suits = groupby(arrange(cards, public.trump), lambda card: card.suit)
        return ", ".join(
            "the Benny"
            if suit is BENNY.suit
            else f"{' '.join(card.rank.index for card in held)} of {suit.word}"
            for suit, held in suits
        )

    sentences = [f"{in_alt(title)}: the deal, face up.", narrator.result(public)]
    if contract := public.contract:
        sentences.append(f"{narrator.names[contract.maker]} {made_trump(contract)}.")
    for seat, name in enumerate(narrator.names):
        roles = ", dealer" * (seat == public.dealer) + ", sat out" * public.sits_out(seat)
        sentences.append(f"Seat {seat + 1}, {name}{roles}: {listed(hand.dealt.hands[seat])}.")
    sentences += [f"{label}: {listed(cards)}." for label, cards in _piles(hand).items()]
    for number, trick in enumerate(public.tricks, 1):
        assert public.trump
        taker, card = winning(trick, public.trump)
        sentences.append(f"Trick {number}: {narrator.names[taker]} won with the {card.name}.")
    return alt_text(sentences)
