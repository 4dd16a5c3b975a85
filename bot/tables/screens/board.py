"""What the channel sees of a hand. It is given only public state."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.core.screens.faces import Faces, Look
from bot.core.screens.screen import Button, Colour, Screen, Style, button_id
from bot.tables.pictures.table import TablePicture, TableScene
from bot.tables.pictures.table.scene import compass_side
from bot.tables.screens import status
from bot.tables.screens.closing import closing_page, queue_line, series_line
from bot.tables.screens.lobby import lobby_page
from bot.tables.screens.pages import LOBBY, PublicTable
from bot.tables.screens.seat_names import seat_names
from euchre.narration import Narrator, counted
from euchre.scoring import Outcome
from euchre.views import PublicHand, PublicView


def board_page(table: PublicTable, faces: Faces, look: Look) -> Screen:
    if table.page == LOBBY or table.view is None:
        return lobby_page(table, faces)
    if table.closing:
        return closing_page(table, table.view, faces)
    return _hand(table, table.view, faces, look)


def _hand(table: PublicTable, view: PublicView, faces: Faces, look: Look) -> Screen:
    """Short while the hand is played. Once it is over, who called what and a line a trick."""
    hand, narrator = view.hand, status.narrator(table, faces)
    in_play = table.live and not hand.result
    mine = button_id("hand", table.id, table.decision)
    buttons = [Button("My hand", mine, Style.PRIMARY, faces.emojis.get("back"))]
    if hand.result:
        buttons.append(Button("Review", button_id("review", table.id, table.page)))
    if table.in_chat and in_play:  # where most people have no commands
        buttons.append(Button("Join", button_id("join", table.id)))
        buttons.append(Button("Leave", button_id("ask-leave", table.id)))
    lines = [*_headlines(table, view, narrator, faces), *_scores(view, narrator)]
    if in_play and (latest := _latest(hand, narrator)):
        lines.append(f"-# {latest}")
    screen = Screen(
        text="\n".join([*lines, *_notes(table, narrator)]),
        footer=status.footer(table),
        colour=Colour.FELT if in_play else Colour.QUIET,
        rows=(tuple(buttons), status.table_buttons(table)),
    )
    if look is Look.PICTURE and in_play:
        screen = replace(
            screen, picture=TablePicture(TableScene(table.pictured(view), seat_names(table)))
        )
    if in_play and look is not Look.FULL_TEXT:
        small_print = f"-# {status.hand_number(view)} · {screen.footer}"
        return replace(screen, text=f"{screen.text}\n{small_print}")
    heading = f"{status.hand_number(view)} · {status.trump_heading(view, faces)}"
    return replace(
        screen, title=heading, body="\n".join(filter(None, _story(hand, narrator, faces)))
    )


def _headlines(
    table: PublicTable, view: PublicView, narrator: Narrator, faces: Faces
) -> Iterator[str]:
    hand = view.hand
    if hand.result:
        result = narrator.result(hand).removeprefix("Euchred! ").removeprefix("March! ")
        occasion = _occasion(hand)
        yield f"**{occasion}** {result}" if occasion else result
    elif not table.live:
        yield "This hand was not finished."
    else:
        if table.automatic(hand, table.decision):
            yield status.playing_itself(table, hand, narrator)
        elif hand.turn is not None:
            yield f"👉 **{narrator.names[hand.turn]}** to {status.task(hand)}"
        yield status.trump_heading(view, faces)


def _occasion(hand: PublicHand) -> str | None:
    """An exclamation for a hand that people will talk about."""
    result, contract = hand.result, hand.contract
    if result and contract and result.outcome is Outcome.MARCH:
        return "🌟 A loner!" if contract.alone else "🧹 A march!"
    return "💥 Euchred!" if result and result.outcome is Outcome.EUCHRE else None


def _scores(view: PublicView, narrator: Narrator) -> Iterator[str]:
    """The score, with the sides named as in the picture."""
    hand, variant = view.hand, view.variant
    for side in variant.sides:
        ahead = all(view.score[side] > view.score[other] for other in variant.other_sides(side))
        compass = f"{compass_side(variant, side)}: " if variant.has_partners else ""
        points = counted(view.score[side], "point")
        yield f"**{points}** {compass}{narrator.side(side)}{' 👑' * ahead}"
    if hand.contract and not hand.result:
        called = partial(compass_side, variant) if variant.has_partners else narrator.side
        tricks = (f"{called(side)} {hand.tricks_won(side)}" for side in variant.sides)
        yield f"-# Tricks: {', '.join(tricks)}"


def _latest(hand: PublicHand, narrator: Narrator) -> str:
    """The trick on the table, or else what has just happened."""
    if hand.trick:
        return narrator.cards(hand.trick)
    if hand.tricks:
        return status.taker(hand, hand.tricks[-1], narrator)
    return " ".join([*([] if hand.contract else [narrator.deal(hand)]), *narrator.bidding(hand)])


def _notes(table: PublicTable, narrator: Narrator) -> Iterator[str]:
    if table.live:
        if interruption := status.interruption(table):
            yield f"⏸️ {interruption}"
        yield from status.absences(table, narrator)
        yield from (f"-# {line}" for line in (series_line(table), queue_line(table)) if line)
    yield from status.motion_lines(table, narrator)


def _story(hand: PublicHand, narrator: Narrator, faces: Faces) -> Iterator[str]:
    """Kept to half a phone's screen. A review has every bid, and why each trick was taken."""
    yield narrator.deal(hand)
    yield from narrator.bidding(hand) if hand.bidding else [narrator.calling(hand)]
    for number, (trick, taker) in enumerate(zip(hand.tricks, hand.takers, strict=True), 1):
        cards = faces.cards(tuple(card for _, card in trick))
        yield f"**{number}.** {cards} → {narrator.names[taker]}"
    if hand.trick:
        yield f"**{len(hand.tricks) + 1}.** {narrator.cards(hand.trick)}"
