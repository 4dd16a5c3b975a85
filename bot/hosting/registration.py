"""What the application keeps on Discord's side: its commands and its card emojis."""

import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.delivery.budget import Priority
from bot.delivery.office import Office
from bot.delivery.outlet import Barred, Failure, request
from bot.pictures.cards import emoji_images
from bot.screens.faces import EMOJI_NAMES
from bot.workers import Workers
from storage import upkeep
from storage.database import Database

log = logging.getLogger(__name__)


def _fingerprint(tree: app_commands.CommandTree[Any]) -> str:
    commands = sorted((command.to_dict(tree) for command in tree.get_commands()), key=str)
    text = json.dumps([tree.client.application_id, commands], sort_keys=True)
    return sha256(text.encode()).hexdigest()


async def commands_changed(tree: app_commands.CommandTree[Any], db: Database) -> bool:
    """Whether the commands differ from those that were last synced from this database."""
    return await upkeep.note(db, "commands") != _fingerprint(tree)


async def sync_commands(tree: app_commands.CommandTree[Any], db: Database) -> None:
    try:
        async with request():
            await tree.sync()
    except Failure as failure:
        log.warning("The commands were not synced, and will be at the next start: %r", failure)
        return
    async with db.transaction() as tx:
        await upkeep.set_note(tx, "commands", _fingerprint(tree))
    log.info("Synced %d commands", len(tree.get_commands()))


async def upload_emojis(client: discord.Client, office: Office) -> None:
    """Upload those that are missing. Cards are shown in words until all of them are there."""
    try:
        markup = await _existing(client, office)
        if missing := EMOJI_NAMES.keys() - markup.keys():
            images = await _draw()
            for key in sorted(missing):
                await office.budget.ticket(Priority.IDLE)
                try:
                    async with request():
                        name = EMOJI_NAMES[key]
                        emoji = await client.create_application_emoji(name=name, image=images[key])
                    markup[key] = str(emoji)
                except Barred:
                    # Another process may be uploading the same ones.
                    markup = await _existing(client, office)
                    if key not in markup:
                        raise
    except Failure as failure:
        log.warning("Cards are shown in words until the next start: emojis failed (%r)", failure)
    else:
        office.faces.emojis = markup


async def _existing(client: discord.Client, office: Office) -> dict[str, str]:
    await office.budget.ticket(Priority.IDLE)
    async with request():
        by_name = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
    return {key: by_name[name] for key, name in EMOJI_NAMES.items() if name in by_name}


async def _draw() -> dict[str, bytes]:
    """In a process that is gone afterwards, as this happens once in an application's life."""
    painter = Workers(1, queue=1)
    try:
        return await painter.run(emoji_images)
    finally:
        painter.stop()
