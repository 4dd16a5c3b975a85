"""Whatever an explanation says of a position is so, in every game."""

import re
from random import Random

import pytest

from euchre.actions import Call, Discard, Order, Pass, Play, read_action
from euchre.cards import Rank, cards_from_codes, left_bower, right_bower, suit_of
from euchre.coach.advice import advise
from euchre.coach.explaining import explain
from euchre.coach.readings import player_called
from euchre.players.forecast import Outlook
from euchre.scoring import Outcome
from euchre.tricks import led_suit
from tests.players.positions import club_decisions, holding, random_decisions, view_of
from tests.support.games import played, with_unseen_cards_reshuffled

HOLDING = r"(with the upcard|in \w+) you have (\d) trumps?(?: \(.*?\))?(?: and (\d) other)?"


def test_a_donation_is_named_with_what_it_stops():
    view = view_of(holding("9s Ts 9c Tc Qd", "Jh", seat=1, score=(6, 9)))
    advice = advise(view, 0)
    assert advice.best == Order() and "*donating*" in advice.reason and "loner" in advice.reason


@pytest.mark.parametrize(
    ("cards", "upcard", "seat", "moves", "move", "over", "name"),
    [
        ("Jd Td 9d As 9c", "Qh", 1, "pass," * 4, "call diamonds", "pass", "calling *next*"),
        ("Js Ts 9s Ad 9c", "Qh", 2, "pass," * 5, "call spades", "pass", "*crossing*"),
        ("Jh Ah 9s Qc Tc", "Qh", 0, "order", "discard 9s", "discard Tc", "*short-suiting*"),
        (
            "Jd 9h As Kc 9c",
            "Qh",
            1,
            "pass, order alone",
            "play As",
            "play 9h",
            "*guarding the left*",
        ),
    ],
)
def test_a_convention_is_named(cards, upcard, seat, moves, move, over, name):
    view = view_of(played(holding(cards, upcard, seat), moves))
    assert name in explain(view, read_action(move), read_action(over))
    assert name not in explain(view, read_action(over), read_action(move))


def claims(game, move, over):
    """By its pattern, each kind of claim, and a check of it with every hand in sight."""
    view, hand, seat = view_of(game), game.hand.public, game.turn
    variant, trump, held = game.variant, hand.trump, game.hand.held
    called = {player_called(view, other): other for other in variant.seats if other != seat}
    assert len(called) == variant.players - 1
    who = f"({'|'.join(called)})"
    making = hand.contract and seat in hand.contract.makers
    gone = {card for trick in (*hand.tricks, hand.trick) for _, card in trick}

    def holding_is(named, trumps, aces):
        suit = trump or next(
            m.suit if isinstance(m, Call) else hand.upcard.suit for m in (move, over) if m != Pass()
        )
        cards = [*held[seat], *[hand.upcard] * (named == "with the upcard")]
        count = sum(suit_of(card, suit) is suit for card in cards)
        others = sum(card.rank is Rank.ACE and card.suit is not suit for card in cards)
        return (count, others) == (int(trumps), int(aces or 0))

    def showed_out(name, word):
        return any(
            led_suit(trick, trump).word == word and suit_of(card, trump).word != word
            for trick in hand.tricks
            for player, card in trick
            if player == called[name]
        ) and all(suit_of(card, trump).word != word for card in held[called[name]])

    def scores(ours, theirs):
        def chance(action):
            forecast = Outlook(view)[action]
            made = forecast.chance(Outcome.MADE, True) + forecast.chance(Outcome.MARCH, True)
            return round(10 * (made + forecast.chance(Outcome.EUCHRE, False)))

        return chance(move) == int(ours) > int(theirs) == chance(over)

    def layout_fits(words):
        letters = words.upper().translate(str.maketrans("♠♥♣♦", "shcd")).replace("10", "T")
        cards = cards_from_codes(" ".join(re.findall(r"\b[789TJQKA][shcd]|B(?=ENNY)", letters)))
        others = [other for other in called.values() if not hand.sits_out(other)]
        unseen = not {*cards} & {*gone, *held[seat], *view.put_away}
        return unseen and len({*cards}) == sum(len(held[other]) for other in others)

    def own_trumps():
        return {card for card in held[seat] if suit_of(card, trump) is trump}

    return {
        HOLDING: holding_is,
        r"calling \*next\*": lambda: seat == hand.eldest and move.suit is hand.upcard.suit.next,
        r"\*crossing\*": lambda: (
            variant.are_partners(seat, hand.dealer) and move.suit is not hand.upcard.suit.next
        ),
        r"\*short-suiting\*": lambda: (
            own_trumps() and [suit_of(c, trump) for c in held[seat]].count(move.card.suit) == 1
        ),
        r"\*guarding the left\*": lambda: (
            own_trumps() == {left_bower(trump), over.card} and right_bower(trump) not in gone
        ),
        r"\*trust your partner\*": lambda: (
            hand.contract.team_of(seat)[1:]
            and len(hand.trick) == 1
            and move.card not in own_trumps()
        ),
        rf"{who} has already failed to follow (\w+)": showed_out,
        rf"{who} picked up .*, and has not played it": lambda name: (
            called[name] == hand.dealer and hand.picked_up and hand.upcard not in gone
        ),
        rf"{who} probably holds the [^.]*, having named trump": lambda name: (
            called[name] == hand.contract.maker
        ),
        r"you score about (\d) times? in 10; [^.]*, about (\d)": scores,
        r"say (.*): with the usual play": layout_fits,
        r"you then (?:score 1|take all five)|chance of taking": lambda: making,
        r"you then (?:euchre them|hold them)|chance of (?:a euchre|stopping)": lambda: not making,
        r"\*next\*, the other": lambda: over.suit is hand.upcard.suit.next is not move.suit,
        r"against a loner, save": lambda: (
            hand.contract.alone and not making and over.card.rank is Rank.ACE
        ),
        r"lie in wait.* about (\d)": lambda tenths: (
            round(10 * Outlook(view)[Pass()].chance(Outcome.EUCHRE, False)) == int(tenths)
        ),
        r"keeps all your trumps": lambda: move.card not in own_trumps(),
        r"leaves you no (\w+)": lambda word: (
            [suit_of(c, trump).word for c in held[seat]].count(word) == 1
        ),
        r"you cannot follow suit": lambda: all(
            suit_of(c, trump) is not led_suit(hand.trick, trump) for c in held[seat]
        ),
        r"hands the dealer": lambda: hand.dealer in variant.opponents_of(seat),
    }


@pytest.mark.slow
def test_every_kind_of_claim_is_so_and_owes_nothing_to_a_hidden_card():
    rng, checked, kinds = Random(3), set(), 0
    games = [*random_decisions(31, 25, hands=1), *(game for game, _ in club_decisions(31, 60))]
    for game in games:
        view = view_of(game)
        usual = [
            each for each in view.legal if isinstance(each, Pass | Order | Call | Play | Discard)
        ]
        if len(usual) < 2 or not view.cards:
            continue
        move, over = rng.sample(usual, 2)
        words = explain(view, move, over)
        other = with_unseen_cards_reshuffled(game, game.turn, rng)
        assert explain(view_of(other), move, over) == words and len(words) < 800
        for kind, (pattern, holds) in enumerate((known := claims(game, move, over)).items()):
            if found := re.search(pattern, words.lower()):
                assert holds(*found.groups()), (pattern, words)
                checked.add(kind)
        kinds = len(known)
    assert checked == set(range(kinds))
