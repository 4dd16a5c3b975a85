"""The table in words, under a hand that has no picture."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.screens.faces import Faces
from bot.core.screens.screen import Colour, Field, Screen
from bot.tables.screens import status
from bot.tables.screens.hand_words import contract_lines, score, who
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import seat_names
from euchre.narration import Narrator
from euchre.seats import partner_of, side_of
from euchre.tricks import winning
from euchre.views import SeatView


def in_full(
    hand: Screen, table: PublicTable, view: SeatView, faces: Faces, *, acting: bool
) -> Screen:
    narrator, us = status.narrator(table, faces, view.seat), side_of(view.seat)
    lines = [f"**{score(view)}** ({status.goal(table.rules)})"]
    if view.hand.contract:
        ours, theirs = view.hand.tricks_won(us), view.hand.tricks_won(1 - us)
        lines.append(f"Tricks: us **{ours}**, them **{theirs}**")
    partner = seat_names(table)[partner_of(view.seat)]
    footer = [f"Your partner is {partner}", status.hand_number(view), *table.rules.differences()]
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
    dealer = who(hand.dealer, view, narrator)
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
