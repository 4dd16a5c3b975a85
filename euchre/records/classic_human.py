"""The EECS 280 program's Human player: its prompts, and what its answers mean."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from euchre.actions import Action, Call, Discard, Order, Pass, Play
from euchre.cards import SUITS
from euchre.legality import objection
from euchre.records.classic_pack import classic_name
from euchre.refusal import Refusal
from euchre.saved_text import printable
from euchre.views import Phase, SeatView


@dataclass(frozen=True, slots=True)
class Human:
    """Prompts through `say` and takes each answer from `words`, which the Humans share."""

    name: str
    say: Callable[[str], None]
    words: Iterator[str]

    def __call__(self, view: SeatView) -> Action:
        """Ask until the answer is a legal move, saying what is wrong with any other."""
        prompt, answers = self._question(view)
        while True:
            for line in prompt:
                self.say(line)
            word = next(self.words, None)
            if word is None:
                raise Refusal(f"The input ended while {self.name} still had to answer.")
            action = answers.get(word.lower())
            if action is None:
                self.say(f'"{printable(word)}" is not one of the answers: {", ".join(answers)}.')
            elif action in view.legal:
                return action
            else:
                self.say(str(objection(view.hand, view.seat, view.cards, action)))

    def _question(self, view: SeatView) -> tuple[list[str], dict[str, Action]]:
        hand, player = view.hand, f"Human player {self.name}"
        assert hand.upcard
        discarding = hand.phase is Phase.DISCARD
        cards = sorted(card for card in view.cards if not (discarding and card == hand.upcard))
        numbered = {str(index): card for index, card in enumerate(cards)}
        lines = [f"{player}'s hand: [{n}] {classic_name(card)}" for n, card in numbered.items()]
        answers: dict[str, Action]
        if hand.bidding:
            lines.append(f'{player}, please enter a suit, or "pass":')
            answers = {"pass": Pass(), **{suit.word: Call(suit) for suit in SUITS}}
            if hand.phase is Phase.ROUND_ONE:
                answers[hand.upcard.suit.word] = Order()
        elif discarding:
            lines += ["Discard upcard: [-1]", f"{player}, please select a card to discard:"]
            answers = {n: Discard(card) for n, card in {**numbered, "-1": hand.upcard}.items()}
        else:
            lines.append(f"{player}, please select a card:")
            answers = {n: Play(card) for n, card in numbered.items()}
        return lines, answers
