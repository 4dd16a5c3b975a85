"""Four friends take turns to invite the others to a game of one hand."""

from typing import NamedTuple

from benchmarks.crashes.activity import DOUBLED, Activity, compare, exactly_one, together
from benchmarks.crashes.posts import PostHistory
from benchmarks.crashes.tables import TURN_SECONDS, Players
from tests.loopback import Person

ACCEPT = "e1:accept:"


class InvitedGame(NamedTuple):
    table: int
    host: Person
    guests: list[Person]
    posts: PostHistory


class Invitations(Activity):
    """A round is one game. Each person hosts once, which is within the limit on invitations."""

    name = "Invitations"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._games, self._hosts = [], []
        self._dms = {}  # person -> the history of their DM

    async def play_round(self):
        if not self._hosts:
            channel, self._posts = self.new_channel()
            self._hosts = list(Players(self, channel).people)
            self._dms |= {person: PostHistory(person.dm) for person in self._hosts}
        party, posts, host = self.parties[-1], self._posts, self._hosts.pop()
        guests = [person for person in party.people if person is not host]
        terms = {"points": 1, "turn_seconds": TURN_SECONDS}
        await self.ask("You sit|already", host.command, party.channel, "table new", **terms)
        named = dict(zip(("with", "and", "plus"), guests, strict=True))
        # A repeat finds the seats held.
        await self.ask("You sit|already has a seat", host.command, party.channel, "euchre", **named)

        def new_invitations():
            return [
                each for each in posts.with_button(ACCEPT) if _table(each[1]) not in party.endings
            ]

        [(notice, button), *_] = await self.see("the invitation", new_invitations)
        await together(self.tap("", guest, notice, button) for guest in guests)
        await party.finish()
        party.decline_rematch()
        self._games.append(InvitedGame(int(_table(button)), host, guests, posts))
        self.done["Invitations accepted"] += len(guests)

    def start_afresh(self):
        super().start_afresh()
        self._hosts = []

    def audit(self, db):
        for table, host, guests, posts in self._games:
            game, button = f"game {table}", f"{ACCEPT}{table}"
            yield from compare(
                f"invitations to {game}",
                [(host.id, guest.id) for guest in guests],
                db.execute(
                    "SELECT sender_id, invitee_id FROM invitations WHERE table_id = ?", [table]
                ),
            )
            seats = dict(db.execute("SELECT user_id, seat FROM seats WHERE table_id = ?", [table]))
            yield from compare(f"seats of {game}", [each.id for each in (host, *guests)], [*seats])
            sides = {user_id: seat % 2 for user_id, seat in seats.items()}
            side = [user_id for user_id in sides if sides[user_id] == sides.get(host.id)]
            yield from compare(f"the host's side in {game}", [host.id, guests[0].id], side)
            notices = [message for message, each in posts.with_button(button) if each == button]
            yield from exactly_one(f"posts that invite to {game}", notices)
            for guest in guests:
                if sum(each == button for _, each in self._dms[guest].with_button(button)) > 1:
                    yield DOUBLED, f"{guest.name}'s DM copy of the invitation to {game}"


def _table(button):
    return button.removeprefix(ACCEPT)
