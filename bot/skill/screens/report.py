"""The report that a game's last messages gain, and each player's own page behind it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.fitting import listed
from bot.core.screens.faces import Faces
from bot.core.screens.names import escaped_names
from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.skill.figures import most_accurate
from bot.skill.model import Accuracy, GameReport, JudgedChoice, Loss
from bot.tables.screens import status
from bot.tables.screens.advice import move_words
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import escaped_seat_names
from euchre.actions import read_action
from euchre.narration import Narrator, counted
from euchre.seats import Seat

MEANING = (
    "Points lost are not the score. They are what your choices cost next to the expert computer's, "
    "going by the cards that you could see."
)
COSTLIEST = 3
# In points of par.
_EVEN = 1
_ONE_SIDED = 4
_WORTH_TELLING = 0.05  # a smaller cost would show as 0.0


def with_report(
    report: GameReport, screen: Screen, table: PublicTable, faces: Faces, reader: Seat | None
) -> Screen:
    """A game's last message, with the report added."""
    fields = []
    # One par cannot say which of three players had the cards.
    if table.view and len(table.view.score) == 2:
        fields.append(Field("The cards", _cards(report, status.narrator(table, faces, reader))))
    if report.players:
        by_seat = escaped_seat_names(table)
        names = _names(report.players)
        names |= {
            each.user_id: by_seat[each.seat]
            for each in table.sitters
            if each is table.holder(each.seat)
        }
        if report.best_play:
            fields.append(Field("Best play", _best_play(report.best_play, faces, names)))
        fields.append(accuracy_field(report.players, names))
    return replace(
        screen,
        fields=(*screen.fields, *fields),
        rows=(*screen.rows, (my_loss_button(table.id),)),
    )


def my_loss_button(table_id: int) -> Button:
    return Button("My points lost", button_id("lost", table_id), emoji="🎯")


def hiding_button(hidden: bool) -> Button:
    label = "Show my average to others" if hidden else "Hide my average from others"
    return Button(label, button_id("hide-average", int(not hidden)))


def hiding_page(hidden: bool) -> Screen:
    words = (
        "Only you see your points lost. You are left out of reports and of the skill standings."
        if hidden
        else "Others see your average points lost. Your decisions and habits stay yours alone."
    )
    return Screen(text=words, rows=((hiding_button(hidden),),))


def accuracy_field(players: Sequence[Accuracy], names: dict[int, str] | None = None) -> Field:
    """Names the most accurate of these players, of whom there is at least one."""
    best, names = most_accurate(players), names or _names(players)
    who = listed([names[player.user_id] for player in best])
    if len(players) > 1:
        return Field("Most accurate", f"{who} played most like the expert computer.")
    return Field("Accuracy", f"{who} {lost_words(best[0].loss)}")


def lost_words(loss: Loss) -> str:
    """The rest of a sentence about one game, after the player's name or `You`."""
    if loss.points < _WORTH_TELLING:
        return "played as well as the expert computer."
    rounded = round(loss.points)
    points = f"about {counted(rounded, 'point')}" if rounded else "less than a point"
    return (
        f"gave up **{points}** in {counted(loss.hands, 'hand')} next to the expert computer"
        f"{mostly(loss) if rounded else ''}."
    )


def mostly(loss: Loss) -> str:
    """`, mostly in the bidding`, if that or the play has two thirds of the loss."""
    if loss.bidding > 2 * loss.play:
        return ", mostly in the bidding"
    return ", mostly in playing the cards" if loss.play > 2 * loss.bidding else ""


def _names(players: Sequence[Accuracy]) -> dict[int, str]:
    names = escaped_names([player.name for player in players])
    return {player.user_id: name for player, name in zip(players, names, strict=True)}


def _cards(report: GameReport, narrator: Narrator) -> str:
    if abs(report.par) < _EVEN:
        return "The cards were about even."
    side = narrator.side(int(report.par < 0))
    return f"{side} had {'much' if abs(report.par) >= _ONE_SIDED else 'the'} better cards."


def _best_play(play: JudgedChoice, faces: Faces, names: dict[int, str]) -> str:
    return (
        f"{_moment(play)}: {names[play.user_id]} chose to "
        f"**{_words(play.made, faces)}** rather than {_words(play.other, faces)}."
    )


def loss_page(
    table_id: int, loss: Loss, costliest: Sequence[JudgedChoice], faces: Faces, *, hidden: bool
) -> Screen:
    """For one player's eyes."""
    costliest = [choice for choice in costliest if choice.cost >= _WORTH_TELLING]
    return Screen(
        text=f"You {lost_words(loss)}",
        title=f"Your points lost · Game {table_id}",
        body="Your costliest choices:" if costliest else "No single choice cost much.",
        fields=tuple(
            Field(
                f"{place}. {_moment(choice)}",
                f"You chose to {_words(choice.made, faces)}.\n"
                f"Better: **{_words(choice.other, faces)}**, by about {choice.cost:.1f} points.",
            )
            for place, choice in enumerate(costliest, 1)
        ),
        footer=MEANING,
        rows=(
            tuple(
                Button(
                    f"{place}. Review {_moment(choice).lower()}",
                    button_id("review-choice", table_id, choice.hand, choice.move),
                )
                for place, choice in enumerate(costliest, 1)
            ),
            (hiding_button(hidden),),
        ),
    )


def _moment(choice: JudgedChoice) -> str:
    before_play = choice.occasion if choice.occasion in ("discard", "partner's best") else "bidding"
    return f"Hand {choice.number}, {f'trick {choice.trick}' if choice.trick else before_play}"


def _words(move: str, faces: Faces) -> str:
    return move_words(read_action(move), faces)
