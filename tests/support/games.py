"""Positions written in notation, and random games."""

from dataclasses import replace

from euchre.actions import Call, Order, Pass, Play, read_action
from euchre.cards import PACK, SUITS, Rank, card_from_code, cards_from_codes
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import DECLARED, HouseRules
from euchre.legality import misplay
from euchre.seats import SEATS


def stacked(hands, upcard, dealer=0):
    """`hands` is the four seats' cards, divided by slashes."""
    cards = [cards_from_codes(hand) for hand in hands.split("/")]
    return Shuffle.stacked(dealer, cards, card_from_code(upcard))


def dealt(hands, upcard, dealer=0, score=(0, 0), **rules):
    return Game(HouseRules(**rules), dealer, score).deal(stacked(hands, upcard, dealer))


def played(game, moves):
    """Make comma-separated moves in turn. A bare card is played."""
    for move in filter(None, map(str.strip, moves.split(","))):
        game = game.after(game.turn, read_action(f"play {move}" if len(move) == 2 else move))
    return game


def random_rules(rng, **fixed):
    chosen = {name: rng.choice(rule.allowed or (True, False)) for name, rule in DECLARED.items()}
    chosen |= {"points": rng.randint(1, 10), "hands": rng.choice((0, 0, 1, 4))} | fixed
    chosen["penalise_bids"] &= chosen["misplays"] == "penalise"
    return HouseRules(**chosen)


def random_states(rng, rules):
    """Every state of one game of random legal play. Passes are favoured, to reach round two."""
    game = Game(rules, rng.choice(SEATS))
    while not game.over:
        if game.turn is None:
            game = game.deal(Shuffle.random(rng))
        else:
            legal = game.hand.legal(game.turn)
            action = legal[0] if rng.random() < 0.6 else rng.choice(legal)
            game = game.after(game.turn, action)
        yield game


def eventful_states(rng, rules):
    """Like `random_states`, but rich in what is rare: claims, loners, throw-ins and misplays."""
    game = Game(rules, rng.choice(SEATS))
    while not game.over:
        if game.turn is None:
            timid, careless = rng.random() < 0.2, rng.random() < 0.4
            poor = rng.random() < 0.3
            game = game.deal(_poor_hand(rng, game.next_dealer) if poor else Shuffle.random(rng))
        elif careless and rng.random() < 0.15 and (slips := _misplays(game.hand, rng)):
            game = game.after(*rng.choice(slips))
        else:
            legal = game.hand.legal(game.turn)
            passing = Pass() in legal and rng.random() < (0.95 if timid else 0.4)
            game = game.after(game.turn, Pass() if passing else rng.choice(legal))
        yield game


def _poor_hand(rng, dealer):
    """One seat is dealt nines and tens, with or without an ace."""
    poor = rng.sample([card for card in PACK if card.rank <= Rank.TEN], 5)
    poor[0] = rng.choice([poor[0], PACK[-1]])
    rest = rng.sample([card for card in PACK if card not in poor], 16)
    hands = rng.sample([poor, rest[:5], rest[5:10], rest[10:15]], 4)
    return Shuffle.stacked(dealer, hands, rest[15])


def _misplays(hand, rng):
    seat = rng.choice([hand.public.turn, *SEATS])
    cards = hand.held[seat]
    return [
        (seat, action)
        for action in (Pass(), Order(), Call(rng.choice(SUITS)), *map(Play, cards))
        if action not in hand.legal(seat) and misplay(hand.public, seat, cards, action)
    ]


def with_unseen_cards_reshuffled(game, viewer, rng):
    """The same position for `viewer` (None: a spectator), with every other secret changed."""
    hand, public = game.hand, game.hand.public
    slots = {seat: hand.held[seat] for seat in SEATS if seat != viewer}
    if viewer is None or public.went_under != viewer:
        slots["buried"] = hand.buried
    if hand.discard and viewer != public.dealer:
        slots["discard"] = (hand.discard,)
    pool = [card for cards in slots.values() for card in cards]
    rng.shuffle(pool)
    slots = {slot: tuple(pool.pop() for _ in cards) for slot, cards in slots.items()}
    hand = replace(
        hand,
        shuffle=Shuffle.random(rng),
        held=tuple(slots.get(seat, hand.held[seat]) for seat in SEATS),
        buried=slots.get("buried", hand.buried),
        discard=slots.get("discard", (hand.discard,))[0],
    )
    return replace(game, hands=(*game.hands[:-1], hand))
