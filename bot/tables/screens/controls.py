"""The buttons under a hand: one for each choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.fitting import length
from bot.core.screens.faces import Faces
from bot.core.screens.screen import LABEL_LENGTH, Button, Style, button_id
from bot.tables.ahead import on_its_turn, trick_number
from bot.tables.screens.sides import partner_word
from euchre.actions import (
    Action,
    Call,
    Cut,
    DefendAlone,
    Discard,
    Give,
    GoAlone,
    GoUnder,
    Order,
    Pass,
    Play,
    Redeal,
)
from euchre.cards import NO_TRUMP, Card, Suit, left_bower, right_bower
from euchre.narration import plain_card
from euchre.spelling import CARD_MOVES
from euchre.views import Phase, SeatView

ButtonRows = tuple[tuple[Button, ...], ...]


def offered_cards(view: SeatView) -> tuple[Card, ...]:
    """The cards that may be chosen now: all that are held, where a renege is let happen."""
    legal = tuple(action.card for action in view.legal if isinstance(action, Play | Discard | Give))
    return view.cards if legal and view.hand.rules.misplays == "penalise" else legal


def card_label(card: Card, view: SeatView) -> str:
    trump = view.hand.trump
    if trump and card in (right_bower(trump), left_bower(trump)):
        return f"{plain_card(card)}, {'right' if card.suit is trump else 'left'} bower"
    return plain_card(card)


def suit_label(suit: Suit) -> str:
    return "No trump" if suit is NO_TRUMP else f"{suit.glyph} {suit.word.title()}"


def pass_label(view: SeatView) -> str:
    """What declining is called at this moment."""
    if view.hand.phase in (Phase.ALONE, Phase.DEFEND):
        return f"Keep my {partner_word(view.variant)}"
    return "Knock" if view.hand.phase is Phase.CUT else "Pass"


def _menu_of(action: Action) -> str | None:
    """Choices that take a second tap: going alone must be hard to hit by accident."""
    if isinstance(action, GoUnder):
        return "under"
    lone_bid = isinstance(action, Order | Call) and action.alone
    return "alone" if lone_bid or isinstance(action, GoAlone | DefendAlone) else None


@dataclass(frozen=True, slots=True)
class Controls:
    view: SeatView
    table_id: int
    decision: int
    dealer_name: str
    faces: Faces
    verb: str = "move"
    taught: Action | None = None  # the one move to highlight, in a guided game

    def main(self, *, enabled: bool) -> ButtonRows:
        view, hand = self.view, self.view.hand
        idle = hand.sits_out(view.seat) and not hand.owes_best(view.seat)
        if hand.phase in CARD_MOVES and not idle:
            offered = offered_cards(view) if enabled else ()
            return _in_rows([self._card(card, card in offered) for card in view.cards])
        if not enabled:
            return ()
        return (tuple(self._move(action) for action in view.legal if not _menu_of(action)),)

    def ahead(self, chosen: Card | None) -> ButtonRows:
        """The cards of a player who may choose one before their turn."""
        offered = offered_cards(on_its_turn(self.view))

        def button(card: Card) -> Button:
            plain = self._card(card, card in offered)
            # Grey, so that blue cards always mean that the table is waiting for you.
            style = Style.GOOD if card == chosen else Style.PLAIN
            return plain._replace(custom_id=self._ahead_id(card.code), style=style)

        return _in_rows([button(card) for card in self.view.cards])

    def take_back(self) -> Button:
        return Button("Take back", self._ahead_id())

    def _ahead_id(self, *code: str) -> str:
        return button_id("ahead", self.table_id, trick_number(self.view.hand, self.decision), *code)

    def menu(self, name: str) -> ButtonRows:
        """The second tap. Empty if there is no such choice now."""
        choices = [self._move(action) for action in self.view.legal if _menu_of(action) == name]
        back = Button("Back", button_id("hand", self.table_id, self.decision))
        return (*_in_rows(choices), (back,)) if choices else ()

    def menu_buttons(self) -> Iterator[Button]:
        """The buttons that open a menu of bids.

        They begin the last row, where a menu has Back, so that a doubled tap bids nothing.
        """
        alone = "Defend alone…" if self.view.hand.phase is Phase.DEFEND else "Go alone…"
        for name, label in (("alone", alone), ("under", "Go under…")):
            if name in map(_menu_of, self.view.legal):
                style = Style.GOOD if self.taught and _menu_of(self.taught) == name else Style.PLAIN
                yield Button(label, button_id("menu", self.table_id, self.decision, name), style)

    def _card(self, card: Card, offered: bool) -> Button:
        action = CARD_MOVES[self.view.hand.phase](card)
        emoji = self.faces.emojis.get(card.code)
        # With no label, five fit one row of a phone. A screen reader says the emoji's name.
        label = "" if emoji else card_label(card, self.view)
        style = self._styled(action, Style.PRIMARY) if offered else Style.PLAIN
        return Button(label, self._id(action), style, emoji, disabled=not offered)

    def _move(self, action: Action) -> Button:
        hand, emoji = self.view.hand, None
        style = Style.RISKY if _menu_of(action) == "alone" else Style.GOOD
        match action:
            case Pass():
                label, style = pass_label(self.view), Style.PLAIN
            case Order(alone):
                assert hand.upcard
                label, emoji = self._order(alone), self.faces.emojis.get(hand.upcard.code)
            case Call(suit, alone):
                emoji = self.faces.emojis.get(suit.word)
                label = suit.word.capitalize() if emoji else suit_label(suit)
                label += " alone" if alone else ""
            case GoUnder(cards):
                label = " · ".join(map(plain_card, sorted(cards)))
            case GoAlone():
                label = "Go alone"
            case Cut() | Redeal() | DefendAlone() | Play() | Discard() | Give():
                label = str(action).capitalize()
        return Button(label, self._id(action), self._styled(action, style), emoji)

    def _styled(self, action: Action, usual: Style) -> Style:
        if self.taught is None:
            return usual
        return Style.GOOD if action == self.taught else Style.PLAIN

    def _order(self, alone: bool) -> str:
        hand, seat = self.view.hand, self.view.seat
        if seat == hand.dealer:
            return "Pick it up alone" if alone else "Pick it up"
        role = "partner" if hand.variant.are_partners(seat, hand.dealer) else "opponent"
        bid = "Order up alone" if alone else "Order up"
        effect = (
            "sits out"
            if alone and role == "partner" and not hand.rules.partners_best
            else "gets it"
        )
        named = f"{bid}: {role} {self.dealer_name} {effect}"
        return named if length(named) <= LABEL_LENGTH else f"{bid}: {role} {effect}"

    def _id(self, action: Action) -> str:
        return button_id(self.verb, self.table_id, self.decision, action)


def _in_rows(buttons: Sequence[Button]) -> ButtonRows:
    width = 5 if len(buttons) != 6 else 3
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))
