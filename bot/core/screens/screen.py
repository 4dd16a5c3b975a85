"""A message as plain data, which can be compared and tested without Discord."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from bot.core.drawing.picture import Drawable

# Buttons outlive releases, so their ids begin with the version of their format.
ID_FORMAT = "e1"
LABEL_LENGTH = 34  # Discord's guideline for a button, above which a phone cuts the label off


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GOOD = 3
    RISKY = 4


class Colour(IntEnum):
    FELT = 0x2E7D4F
    YOUR_TURN = 0xF5B83D
    QUIET = 0x80848E


class Button(NamedTuple):
    label: str  # shown as it is, without Markdown
    custom_id: str
    style: Style = Style.PLAIN
    emoji: str | None = None
    disabled: bool = False


class MenuOption(NamedTuple):
    label: str  # shown as it is, like the description, and each of at most 100 characters
    value: str
    description: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    """A select menu, which has a row to itself. Without options, it lists the server's members."""

    prompt: str
    custom_id: str  # a `button_id`, less the last argument: what is chosen takes its place
    options: tuple[MenuOption, ...] = ()  # at most 25
    most: int = 1  # how many may be chosen. They reach the handler joined by commas


class Field(NamedTuple):
    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Screen:
    """A message as plain data.

    `text` is the message itself and what a notification shows, and the fields from `title` to
    `colour` are its embed.
    """

    text: str = ""
    title: str = ""
    body: str = ""
    fields: tuple[Field, ...] = ()
    footer: str = ""  # shown as it is, without Markdown
    colour: Colour = Colour.FELT
    rows: tuple[tuple[Button | Menu, ...], ...] = ()
    # It is drawn only as it is sent, so one that is unchanged or overtaken costs nothing.
    picture: Drawable | None = field(default=None, repr=False)
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)  # each with its name
    pings: tuple[int, ...] = ()  # the only people whom it may notify by mention
    role_pings: tuple[int, ...] = ()  # and the only roles
    secret: bool = False  # it shows hidden cards, so a reply with it is private whatever is asked

    @property
    def uploads(self) -> bool:
        return bool(self.picture or self.files)

    def with_notice(self, notice: str) -> "Screen":
        return replace(self, text=f"{notice}\n{self.text}".strip())


def button_id(verb: str, *arguments: object) -> str:
    """The id that reaches the cog method marked `@button(verb)`, with these arguments."""
    return ":".join(map(str, (ID_FORMAT, verb, *arguments)))
