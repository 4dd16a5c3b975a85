"""A picture as a list of shapes, in pixels from the top left, and the shared colours."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
HexColour: TypeAlias = str  # `#rrggbb` or `#rrggbbaa`
Align: TypeAlias = Literal["left", "centre", "right"]

WIDTH = 720  # a phone shows it at half size, so type starts at 22
MARGIN = 24

GROUND = "#161b22"
PANEL = "#232b36"
FELT = "#17603f"
BRIGHT = "#f5f7fa"
MUTED = "#a9b4c2"
GOLD = "#f6c445"
GAIN = "#5fd796"
LOSS = "#ff8a80"


class Area(NamedTuple):
    """A rectangle."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, radius: float) -> "Area":
        """The square with this centre."""
        return cls(x - radius, y - radius, 2 * radius, 2 * radius)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def at(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and height."""
        return self.x + across * self.width, self.y + down * self.height

    def part(self, across: float, down: float, width: float, height: float) -> "Area":
        """A smaller area, measured in fractions of this one."""
        return Area(*self.at(across, down), width * self.width, height * self.height)

    def inset(self, by: float) -> "Area":
        """This area with a border taken off, or added if `by` is negative."""
        return Area(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


@dataclass(frozen=True, slots=True)
class Box:
    """A filled rectangle with round corners. A large enough radius makes a disc."""

    area: Area
    colour: HexColour
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Polygon:
    """A filled outline."""

    points: tuple[Point, ...]
    colour: HexColour


@dataclass(frozen=True, slots=True)
class Stroke:
    """A line with round ends and corners."""

    points: tuple[Point, ...]
    colour: HexColour
    width: float


@dataclass(frozen=True, slots=True)
class Text:
    """Words that are shrunk, wrapped and at last cut short to stay inside their area."""

    area: Area
    words: str
    size: int
    colour: HexColour = BRIGHT
    align: Align = "left"
    stand_in: str = ""  # shown instead when the host's fonts cannot write the words


Shape: TypeAlias = Box | Polygon | Stroke | Text


@dataclass(slots=True)
class Drawing:
    """Shapes from back to front. `height` grows as a layout works down the page."""

    width: int = WIDTH
    height: int = 0
    ground: HexColour = GROUND
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        """Lay shapes over those already there."""
        self.shapes += shapes

    def band(self, height: int, gap: int = 0) -> Area:
        """Lengthen the drawing by a gap and a strip between the margins, and return the strip."""
        self.height += gap + height
        return Area(MARGIN, self.height - height, self.width - 2 * MARGIN, height)
