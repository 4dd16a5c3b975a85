"""The buttons under a hand: one for each choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.fitting import length
from bot.core.screens.faces import Faces
from bot.core.screens.screen import LABEL_LENGTH, Button, Style, button_id
from euchre.actions import (
    Action,
    Call,
    Cut,
    DefendAlone,
    Discard,
    GoUnder,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import Card, left_bower, right_bower
from euchre.narration import plain_card
from euchre.seats import partner_of
from euchre.views import Phase, SeatView

ButtonRows = tuple[tuple[Button, ...], ...]
_DECLINE = {Phase.CUT: "Knock", Phase.DEFEND: "Keep my partner"}


def offered_cards(view: SeatView) -> tuple[Card, ...]:
    """The cards that may be chosen now: all that are held, where a renege is let happen."""
    legal = tuple(action.card for action in view.legal if isinstance(action, Play | Discard))
    return view.cards if legal and view.hand.rules.misplays == "penalise" else legal


def card_label(card: Card, view: SeatView) -> str:
    trump = view.hand.trump
    if trump and card in (right_bower(trump), left_bower(trump)):
        return f"{plain_card(card)}, {'right' if card.suit is trump else 'left'} bower"
    return plain_card(card)


def _menu_of(action: Action) -> str | None:
    """Choices that take a second tap: going alone must be hard to hit by accident."""
    if isinstance(action, GoUnder):
        return "under"
    lone = isinstance(action, DefendAlone) or (isinstance(action, Order | Call) and action.alone)
    return "alone" if lone else None


@dataclass(frozen=True, slots=True)
class Controls:
    view: SeatView
    table_id: int
    decision: int
    dealer_name: str
    faces: Faces

    def main(self, *, enabled: bool) -> ButtonRows:
        view = self.view
        if view.hand.phase in (Phase.PLAY, Phase.DISCARD) and not view.hand.sits_out(view.seat):
            offered = offered_cards(view) if enabled else ()
            return _in_rows([self._card(card, card in offered) for card in view.cards])
        if not enabled:
            return ()
        return (tuple(self._move(action) for action in view.legal if not _menu_of(action)),)

    def menu(self, name: str) -> ButtonRows:
        """The second tap. Empty if there is no such choice now."""
        choices = [self._move(action) for action in self.view.legal if _menu_of(action) == name]
        back = Button("Back", button_id("hand", self.table_id, self.decision))
        return (*_in_rows(choices), (back,)) if choices else ()

    def menu_buttons(self) -> Iterator[Button]:
        """To begin the last row, where a menu has Back: a doubled tap then bids nothing."""
        alone = "Defend alone…" if self.view.hand.phase is Phase.DEFEND else "Go alone…"
        for name, label in (("alone", alone), ("under", "Go under…")):
            if name in map(_menu_of, self.view.legal):
                yield Button(label, button_id("menu", self.table_id, self.decision, name))

    def _card(self, card: Card, offered: bool) -> Button:
        action = Discard(card) if self.view.hand.phase is Phase.DISCARD else Play(card)
        emoji = self.faces.emojis.get(card.code)
        # With no label, five fit one row of a phone. A screen reader says the emoji's name.
        label = "" if emoji else card_label(card, self.view)
        style = Style.PRIMARY if offered else Style.PLAIN
        return Button(label, self._id(action), style, emoji, disabled=not offered)

    def _move(self, action: Action) -> Button:
        hand, emoji = self.view.hand, None
        style = Style.RISKY if _menu_of(action) == "alone" else Style.GOOD
        match action:
            case Pass():
                label, style = _DECLINE.get(hand.phase, "Pass"), Style.PLAIN
            case Order(alone):
                assert hand.upcard
                label, emoji = self._order(alone), self.faces.emojis.get(hand.upcard.code)
            case Call(suit, alone):
                emoji = self.faces.emojis.get(suit.word)
                label = suit.word.title() if emoji else f"{suit.glyph} {suit.word.title()}"
                label += " alone" if alone else ""
            case GoUnder(cards):
                label = " · ".join(map(plain_card, sorted(cards)))
            case Cut() | Redeal() | DefendAlone() | Play() | Discard():
                label = str(action).capitalize()
        return Button(label, self._id(action), style, emoji)

    def _order(self, alone: bool) -> str:
        hand, seat = self.view.hand, self.view.seat
        if seat == hand.dealer:
            return "Pick it up alone" if alone else "Pick it up"
        role = "partner" if seat == partner_of(hand.dealer) else "opponent"
        bid = "Order up alone" if alone else "Order up"
        effect = "sits out" if alone and role == "partner" else "gets it"
        named = f"{bid}: {role} {self.dealer_name} {effect}"
        return named if length(named) <= LABEL_LENGTH else f"{bid}: {role} {effect}"

    def _id(self, action: Action) -> str:
        return button_id("move", self.table_id, self.decision, action)


def _in_rows(buttons: Sequence[Button]) -> ButtonRows:
    width = 5 if len(buttons) != 6 else 3
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))
