"""Logging that never holds a token or a live hand."""

import logging
import re

import aiohttp
import discord

_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")
_NETWORK_ERRORS = (
    OSError,
    aiohttp.ClientError,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    discord.HTTPException,
)


class _Redacting(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        text = _TOKEN_IN_URL.sub(r"\1[token]", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text


def _without_network_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback at each try to reconnect, where the cause is all that helps."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, _NETWORK_ERRORS):
        record.msg, record.args = (
            f"{record.getMessage()} ({str(error) or type(error).__name__})",
            (),
        )
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True


def configure(level: str, secrets: list[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    # Libraries stay at INFO or above: at DEBUG they log whole payloads and SQL, cards and all.
    wanted = logging.getLevelNamesMapping()[level]
    logging.basicConfig(level=max(wanted, logging.INFO), handlers=[handler], force=True)
    for package in ("bot", "cogs", "storage"):
        logging.getLogger(package).setLevel(wanted)
    for name in ("discord.client", "discord.shard"):
        logging.getLogger(name).addFilter(_without_network_traceback)
