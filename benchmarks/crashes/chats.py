"""Four people play in a group chat that the bot is not in."""

from benchmarks.crashes.activity import DOUBLED, LOST, PATIENCE_SECONDS, Activity
from benchmarks.crashes.tables import FOR_EVER, TURN_SECONDS
from tests.loopback import ChatParty
from tests.loopback.party import MOVE

_POINTS = 5  # the shortest game that the rules form offers


class GroupChats(Activity):
    """A round is one game. After a kill, people tap for their hands until play goes on."""

    name = "Group chats"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._party, self._leaks = None, []

    async def play_round(self):
        if self._party:
            await self._party.rematch()
        else:
            self._party = ChatParty(
                self.discord,
                seed=self.rng.random(),
                patience=PATIENCE_SECONDS,
                stuck_seconds=FOR_EVER,
            )
            self.parties.append(self._party)
            self._channel = self._party.channel
            self._channel.watchers.append(self._watch)
            await self._party.sit(points=_POINTS, turn_seconds=TURN_SECONDS)
        await self._party.finish()
        self.done["Games in group chats"] += 1

    def start_afresh(self):
        self._party = None

    def audit(self, db):
        """Moves and results are audited with those of every other game."""
        yield from ((LOST, f"a hand was public in message {each}") for each in self._leaks)
        for interaction in self.discord.interactions.values():
            if interaction.refused_follow_ups:
                yield DOUBLED, f"interaction {interaction.id} was asked for too many follow-ups"

    def _watch(self, message):
        if not message.ephemeral and message.buttons(MOVE, disabled_too=True):
            self._leaks.append(message.id)
