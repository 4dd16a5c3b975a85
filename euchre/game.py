"""A game: hands in succession, and the score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from euchre.actions import Action, Move
from euchre.cards import arrange
from euchre.dealing import Shuffle
from euchre.hand import Hand
from euchre.house_rules import STANDARD, HouseRules
from euchre.legality import IllegalMove, legal_actions
from euchre.scoring import Outcome
from euchre.seats import Score, Seat, Side
from euchre.variant import Variant
from euchre.views import PublicView, SeatView


@dataclass(frozen=True, slots=True)
class Game:
    """A game so far. It is immutable: `deal` and `after` return the next state."""

    rules: HouseRules = STANDARD
    first_dealer: Seat = 0
    opening_score: Score = ()  # for a record that begins part-way through a game
    hands: tuple[Hand, ...] = ()  # every deal so far, redealt ones included

    @property
    def variant(self) -> Variant:
        """The game's seats and cards."""
        return self.rules.variant

    @property
    def hand(self) -> Hand:
        """The hand in play, or the one just finished."""
        return self.hands[-1]

    @property
    def turn(self) -> Seat | None:
        """The seat that must act, or None between hands."""
        return self.hand.public.turn if self.hands else None

    @property
    def score(self) -> Score:
        score = self.opening_score or self.variant.no_score
        for hand in self.hands:
            if hand.public.result:
                score = hand.public.result.added_to(score)
        return score

    @property
    def hands_played(self) -> int:
        """How many hands are finished. One thrown in counts, so the deal goes evenly round."""
        return sum(map(_counts, self.hands))

    @property
    def over(self) -> bool:
        if self.rules.hands:
            return self.hands_played >= self.rules.hands
        *_, runner_up, leader = sorted(self.score)
        margin = 2 if self.rules.win_by_two else 1
        return leader >= self.rules.points and leader - runner_up >= margin

    @property
    def winner(self) -> Side | None:
        """The side that won. None while the game goes on, and when the top score is shared."""
        score = self.score
        best = max(score)
        return score.index(best) if self.over and score.count(best) == 1 else None

    @property
    def next_dealer(self) -> Seat:
        if not self.hands:
            return self.first_dealer
        dealer = self.hand.public.dealer
        return self.variant.left_of(dealer) if _counts(self.hand) else dealer

    def deal(self, shuffle: Shuffle, dealer: Seat | None = None) -> "Game":
        """Begin the next hand. `dealer` is for records that skip a deal."""
        if self.turn is not None or self.over:
            raise ValueError("no deal is due")
        hand = Hand.begin(self.rules, self.next_dealer if dealer is None else dealer, shuffle)
        return replace(self, hands=(*self.hands, hand))

    def after(self, seat: Seat, action: Action) -> "Game":
        """The game once `seat` has acted. Raises `IllegalMove`, unless the table penalises it."""
        if not self.hands:
            raise IllegalMove("The cards have not been dealt.")
        if self.turn is None and self.over:
            raise IllegalMove("The game is over.")
        return replace(self, hands=(*self.hands[:-1], self.hand.after(seat, action)))

    def as_of(self, index: int) -> "Game":
        """The game with `hands[index]` as its latest hand."""
        hands = self.hands[: index + 1]
        return self if len(hands) == len(self.hands) else replace(self, hands=hands)

    def decisions(self, index: int) -> Iterator[tuple["Game", Move]]:
        """Each move of `hands[index]`, with the game as it stood just before."""
        hand = self.hands[index]
        game = replace(self, hands=self.hands[:index]).deal(hand.shuffle, hand.public.dealer)
        for move in hand.moves:
            yield game, move
            game = game.after(*move)

    def public_view(self) -> PublicView:
        """What a spectator knows."""
        return PublicView(
            hand=self.hand.public, number=self._number, score=self.score, game_over=self.over
        )

    def seat_view(self, seat: Seat) -> SeatView:
        """What this seat knows."""
        hand = self.hand
        cards = arrange(hand.held[seat], hand.public.trump)
        return SeatView(
            hand=hand.public,
            number=self._number,
            score=self.score,
            game_over=self.over,
            seat=seat,
            cards=cards,
            put_away=hand.put_away_by(seat),
            given=hand.given_as_seen_by(seat),
            legal=legal_actions(hand.public, seat, cards),
        )

    @property
    def _number(self) -> int:
        return 1 + sum(map(_counts, self.hands[:-1]))


def _counts(hand: Hand) -> bool:
    result = hand.public.result
    return result is not None and result.outcome is not Outcome.REDEAL
