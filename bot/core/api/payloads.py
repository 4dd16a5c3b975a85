"""A `Screen` as the JSON and files of a request."""

import json
import logging
from functools import lru_cache
from io import BytesIO
from typing import Any

import discord
from discord.http import MultipartParameters

from bot.core.drawing.picture import Drawable, Picture
from bot.core.screens.screen import Button, Menu, Screen

log = logging.getLogger(__name__)
Json = dict[str, Any]

EPHEMERAL, SILENT = 1 << 6, 1 << 12  # message flags
_ROW, _BUTTON, _TEXT_MENU, _MEMBER_MENU = 1, 2, 3, 5  # component types


def message_json(screen: Screen) -> Json:
    """A screen as a message's JSON.

    Every part is given, so that an edit leaves nothing of what it showed before.
    """
    return {
        "content": screen.text,
        "embeds": _embeds(screen),
        "components": [
            {"type": _ROW, "components": list(map(_component, row))} for row in screen.rows if row
        ],
        "attachments": [],
        "allowed_mentions": {"parse": [], "users": list(map(str, screen.pings))}
        | _present({"roles": list(map(str, screen.role_pings))}),
    }


def message_body(screen: Screen, **more: Any) -> MultipartParameters:
    """A request's body: `message_json` and `more`, as a form if there is anything to upload."""
    payload = message_json(screen) | more
    uploads: list[tuple[str, bytes, str | None]] = [(*file, None) for file in screen.files]
    if picture := _drawn(screen.picture):
        uploads.append((picture.filename, picture.png, picture.alt))
        for embed in payload["embeds"]:
            embed["image"] = {"url": f"attachment://{picture.filename}"}
    if not uploads:
        return MultipartParameters(payload, None, None)
    files = [discord.File(BytesIO(data), name, description=alt) for name, data, alt in uploads]
    payload["attachments"] = [file.to_dict(index) for index, file in enumerate(files)]
    form: list[Json] = [{"name": "payload_json", "value": json.dumps(payload)}]
    # As bytes, because aiohttp closes a file object in another thread, at some cost.
    for index, (name, data, _) in enumerate(uploads):
        form.append({"name": f"files[{index}]", "value": data, "filename": name})
    return MultipartParameters(None, form, files)


def _drawn(picture: Drawable | None) -> Picture | None:
    try:
        return picture.drawn() if picture else None
    except Exception:
        log.exception("A picture could not be drawn, so its text goes alone")
        return None


def _embeds(screen: Screen) -> list[Json]:
    if not (screen.title or screen.body or screen.fields):
        return []
    embed = {
        "title": screen.title,
        "description": screen.body,
        "color": screen.colour.value,
        "fields": [
            {"name": name, "value": value, "inline": False} for name, value in screen.fields
        ],
        "footer": screen.footer and {"text": screen.footer},
    }
    return [_present(embed)]


def _component(part: Button | Menu) -> Json:
    return _button(part) if isinstance(part, Button) else _menu(part)


def _menu(menu: Menu) -> Json:
    options = [
        _present({"label": label, "value": value, "description": about, "default": chosen})
        for label, value, about, chosen in menu.options
    ]
    return _present(
        {
            "type": _TEXT_MENU if options else _MEMBER_MENU,
            "custom_id": menu.custom_id,
            "placeholder": menu.prompt,
            "options": options,
            "max_values": menu.most,
        }
    )


def _button(button: Button) -> Json:
    return _present(
        {
            "type": _BUTTON,
            "label": button.label,
            "custom_id": button.custom_id,
            "style": button.style.value,
            "emoji": button.emoji and _emoji(button.emoji),
            "disabled": button.disabled,
        }
    )


@lru_cache(maxsize=256)
def _emoji(markup: str) -> Json:
    emoji = discord.PartialEmoji.from_str(markup)
    return _present({"name": emoji.name, "id": emoji.id and str(emoji.id)})


def _present(parts: Json) -> Json:
    return {name: part for name, part in parts.items() if part}
