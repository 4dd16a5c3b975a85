"""Who sits where: one round for a television, and a whole night in one picture."""

from collections.abc import Mapping, Sequence
from math import ceil

from bot.core.drawing.picture import Picture, alt_text, in_alt, png_of
from bot.core.drawing.shapes import FELT, GOLD, MARGIN, MUTED, PANEL, Area, Box, Drawing, Text
from euchre.league.pairing import Round
from euchre.narration import counted
from euchre.refusal import Refusal

MOST_CHART_TABLES = 600  # a night's games. Every perfect chart fits.

_SCREEN = 1920, 1080
_GAP = 10
_CARD = 330, 150  # a table in a whole night's chart, with the gap round it
_CARDS_A_ROW = 6
_BEST_SHAPE = 2.2  # a card's width over its height
_LARGEST_NAME = 72


def seating_lines(seating: Round, names: Mapping[int, str]) -> list[str]:
    """The round in words: a line for each table, and one for those who sit out."""
    lines = []
    for number, table in enumerate(seating.tables, 1):
        north, east, south, west = (names[player] for player in table)
        lines.append(f"Table {number}: {north} & {south} v {east} & {west}")
    if seating.byes:
        lines.append(f"Sitting out: {', '.join(names[player] for player in seating.byes)}")
    return lines


def draw_seating(title: str, seating: Round, names: Mapping[int, str]) -> Picture:
    """One round, the size of a television's screen."""
    opening = f"{in_alt(title)}: seating at {counted(len(seating.tables), 'table')}."
    alt = alt_text([opening, *_sentences(seating, names)])
    return Picture(png_of(lay_out_round(title, seating, names)), "seating.png", alt)


def draw_chart(rounds: Sequence[Round], names: Mapping[int, str]) -> Picture:
    """Every round of a night, one under another."""
    games = sum(len(seating.tables) for seating in rounds)
    if games > MOST_CHART_TABLES:
        raise Refusal(
            f"A picture holds at most {MOST_CHART_TABLES} games, and this chart has {games:,}. "
            "Write it as CSV, or with fewer rounds."
        )
    sentences = [f"Seating chart for {len(names)} players over {counted(len(rounds), 'round')}."]
    for number, seating in enumerate(rounds, 1):
        sentences += [f"Round {number}.", *_sentences(seating, names)]
    return Picture(png_of(lay_out_chart(rounds, names)), "chart.png", alt_text(sentences))


def lay_out_round(title: str, seating: Round, names: Mapping[int, str]) -> Drawing:
    """The shapes of `draw_seating`, in as many columns as make the names largest."""
    width, height = _SCREEN
    drawing = Drawing(width)
    _heading(drawing, drawing.band(76, gap=12), title, seating, names)
    room, tables = drawing.band(height - drawing.height - MARGIN, gap=4), len(seating.tables)

    def card_height(columns: int) -> float:
        return min(room.width / columns / _BEST_SHAPE, room.height / ceil(tables / columns))

    if tables:
        _tables(drawing, room, max(range(1, tables + 1), key=card_height), seating, names)
    drawing.height = height
    return drawing


def lay_out_chart(rounds: Sequence[Round], names: Mapping[int, str]) -> Drawing:
    """The shapes of `draw_chart`."""
    width, height = _CARD
    tables = max(len(seating.tables) for seating in rounds)
    rows = ceil(tables / _CARDS_A_ROW)
    columns = ceil(tables / rows)
    drawing = Drawing(max(2, columns) * width + 2 * MARGIN)
    for number, seating in enumerate(rounds, 1):
        _heading(drawing, drawing.band(52, gap=12), f"Round {number}", seating, names)
        _tables(drawing, drawing.band(rows * height), columns, seating, names)
    drawing.band(MARGIN)
    return drawing


def _sentences(seating: Round, names: Mapping[int, str]) -> list[str]:
    short = {player: in_alt(name, 32) for player, name in names.items()}
    return [f"{line}." for line in seating_lines(seating, short)]


def _name(area: Area, player: int, names: Mapping[int, str], size: int) -> Text:
    return Text(area, names[player], size, stand_in=f"Player {list(names).index(player) + 1}")


def _heading(
    drawing: Drawing, band: Area, title: str, seating: Round, names: Mapping[int, str]
) -> None:
    """The title, and beside it those who sit out."""
    size = round(band.height * 0.45)
    share = 0.3 if seating.byes else 1
    drawing.add(Text(band.part(0, 0, share, 1), title, round(size * 1.6), stand_in="Seating"))
    if seating.byes:
        drawing.add(Text(band.part(0.3, 0, 0.17, 1), "Sitting out:", size, MUTED, "right"))
        width = 0.52 / len(seating.byes)
        for place, player in enumerate(seating.byes):
            drawing.add(
                _name(band.part(0.48 + place * width, 0, width * 0.97, 1), player, names, size)
            )


def _tables(
    drawing: Drawing, room: Area, columns: int, seating: Round, names: Mapping[int, str]
) -> None:
    """A card for each table: its number, and one partnership over the other."""
    rows = ceil(len(seating.tables) / columns)
    for index, table in enumerate(seating.tables):
        row, column = divmod(index, columns)
        card = room.part(column / columns, row / rows, 1 / columns, 1 / rows).inset(_GAP / 2)
        badge = card._replace(width=min(card.width * 0.2, card.height * 0.45))
        seats = Area(badge.right + 6, card.y + 2, card.width - badge.width - 12, card.height - 4)
        size = round(min(seats.height * 0.21, seats.width / 7, _LARGEST_NAME))
        drawing.add(
            Box(card, PANEL, 12),
            Box(badge, FELT, 12),
            Text(badge, str(index + 1), round(badge.width * 0.68), GOLD, "centre"),
            Box(seats._replace(y=seats.at(0, 0.5)[1] - 1, height=2), MUTED),
        )
        for line, player in enumerate(table[::2] + table[1::2]):
            drawing.add(_name(seats.part(0, line / 4, 1, 1 / 4), player, names, size))
