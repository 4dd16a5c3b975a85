"""Discord's messages, as a terminal can show them."""

import re
import sys

import discord

from bot.demo.simulator import buttons_of, words_of

_MARKUP = re.compile(r"\\(.)|\*\*|`|^-?#+ |[\u200b\u2068\u2069]", re.MULTILINE)


def readable(markdown: str) -> str:
    text = re.sub(r"<#\d+>", "#euchre", markdown)
    text = re.sub(r"<t:\d+:R>", "later", re.sub(r"<@\d+>", "@you", text))
    return _MARKUP.sub(lambda found: found[1] or "", text)


def panel(heading: str, markdown: str) -> None:
    style, reset = ("\x1b[1m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
    print(f"\n{style}┌─ {heading}{reset}")
    for line in readable(markdown).splitlines():
        print(f"│ {line}".rstrip())


def show_with_buttons(heading: str, message: discord.Message) -> list[discord.Button]:
    """Returns the buttons that can be tapped, in the order of their numbers."""
    buttons = [button for button in buttons_of(message) if not button.disabled]
    numbered = "  ".join(f"[{n}] {button.label}" for n, button in enumerate(buttons, 1))
    panel(heading, f"{words_of(message)}\n\n{numbered}".strip())
    return buttons


class Ticker:
    """A terminal cannot edit what it has printed, so a board is told as its lines are settled."""

    def __init__(self) -> None:
        self._told: dict[int, int] = {}  # how many lines, by message

    def follow(self, messages: list[discord.Message]) -> None:
        for message in messages:
            if not message.flags.ephemeral:
                lines, told = _settled(message), self._told.get(message.id, 0)
                for number, line in enumerate(lines[told:], told):
                    print(("" if number else "\n") + f"#euchre  {readable(line)}")
                self._told[message.id] = max(told, len(lines))


def _settled(message: discord.Message) -> list[str]:
    embed = message.embeds[0] if message.embeds else None
    if embed is None or not (embed.title or "").startswith("Hand "):
        return words_of(message).splitlines()
    story = [(embed.title or "").partition(" · ")[0], *(embed.description or "").splitlines()]
    if "Review" in [button.label for button in buttons_of(message)]:
        return [*story, *message.content.splitlines()]
    if not any(line.startswith("**1.**") for line in story):
        return story[:2]  # until the first lead, the lines of the bidding may still change
    return story if " → " in story[-1] else story[:-1]
