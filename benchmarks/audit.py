"""Look for cards and bids that would cost a partner's trust: `python -m benchmarks.audit`.

Players of one level play whole games, of every kind. Every move is checked by the rules below,
which are written on card codes and share no logic with the players or the engine. A player may
break a rule knowingly, to gain points: each such hand is finished both ways on its real cards, to
see whether it did gain. Any other finding is a fault, and the exit status is then 1.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from tqdm import trange

from benchmarks.strength.matches import GAMES
from euchre.actions import Action
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players.forecast import Outlook
from euchre.players.levels import LEVELS, Level, choose
from euchre.players.manners import mannerly
from euchre.players.stakes import net_points
from euchre.players.weighing import estimate
from euchre.views import SeatView

RANKS = "789TJQKA"
BENNY = "B"
SAME_COLOUR = dict(zip("shcdn", "cdshn", strict=True))

HIGHER = "gives up the higher card of a suit"
EQUAL = "plays the higher of equal cards"
ACE = "throws a side ace and keeps a small card"
TRUMP = "spends a trump that was not needed"
EUCHRE = "risks a certain third trick, or unguards the left bower for it"
MARCH = "risks five certain tricks"
LONER = "goes alone into the dealer's right bower"


@dataclass
class Turn:
    """What one seat knows when it is to give up a card."""

    trump: str
    seat: int
    held: list[str]
    tricks: list[list[tuple[int, str]]]  # the last is the one in play
    playing: list[int]
    allies: set[int]  # this seat among them
    pack: list[str]  # less the cards that it knows to be out of play

    def suit(self, card: str) -> str:
        return self.trump if card in (BENNY, "J" + SAME_COLOUR[self.trump]) else card[1]

    def height(self, card: str) -> int:
        if card == BENNY:
            return 10
        bower = card[0] == "J" and self.suit(card) == self.trump
        return 8 + (card[1] == self.trump) if bower else RANKS.index(card[0])

    def beats(self, card: str, other: str) -> bool:
        if self.suit(card) == self.suit(other):
            return self.height(card) > self.height(other)
        return self.suit(card) == self.trump

    def winner(self, trick: list[tuple[int, str]]) -> tuple[int, str]:
        best = trick[0]
        for played in trick:
            best = played if self.beats(played[1], best[1]) else best
        return best

    def unseen(self) -> list[str]:
        seen = {*self.held, *(card for t in self.tricks for _, card in t)}
        return [card for card in self.pack if card not in seen]

    def opponents_cards(self, still_to_play: bool = False, partner: bool = False) -> list[str]:
        """The unseen cards that an opponent, or partner too, has not shown to be without."""
        done = {seat for seat, _ in self.tricks[-1]} if still_to_play else set()
        cards = set()
        for other in set(self.playing) - done - ({self.seat} if partner else self.allies):
            lacks = {
                self.suit(trick[0][1])
                for trick in self.tricks
                for seat, card in trick
                if seat == other and self.suit(card) != self.suit(trick[0][1])
            }
            cards |= {card for card in self.unseen() if self.suit(card) not in lacks}
        return sorted(cards)

    def playable(self) -> list[str]:
        led = [self.suit(card) for _, card in self.tricks[-1][:1]]
        return [card for card in self.held if self.suit(card) in led] or self.held

    def ahead(self, card: str) -> bool:
        return self.winner([*self.tricks[-1], (self.seat, card)])[0] == self.seat

    def certain(self, card: str) -> bool:
        """Whether this trick is certain to go to the seat's side after this card."""
        seat, best = self.winner([*self.tricks[-1], (self.seat, card)])
        beaten = any(self.beats(other, best) for other in self.opponents_cards(still_to_play=True))
        return seat in self.allies and not beaten

    def tricks_in_a_row(self, card: str) -> int:
        """Taken by this card, then by leading each that cannot be beaten, trumps first."""
        waiting = self.opponents_cards(still_to_play=True, partner=True)
        if not self.ahead(card) or any(self.beats(other, card) for other in waiting):
            return 0
        out = sorted(self.opponents_cards(partner=True), key=self.height)
        rest = sorted(
            set(self.held) - {card}, key=lambda c: (self.suit(c) == self.trump, self.height(c))
        )
        taken = 1 if self.tricks[-1] else 0
        for led in [card] * (not self.tricks[-1]) + rest[::-1]:
            if any(self.beats(other, led) for other in out):
                continue
            taken += 1
            if drawn := [c for c in out if self.suit(c) == self.suit(led) == self.trump]:
                out.remove(drawn[0])
        return taken

    def certain_tricks(self, card: str) -> int:
        """The side's tricks so far, this one if certain, and those that its trumps cannot lose."""
        won = sum(self.winner(trick)[0] in self.allies for trick in self.tricks[:-1])
        theirs = [other for other in self.opponents_cards() if self.suit(other) == self.trump]
        kept = [other for other in self.held if other != card and self.suit(other) == self.trump]
        by_leading = won + self.tricks_in_a_row(card)
        out = [each for each in self.opponents_cards(partner=True) if self.suit(each) == self.trump]
        tops = sum(all(self.beats(own, other) for other in out) for own in kept)
        if len(kept) == len(self.held) - 1 and tops > len(out):
            theirs = []  # one top trump takes the lead, and the others draw every trump that is out
        for own in sorted(kept, key=self.height):
            if higher := [other for other in theirs if self.beats(other, own)]:
                theirs.remove(min(higher, key=self.height))
            else:
                won += 1
        return max(won + self.certain(card), by_leading)


