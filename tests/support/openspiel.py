"""OpenSpiel's euchre kept in step with one of our hands. Importing this needs `open_spiel`.

OpenSpiel asks its questions in another order, so the adapter reorders and declines; the engine
does not bend. `docs/rules.md` lists the differences.
"""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pyspiel

from euchre.actions import Call, DefendAlone, Discard, Order, Pass, Play
from euchre.cards import PACK, SUITS
from euchre.dealing import Shuffle
from euchre.hand import Hand
from euchre.house_rules import HouseRules
from euchre.seats import SEATS, side_of
from euchre.views import Phase

PASS, ALONE, WITH_PARTNER = 24, 29, 30
_SUIT_NUMBERS = {suit: 25 + "cdhs".index(suit.letter) for suit in SUITS}
_CARD_NUMBERS = {card: (card.rank - 9) * 4 + "cdhs".index(card.suit.letter) for card in PACK}
_SUITS = {number: suit for suit, number in _SUIT_NUMBERS.items()}
_CARDS = {number: card for card, number in _CARD_NUMBERS.items()}

# Every table that both engines can play.
SHARED_RULES = tuple(
    HouseRules(stick_the_dealer=stuck, defend_alone=defence)
    for stuck, defence in product((True, False), repeat=2)
)


@cache
def openspiel_game(rules):
    """OpenSpiel's game of one hand under these rules."""
    return pyspiel.load_game(
        "euchre",
        {"stick_the_dealer": rules.stick_the_dealer, "allow_lone_defender": rules.defend_alone},
    )


def shared_moves(hand):
    """Our legal moves, less the one that OpenSpiel lacks: discarding the upcard."""
    lacking = Discard(hand.public.upcard)
    return tuple(action for action in hand.legal(hand.public.turn) if action != lacking)


class Mirror:
    """Make it from a hand just dealt, then `follow` every move made in that hand."""

    def __init__(self, hand):
        self._dealer, self._upcard = hand.public.dealer, hand.public.upcard
        self._passes = self._declined = 0
        self._alone = False
        self.state = openspiel_game(hand.public.rules).new_initial_state()
        self.state.apply_action(self._dealer)
        for place in range(20):
            card = hand.held[(self._dealer + place) % 4][place // 4]
            self.state.apply_action(_CARD_NUMBERS[card])
        self.state.apply_action(_CARD_NUMBERS[self._upcard])

    def follow(self, seat, action):
        """Make our move in OpenSpiel. Fails if OpenSpiel does not allow it."""
        if self._asks_alone():
            self._defend(seat, action)
            return
        match action:
            case Pass():
                self._passes += 1
                self._apply(PASS)
            case Order(alone):
                self._apply(_SUIT_NUMBERS[self._upcard.suit])
                self._alone = alone
                if alone and seat == (self._dealer + 2) % 4:  # it makes an idle dealer discard
                    self._apply(self.state.legal_actions()[0])
                    self._declare(alone)
            case Call(suit, alone):
                self._apply(_SUIT_NUMBERS[suit])
                self._declare(alone)
            case Discard(card):
                self._apply(_CARD_NUMBERS[card])
                self._declare(self._alone)
            case Play(card):
                self._apply(_CARD_NUMBERS[card])
            case _:
                raise AssertionError(f"OpenSpiel has no {action}")

    def legal(self, seat):
        """What OpenSpiel lets this seat do now, as our actions."""
        state = self._asking(seat)
        if state.current_player() != seat:
            return set()
        return {
            self._ours(number, alone) for number in state.legal_actions() for alone in (False, True)
        }

    def choose(self, seat, step):
        """The move that an OpenSpiel bot's `step(state)` makes for the seat whose turn it is."""
        state = self._asking(seat).clone()
        number = step(state.clone())
        if number not in _SUITS:
            return self._ours(number)
        # A bid says at once whether it is alone, so look ahead to OpenSpiel's later question.
        state.apply_action(number)
        if ALONE not in state.legal_actions():
            own = seat == self._dealer
            state.apply_action(step(state.clone()) if own else state.legal_actions()[0])
        return self._ours(number, step(state) == ALONE)

    def net_points(self):
        """Side 0's points less side 1's, or None while OpenSpiel's hand goes on."""
        return self.state.returns()[0] if self.state.is_terminal() else None

    def _ours(self, number, alone=False):
        if number in _CARDS:
            discarding = self.state.current_phase() == pyspiel.euchre.Phase.DISCARD
            return (Discard if discarding else Play)(_CARDS[number])
        if number in _SUITS:
            ordering = self._passes < 4 and _SUITS[number] is self._upcard.suit
            return Order(alone) if ordering else Call(_SUITS[number], alone)
        return DefendAlone() if number == ALONE else Pass()

    def _declare(self, alone):
        self._apply(ALONE if alone else WITH_PARTNER)
        while not alone and self._asks_alone():  # its lone defender may face a partnership
            self._apply(WITH_PARTNER)

    def _defend(self, seat, action):
        # It asks the defenders from the dealer's left, so hold a refusal until both have spoken.
        if action == DefendAlone():
            self.state = self._asking(seat)
            self._apply(ALONE)
            return
        self._declined += 1
        if self._declined == 2:
            self._apply(WITH_PARTNER)
            self._apply(WITH_PARTNER)

    def _asking(self, seat):
        """The state in which this seat is asked, if it is the second of the two defenders."""
        if self._asks_alone() and self.state.current_player() != seat:
            return self.state.child(WITH_PARTNER)
        return self.state

    def _asks_alone(self):
        return ALONE in self.state.legal_actions()

    def _apply(self, number):
        assert number in self.state.legal_actions(), f"OpenSpiel refuses action {number}"
        self.state.apply_action(number)


def compare_hands(rules, count, seed):
    """Play random hands in both engines, failing at any disagreement. Counts what came up."""
    rng, seen = Random(seed), Counter()
    for _ in range(count):
        hand = Hand.begin(rules, rng.choice(SEATS), Shuffle.random(rng))
        mirror = Mirror(hand)
        while (seat := hand.public.turn) is not None:
            moves = shared_moves(hand)
            assert mirror.legal(seat) == set(moves), _describe(hand)
            # Passes are favoured, so that the second round and the stuck dealer come up.
            passing = Pass() in moves and rng.random() < (0.7 if hand.public.bidding else 0.4)
            action = Pass() if passing else rng.choice(moves)
            seen["decisions"] += 1
            seen["stuck dealers"] += hand.public.dealer_stuck
            seen["lone defenders"] += hand.public.phase is Phase.DEFEND and action != Pass()
            mirror.follow(seat, action)
            hand = hand.after(seat, action)
        result, contract = hand.public.result, hand.public.contract
        first, second = result.added_to((0, 0))
        assert mirror.net_points() == first - second, _describe(hand)
        who = "makers" if contract and result.side == side_of(contract.maker) else "defenders"
        seen[f"{result.points} to the {who}" if contract else "thrown in"] += 1
    return seen


def _describe(hand):
    moves = ", ".join(str(move.action) for move in hand.moves)
    return f"dealer {hand.public.dealer}, pack {hand.shuffle.as_text()}, after: {moves}"
