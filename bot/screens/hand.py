"""One player's hand: enough, alone, to play from. Of the game it reads only their `seat_view`."""

from collections.abc import Iterator
from dataclasses import replace

from bot.screens import status
from bot.screens.controls import Controls
from bot.screens.faces import Faces
from bot.screens.names import seat_names
from bot.screens.pages import PublicTable, public_page
from bot.screens.screen import Button, Colour, Field, Screen, Style, button_id
from bot.tables.deadlines import expires_at
from bot.tables.moves import Stale
from euchre.cards import left_bower
from euchre.narration import Narrator
from euchre.seats import Seat, partner_of, side_of
from euchre.tricks import led_suit, winning
from euchre.views import Phase, SeatView
from storage.model import Presence, Sitter, Status, Table

_MENU_QUESTIONS = {
    "alone": "**Play this hand without your partner?** It is worth up to 4 points.",
    "under": "**Which three cards go under?** You take the three buried cards in their place.",
}


def to_act(table: Table, user_id: int) -> bool:
    """Whether the table is waiting for this person."""
    sitter = table.on_turn if table.status is Status.PLAYING else None
    return sitter is not None and sitter.user_id == user_id


def hand_page(table: Table, user_id: int, page: int, faces: Faces) -> Screen:
    sitter = table.sitter(user_id)
    if sitter is None or not sitter.seated:
        return Screen(text=f"You are no longer playing in game {table.id}.")
    view = table.game.as_of(page).seat_view(sitter.seat)
    return _hand(public_page(table, page), sitter, view, faces)


def _hand(table: PublicTable, sitter: Sitter, view: SeatView, faces: Faces) -> Screen:
    narrator = status.narrator(table, faces)
    acting = table.status is Status.PLAYING and view.hand.turn == view.seat
    acting = acting and sitter.presence is Presence.HERE and not table.settled_after(view.hand)
    controls = _controls(table, view, faces)
    return Screen(
        text="\n".join(_headlines(table, sitter, view, narrator)),
        title=status.trump_heading(view, faces),
        body="\n".join([*_scores(view), *_holding(view, faces)]),
        fields=tuple(_play(view, narrator, faces)),
        footer=_footer(table, view),
        colour=Colour.YOUR_TURN if acting else Colour.QUIET,
        rows=(
            *controls.main(enabled=acting),
            tuple(_other_buttons(table, sitter, view, acting=acting)),
            tuple(controls.menu_buttons()) if acting else (),
        ),
    )


def menu_page(
    hand: Screen, table: Table, user_id: int, decision: int, menu: str, faces: Faces
) -> Screen:
    """The hand, asking for the second tap of a choice that takes two."""
    turn = table.game.turn
    if turn is None or decision != table.decision or not to_act(table, user_id):
        raise Stale
    if not (rows := _controls(public_page(table), table.game.seat_view(turn), faces).menu(menu)):
        raise Stale
    return replace(hand, text=_MENU_QUESTIONS[menu], rows=rows)


def _controls(table: PublicTable, view: SeatView, faces: Faces) -> Controls:
    return Controls(view, table.id, table.decision, seat_names(table)[view.hand.dealer], faces)


def _headlines(table: PublicTable, sitter: Sitter, view: SeatView, narrator: Narrator) -> list[str]:
    hand = view.hand
    if table.status is Status.FINISHED:
        return [f"🏆 **{status.verdict(table, narrator)}**"]
    lines = status.motion_lines(table, narrator)
    if interruption := status.interruption(table):
        return [f"**{interruption}**", *lines]
    if hand.turn is None:
        return [f"{status.hand_number(view)} is over.", *lines]
    if sitter.presence is Presence.AWAY:
        return ["**You timed out, so a stand-in is playing your cards.**", *lines]
    if hand.turn != view.seat:
        idle = "Your partner plays alone, so you sit out. " if hand.sits_out(view.seat) else ""
        return [f"{idle}Waiting for **{narrator.names[hand.turn]}**.", *lines]
    hurry = table.turn_seconds and table.nudged == table.decision
    clock = f" A stand-in takes over {status.moment(expires_at(table))}." if hurry else ""
    return [f"👉 **Your turn: {_task(view)}.**{clock}", *lines]


