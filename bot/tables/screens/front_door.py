"""What can be done from here, as buttons. A newcomer needs no command but `/euchre`."""

from collections.abc import Sequence

from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables.model import Presence, Status, Table
from bot.tables.screens.hand import to_act
from bot.tables.screens.lessons import GUIDED
from bot.tables.screens.lobby import PLAY
from bot.tables.screens.notices import ways_to_wait
from bot.tables.seating import takes_anyone
from euchre.narration import counted

_HEADING = "🃏 **Euchre, for two, three, four or six.**"
SOLO_BUTTONS = (Button("Practice", button_id("practice"), Style.PRIMARY), GUIDED)
HOW_TO_PLAY = Button("How to play", button_id("how"))
_MORE = (
    Button("Drills", button_id("drills")),
    Button("Today's deals", button_id("daily")),
    Button("Standings", button_id("league")),
    HOW_TO_PLAY,
)
_MOST_THREADS = 3


def front_door(
    user_id: int,
    games: Sequence[Table],
    *,
    in_server: bool,
    here: Table | None = None,
    nearby: Sequence[Table] = (),
    threads: bool = False,
    invitable: bool = True,
) -> Screen:
    """What one person can do from here.

    `here` is the channel's table, and `nearby` the lobbies in its threads.
    """
    lines, playing = [_HEADING], list[Button]()
    if not in_server:
        lines.append("Practise here, or use `/euchre` in a channel or a chat to play with friends.")
    elif not (here and here.seated(user_id)):
        words, buttons = _in_channel(here, user_id, threads=threads)
        lines.append(words)
        playing += buttons
    if games:
        waiting = sum(to_act(game, user_id) for game in games)
        lines.append(
            f"You are in {counted(len(games), 'game')}"
            + (f", and it is your turn in {waiting}." if waiting else ".")
        )
        playing.insert(0, Button("Back to my games", button_id("games"), Style.GOOD))
    joining = []
    for table in nearby[:_MOST_THREADS]:
        kind = "slow game" if table.slow else "table"
        lines.append(f"A {kind} in <#{table.channel_id}> needs players.")
        joining.append(Button(f"Join {kind} {table.id}", button_id("join", table.id)))
    invitations = () if invitable else (Button("Turn invitations on", button_id("invitable", 1)),)
    return Screen(
        text="\n".join(lines),
        rows=(tuple(playing), tuple(joining), SOLO_BUTTONS, _MORE, invitations),
    )


def public_door(*, hello: bool = False) -> Screen:
    """The front door for a whole channel, when the bot is mentioned or has just joined."""
    words = "Hello! I deal euchre." if hello else "Tap to play, with friends or computers."
    return Screen(
        text=f"{_HEADING}\n{words} `/euchre` shows this in any channel.",
        rows=((PLAY,), SOLO_BUTTONS, _MORE),
    )


def _in_channel(table: Table | None, user_id: int, *, threads: bool) -> tuple[str, list[Button]]:
    if table is None:
        return "Open a table here and invite friends. Computers can fill the rest.", [PLAY]
    if table.held_for(user_id):
        return "A seat is held for you here.", [PLAY]
    if table.status is Status.LOBBY and takes_anyone(table):
        return f"The table here has {counted(len(table.sitters), 'player')}, and room for you.", [
            PLAY
        ]
    if takes_anyone(table) or table.sitter(user_id):
        return "A game is on here, and you can take over from a computer.", [PLAY]
    words = "The table here is full."
    if any(sitter.presence is Presence.LEFT for sitter in table.sitters):
        words = "A player has left the game here, and `/table substitute` takes their seat."
    return words, list(ways_to_wait(table, user_id, threads=threads))
