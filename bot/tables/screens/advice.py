"""Hints, and a finished hand laid open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.drawing.picture import Picture
from bot.core.screens.faces import Faces
from bot.core.screens.screen import Button, Field, Menu, MenuOption, Screen, button_id
from bot.tables.model import Table
from bot.tables.screens import status
from bot.tables.screens.pages import as_of, public_page
from bot.tables.screens.seat_names import escaped_seat_names, seat_names
from euchre.actions import Action, Discard, Give, GoAlone, GoUnder, Order, Play
from euchre.cards import arrange
from euchre.coach.advice import Advice, Comparison
from euchre.coach.review import Verdict, moment_of
from euchre.game import Game
from euchre.hand import Hand
from euchre.narration import Narrator, plain_card
from euchre.tricks import winning
from euchre.views import PublicHand, SeatView

_RUNNERS_UP = 3
_MISTAKES = 5
_OPTIONS = 25  # of a menu
_REMARKS: dict[Comparison, str] = {
    "as good": ": also fine",
    "worse": "",
    "score": ": no better at this score",
    "rule": ": hard on your partner",
    "better": ": better still",
}


def move_words(action: Action, faces: Faces) -> str:
    match action:
        case Play(card) | Discard(card) | Give(card):
            return f"{str(action).split()[0]} {faces.named_card(card)}"
        case GoUnder(cards):
            return f"go under with {faces.cards(tuple(sorted(cards)))}"
        case Order(alone):
            return "order up alone" if alone else "order up"
        case GoAlone():
            return "go alone"
        case _:
            return str(action)


def hint_notice(advice: Advice, faces: Faces) -> str:
    best, *others = advice.options
    lines = [f"💡 **Best: {move_words(advice.best, faces)}** ({best.points:+.1f}). {advice.reason}"]
    lines += [
        f"Or {move_words(option.action, faces)} ({option.points:+.1f}){_REMARKS[comparison]}"
        for option, comparison in zip(others[:_RUNNERS_UP], advice.comparisons, strict=False)
    ]
    note = "-# In brackets: the points your side can expect to gain or lose on this hand."
    return "\n".join([*lines, note, ""])


def finished_hands(table: Table) -> list[int]:
    """The indexes of the hands that may be laid open."""
    return [index for index, hand in enumerate(table.game.hands) if hand.public.result]


def review_title(table: Table, index: int) -> str:
    return f"Game {table.id}, hand {table.game.as_of(index).public_view().number}"


def review_page(
    table: Table,
    index: int,
    verdicts: Sequence[Verdict] | None,
    picture: Picture | None,
    faces: Faces,
) -> Screen:
    """A finished hand laid open.

    `verdicts` is None for someone who only watched. Without a picture, the deal is in words.
    """
    hand, narrator = table.game.hands[index], status.narrator(public_page(table, index), faces)
    if picture:
        lines = list(_explanation(hand.public, narrator))
    else:
        # In words, since this many emojis would not fit in a message beside long names.
        narrator = replace(narrator, show=plain_card)
        lines = [*_deal(hand, narrator, Faces()), "", *narrator.story(hand.public)]
    finished = finished_hands(table)
    turns = tuple(
        Button(label, button_id("review-page", table.id, page), disabled=page not in finished)
        for label, page in (("Previous hand", index - 1), ("Next hand", index + 1))
    )
    return Screen(
        title=review_title(table, index),
        body="\n".join(lines),
        fields=() if verdicts is None else _judgements(verdicts, faces),
        footer="Each choice is judged on what you could see at the time." if verdicts else "",
        picture=picture,
        rows=(*filter(None, [_why_menu(table, index)]), turns),
    )


def computers_choices(table: Table, index: int) -> dict[int, Game]:
    """By its number in a finished hand, the game before each move that a computer had to choose."""
    first = table.first_decision(index)
    return {
        number: game
        for number, game, seat in table.choices(index)
        if table.sitter_at(seat, first + number + 1) is None and game.hand.public.upcard
    }


def _why_menu(table: Table, index: int) -> tuple[Menu, ...]:
    """A computer's bids and cards to ask about. Where there are too many, early passes go."""
    names, moves, plain = seat_names(as_of(table, index)), table.game.hands[index].moves, Faces()
    options = tuple(
        MenuOption(
            f"{names[moves[number].seat]}: {move_words(moves[number].action, plain)}",
            str(number),
            moment_of(game.hand.public),
        )
        for number, game in computers_choices(table, index).items()
    )
    menu = Menu("Why did you do that?", button_id("why", table.id, index), options[-_OPTIONS:])
    return (menu,) if options else ()


def why_page(table: Table, index: int, view: SeatView, advice: Advice, faces: Faces) -> Screen:
    """A computer's move, explained from its own seat."""
    name = escaped_seat_names(as_of(table, index))[view.seat]
    narrator = status.narrator(public_page(table, index), faces, view.seat)
    lines = [
        f"**Why did {name} {move_words(advice.best, faces)}?** Below, “you” are in its seat.",
        *([f"### {faces.cards(view.cards)}"] if view.cards else []),
        f"-# {moment_of(view.hand)} · {status.trump_heading(view, faces)}",
        *([f"-# {narrator.cards(view.hand.trick)}"] if view.hand.trick else []),
        advice.reason,
    ]
    return Screen(text="\n".join(lines))


def _explanation(hand: PublicHand, narrator: Narrator) -> Iterator[str]:
    """What the picture of a deal leaves out: the bids, the trumps and why each trick was taken."""
    yield from narrator.bidding(hand)
    if hand.contract:
        yield narrator.trumps(hand)
    for number, trick in enumerate(hand.tricks, 1):
        assert hand.trump
        best = narrator.show(winning(trick, hand.trump).card)
        yield f"**{number}.** {best} {narrator.taker(hand, trick)}"
    yield narrator.result(hand)


def _deal(hand: Hand, narrator: Narrator, faces: Faces) -> list[str]:
    dealt, trump = hand.dealt, hand.public.trump
    lines = [
        f"**{narrator.names[seat]}** {faces.cards(arrange(dealt.hands[seat], trump))}"
        for seat in hand.public.variant.seats
    ]
    face_down = {
        "Buried": dealt.buried,
        "Put under": hand.put_under,
        "Discarded": (hand.discard,) if hand.discard else (),
        "Partner's best": (hand.given,) if hand.given else (),
        "The loner discarded": (hand.makers_discard,) if hand.makers_discard else (),
    }
    return lines + [f"{what}: {faces.cards(cards)}" for what, cards in face_down.items() if cards]


def _judgements(verdicts: Sequence[Verdict], faces: Faces) -> tuple[Field, ...]:
    mistakes = tuple(
        Field(
            verdict.moment,
            f"You chose to {move_words(verdict.made, faces)}. Better: "
            f"**{move_words(verdict.best, faces)}**, by about {verdict.cost:.1f} points. "
            f"{verdict.reason}",
        )
        for verdict in verdicts
        if verdict.mistake
    )
    if not verdicts:
        return (Field("Your play", "You made no choices in this hand."),)
    return mistakes[:_MISTAKES] or (Field("Your play", "No mistakes in this hand."),)