def _task(view: SeatView) -> str:
    hand = view.hand
    if hand.dealer_stuck:
        return "you are stuck, so call a suit"
    if hand.phase is not Phase.PLAY:
        return status.TASKS[hand.phase]
    assert hand.trump
    led = led_suit(hand.trick, hand.trump)
    return f"{led.word} were led" if led else "lead a card"


def _scores(view: SeatView) -> list[str]:
    hand, us = view.hand, side_of(view.seat)
    ours, theirs = view.score[us], view.score[1 - us]
    state = "Level at" if ours == theirs else "Ahead" if ours > theirs else "Behind"
    state = "Final score" if view.game_over else state
    lines = [f"**{state} {ours}–{theirs}** ({status.goal(hand.rules)})"]
    if hand.contract:
        lines.append(f"Tricks: us **{hand.tricks_won(us)}**, them **{hand.tricks_won(1 - us)}**")
    return lines


def _holding(view: SeatView, faces: Faces) -> list[str]:
    if not view.cards:
        return []
    # A heading draws emoji large enough to read on a phone.
    lines = ["**Your cards**", ("# " if faces.emojis else "") + faces.cards(view.cards)]
    trump = view.hand.trump
    if trump and (bower := left_bower(trump)) in view.cards:
        lines.append(f"*Your {bower.name} is a {trump.singular}: it is the left bower.*")
    return lines


def _play(view: SeatView, narrator: Narrator, faces: Faces) -> Iterator[Field]:
    hand = view.hand
    yield from _bidding(view, narrator, faces)
    if hand.tricks:
        last = hand.tricks[-1]
        yield Field("Last trick", f"{narrator.cards(last)}\n{narrator.taker(hand, last)}")
    if hand.trick:
        assert hand.trump
        best = winning(hand.trick, hand.trump).seat
        lines = [
            f"{narrator.show(card)} – {narrator.names[seat]}{' (winning)' if seat == best else ''}"
            for seat, card in hand.trick
        ]
        yield Field("On the table", "\n".join(lines))
    if hand.result:
        yield Field("Result", narrator.result(hand))


def _bidding(view: SeatView, narrator: Narrator, faces: Faces) -> Iterator[Field]:
    hand = view.hand

    def who(seat: Seat) -> str:
        role = "partner" if seat == partner_of(view.seat) else "opponent"
        return "You" if seat == view.seat else f"{narrator.names[seat]} ({role})"

    if contract := hand.contract:
        alone = ", alone" if contract.alone else ""
        lines = [f"{who(contract.maker)} made {contract.trump.word}{alone}."]
        if hand.picked_up and hand.upcard:
            lines.append(f"{who(hand.dealer)} picked up {faces.card(hand.upcard)}.")
        if contract.lone_defender is not None:
            lines.append(f"{who(contract.lone_defender)} chose to defend alone.")
        yield Field("Trump", "\n".join(lines))
    elif hand.upcard:
        upcard = f"{who(hand.dealer)} turned up {faces.named_card(hand.upcard)}."
        yield Field("Bidding", "\n".join([upcard, *narrator.bidding(hand)]))


def _footer(table: PublicTable, view: SeatView) -> str:
    partner = seat_names(table)[partner_of(view.seat)]
    parts = f"Your partner is {partner}", status.hand_number(view), f"Game {table.id}"
    return " · ".join([*parts, *table.rules.differences()])


def _other_buttons(
    table: PublicTable, sitter: Sitter, view: SeatView, *, acting: bool
) -> list[Button]:
    buttons = [] if table.live else list(status.after_game_buttons(table))
    if acting and len(view.legal) > 1 and not table.competitive:
        buttons.append(Button("Hint", button_id("hint", table.id), emoji="💡"))
    if table.live and sitter.presence is Presence.AWAY:
        buttons.append(Button("I'm back", button_id("hand", table.id, table.decision), Style.GOOD))
    if view.hand.result:
        buttons.append(Button("Review", button_id("review", table.id, table.page)))
    return [*buttons, *status.table_buttons(table)]
