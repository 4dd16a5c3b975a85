"""What the picture of a table is drawn from."""

from dataclasses import dataclass

from euchre.seats import SEAT_NAMES, SEATS, Seat, Side, side_of
from euchre.views import PublicView

_SOUTH = SEAT_NAMES.index("South")
COMPASS_SIDES = ("N–S", "E–W")


@dataclass(frozen=True, slots=True)
class TableScene:
    """Public facts only, and the seat that they are seen from."""

    view: PublicView
    names: tuple[str, ...]  # plain, by seat
    viewer: Seat | None  # None for the channel's picture, which has South at the bottom

    @property
    def bottom(self) -> Seat:
        """The seat at the bottom of the picture."""
        return _SOUTH if self.viewer is None else self.viewer

    @property
    def sides(self) -> tuple[Side, Side]:
        """The two sides, with that of the bottom seat first."""
        return side_of(self.bottom), 1 - side_of(self.bottom)

    def position(self, seat: Seat) -> int:
        """Where a seat is drawn: 0 at the bottom, then clockwise."""
        return (seat - self.bottom) % len(SEATS)

    def side_label(self, side: Side) -> str:
        """`Us` or `Them`, or without a viewer `N–S` or `E–W`."""
        if self.viewer is None:
            return COMPASS_SIDES[side]
        return "Us" if side == side_of(self.viewer) else "Them"
