"""A finished hand, face up round the table, with its tricks and its result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil

from bot.core.drawing import faces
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
    Align,
    Area,
    Box,
    Drawing,
    HexColour,
    Text,
)
from bot.tables.pictures.outcomes import HEADLINES, REASONS
from euchre.actions import Play
from euchre.cards import Card, arrange, suit_of
from euchre.hand import Hand
from euchre.narration import Narrator, counted
from euchre.refusal import Refusal
from euchre.scoring import Result
from euchre.seats import SEATS, Seat, partner_of, seats_of, side_of
from euchre.tricks import Trick, winning
from euchre.user_text import short_name

_CARD_WIDTH, _CARD_HEIGHT, _CARD_STEP = 52, 80, 55
_SEAT_WIDTH = 4 * _CARD_STEP + _CARD_WIDTH
_NAME_HEIGHT, _TAG_HEIGHT = 42, 38
_LETTER_WIDTH = 9  # on average, at the smallest size
_TRUMP_PAPER = "#ffefb0"


def draw_deal(hand: Hand, names: Sequence[str], title: str, viewer: Seat = 0) -> Picture:
    """Every card of a finished hand, with `viewer` at the bottom. `names` go by seat."""
    return Picture(
        png_of(lay_out(hand, names, title, viewer)), "deal.png", _alt(hand, names, title)
    )


def lay_out(hand: Hand, names: Sequence[str], title: str, viewer: Seat) -> Drawing:
    """The picture's shapes."""
    if hand.public.result is None:
        raise Refusal("This hand is still being played. Its cards are shown once it is over.")
    if len(names) != len(SEATS) or viewer not in SEATS:
        raise Refusal("A deal is drawn with four names, as seen from one of seats 0 to 3.")
    layout = _DealLayout(hand, hand.public.result, names, [(viewer + turn) % 4 for turn in SEATS])
    drawing = layout.drawing
    drawing.add(Text(drawing.band(64, gap=8), title, 32, align="centre", stand_in="The deal"))
    layout.outcome()
    layout.table()
    layout.tricks()
    drawing.band(MARGIN)
    return drawing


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
            taken = counted(public.tricks_won(side_of(public.contract.maker)), "trick")
            reason = f"{'The loner' if public.contract.alone else 'The makers'} took {taken}"
        inside = panel.inset(12)._replace(x=panel.x + 20)
        words = inside if result.side is None else inside._replace(width=300)
        self.drawing.add(
            Box(panel, PANEL, 20),
            Text(words.part(0, 0, 1, 0.6), HEADLINES[result.outcome], 40),
            Text(words.part(0, 0.6, 1, 0.4), reason, 24, MUTED),
        )
        if result.side is not None:
            points = inside._replace(x=words.right + 8, width=88)
            self.drawing.add(Text(points, f"+{result.points}", 56, GAIN, "centre"))
            for line, seat in enumerate(seats_of(result.side)):
                area = Area(points.right + 8, inside.y + 4 + 36 * line, 236, 36)
                self._name(seat, area, 26, "left")

    def table(self) -> None:
        bottom, left, top, right = self.clockwise
        rows = ((top,), (left, right), (bottom,))
        heights = [max(map(self._seat_height, row)) + 12 for row in rows]
        felt = self.drawing.band(sum(heights) + 24, gap=12)
        self.drawing.add(Box(felt, "#0e412a", 40), Box(felt.inset(6), FELT, 34))
        centre = felt.at(0.5, 0)[0]
        y = felt.y + 12
        self._seat(top, centre - _SEAT_WIDTH / 2, y)
        y += heights[0]
        self._seat(left, felt.x + 16, y)
        self._seat(right, felt.right - 16 - _SEAT_WIDTH, y)
        if trump := self.hand.public.trump:
            token = Area.around(centre, y + _NAME_HEIGHT + _CARD_HEIGHT / 2, 36)
            caption = Area(centre - 46, y + 10, 92, 32)
            self.drawing.add(*faces.token(trump, token, _TRUMP_PAPER))
            self.drawing.add(Text(caption, "Trump", 22, _TRUMP_PAPER, "centre"))
        self._seat(bottom, centre - _SEAT_WIDTH / 2, y + heights[1])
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
        if public.sits_out(partner_of(seat)):
            tags.append(("Alone", GOLD))
        if cause and cause.seat == seat:
            tags.append(("Redeal", GOLD) if self.result.side is None else ("Misplay", LOSS))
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
        piles = _piles(self.hand)
        panel = self.drawing.band(134, gap=12)
        self.drawing.add(Box(panel, PANEL, 20))
        shares = {label: len(cards) + 4 for label, cards in piles.items()}
        x = panel.x + 8
        for label, cards in piles.items():
            width = (panel.width - 16) * shares[label] / sum(shares.values())
            self.drawing.add(Text(Area(x, panel.y + 6, width, 34), label, 22, MUTED, "centre"))
            self._cards(cards, Area(x, panel.y + 42, width, _CARD_HEIGHT))
            x += width

    def tricks(self) -> None:
        public, cause = self.hand.public, self.result.cause
        misplayed = cause.action.card if cause and isinstance(cause.action, Play) else None
        if not (public.tricks or public.trick or misplayed):
            return
        for seat, cell in self._columns(self.drawing.band(52, gap=8)).items():
            self._name(seat, cell._replace(x=cell.x + 10, width=cell.width - 10), 24, "left")
        for number, trick in enumerate(public.tricks, 1):
            assert public.trump
            self._trick(str(number), trick, winning(trick, public.trump).seat)
        if public.trick:
            self._trick(str(len(public.tricks) + 1), public.trick, None)
        # On a row of its own, since its player may have a card in the trick already.
        if cause and misplayed:
            cell = self._row("!")[cause.seat]
            self.drawing.add(Box(cell, "#6b2a2e", 12))
            self._played(misplayed, cell, [("Illegal", BRIGHT)])

    def _trick(self, label: str, trick: Trick, taker: Seat | None) -> None:
        cells = self._row(label)
        for seat in filter(self.hand.public.sits_out, SEATS):
            dash = Area(cells[seat].x + 26, cells[seat].at(0, 0.5)[1] - 2, 24, 4)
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
        return {
            seat: cells.part(column / 4, 0, 0.25, 1)._replace(width=cells.width / 4 - 6)
            for column, seat in enumerate(self.clockwise)
        }

    def _played(self, card: Card, cell: Area, notes: Sequence[tuple[str, HexColour]]) -> None:
        face = Area(cell.x + 12, cell.y + 4, _CARD_WIDTH, _CARD_HEIGHT)
        self._cards((card,), face)
        top = cell.at(0, 0.5)[1] - 15 * len(notes)
        for line, (words, colour) in enumerate(notes):
            self.drawing.add(Text(Area(face.right + 8, top + 30 * line, 76, 30), words, 24, colour))

    def _name(self, seat: Seat, area: Area, size: int, align: Align = "centre") -> None:
        name = short_name(self.names[seat], int(area.width) // _LETTER_WIDTH, self.names)
        self.drawing.add(Text(area, name, size, BRIGHT, align, f"Seat {seat + 1}"))

    def _cards(self, cards: Sequence[Card], area: Area) -> None:
        """A row of cards in the middle of the area. Trumps are tinted, the left bower too."""
        trump = self.hand.public.trump
        left = area.at(0.5, 0)[0] - ((len(cards) - 1) * _CARD_STEP + _CARD_WIDTH) / 2
        for place, card in enumerate(cards):
            face = Area(round(left) + place * _CARD_STEP, area.y, _CARD_WIDTH, _CARD_HEIGHT)
            paper = _TRUMP_PAPER if suit_of(card, trump) is trump else faces.PAPER
            self.drawing.add(*faces.face(card, face, paper))


def _piles(hand: Hand) -> dict[str, tuple[Card, ...]]:
    """The cards outside the four hands, by what to call them."""
    public, dealt = hand.public, hand.dealt
    turned_down = len(public.bids) >= 4 and public.trump is not dealt.upcard.suit
    piles: dict[str, tuple[Card, ...]] = {
        "Turned down" if turned_down else "Upcard": (dealt.upcard,)
    }
    if hand.discard:
        piles["Discard"] = (hand.discard,)
    if public.went_under is None:
        return piles | {"Buried": arrange(dealt.buried, public.trump)}
    return piles | {
        "Buried, taken": arrange(dealt.buried, public.trump),
        "Put under": arrange(hand.buried, public.trump),
    }


def _alt(hand: Hand, names: Sequence[str], title: str) -> str:
    """The result first, then the cards, then the tricks for as long as there is room."""
    public = hand.public
    narrator = Narrator([in_alt(name, 32) for name in names])

    def listed(cards: Sequence[Card]) -> str:
        suits = groupby(arrange(cards, public.trump), lambda card: card.suit)
        return ", ".join(
            f"{' '.join(card.rank.index for card in held)} of {suit.word}" for suit, held in suits
        )

    sentences = [f"{in_alt(title)}: the deal, face up.", narrator.result(public)]
    if contract := public.contract:
        sentences.append(f"{narrator.names[contract.maker]} made {contract.trump.word} trump.")
    for seat, name in enumerate(narrator.names):
        roles = ", dealer" * (seat == public.dealer) + ", sat out" * public.sits_out(seat)
        sentences.append(f"Seat {seat + 1}, {name}{roles}: {listed(hand.dealt.hands[seat])}.")
    sentences += [f"{label}: {listed(cards)}." for label, cards in _piles(hand).items()]
    for number, trick in enumerate(public.tricks, 1):
        assert public.trump
        taker, card = winning(trick, public.trump)
        sentences.append(f"Trick {number}: {narrator.names[taker]} won with the {card.name}.")
    return alt_text(sentences)
