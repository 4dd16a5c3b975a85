"""Positions written in notation, and random games."""

from dataclasses import replace

from euchre.actions import Call, Order, Pass, Play, read_action
from euchre.cards import BENNY, Rank, Suit, card_from_code, cards_from_codes
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import DECLARED, HouseRules
from euchre.legality import misplay
from euchre.variant import FOUR_HANDED

_OTHER_GAMES = ("players", "pack", "joker", "no_trump", "partners_best", "defend_any", "win_by_two")


def stacked(hands, upcard, dealer=0, variant=FOUR_HANDED):
    """`hands` is each seat's cards, divided by slashes."""
    cards = [cards_from_codes(hand) for hand in hands.split("/")]
    return Shuffle.stacked(dealer, cards, card_from_code(upcard), variant)


def dealt(hands, upcard, dealer=0, score=(), **rules):
    game = Game(HouseRules(**rules), dealer, score)
    return game.deal(stacked(hands, upcard, dealer, game.variant))


def played(game, moves):
    """Make comma-separated moves in turn. A bare card is played."""
    for move in filter(None, map(str.strip, moves.split(","))):
        game = game.after(game.turn, read_action(f"play {move}" if len(move) <= 2 else move))
    return game


def random_rules(rng, **fixed):
    """Four players with 24 cards, under any of the rules that add no new kind of hand."""
    return any_rules(rng, **{name: DECLARED[name].default for name in _OTHER_GAMES} | fixed)


def any_rules(rng, **fixed):
    """Any game of the family. Half have four players, since that size has the most rules."""
    ways = {name: rule.allowed or (True, False) for name, rule in DECLARED.items()}
    ways["players"] = (2, 3, 4, 4, 4, 6)
    chosen = {
        name: rng.choice(values)
        for name, values in ways.items()
        if name not in _OTHER_GAMES or name not in fixed
    }
    chosen |= {"points": rng.randint(1, 10), "hands": rng.choice((0, 0, 1, 4))} | fixed
    chosen["penalise_bids"] &= chosen["misplays"] == "penalise"
    if chosen["joker"] and chosen["no_trump"]:
        chosen["joker" if "no_trump" in fixed else "no_trump"] = False
    return HouseRules(**chosen)


def random_states(rng, rules):
    """Every state of one game of random legal play. Passes are favoured, to reach round two."""
    game = Game(rules, rng.choice(rules.variant.seats))
    while not game.over:
        if game.turn is None:
            game = game.deal(Shuffle.random(rng, game.variant))
        else:
            legal = game.hand.legal(game.turn)
            action = legal[0] if rng.random() < 0.6 else rng.choice(legal)
            game = game.after(game.turn, action)
        yield game


def eventful_states(rng, rules):
    """Like `random_states`, but rich in what is rare: claims, blind calls and misplays."""
    game = Game(rules, rng.choice(rules.variant.seats))
    while not game.over:
        if game.turn is None:
            timid, careless = rng.random() < 0.2, rng.random() < 0.4
            rare = rng.random() < 0.3
            game = game.deal(_rare_deal(rng, game) if rare else Shuffle.random(rng, game.variant))
        elif careless and rng.random() < 0.15 and (slips := _misplays(game.hand, rng)):
            game = game.after(*rng.choice(slips))
        else:
            legal = game.hand.legal(game.turn)
            passing = Pass() in legal and rng.random() < (0.95 if timid else 0.4)
            game = game.after(game.turn, Pass() if passing else rng.choice(legal))
        yield game


def _rare_deal(rng, game):
    """One seat is dealt low cards, with or without an ace, and any Benny is often turned up."""
    variant = game.variant
    poor = rng.sample([card for card in variant.cards if card.rank <= Rank.TEN], 5)
    poor[0] = rng.choice([poor[0], card_from_code("Ad")])
    rest = [card for card in variant.cards if card not in poor]
    rng.shuffle(rest)
    if rng.random() < 0.5:
        rest.sort(key=lambda card: card == BENNY)
    hands = [poor, *(rest[5 * seat : 5 * seat + 5] for seat in variant.seats[:-1])]
    rng.shuffle(hands)
    return Shuffle.stacked(game.next_dealer, hands, rest[-1], variant)


def _misplays(hand, rng):
    seat = rng.choice([hand.public.turn, *hand.public.variant.seats])
    cards = hand.held[seat]
    return [
        (seat, action)
        for action in (Pass(), Order(), Call(rng.choice(list(Suit))), *map(Play, cards))
        if action not in hand.legal(seat) and misplay(hand.public, seat, cards, action)
    ]


def with_unseen_cards_reshuffled(game, viewer, rng):
    """The same position for `viewer` (None: a spectator), with every other secret changed."""
    hand, public, seats = game.hand, game.hand.public, game.variant.seats
    maker = public.contract and public.contract.maker
    under = 3 if viewer is not None and viewer == public.went_under else 0
    slots = {seat: hand.held[seat] for seat in seats if seat != viewer}
    slots |= {"buried": hand.buried[under:], "face_down": hand.face_down}
    if hand.discard and viewer != public.dealer:
        slots["discard"] = (hand.discard,)
    if hand.makers_discard and viewer != maker:
        slots["makers_discard"] = (hand.makers_discard,)
    pool = [card for cards in slots.values() for card in cards]
    swapped = dict(zip(pool, rng.sample(pool, len(pool)), strict=True))
    slots = {slot: tuple(map(swapped.get, cards)) for slot, cards in slots.items()}
    saw_the_gift = hand.given is None or viewer in (maker, (maker + 2) % 4)
    hand = replace(
        hand,
        shuffle=Shuffle.random(rng, game.variant),
        held=tuple(slots.get(seat, hand.held[seat]) for seat in seats),
        buried=hand.buried[:under] + slots["buried"],
        face_down=slots["face_down"],
        discard=swapped.get(hand.discard, hand.discard),
        given=hand.given if saw_the_gift else rng.choice(game.variant.cards),
        makers_discard=swapped.get(hand.makers_discard, hand.makers_discard),
    )
    return replace(game, hands=(*game.hands[:-1], hand))
