"""Teaching the commands and the game."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.core.screens.screen import Field, Screen
from bot.tables.screens.front_door import HOW_TO_PLAY, SOLO_BUTTONS


def chat_help_page() -> Screen:
    """The help for a chat that the bot is not in, where there are fewer commands."""
    return Screen(
        text=(
            "**`/euchre` opens a table here.** Your friends tap **Join**, and need install "
            "nothing. **My hand** on the board finds your cards again.\n"
            "-# Slow games, league nights and tournaments need me to be in a server."
        ),
        title="Commands, if you prefer them",
        rows=(SOLO_BUTTONS, (HOW_TO_PLAY,)),
        fields=(
            Field(
                "Playing", "`/join` `/hand` `/pass` `/order` `/call` `/discard` `/play` `/leave`"
            ),
            Field("Learning", "`/rules` `/daily`"),
            Field("This chat's league", "`/standings` `/stats` `/history`"),
            Field("You", "`/notify` when I nudge you · `/privacy` what I store"),
        ),
    )


def help_page(commands: Iterable[str] = (), *, buttons: bool = False) -> Screen:
    """The help for a server or the DM. Any of the commands that it does not explain come last.

    `buttons` is whether to offer practice and the rules, which would crowd a hand in the DM.
    """
    page = _explained(buttons)
    named = re.findall(r"`/([\w-]+)", " ".join(field.value for field in page.fields))
    others = " ".join(f"`/{name}`" for name in commands if name not in named)
    return replace(page, fields=(*page.fields, Field("Also", others))) if others else page


def _explained(buttons: bool) -> Screen:
    return Screen(
        text=(
            "**`/euchre` is the only command you need.** Use it in a channel to open a table and "
            "invite friends, then play by tapping a card. `/hand` finds your cards again.\n"
            "New to the game? It offers **Learn in three hands**."
        ),
        title="Commands, if you prefer them",
        rows=(SOLO_BUTTONS, (HOW_TO_PLAY,)) if buttons else (),
        fields=(
            Field(
                "Starting",
                "`/join` sit at this channel's table\n`/euchre with:` invite friends\n"
                "`/practice` play the computers",
            ),
            Field(
                "Playing",
                "Tap the buttons, or type in our DM: `Jh`, `left bower`, `pass`, `pick it up`, "
                "`spades alone`, `hand`, `hint`, `score`.\n"
                "Anywhere: `/hand` `/pass` `/order` `/call` `/discard` `/play` `/leave`\n"
                "`/play` also suggests any rare move, such as a cut or a redeal.",
            ),
            Field(
                "The table",
                "`/table new` other rules\n`/table start` fill up with computers\n"
                "`/table status` show the board again\n"
                "`/table pause` `/table resume` `/table end` `/table substitute`",
            ),
            Field(
                "Learning",
                "`/rules` the game in two minutes\n"
                "`/hint` the best move and why\n`/review` a finished hand laid open\n"
                "`/daily` the same four deals for everyone today",
            ),
            Field("The league", "`/standings` `/stats` `/history` `/report`"),
            Field(
                "For organisers",
                "`/settings` house rules · `/league` results · `/night` · `/tournament`",
            ),
            Field("You", "`/notify` when I nudge you · `/privacy` what I store · `/help` this"),
        ),
    )