def thrown(turn: Turn, card: str) -> Iterator[str]:
    """What is wrong with giving up this card for nothing."""
    others = [other for other in turn.playable() if other != card]
    small = [other for other in others if turn.suit(other) != turn.trump and other[0] != "A"]
    if any(turn.suit(other) == turn.suit(card) and turn.beats(card, other) for other in others):
        yield HIGHER
    elif turn.suit(card) == turn.trump:
        if any(turn.suit(other) != turn.trump for other in others):
            yield TRUMP
    elif card[0] == "A" and small and card[1] in map(turn.suit, turn.opponents_cards()):
        yield ACE


def played(turn: Turn, card: str, making: bool) -> Iterator[str]:
    """What is wrong with playing this card to the trick."""
    trick, cards = turn.tricks[-1], turn.playable()
    lower = [c for c in cards if turn.suit(c) == turn.suit(card) and turn.beats(card, c)]
    between = [*turn.unseen(), *(each for _, each in trick)]
    rivals = [other for other in between if turn.suit(other) == turn.suit(card)]
    equal = any(not any(turn.beats(card, r) and turn.beats(r, c) for r in rivals) for c in lower)
    # Leading the top of a side suit's best cards tells partner not to trump it.
    signal = (
        not trick
        and turn.suit(card) != turn.trump
        and not any(turn.beats(rival, card) for rival in rivals)
    )
    already_won = any(turn.certain(other) and not turn.ahead(other) for other in cards)
    got, most = turn.certain_tricks(card), max(map(turn.certain_tricks, cards))
    cheaper = [c for c in cards if c in lower or turn.suit(c) not in (turn.suit(card), turn.trump)]
    needed = 5 if got == 5 else 3
    if got == most >= needed and all(turn.certain_tricks(c) < needed for c in cheaper):
        return  # no cheaper card makes sure of the result
    if trick and (not turn.ahead(card) or already_won):
        yield from thrown(turn, card)
    elif trick and any(map(turn.certain, lower)):
        yield TRUMP if turn.suit(card) == turn.trump else HIGHER
    elif equal and not signal:
        yield EQUAL
    lost = sum(turn.winner(each)[0] not in turn.allies for each in turn.tricks[:-1])
    if making and got < most == 5:
        yield MARCH
    bared = len(turn.tricks) - 1 - lost == 2 and unguards(turn, card)
    if got < 3 and (bared or (most >= 3 and (lost or not making))):
        yield EUCHRE


