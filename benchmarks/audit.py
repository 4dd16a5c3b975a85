"""Look for cards and bids that would cost a partner's trust: `python -m benchmarks.audit`.

Four players of one level play whole games. Every move is checked by the rules below, which are
written on card codes and share no logic with the players or the engine. Exits 1 on any finding.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from tqdm import trange

from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import PRESETS
from euchre.players.levels import LEVELS, Level, choose
from euchre.views import SeatView

RANKS = "9TJQKA"
PACK = [rank + suit for rank in RANKS for suit in "shcd"]
SAME_COLOUR = dict(zip("shcd", "cdsh", strict=True))

HIGHER = "gives up the higher card of a suit"
EQUAL = "plays the higher of equal cards"
ACE = "throws a side ace and keeps a small card"
TRUMP = "spends a trump that was not needed"
EUCHRE = "risks a certain third trick, or unguards the left bower for it"
MARCH = "risks five certain tricks"
LONER = "goes alone into the dealer's right bower"
KINDS = (HIGHER, EQUAL, ACE, TRUMP, EUCHRE, MARCH, LONER)


@dataclass
class Turn:
    """What one seat knows when it is to give up a card."""

    trump: str
    seat: int
    held: list[str]
    tricks: list[list[tuple[int, str]]]  # the last is the one in play
    playing: list[int]
    out_of_play: set[str]

    def suit(self, card: str) -> str:
        return self.trump if card == "J" + SAME_COLOUR[self.trump] else card[1]

    def height(self, card: str) -> int:
        bower = card[0] == "J" and self.suit(card) == self.trump
        return 6 + (card[1] == self.trump) if bower else RANKS.index(card[0])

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
        seen = {*self.held, *self.out_of_play, *(card for t in self.tricks for _, card in t)}
        return [card for card in PACK if card not in seen]

    def opponents_cards(self, still_to_play: bool = False, partner: bool = False) -> list[str]:
        """The unseen cards that an opponent, or partner too, has not shown to be without."""
        done = {seat for seat, _ in self.tricks[-1]} if still_to_play else set()
        cards = set()
        for other in set(self.playing) - done - {self.seat, (self.seat + 2 * (not partner)) % 4}:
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
        return (seat - self.seat) % 2 == 0 and not beaten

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
        won = sum((self.winner(trick)[0] - self.seat) % 2 == 0 for trick in self.tricks[:-1])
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
        and (turn.seat + 2) % 4 in turn.playing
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
    lost = sum((turn.winner(each)[0] - turn.seat) % 2 for each in turn.tricks[:-1])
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
        and "J" + turn.trump in theirs
        and any(turn.beats(other, card) and turn.beats(left, other) for other in theirs)
        and bool(set(turn.playable()) - trumps)
    )


def findings(view: SeatView, move: str) -> list[str]:
    """The kinds of fault in this move, given in its stored form."""
    hand, (verb, *words) = view.hand, move.split()
    assert hand.upcard
    upcard = hand.upcard.code
    if move == "order alone" and upcard[0] == "J" and (view.seat - hand.dealer) % 2:
        return [LONER]
    if verb not in ("play", "discard"):
        return []
    assert hand.contract
    turn = Turn(
        trump=hand.contract.trump.letter,
        seat=view.seat,
        held=[card.code for card in view.cards],
        tricks=[[(seat, card.code) for seat, card in each] for each in (*hand.tricks, hand.trick)],
        playing=[seat for seat in range(4) if not hand.sits_out(seat)],
        out_of_play={*(card.code for card in view.put_away), *[upcard] * (not hand.picked_up)},
    )
    making = (view.seat - hand.contract.maker) % 2 == 0
    return list(played(turn, words[0], making) if verb == "play" else thrown(turn, words[0]))


def audit(
    level: Level, hands: int, seed: int, preset: str = "standard"
) -> tuple[int, Counter[str]]:
    """How many choices were checked, and how many of each kind of fault were found."""
    rng, game, choices, found = Random(seed), Game(PRESETS[preset]), 0, Counter[str]()
    for _ in trange(hands, disable=None):
        game = (Game(game.rules) if game.over else game).deal(Shuffle.random(rng))
        while (seat := game.turn) is not None:
            view = game.seat_view(seat)
            move = choose(level, view, rng.getrandbits(64))
            if len(view.legal) > 1 and view.hand.upcard:
                choices += 1
                found.update(findings(view, str(move)))
            game = game.after(seat, move)
    return choices, found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", choices=LEVELS, default="expert")
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=920_006)
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    options = parser.parse_args()
    choices, found = audit(options.player, options.hands, options.seed, options.rules)
    print(f"{options.player}: {choices:,} choices in {options.hands:,} hands")
    for kind in KINDS:
        print(f"{found[kind]:>6}  {kind}")
    return 1 if found else 0


if __name__ == "__main__":
    raise SystemExit(main())
