"""A `Screen` as the arguments of discord.py's `send` and `edit`."""

from io import BytesIO
from typing import Any

import discord

from bot.screens.screen import Screen


def for_sending(screen: Screen) -> dict[str, Any]:
    parts = {"content": screen.text, "embed": _embed(screen), "files": _files(screen)}
    present: dict[str, Any] = {name: part for name, part in parts.items() if part}
    if any(screen.rows):
        present["view"] = _view(screen)
    return present | {"allowed_mentions": _mentions(screen)}


def for_editing(screen: Screen) -> dict[str, Any]:
    return {
        "content": screen.text or None,
        "embed": _embed(screen),
        "view": _view(screen) if any(screen.rows) else None,
        "attachments": _files(screen),
        "allowed_mentions": _mentions(screen),
    }


def _mentions(screen: Screen) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in screen.pings]
    return discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=users or False
    )


def _embed(screen: Screen) -> discord.Embed | None:
    if not (screen.title or screen.body or screen.fields or screen.picture):
        return None
    embed = discord.Embed(
        title=screen.title or None, description=screen.body or None, colour=screen.colour.value
    )
    for name, value in screen.fields:
        embed.add_field(name=name, value=value, inline=False)
    if screen.footer:
        embed.set_footer(text=screen.footer)
    if screen.picture:
        embed.set_image(url=f"attachment://{screen.picture.filename}")
    return embed


def _files(screen: Screen) -> list[discord.File]:
    files = [discord.File(BytesIO(data), name) for name, data in screen.files]
    if picture := screen.picture:
        files.append(discord.File(BytesIO(picture.png), picture.filename, description=picture.alt))
    return files


def _view(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(filter(None, screen.rows)):
        for label, custom_id, style, emoji, disabled in buttons:
            view.add_item(
                discord.ui.Button(
                    label=label,
                    custom_id=custom_id,
                    style=discord.ButtonStyle(style.value),
                    emoji=emoji,
                    disabled=disabled,
                    row=row,
                )
            )
    # A stopped view is drawn but never kept in memory. Taps are routed by their ids.
    view.stop()
    return view
