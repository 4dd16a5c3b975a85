"""The daily deals: a player's result, the line to share, and the day's table."""

from collections import Counter
from collections.abc import Sequence

from bot.core.fitting import listed
from bot.core.screens.names import escaped_names
from bot.core.screens.screen import Button, Colour, Field, Screen, Style, button_id
from bot.daily.days import DailyResult
from bot.daily.model import Daily, DailyScore
from bot.skill.screens.report import MEANING, lost_words, my_loss_button
from bot.tables.screens.seat_names import COMPUTER
from bot.tables.screens.status import moment
from euchre.narration import counted

PLAY = Button("Daily deals", button_id("daily"), Style.PRIMARY, "📅")
WELCOME = "-# Today's four deals, the same for everyone. One try, with no hints."
_ROWS = 20
_NAME_LENGTH = 14  # so that a row fits a phone's line
_BODY_ROOM = 3500


def result_page(result: DailyResult, *, reminded: bool) -> Screen:
    """Deal by deal, and so only for someone who has finished."""
    daily, mine, scores = result.daily, result.mine, result.scores
    names = escaped_names([score.name for score in scores], _NAME_LENGTH)
    rows = [
        f"{_cells(score.points)} {place}. {'**You**' if score is mine else name}"
        for row, (place, score, name) in enumerate(zip(_places(scores), scores, names, strict=True))
        if row < _ROWS or score is mine
    ]
    if len(rows) < len(scores):
        rows.append(f"and {len(scores) - len(rows)} more")
    heading = f"`{' '.join(f'#{n}' for n, _ in enumerate(mine.points, 1))} | all`"
    loss, won = result.loss, sum(points for points in mine.points if points > 0)
    total = sum(mine.points)
    return Screen(
        text=f"**{_beside_expert(total - sum(result.expert))}** You finished {won}–{won - total}, "
        f"which scores **{_signed(total)}**. {_standing(total, result.totals)}",
        title=_title(daily),
        body="\n".join(
            [
                "Points won (+) or given away (-) in each hand:",
                heading,
                f"{_cells(result.expert)} {COMPUTER} Expert",
                *rows,
            ],
        ),
        fields=(
            Field(
                "Points lost",
                f"You {lost_words(loss)}" if loss else "Not judged yet. Look again in a minute.",
            ),
            Field(
                "Streak",
                f"🔥 {counted(result.streak, 'day')}. New deals {moment(daily.ends_at)}.",
            ),
            Field("To share", share_line(result)),
        ),
        footer=MEANING,
        colour=Colour.YOUR_TURN,
        rows=(
            (
                Button("Share", button_id("daily-share", daily.id), Style.GOOD),
                *([my_loss_button(result.table_id)] if loss else []),
                Button("Refresh", button_id("daily-refresh", daily.id)),
            ),
            (_reminder_button(reminded=reminded),),
        ),
    )


def share_line(result: DailyResult) -> str:
    """Totals only, since a single deal's points would hint at its bid."""
    total, expert = sum(result.mine.points), sum(result.expert)
    return (
        f"Euchre daily, {_date(result.daily)}: {_signed(total)} "
        f"(expert {_signed(expert)}) 🔥{result.streak}"
    )


def shared(result: DailyResult, *, in_server: bool) -> Screen:
    """For the channel. In a DM it is the line alone, which a phone can then copy or forward."""
    if not in_server:
        return Screen(text=share_line(result))
    [name] = escaped_names([result.mine.name])
    return Screen(text=f"**{name}** · {share_line(result)}", rows=((PLAY,),))


def days_table(daily: Daily, scores: Sequence[DailyScore]) -> Screen:
    """Totals only, for everyone to see. At least one person has finished."""
    names = escaped_names([score.name for score in scores])
    places = _places(scores)
    lines = [
        f"**{place}. {name}** · {_signed(sum(score.points))}"
        for place, name, score in zip(places, names, scores, strict=True)
    ]
    leaders = listed(names[: places.count(1)])
    return Screen(
        text=f"Daily deals, {_date(daily)}: the best score is {_signed(sum(scores[0].points))}, "
        f"by {leaders}.",
        title=_title(daily),
        body=listed(lines, _BODY_ROOM, "\n") + f"\n\nEnd of the day: {moment(daily.ends_at)}.",
        footer=f"{counted(len(scores), 'player')}. "
        "A score is points won less points given away, on the same four deals.",
        rows=((PLAY,),),
    )


def reminder(*, last: bool) -> Screen:
    words = "Today's four deals are waiting."
    if last:
        return Screen(text=f"{words} I will not remind you again unless you ask.", rows=((PLAY,),))
    return Screen(text=words, rows=((PLAY, _reminder_button(reminded=True)),))


def reminder_set(*, on: bool) -> Screen:
    words = "I will DM you at about this time each day, unless you have played by then."
    return Screen(text=words if on else "No more reminders.")


def _reminder_button(*, reminded: bool) -> Button:
    label = "Stop reminders" if reminded else "Remind me daily"
    return Button(label, button_id("daily-remind", int(not reminded)))


def _beside_expert(lead: int) -> str:
    how = "ahead of" if lead > 0 else "behind"
    gap = f"{counted(abs(lead), 'point')} {how}" if lead else "Level with"
    return f"{gap} the expert in your seat."


def _standing(total: int, totals: Counter[int]) -> str:
    """Among everyone who has played these deals, wherever they did."""
    if totals.total() == 1:
        return "You are the first to finish."
    ahead = sum(people for other, people in totals.items() if other > total)
    return f"Of the {totals.total():,} who have played everywhere, you are number {ahead + 1:,}."


def _places(scores: Sequence[DailyScore]) -> list[int]:
    """Equal totals share a place."""
    totals = [sum(score.points) for score in scores]
    return [totals.index(total) + 1 for total in totals]


def _cells(points: Sequence[int]) -> str:
    """No deal is worth 0 or more than 4, so the columns line up."""
    return f"`{' '.join(map(_signed, points))} | {_signed(sum(points)):>3}`"


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def _title(daily: Daily) -> str:
    return f"Daily deals · {_date(daily)}"


def _date(daily: Daily) -> str:
    return f"{daily.day.day} {daily.day:%b}"
