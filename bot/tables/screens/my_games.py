"""A person's games, as a list to choose from."""

from collections.abc import Sequence

from bot.core.screens.screen import Button, Screen, Style, button_id
from bot.tables.deadlines import expires_at
from bot.tables.model import Status, Table
from bot.tables.screens import status
from bot.tables.screens.hand import to_act
from bot.tables.screens.pages import public_page
from bot.tables.screens.seat_names import escaped_seat_names
from bot.tables.screens.sides import dashed, own_score_first

_ROW = 3  # buttons that fit across a phone


def my_games(games: Sequence[Table], user_id: int, heading: str, verb: str = "game-hand") -> Screen:
    """A list of this person's games.

    Those that wait for this person come first. Each has a button for `verb`.
    """
    games = sorted(games, key=lambda game: (not to_act(game, user_id), expires_at(game)))
    lines = [f"**Game {game.id}** · {_summary(game, user_id)}" for game in games]
    buttons = [
        Button(
            f"Game {game.id}",
            button_id(verb, game.id),
            Style.PRIMARY if to_act(game, user_id) else Style.PLAIN,
        )
        for game in games
    ]
    rows = tuple(tuple(buttons[start : start + _ROW]) for start in range(0, len(buttons), _ROW))
    return Screen(text="\n".join([heading, *lines]), rows=rows)


def _summary(table: Table, user_id: int) -> str:
    where = f"<#{table.channel_id}>" if table.channel_id else status.standing(public_page(table))
    if table.status is Status.LOBBY:
        return f"{where} · waiting for players"
    sitter, turn = table.sitter(user_id), table.game.turn
    assert sitter
    score = dashed(own_score_first(table.game.score, table.variant, sitter.seat))
    if to_act(table, user_id):
        until = f", ends {status.moment(expires_at(table))}" if table.terms.turn_seconds else ""
        state = f"👉 **your turn**{until}"
    elif table.status is Status.PAUSED:
        state = "paused"
    else:
        state = (
            "between hands" if turn is None else f"waiting for {escaped_seat_names(table)[turn]}"
        )
    return f"{where} · {score} · {state}"
