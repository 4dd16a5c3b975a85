"""The only source of chance in a game."""

from random import Random, SystemRandom

from euchre.dealing import Shuffle
from euchre.seats import Seat
from euchre.variant import FOUR_HANDED, Variant


class Dealer:
    """Shuffles, and chooses dealers and seats.

    It draws on the operating system's randomness, so that no run of deals gives the next away.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or SystemRandom()

    def first_dealer(self, variant: Variant = FOUR_HANDED) -> Seat:
        return self._rng.choice(variant.seats)

    def seating(self, variant: Variant) -> dict[Seat, Seat]:
        """A new seat for the holder of each."""
        return dict(enumerate(self._rng.sample(variant.seats, variant.players)))

    def shuffle(self, variant: Variant = FOUR_HANDED) -> Shuffle:
        return Shuffle.random(self._rng, variant)
