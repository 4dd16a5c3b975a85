"""What the picture of a table is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from unicodedata import east_asian_width

from bot.tables.pictures.table.positions import POSITIONS, Position
from bot.tables.pictures.table.sprites import BOARD_LIVERIES, PLAYER_LIVERIES, Livery
from euchre.cards import Card
from euchre.seats import Seat, Side
from euchre.user_text import short_name
from euchre.variant import Variant, variant_for
from euchre.views import PublicView, SeatView

_COMPASS_SIDES = {4: ("N–S", "E–W"), 6: ("North", "South")}
_LONGEST_NAME, _LONGEST_WIDE_NAME = 20, 7


def compass_side(variant: Variant, side: Side) -> str:
    """What the channel calls a side of partners."""
    return _COMPASS_SIDES[variant.players][side]


@lru_cache(maxsize=1024)
def _labels(names: tuple[str, ...]) -> tuple[str, ...]:
    def label(whole: str) -> str:
        wide = sum(east_asian_width(character) == "W" for character in whole) > _LONGEST_WIDE_NAME
        return short_name(whole, _LONGEST_WIDE_NAME if wide else _LONGEST_NAME, names)

    return tuple(map(label, names))


@cache
def _positions(players: int, bottom: Seat | None) -> Mapping[Seat, Position]:
    variant = variant_for(players)
    if bottom is None:
        bottom = variant.seat_names.index("South") if "South" in variant.seat_names else 0
    return dict(zip(variant.clockwise_from(bottom), POSITIONS[players], strict=True))


@cache
def _liveries(players: int, viewer: Seat | None) -> Mapping[Side, Livery]:
    variant = variant_for(players)
    sides = map(variant.side_of, variant.clockwise_from(viewer or 0)[: len(variant.sides)])
    return dict(zip(sides, BOARD_LIVERIES if viewer is None else PLAYER_LIVERIES, strict=False))


@dataclass(frozen=True, slots=True)
class TableScene:
    """A table as somebody knows it. Only a `SeatView` has cards to show, and they are its own."""

    view: PublicView
    names: tuple[str, ...]  # plain, by seat
    ahead: tuple[Card, ...] = ()  # the viewer's choice before their turn, or else their options

    @property
    def viewer(self) -> Seat | None:
        """Whose picture this is, or None for the channel's."""
        return self.view.seat if isinstance(self.view, SeatView) else None

    @property
    def sides(self) -> tuple[Side, ...]:
        """Every side, clockwise from the viewer's."""
        return tuple(self.liveries())

    def positions(self) -> Mapping[Seat, Position]:
        """Where each seat is drawn. The channel has South at the bottom, if there is one."""
        return _positions(len(self.names), self.viewer)

    def liveries(self) -> Mapping[Side, Livery]:
        """Each side's look, in the order of `sides`."""
        return _liveries(len(self.names), self.viewer)

    def seat_label(self, seat: Seat) -> str:
        """The text on a seat's plate: `You`, or a short name that differs from the others."""
        return "You" if seat == self.viewer else _labels(self.names)[seat]

    def side_label(self, side: Side) -> str:
        """What a side is called: `Us`, `Them`, its name, or its only player's."""
        variant, viewer = self.view.variant, self.viewer
        if not variant.has_partners:
            return self.seat_label(*variant.seats_of(side))
        if viewer is None:
            return compass_side(variant, side)
        return "Us" if side == variant.side_of(viewer) else "Them"
