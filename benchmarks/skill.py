"""How well points lost ranks players whose skill is known: `python -m benchmarks.skill`.

Sixteen players share one way of playing, written here on the engine's cards and not on the club
player. Each slips at its own rate, from 0 to 30%. A slip is any other legal move, at random.
With `--subtle` it is one that a person might make: a hand misjudged by one trump, or another card
that wastes nothing obvious. A night is six rounds of eight hands, with new partners each round.
"""

import argparse
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import correlation, fmean, stdev
from time import process_time

from tqdm import tqdm

from euchre.actions import Action, Call, Discard, Order, Pass, Play
from euchre.cards import PACK, SUITS, Card, Rank, Suit, strength, suit_of
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.players.judge import judge_hand, points_lost
from euchre.seats import SEATS, partner_of, side_of
from euchre.tricks import Played, winning
from euchre.views import Phase, SeatView

PLAYERS, ROUNDS, HANDS = 16, 6, 8
SLIPS = [0.3 * number / (PLAYERS - 1) for number in range(PLAYERS)]
CALL, ALONE = 7.0, 11.0  # on the count below


def count(cards: list[Card], trump: Suit) -> float:
    """A kitchen-table count: 3 and 2.5 for the bowers, 2 for a trump, 1 for an ace or a void."""
    trumps = [card for card in cards if suit_of(card, trump) is trump]
    side = [card for card in cards if card not in trumps]
    bowers = sum(1 if card.suit is trump else 0.5 for card in trumps if card.rank is Rank.JACK)
    voids = (3 - len({card.suit for card in side})) * (len(trumps) > 1)
    return 2 * len(trumps) + bowers + sum(card.rank is Rank.ACE for card in side) + voids / 2


def bid(view: SeatView, misjudged: float = 0) -> Action:
    hand, cards = view.hand, list(view.cards)
    assert hand.upcard
    if hand.phase is Phase.ROUND_TWO:
        suit = max(set(SUITS) - {hand.upcard.suit}, key=lambda suit: (count(cards, suit), suit))
        points = count(cards, suit) + misjudged
        return Call(suit, points >= ALONE) if points >= CALL - 1 or hand.dealer_stuck else Pass()
    trump = hand.upcard.suit
    if view.seat == hand.dealer:
        cards.append(hand.upcard)
        cards.remove(least(cards, trump))
    points = count(cards, trump) + misjudged
    handicap = 0 if view.seat == hand.dealer else -1 if partner_of(view.seat) == hand.dealer else 1
    return Order(points >= ALONE) if points >= CALL + handicap else Pass()


def least(cards: list[Card], trump: Suit) -> Card:
    return min(cards, key=lambda card: strength(card, trump))


def card(view: SeatView) -> Card:
    hand, trump = view.hand, view.hand.trump
    assert trump and hand.contract
    cards = [move.card for move in view.legal if isinstance(move, Play)]
    cards.sort(key=lambda card: strength(card, trump))
    if hand.trick:
        ahead = [c for c in cards if winning((*hand.trick, Played(view.seat, c)), trump).card == c]
        ours = winning(hand.trick, trump).seat == partner_of(view.seat)
        return cards[0] if ours or not ahead else ahead[0]
    gone = {*cards, *(each for trick in hand.tricks for _, each in trick)}
    out = [each for each in PACK if each not in gone]
    top = [
        own
        for own in cards
        if not any(
            suit_of(each, trump) is suit_of(own, trump)
            and strength(each, trump) > strength(own, trump)
            for each in out
        )
    ]
    if side_of(hand.contract.maker) != side_of(view.seat):
        top = [own for own in top if suit_of(own, trump) is not trump]
    return top[-1] if top else cards[0]


def plausible(view: SeatView) -> list[Action]:
    """Each suit's lowest card, each suit's top to lead, and the cheapest and surest way to win."""
    hand, trump = view.hand, view.hand.trump
    assert trump
    moves = sorted(view.legal, key=lambda move: strength(move.card, trump))
    suits = [[move for move in moves if suit_of(move.card, trump) is suit] for suit in SUITS]
    lowest = [suit[0] for suit in suits if suit]
    if hand.phase is Phase.PLAY and not hand.trick:
        return lowest + [suit[-1] for suit in suits if suit[1:]]
    tricks = {move: (*hand.trick, Played(view.seat, move.card)) for move in moves if hand.trick}
    ahead = [move for move, trick in tricks.items() if winning(trick, trump).seat == view.seat]
    side = [move for move in lowest if suit_of(move.card, trump) is not trump]
    small = [move for move in side if move.card.rank is not Rank.ACE]
    return list(dict.fromkeys([*(small or side or lowest), *ahead[:1], *ahead[-1:]]))


def move(view: SeatView, slips: float, subtle: bool, rng: Random) -> Action:
    assert view.hand.bidding or view.hand.trump
    if view.hand.bidding:
        usual = bid(view)
    elif view.hand.phase is Phase.DISCARD:
        usual = Discard(least(list(view.cards), view.hand.trump))
    else:
        usual = Play(card(view))
    if subtle and view.hand.bidding:
        return bid(view, rng.choice([-2, 2])) if rng.random() < slips else usual
    others = [action for action in (plausible(view) if subtle else view.legal) if action != usual]
    return rng.choice(others) if others and rng.random() < slips else usual


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their places."""
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def night(seed: int, subtle: bool, number: int) -> tuple[float, float, float]:
    """The rank correlations with skill of points lost and of the score, and seconds of judging."""
    rng, lost, scored, seconds = Random(f"{seed}/{number}"), [0.0] * PLAYERS, [0.0] * PLAYERS, 0.0
    for _ in range(ROUNDS):
        order = rng.sample(range(PLAYERS), PLAYERS)
        for table in (order[first : first + 4] for first in range(0, PLAYERS, 4)):
            game = Game(HouseRules(hands=HANDS))
            while not game.over:
                game = game.deal(Shuffle.random(rng))
                while (seat := game.turn) is not None:
                    view = game.seat_view(seat)
                    game = game.after(seat, move(view, SLIPS[table[seat]], subtle, rng))
            start = process_time()
            judged = [judge_hand(game, index, rng.getrandbits(64)) for index in range(HANDS)]
            seconds += process_time() - start
            for seat in SEATS:
                lost[table[seat]] += sum(points_lost(each.decisions, seat) for each in judged)
                scored[table[seat]] += game.score[side_of(seat)]
    slips = ranks(SLIPS)
    return correlation(slips, ranks(lost)), -correlation(slips, ranks(scored)), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=20)
    parser.add_argument("--seed", type=int, default=920_007)
    parser.add_argument("--subtle", action="store_true")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    with get_context("spawn").Pool(options.jobs) as pool:
        nights = pool.imap(partial(night, options.seed, options.subtle), range(options.nights))
        lost, scored, seconds = zip(*tqdm(nights, total=options.nights, disable=None), strict=True)
    print(
        f"Rank correlation with skill over {options.nights} nights (standard error, lowest night)"
    )
    for name, each in ("points lost", lost), ("score", scored):
        error = stdev(each) / len(each) ** 0.5
        print(f"{name:<12}{fmean(each):>6.2f} ({error:.2f}, {min(each):.2f})")
    hands = PLAYERS // 4 * ROUNDS * HANDS
    print(f"Judging took {1000 * fmean(seconds) / hands:.0f} ms of CPU a hand, for all four seats.")


if __name__ == "__main__":
    main()
