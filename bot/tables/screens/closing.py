"""A table's last message: how the game came out, and what can be played next."""

from bot.core.screens.faces import Faces
from bot.core.screens.names import escaped_names
from bot.core.screens.screen import Button, Colour, Screen, Style, button_id
from bot.tables.model import Status
from bot.tables.rematch import NextGame, series_goes_on, series_tally, size_with_queue, winner
from bot.tables.screens import status
from bot.tables.screens.pages import PublicTable
from bot.tables.screens.seat_names import escaped_seat_names
from bot.tables.terms import HANDED
from euchre.narration import counted
from euchre.seats import Seat
from euchre.views import PublicView

# In a chat, most people have no commands.
_IN_CHAT = Button("Standings", button_id("league")), Button("My data", button_id("privacy"))


def closing_page(table: PublicTable, view: PublicView, faces: Faces) -> Screen:
    narrator, score = status.narrator(table, faces), view.score
    finished = table.status is Status.FINISHED
    if finished:
        lines = [
            f"## {'🤝' if winner(table, score) is None else '🏆'} {status.verdict(table, narrator)}"
        ]
        if not table.anyone_present:
            lines.append("Stand-ins finished the game.")
    else:
        lines = [f"**The game has ended.** {status.interruption(table)}"]
    # Until a series is decided, there is nothing to call the queue for.
    called = () if series_goes_on(table, score) else tuple(person.id for person in table.queue)
    lines += [series_line(table), _next_up(table, score, called) if called else queue_line(table)]
    screen = Screen(
        text="\n".join(filter(None, lines)),
        pings=called,
        title=f"Game over after {counted(table.hands_played, 'hand')}",
        body="\n".join(f"**{score[side]}** {narrator.side(side)}" for side in table.variant.sides),
        footer=status.footer(table),
        colour=Colour.YOUR_TURN if finished else Colour.QUIET,
        rows=(status.after_game_buttons(table), other_next_games(table), _IN_CHAT * table.in_chat),
    )
    return with_afterwords(screen, table, faces, None)


def with_afterwords(
    screen: Screen, table: PublicTable, faces: Faces, reader: Seat | None
) -> Screen:
    """A table's last message, with what other features add to it. Earlier ones are unchanged."""
    for add in () if table.live else table.afterwords.values():
        screen = add(screen, table, faces, reader)
    return screen


def _next_up(table: PublicTable, score: tuple[int, ...], queue: tuple[int, ...]) -> str:
    how = (
        "`/euchre` finds you a seat."
        if winner(table, score) is None
        else "**Winners stay** gives the queue the losers' seats."
    )
    if size := size_with_queue(table):
        how += f" **Play {HANDED[size]}** makes room for more."
    return f"Next up: {' '.join(f'<@{user_id}>' for user_id in queue)}. {how}"


def other_next_games(table: PublicTable) -> tuple[Button, ...]:
    """The choices beside Rematch. A series that is undecided has none."""
    score = table.score
    if (
        table.status is not Status.FINISHED
        or not table.policy.rematch
        or series_goes_on(table, score)
    ):
        return ()
    buttons = []
    if table.queue and winner(table, score) is not None:
        stay = button_id("next", table.id, NextGame.WINNERS)
        buttons.append(Button("Winners stay", stay, Style.PRIMARY))
    if size := size_with_queue(table):
        bigger = button_id("next", table.id, NextGame.BIGGER)
        buttons.append(Button(f"Play {HANDED[size]}", bigger, Style.PRIMARY))
    if table.variant.has_partners and sum(sitter.seated for sitter in table.sitters) > 1:
        buttons.append(Button("Switch partners", button_id("next", table.id, NextGame.SWITCH)))
    return tuple(buttons)


def series_line(table: PublicTable) -> str:
    """How a series stands. Empty for a single game."""
    if table.terms.best_of == 1 or table.arranged:
        return ""
    score = table.score
    tally, series = series_tally(table, score), f"Best of {table.terms.best_of}"
    most, figures = max(tally), "–".join(map(str, sorted(tally, reverse=True)))
    if tally.count(most) > 1:
        words = f"{series}: tied {figures}" if most else f"{series}: first game"
    else:
        names, seats = escaped_seat_names(table), table.variant.seats_of(tally.index(most))
        leaders, one = " & ".join(names[seat] for seat in seats), len(seats) == 1
        if 2 * most > table.terms.best_of:
            return f"**{series}: {leaders} {'wins' if one else 'win'} the series {figures}!**"
        words = f"{series}: {leaders} {'leads' if one else 'lead'} {figures}"
    return f"{words}. **Rematch** plays the next." if series_goes_on(table, score) else f"{words}."


def _names(table: PublicTable, seats: tuple[Seat, ...]) -> list[str]:
    return [escaped_seat_names(table)[seat] for seat in seats]


def queue_line(table: PublicTable) -> str:
    names = escaped_names([person.name for person in table.queue])
    return f"Queuing: {', '.join(names)}" if names else ""
