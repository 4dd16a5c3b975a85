"""Reading a form that has been sent in."""

from typing import Any

import discord

from bot.core.model import Person
from bot.core.screens.names import display_name
from euchre.league.sheets.sheet import quoted
from euchre.refusal import Refusal


class FilledForm:
    """What was entered, by each input's key. An input that was left out reads as empty."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._data: dict[str, Any] = dict(interaction.data or {})
        controls = (item.get("component", {}) for item in self._data.get("components", ()))
        self._controls = {control.get("custom_id"): control for control in controls}

    def text(self, key: str) -> str:
        return str(self._controls.get(key, {}).get("value") or "").strip()

    def number(self, key: str, allowed: range, what: str) -> int:
        """The whole number that was typed.

        `what` begins the sentence that refuses anything else.
        """
        typed = self.text(key)
        if not (typed.isdecimal() and int(typed) in allowed):
            raise Refusal(
                f"{what} is a whole number from {allowed[0]} to {allowed[-1]}, not {quoted(typed)}."
            )
        return int(typed)

    def chosen(self, key: str) -> list[str]:
        return list(self._controls.get(key, {}).get("values") or ())

    def member(self, key: str) -> Person | None:
        """The member who was picked, if any.

        Refuses a bot, and someone who is not in the server.
        """
        for user_id in self.chosen(key):
            resolved = self._data.get("resolved", {})
            user = resolved.get("users", {}).get(user_id)
            member = resolved.get("members", {}).get(user_id)
            if user is None or member is None:
                raise Refusal("That person is not in this server.")
            if user.get("bot"):
                raise Refusal("A bot cannot play.")
            shown = member.get("nick") or user.get("global_name") or user["username"]
            return Person(int(user_id), display_name(shown, user["username"]))
        return None
