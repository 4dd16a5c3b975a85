"""Four people at a table, and the activity of playing rematch after rematch."""

from benchmarks.crashes.activity import PATIENCE_SECONDS, Activity
from tests.loopback import Party

TURN_SECONDS = 30  # the shortest allowed
FOR_EVER = 10**6  # the supervisor decides what is stuck


class Players(Party):
    """A party that belongs to an activity, asks as the activity does, and plays in its DMs."""

    def __init__(self, activity, channel, *, typed=False):
        super().__init__(
            activity.discord,
            channel,
            typed=typed,
            seed=activity.rng.random(),
            patience=PATIENCE_SECONDS,
            stuck_seconds=FOR_EVER,
        )
        self._activity = activity
        activity.parties.append(self)

    @property
    def closing_message(self):
        """The last message of the game that has just ended."""
        return self._rematch

    def decline_rematch(self):
        """Be ready for a game that is opened in some other way."""
        self._rematch = None

    async def _insist(self, act, *arguments, **options):
        await self._activity.ask("", act, *arguments, **options)

    def _watch_channel(self, message):
        if not message.ephemeral:
            super()._watch_channel(message)


class Rematches(Activity):
    """A round is one game."""

    name = "Tables"

    def __init__(self, discord, guild, seed, points, typed):
        super().__init__(discord, guild, seed)
        self._points, self._typed, self._party = points, typed, None

    async def play_round(self):
        if self._party:
            await self._party.rematch()
        else:
            self._party = Players(self, self.new_channel()[0], typed=self._typed)
            await self._party.sit(points=self._points, turn_seconds=TURN_SECONDS)
        await self._party.finish()

    def start_afresh(self):
        super().start_afresh()
        self._party = None

    def audit(self, db):
        """Nothing beyond the audit of moves, results and boards that every game has."""
        return ()
