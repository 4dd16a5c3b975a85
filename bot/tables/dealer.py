"""The only source of chance in a game."""

from random import Random, SystemRandom

from euchre.dealing import Shuffle
from euchre.seats import SEATS, Seat


class Dealer:
    """Draws on the operating system's randomness, so that no run of deals gives the next away."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or SystemRandom()

    def first_dealer(self) -> Seat:
        return self._rng.choice(SEATS)

    def seating(self) -> dict[Seat, Seat]:
        """A new seat for the holder of each."""
        return dict(zip(SEATS, self._rng.sample(SEATS, len(SEATS)), strict=True))

    def shuffle(self) -> Shuffle:
        return Shuffle.random(self._rng)
