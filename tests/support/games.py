"""Positions written in notation, and random games."""

from dataclasses import replace

from euchre.actions import read_action
from euchre.cards import card_from_code, cards_from_codes
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import DECLARED, HouseRules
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
