"""The table in words, under a hand that has no picture."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Colour, Field, Screen
from bot.tables.screens import sides, status
from bot.tables.screens.hand_summary import contract_lines
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import seat_names
from euchre.narration import Narrator
from euchre.tricks import winning
from euchre.views import SeatView


def in_full(
    hand: Screen, table: PublicTable, view: SeatView, faces: Faces, *, acting: bool
) -> Screen:
    narrator, variant = status.narrator(table, faces, view.seat), view.variant
    lines = [f"**{sides.score(view, narrator)}** ({status.goal(table.rules)})"]
    if view.hand.contract:
        ours, theirs = sides.tricks(view)
        lines.append(f"Tricks: us **{ours}**, them **{theirs}**")
    footer = [status.hand_number(view), *table.rules.differences()]
    if partners := [seat_names(table)[seat] for seat in variant.partners_of(view.seat)]:
        footer.insert(0, f"You play with {' and '.join(partners)}")
    return replace(
        hand,
        footer=" · ".join(footer),
        colour=Colour.YOUR_TURN if acting else Colour.QUIET,
        title=status.trump_heading(view, faces),
        body="\n".join(lines),
        fields=(*_bidding(view, narrator, faces), *_play(view, narrator)),
    )


def _bidding(view: SeatView, narrator: Narrator, faces: Faces) -> Iterator[Field]:
    hand = view.hand
    dealer = sides.who(hand.dealer, view, narrator)
    if hand.contract:
        yield Field("Trump", "\n".join(contract_lines(view, narrator, faces)))
    elif hand.upcard:
        upcard = f"{dealer} turned up {faces.named_card(hand.upcard)}."
        yield Field("Bidding", "\n".join([upcard, *narrator.bidding(hand)]))


def _play(view: SeatView, narrator: Narrator) -> Iterator[Field]:
    hand = view.hand
    if hand.tricks:
        last = hand.tricks[-1]
        yield Field("Last trick", f"{narrator.cards(last)}\n{status.taker(hand, last, narrator)}")
    if hand.trick:
        assert hand.trump
        best = winning(hand.trick, hand.trump).seat
        lines = [
            f"{narrator.show(card)} – {narrator.names[seat]}{' (winning)' if seat == best else ''}"
            for seat, card in hand.trick
        ]
        yield Field("On the table", "\n".join(lines))
