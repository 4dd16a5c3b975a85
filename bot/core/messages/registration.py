"""What the application keeps on Discord's side: its commands and its card emojis."""

import logging
from hashlib import sha256
from typing import Any

from discord import app_commands

from bot.core.api.errors import Failure
from bot.core.api.internals import commands_json
from bot.core.api.requests import Api
from bot.core.api.transport import with_second_try
from bot.core.drawing.card_emojis import emoji_images
from bot.core.messages.retry import RetryLoops
from bot.core.runtime.workers import Workers
from bot.core.screens.faces import EMOJI_NAMES, Faces
from storage.core import upkeep
from storage.db.database import Database

log = logging.getLogger(__name__)


def _fingerprint(tree: app_commands.CommandTree[Any]) -> str:
    return sha256(commands_json(tree).encode()).hexdigest()


async def commands_changed(tree: app_commands.CommandTree[Any], db: Database) -> bool:
    """Whether the commands differ from those that were last synced from this database."""
    return await upkeep.note(db, "commands") != _fingerprint(tree)


async def sync_commands(api: Api, tree: app_commands.CommandTree[Any], db: Database) -> None:
    try:
        await with_second_try(lambda: api.sync_commands(tree))
    except Failure as failure:
        log.warning("The commands were not synced, and will be at the next start: %s", failure)
        return
    async with db.transaction() as tx:
        await upkeep.set_note(tx, "commands", _fingerprint(tree))
    log.info("Synced %d commands", len(tree.get_commands()))


class EmojiUpload:
    """Uploads the card emojis that are missing. Cards are shown in words until all are there."""

    def __init__(self, api: Api, loops: RetryLoops, faces: Faces) -> None:
        self.loop = loops.new("uploading the card emojis", self._upload)
        self._api, self._faces = api, faces
        self._images: dict[str, bytes] = {}

    async def _upload(self) -> None:
        # Listed at every try: a lost reply, or another process, may have added some.
        uploaded = await self._api.emojis()
        for key, name in EMOJI_NAMES.items():
            if name not in uploaded:
                self._images = self._images or await _draw()
                uploaded[name] = await self._api.upload_emoji(name, self._images[key])
        self._faces.emojis = {key: uploaded[name] for key, name in EMOJI_NAMES.items()}
        self._images = {}


async def _draw() -> dict[str, bytes]:
    """Draw the emojis in a process that is gone afterwards, as this happens once in an
    application's life.
    """
    painter = Workers(1, queue=1)
    try:
        return await painter.run(emoji_images)
    finally:
        painter.stop()
