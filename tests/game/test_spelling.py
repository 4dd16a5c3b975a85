"""Cards and moves as people type them."""

import pytest

from euchre.cards import ALL_CARDS
from euchre.narration import plain_card
from euchre.spelling import Ambiguous, NotUnderstood, read_card, read_move, read_suit
from tests.game.positions import blind
from tests.support.games import dealt, played

HANDS = "9s Ts Qs Ks As/Jh Jd Ah 9c Tc/9d Td Qd Kd Ad/Js Jc Qc Kc Ac"


def view(moves="", seat=None, **rules):
    game = played(dealt(HANDS, "9h", **rules), moves)
    return game.seat_view(game.turn if seat is None else seat)


BIDDING = view()
ROUND_TWO = view("pass, pass, pass, pass")
DISCARDING = view("order")
PLAYING = view("order, discard 9s")
BLIND = blind(HANDS).seat_view(0)
CALLED_BLIND = blind(HANDS, "call clubs").seat_view(0)
GIVING = view("order alone, discard 9s", partners_best=True)
NO_TRUMP = view("pass, pass, pass, pass, call no trump", no_trump=True)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *[(typed, "Jh") for typed in ("Jh", "jh", "JH", " j h ", "J♥", "J♥\ufe0f", "j ♥\ufe0e")],
        *[(typed, "Jh") for typed in ("J❤️", "jack of hearts", "Jack Hearts", "JACK  OF HEARTS.")],
        *[(typed, "Jh") for typed in ("right", "Right Bower", "the right", "Ｊｈ", "jackofhearts")],
        *[(typed, "Jd") for typed in ("left", "left bower", "J♦ diamonds, left bower")],
        *[(typed, "Td") for typed in ("10d", "td", "10♦", "ten of diamonds", "10 diamond")],
        ("<:ace_of_spades:1234567890>", "As"),
        ("as", "As"),
        *[(typed, "B") for typed in ("benny", "The Benny", "joker", "best bower", "🃏")],
        ("seven of clubs", "7c"),
    ],
)
def test_a_card_may_be_spelt_many_ways(typed, code):
    assert read_card(typed, PLAYING).code == code


def test_every_card_is_read_back_from_each_way_we_write_it():
    for card in ALL_CARDS:
        for written in (card.code, card.name, str(card), plain_card(card)):
            assert read_card(written, CALLED_BLIND) == card


@pytest.mark.parametrize(
    ("at", "typed", "move"),
    [
        (BIDDING, "Pass!", "pass"),
        (BIDDING, "pick it up", "order"),
        (BIDDING, "That’s trump", "order"),
        (BIDDING, "thats trump, alone", "order alone"),
        (BIDDING, "order alone", "order alone"),
        (BIDDING, "alone", "order alone"),
        (BIDDING, "hearts", "order"),
        (BIDDING, "clubs", "call clubs"),
        (ROUND_TWO, "hearts", "call hearts"),
        (ROUND_TWO, "clubs is trump", "call clubs"),
        (ROUND_TWO, "call ♠️", "call spades"),
        (ROUND_TWO, "order spades", "call spades"),
        (ROUND_TWO, "I'll call spades", "call spades"),
        (ROUND_TWO, "trump is clubs", "call clubs"),
        (BIDDING, "I'll pass", "pass"),
        (BIDDING, "pass, please", "pass"),
        (BIDDING, "I'll take it", "order"),
        (BIDDING, "I'm going it alone", "order alone"),
        (DISCARDING, "drop 9s", "discard 9s"),
        (PLAYING, "I play ace of trump", "play Ah"),
        (PLAYING, "♥J", "play Jh"),
        (PLAYING, "right bauer", "play Jh"),
        (ROUND_TWO, "spades alone", "call spades alone"),
        (ROUND_TWO, "alone in spades", "call spades alone"),
        (DISCARDING, "9s", "discard 9s"),
        (PLAYING, "left bower", "play Jd"),
        (PLAYING, "play the ace of hearts", "play Ah"),
        (BIDDING, "go under 9c, 10c and 9d", "under 9c 9d Tc"),
        (view("order alone, discard 9s", defend_alone=True), "alone", "defend alone"),
        (ROUND_TWO, "no trump", "call no trump"),
        (ROUND_TWO, "No-trumps, alone", "call no trump alone"),
        (ROUND_TWO, "call NT", "call no trump"),
        (BLIND, "clubs", "call clubs"),
        (BLIND, "order hearts", "call hearts"),
        (CALLED_BLIND, "I'll go alone", "alone"),
        (CALLED_BLIND, "not alone", "pass"),
        (GIVING, "Jc", "give Jc"),
        (GIVING, "give the ace of clubs", "give Ac"),
        (PLAYING, "lead the benny", "play B"),
    ],
)
def test_moves_in_plain_words(at, typed, move):
    assert str(read_move(typed, at)) == move


@pytest.mark.parametrize(
    ("at", "typed", "question"),
    [
        (PLAYING, "jack", "jack of hearts .* or the jack of diamonds"),
        (PLAYING, "clubs", "ten of clubs .* or the nine of clubs"),
        (PLAYING, "bower", "right or the left"),
        (BIDDING, "right bower", "no bowers until trump"),
        (NO_TRUMP, "right bower", "no bowers in no trump"),
        (BIDDING, "order up clubs", "Only hearts"),
        (ROUND_TWO, "alone", "which suit"),
        (BIDDING, "alone?", "question"),
        (PLAYING, "left bower？", "question"),
        (BIDDING, "h", "say `order`"),
        (BIDDING, "❤️", "say `order`"),
        (ROUND_TWO, "s", "say `call spades`"),
        (PLAYING, "Jd right bower", "jack of diamonds .* or the jack of hearts"),
        (PLAYING, "queen", "no queen in your hand"),
        (PLAYING, "spades", "no spade in your hand"),
        (PLAYING, "hearts", "jack of hearts .* jack of diamonds .* ace of hearts"),
    ],
)
def test_what_could_mean_two_things_is_asked_about(at, typed, question):
    with pytest.raises(Ambiguous, match=question):
        read_move(typed, at)


@pytest.mark.parametrize(
    "typed",
    ["", "6h", "Jx", "Jh Jd", "don't pass", "J♥ spades", "pass?? no", "no", "not alone", "b"],
)
def test_anything_else_is_not_guessed_at(typed):
    with pytest.raises(NotUnderstood):
        read_move(typed, PLAYING)


def test_a_suit_is_a_word_a_letter_or_a_glyph():
    assert {read_suit(typed).word for typed in ("Clubs", "club", "c", "♣️", "♣ Clubs")} == {"clubs"}
    assert read_suit("No trump").word == "no trump"
