"""A claim of the rest is never wrong, and is not missed where any player would make it."""

from random import Random

import pytest

from euchre.actions import Play
from euchre.claims import from_the_top, has_the_rest
from tests.support.games import (
    any_rules,
    dealt,
    eventful_states,
    played,
    with_unseen_cards_reshuffled,
)


def played_out(game, seat, rng):
    """The claimant leads from the top, and everyone else plays any legal card."""
    while (turn := game.turn) is not None:
        view = game.seat_view(turn)
        move = Play(from_the_top(view)[0]) if turn == seat else rng.choice(view.legal)
        game = game.after(turn, move)
    return game.hand.public


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_claim_takes_every_trick_however_the_cards_lie(players):
    rng, claims, longest = Random(players), 0, 0
    while claims < 25:
        rules = any_rules(rng, hands=2, players=players, misplays="block")
        for game in eventful_states(rng, rules):
            if (seat := game.turn) is None or len((view := game.seat_view(seat)).cards) < 2:
                continue
            if has_the_rest(view):
                claims, longest = claims + 1, max(longest, len(view.cards))
                for _ in range(4):
                    hand = played_out(game, seat, rng)
                    assert set(hand.takers[len(view.hand.tricks) :]) == {seat}
            other = with_unseen_cards_reshuffled(game, seat, rng)
            assert has_the_rest(other.seat_view(seat)) == has_the_rest(view)
    assert longest >= 3


@pytest.mark.parametrize(
    ("cards", "moves", "claims"),
    [
        ("Jh Jd Ah Kh Qh", "", True),
        ("Jh Jd Ah Kh As", "", True),  # four trumps draw the three that are out
        ("Jh Jd Ah As Ac", "", False),  # one player may hold all four
        ("Jh Jd Ah Kh Ks", "", False),  # the ace is out
        ("Jh Ah Kh Qh Th", "", False),  # and here the left bower
        ("Jh Jd Ah As Ac", "Jh, Qh, Kh, 9h", True),
    ],
)
def test_what_is_still_out_decides(cards, moves, claims):
    rest = [code for code in ["Qh", "Kh", "Jd", "Ah", "As", "Ac", "Ks", "Th"] if code not in cards]
    others = f"{rest[0]} 9d Td Qd Kd", f"{rest[1]} Jc Qc Kc Ad"
    game = dealt("/".join(("9s Ts Qs Js 9c", cards, *others)), "9h")
    game = played(game, f"order, discard 9c, {moves}")
    assert has_the_rest(game.seat_view(1)) is claims
