"""Refusals that come with buttons."""

from bot.core.screens.screen import Screen
from euchre.refusal import Refusal


class RefusalWithButtons(Refusal):
    """A refusal that offers a way on."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen.text)
        self.screen = screen
