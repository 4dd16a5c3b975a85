"""A table is told in pages, a message each: the lobby, each hand from 0, and the close."""

from dataclasses import dataclass, fields, replace

from bot.tables.model import Presence, Status, Table, TableFacts
from bot.tables.terms import Setup
from euchre.house_rules import HouseRules
from euchre.seats import Score, Seat
from euchre.variant import Variant
from euchre.views import PublicView

LOBBY = -1
_FACTS = [fact.name for fact in fields(TableFacts)]


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicTable(TableFacts):
    """One page of a table as a spectator knows it. It has no `game`, and so no hidden card."""

    page: int
    closing: bool  # whether this is the page after the last hand
    latest: bool  # whether no hand has been dealt since
    rules: HouseRules
    decision: int
    hands_played: int
    view: PublicView | None  # None until the first deal

    @property
    def variant(self) -> Variant:
        return self.rules.variant

    @property
    def setup(self) -> Setup:
        return Setup(self.rules, self.terms)

    @property
    def score(self) -> Score:
        return self.view.score if self.view else self.variant.no_score

    @property
    def turn(self) -> Seat | None:
        """The seat that the table is waiting for: none in a pause, or while a hand plays itself."""
        if self.view is None or self.status is not Status.PLAYING:
            return None
        return None if self.automatic(self.view.hand, self.decision) else self.view.hand.turn

    def pictured(self, view: PublicView) -> PublicView:
        """A view of this page, with nobody on turn unless the table is waiting for them."""
        if self.turn == view.hand.turn:
            return view
        return replace(view, hand=replace(view.hand, turn=None))


def last_hand_page(table: Table) -> int:
    return len(table.game.hands) - 1


def last_board_page(table: Table) -> int:
    return last_hand_page(table) + (bool(table.game.hands) and not table.live)


def as_of(table: Table, page: int) -> Table:
    """The table as an earlier hand left it, with no word of what has happened since."""
    if not LOBBY < page < last_hand_page(table):
        return table
    game = table.game.as_of(page)
    table = replace(table, game=game, status=Status.PLAYING, reason=None, motion=None)
    sitters = (table.sitter_at(seat, table.decision) for seat in table.variant.seats)
    return replace(table, sitters=tuple(replace(s, presence=Presence.HERE) for s in sitters if s))


def public_page(table: Table, page: int | None = None) -> PublicTable:
    """One page of a table as a spectator knows it: by default, the latest hand's."""
    last = last_hand_page(table)
    page = last if page is None else page
    then = as_of(table, page)
    return PublicTable(
        **{fact: getattr(then, fact) for fact in _FACTS},
        page=page,
        closing=page > last,
        latest=page >= last,
        rules=then.rules,
        decision=then.decision,
        hands_played=then.game.hands_played,
        view=then.game.public_view() if then.game.hands else None,
    )
