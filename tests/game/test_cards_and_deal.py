from collections import Counter
from random import Random

import pytest

from euchre.actions import read_action
from euchre.cards import (
    PACK,
    SUITS,
    Suit,
    arrange,
    cards_from_codes,
    codes_of,
    suit_of,
    trumps_in_order,
)
from euchre.dealing import Shuffle
from euchre.tricks import Played, winning


def test_the_pack_is_nine_to_ace_in_four_suits():
    assert sorted(card.code for card in PACK) == sorted(r + s for r in "9TJQKA" for s in "shcd")


@pytest.mark.parametrize(
    "order",
    [
        "Jh Jd Ah Kh Qh Th 9h",
        "Jd Jh Ad Kd Qd Td 9d",
        "Js Jc As Ks Qs Ts 9s",
        "Jc Js Ac Kc Qc Tc 9c",
    ],
)
def test_the_bowers_head_the_trumps(order):
    assert codes_of(trumps_in_order(cards_from_codes(order)[0].suit)) == order


@pytest.mark.parametrize("trump", SUITS)
def test_only_the_left_bower_changes_suit(trump):
    moved = [card for card in PACK if suit_of(card, trump) is not card.suit]
    assert moved == [trumps_in_order(trump)[1]]


@pytest.mark.parametrize(
    ("trick", "taker"),
    [
        ("9s As Ks Qs", "As"),
        ("Js Qs Ts 9s", "Qs"),
        ("9s Ac Ad Kc", "9s"),
        ("As 9h Ks Ac", "9h"),
        ("As 9h Th Ks", "Th"),
        ("Ah Jd Kh Qh", "Jd"),
        ("Jd Ah Jh Kh", "Jh"),
        ("Ad Jd Kd Qd", "Jd"),
        ("9c Js Jc Tc", "Jc"),
    ],
)
def test_the_highest_trump_wins_and_otherwise_the_highest_of_the_suit_led(trick, taker):
    plays = tuple(Played(*play) for play in enumerate(cards_from_codes(trick)))
    assert winning(plays, Suit.HEARTS).card.code == taker


def test_a_hand_is_held_with_trump_first_and_the_left_bower_among_it():
    cards = cards_from_codes("Ad 9h As Jd Ks")
    assert codes_of(arrange(cards, Suit.HEARTS)) == "Jd 9h As Ks Ad"
    assert codes_of(arrange(cards, None)) == "As Ks 9h Ad Jd"


def test_cards_are_dealt_in_threes_and_twos_from_the_dealers_left():
    hands, upcard, buried = Shuffle(PACK).deal(dealer=3)
    assert [codes_of(hand) for hand in hands] == [
        "9s Ts Js Kh Ah",
        "Qs Ks 9c Tc Jc",
        "As 9h Th Qc Kc",
        "Jh Qh Ac 9d Td",
    ]
    assert (upcard.code, codes_of(buried)) == ("Jd", "Qd Kd Ad")


def test_a_cut_moves_the_top_cards_to_the_bottom():
    assert Shuffle(PACK, cut=6).deal(0) == Shuffle(PACK[6:] + PACK[:6]).deal(0)


def test_a_shuffle_turns_up_every_card_about_equally_often():
    rng = Random(0)
    shuffles = [Shuffle.random(rng) for _ in range(2400)]
    counts = Counter(shuffle.deal(0).upcard for shuffle in shuffles)
    assert sum((counts[card] - 100) ** 2 / 100 for card in PACK) < 49.7  # chi-square, p = 0.001
    assert {shuffle.cut for shuffle in shuffles} == set(range(4, 21))


@pytest.mark.parametrize("pack", [PACK[1:], (PACK[1], *PACK[1:])])
def test_a_pack_holds_each_card_once(pack):
    with pytest.raises(ValueError, match="each of its 24, 28 or 32 cards once"):
        Shuffle(pack)


@pytest.mark.parametrize(
    "text", ["", "play", "play 6h", "call", "call stars", "order now", "under 9s Ts", "defend"]
)
def test_a_damaged_stored_move_is_not_read_as_another(text):
    with pytest.raises(ValueError, match="is not a"):
        read_action(text)
