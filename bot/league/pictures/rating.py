"""A player's rating, game by game."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from bot.core.drawing.picture import Picture, alt_text, in_alt, png_of
from bot.core.drawing.shapes import (
    BRIGHT,
    GAIN,
    GOLD,
    LOSS,
    MARGIN,
    MUTED,
    PANEL,
    Area,
    Box,
    Drawing,
    Point,
    Stroke,
    Text,
)
from euchre.narration import counted
from euchre.refusal import Refusal

_LARGEST_RATING = 1_000_000
_NARROWEST_RANGE = 20  # so that a point or two does not fill the chart
_STRETCHES = 130  # a longer history is drawn as the high and low of this many stretches
_MOST_DOTS = 30


@dataclass(frozen=True, slots=True)
class _Axes:
    area: Area
    games: int
    levels: range

    def at(self, game: float, rating: float) -> Point:
        low, high = self.levels[0], self.levels[-1]
        return self.area.at(game / max(self.games, 1), (high - rating) / (high - low))


def draw_rating(name: str, ratings: Sequence[float], provisional_games: int = 10) -> Picture:
    """A chart of the starting rating and then the rating after each game."""
    if not ratings:
        raise Refusal("There is no rating to draw yet.")
    if not all(abs(rating) < _LARGEST_RATING for rating in ratings):
        raise Refusal(f"A rating must be a number within {_LARGEST_RATING:,} of zero to be drawn.")
    png = png_of(lay_out(name, ratings, provisional_games))
    return Picture(png, "rating.png", _alt(name, ratings, provisional_games))


def lay_out(name: str, ratings: Sequence[float], provisional_games: int) -> Drawing:
    """The picture's shapes."""
    drawing = Drawing()
    _heading(drawing, name, ratings)
    panel = drawing.band(440, gap=16)
    drawing.add(Box(panel, PANEL, 20))
    plot = Area(panel.x + 92, panel.y + 52, panel.width - 132, panel.height - 136)
    axes = _Axes(plot, len(ratings) - 1, _levels(min(ratings), max(ratings)))
    if provisional_games > 0:
        _provisional(drawing, axes, provisional_games)
    _grid(drawing, axes)
    _line(drawing, axes, ratings)
    drawing.band(MARGIN)
    return drawing


def _heading(drawing: Drawing, name: str, ratings: Sequence[float]) -> None:
    games, change = len(ratings) - 1, round(ratings[-1]) - round(ratings[0])
    first, second = drawing.band(68, gap=16), drawing.band(34)
    record = f"Best {round(max(ratings))} · Lowest {round(min(ratings))}"
    trend = f"{change:+} in {games:,} game{'s' * (games != 1)}" if games else "Starting rating"
    colour = GAIN if change > 0 else LOSS if change < 0 else MUTED
    drawing.add(
        Text(first.part(0, 0, 0.72, 1), name, 34, stand_in="Rating"),
        Text(first.part(0.73, 0, 0.27, 1), str(round(ratings[-1])), 60, GOLD, "right"),
        Text(second.part(0, 0, 0.52, 1), record if games else "No rated games yet", 24, MUTED),
        Text(second.part(0.53, 0, 0.47, 1), trend, 24, colour, "right"),
    )


def _round_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in `most` steps."""
    power: int = 10 ** max(0, floor(log10(span / most)))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit * most >= span)


def _levels(low: float, high: float) -> range:
    slack = max(0, _NARROWEST_RANGE - (high - low)) / 2
    low, high = low - slack, high + slack
    step = _round_step(high - low, 5)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


def _provisional(drawing: Drawing, axes: _Axes, games: int) -> None:
    plot = axes.area
    width = plot.width * min(1, games / max(axes.games, 1))
    label = f"Provisional: first {counted(games, 'game')}"
    drawing.add(
        Box(plot._replace(width=max(width, 2)), "#7fa8e626"),
        Box(Area(plot.x, plot.y - 35, 20, 20), "#7fa8e659", 4),
        Text(Area(plot.x + 26, plot.y - 42, 400, 34), label, 22, MUTED),
    )


def _grid(drawing: Drawing, axes: _Axes) -> None:
    plot = axes.area
    for level in axes.levels:
        _, y = axes.at(0, level)
        drawing.add(
            Box(Area(plot.x, round(y) - 1, plot.width, 2), "#ffffff1f"),
            Text(Area(plot.x - 90, y - 15, 78, 30), str(level), 22, MUTED, "right"),
        )
    for game in range(0, axes.games + 1, _round_step(max(axes.games, 1), 5)):
        x, _ = axes.at(game, 0)
        label = f"{game // 1000}k" if game and axes.games > 5000 else str(game)
        drawing.add(Text(Area(x - 36, plot.bottom + 15, 72, 30), label, 22, MUTED, "centre"))
    caption = Area(plot.x, plot.bottom + 45, plot.width, 30)
    drawing.add(Text(caption, "Games played", 22, MUTED, "centre"))


def _line(drawing: Drawing, axes: _Axes, ratings: Sequence[float]) -> None:
    points = tuple(axes.at(game, ratings[game]) for game in _plotted_games(ratings))
    if axes.games:
        drawing.add(Stroke(points, GOLD, 5 if len(points) < _STRETCHES else 3))
    if len(points) <= _MOST_DOTS:
        drawing.add(*(Box(Area.around(*point, 6), GOLD, 6) for point in points))
    now = Area.around(*points[-1], 11)
    drawing.add(Box(now, BRIGHT, 11), Box(now.inset(4), GOLD, 7))


def _plotted_games(ratings: Sequence[float]) -> list[int]:
    """The games worth plotting. Taking every nth would lose the peaks."""
    games = range(len(ratings))
    length = ceil(len(games) / _STRETCHES)
    kept = {0, games[-1]}
    for start in games[::length]:
        stretch = games[start : start + length]
        kept |= {extreme(stretch, key=ratings.__getitem__) for extreme in (min, max)}
    return sorted(kept)


def _alt(name: str, ratings: Sequence[float], provisional_games: int) -> str:
    games, start = len(ratings) - 1, round(ratings[0])
    sentences = [f"Chart of {in_alt(name)}'s rating."]
    if games:
        sentences.append(f"From {start} to {round(ratings[-1])} in {counted(games, 'game')}.")
        for label, rating in (("Best", max(ratings)), ("Lowest", min(ratings))):
            game = ratings.index(rating)
            when = f"after game {game}" if game else "at the start"
            sentences.append(f"{label} {round(rating)}, {when}.")
    else:
        sentences.append(f"It starts at {start}, with no rated games yet.")
    if games < provisional_games:
        sentences.append(f"Provisional for {counted(provisional_games - games, 'more game')}.")
    return alt_text(sentences)