def unguards(turn: Turn, card: str) -> bool:
    """Whether this leaves the left bower bare under the right, with a side card to play instead."""
    left, theirs = "J" + SAME_COLOUR[turn.trump], turn.opponents_cards()
    trumps = {each for each in turn.held if turn.suit(each) == turn.trump}
    return (
        card != left
        and trumps == {left, card}
        and [other for other in theirs if turn.beats(other, left)] == ["J" + turn.trump]
        and any(turn.beats(other, card) and turn.beats(left, other) for other in theirs)
        and bool(set(turn.playable()) - trumps)
    )


def findings(view: SeatView, move: str) -> list[str]:
    """The kinds of fault in this move, given in its stored form."""
    hand, (verb, *words) = view.hand, move.split()
    assert hand.upcard
    upcard = hand.upcard.code
    hopeless = upcard[0] == "J" and BENNY not in [card.code for card in view.cards]
    if move == "order alone" and hopeless and (view.seat - hand.dealer) % 2:
        return [LONER]
    if verb not in ("play", "discard"):
        return []
    assert hand.contract
    out_of_play = {*(card.code for card in view.put_away), *[upcard] * (not hand.picked_up)}
    turn = Turn(
        trump=hand.contract.trump.letter,
        seat=view.seat,
        held=[card.code for card in view.cards],
        tricks=[[(seat, card.code) for seat, card in each] for each in (*hand.tricks, hand.trick)],
        playing=[seat for seat in view.variant.seats if not hand.sits_out(seat)],
        allies=set(hand.contract.team_of(view.seat)),
        pack=[card.code for card in view.variant.cards if card.code not in out_of_play],
    )
    making = view.seat in hand.contract.makers
    return list(played(turn, words[0], making) if verb == "play" else thrown(turn, words[0]))


@dataclass
class Audit:
    choices: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    gains: list[float] = field(default_factory=list)  # by each rule broken knowingly


def audit(level: Level, hands: int, seed: int, rules: HouseRules) -> Audit:
    rng, game, found = Random(seed), Game(rules), Audit()
    for _ in trange(hands, leave=False, disable=None):
        game = (Game(rules) if game.over else game).deal(Shuffle.random(rng, rules.variant))
        while (seat := game.turn) is not None:
            view = game.seat_view(seat)
            move = choose(level, view, rng.getrandbits(64))
            found.choices += len(view.legal) > 1
            if len(view.legal) > 1 and view.hand.upcard and (faults := findings(view, str(move))):
                outlook = Outlook(view)
                polite = max(mannerly(outlook), key=outlook.worth)
                if move in mannerly(outlook):
                    found.faults.update(faults)
                else:
                    found.gains.append(_points(level, game, move) - _points(level, game, polite))
            game = game.after(seat, move)
    return found


def _points(level: Level, game: Game, move: Action) -> float:
    """The mover's net score once the hand is finished after this move."""
    side, game = game.variant.side_of(game.turn), game.after(game.turn, move)
    while game.turn is not None:
        game = game.after(game.turn, choose(level, game.seat_view(game.turn), 0))
    return net_points(game.score, side)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", choices=LEVELS, default="expert")
    parser.add_argument("--hands", type=int, default=200, help="of each game")
    parser.add_argument("--seed", type=int, default=930_006)
    parser.add_argument("--rules", nargs="+", choices=GAMES, default=list(GAMES))
    options = parser.parse_args()
    audits = [audit(options.player, options.hands, options.seed, GAMES[n]) for n in options.rules]
    for name, found in zip(options.rules, audits, strict=True):
        knowing, faults = len(found.gains), found.faults.total()
        print(f"{name}: {found.choices:,} choices, {knowing} knowing departures, {faults} faults")
        for kind, count in found.faults.items():
            print(f"{count:>6}  {kind}")
    if len(gains := [gain for found in audits for gain in found.gains]) > 1:
        mean, error = estimate(gains)
        print(f"A knowing departure gained {mean:+.2f} points (standard error {error:.2f}).")
    return any(found.faults for found in audits)


if __name__ == "__main__":
    raise SystemExit(main())
