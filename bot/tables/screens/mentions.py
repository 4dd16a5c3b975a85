"""Messages that call one player to their hand in the channel."""

from bot.core.screens.screen import Button, Screen, Style, button_id


def closed_dms(table_id: int, user_id: int) -> Screen:
    return _mention(
        table_id,
        user_id,
        "I cannot DM you. Tap **My hand** or use `/hand` to play privately in this channel. "
        "If you open your DMs, send me `hand` there.",
    )


def signed_up(table_id: int, user_id: int) -> Screen:
    return _mention(
        table_id,
        user_id,
        "an organiser has given you a seat. Tap **My hand** to play privately in this channel, "
        "or use `/leave` if you would rather not.",
        Button("Never invite me", button_id("never", table_id)),
    )


def your_turn(table_id: int, user_id: int) -> Screen:
    return _mention(table_id, user_id, "it is your turn.")


def _mention(table_id: int, user_id: int, words: str, *more: Button) -> Screen:
    button = Button("My hand", button_id("hand", table_id, 0), Style.PRIMARY)
    return Screen(text=f"<@{user_id}> {words}", rows=((button, *more),), pings=(user_id,))
