"""Routes a tap to a cog's method by its id alone, so that buttons outlive any restart.

discord.py's `DynamicItem` is not used: it drops a tap without a word once the button has been
edited off its message, and it hides errors from every handler.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_type_hints

import discord

from bot.core.screens.screen import ID_FORMAT
from euchre.refusal import Refusal

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_LARGEST_NUMBER = 2**63 - 1


class UnknownButton(Refusal):
    def __init__(self) -> None:
        super().__init__("That button is not one that I know. `/help` lists the commands.")


def button(verb: str) -> Callable[[H], H]:
    """Marks a cog's method as the handler of `button_id(verb, ...)`.

    After the interaction it takes the id's arguments, each read by its annotation: `int`, `str`
    or an enum. An id may leave off those that have a default. It can be forged, so it says what is
    wanted and never who may have it.
    """

    def mark(handler: H) -> H:
        handler.button_verb = verb  # type: ignore[attr-defined]
        return handler

    return mark


class Buttons:
    def __init__(self) -> None:
        self._routes: dict[str, tuple[Handler, list[Callable[[str], Any]], int]] = {}

    def collect(self, cog: object) -> None:
        for name, function in inspect.getmembers(type(cog), inspect.isfunction):
            if verb := getattr(function, "button_verb", None):
                if verb in self._routes:
                    raise ValueError(f"two handlers for the {verb} button")
                hints = get_type_hints(function)
                arguments = list(inspect.signature(function).parameters.values())[2:]
                kinds = [hints[argument.name] for argument in arguments]
                readers = [_number if kind is int else kind for kind in kinds]
                required = sum(argument.default is argument.empty for argument in arguments)
                self._routes[verb] = getattr(cog, name), readers, required

    async def press(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        chosen = [",".join(data["values"])] if "values" in data else []  # in a menu
        try:
            version, verb, *texts = *str(data.get("custom_id")).split(":"), *chosen
            handler, readers, required = self._routes[verb]
            arguments = [
                read(text) for read, text in zip(readers[: len(texts)], texts, strict=True)
            ]
        except (KeyError, ValueError):
            raise UnknownButton from None
        if version != ID_FORMAT or len(arguments) < required:
            raise UnknownButton
        await handler(interaction, *arguments)


def _number(text: str) -> int:
    if abs(number := int(text)) > _LARGEST_NUMBER:
        raise ValueError("too large to be stored")
    return number
