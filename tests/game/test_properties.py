"""What holds in every game, over seeded random play under random house rules."""

import json
from functools import cache
from itertools import islice
from random import Random

import pytest

from euchre.actions import Call, Discard, Order, Pass, Play, Redeal, read_action
from euchre.cards import PACK, SUITS
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.legality import IllegalMove
from euchre.narration import Narrator
from euchre.players import simple
from euchre.scoring import Outcome
from euchre.seats import SEATS
from tests.support.games import eventful_states, random_rules, with_unseen_cards_reshuffled

NARRATOR = Narrator("ABCD")


@cache
def games():
    """Every state of each game. One that would never end is cut short, and fails below."""
    rngs = map(Random, range(250))
    return [list(islice(eventful_states(rng, random_rules(rng)), 2000)) for rng in rngs]


def states():
    return [state for game in games() for state in game]


def hands():
    return [hand for game in games() for hand in game[-1].hands]


def test_the_random_games_reach_every_kind_of_hand():
    public = [hand.public for hand in hands()]
    assert {hand.result.outcome for hand in public} == set(Outcome)
    assert {hand.contract.players for hand in public if hand.contract} == {2, 3, 4}
    assert {hand.went_under for hand in public} == {None, *SEATS}
    assert {hand.cut for hand in public} == {None, True, False}


def test_every_game_ends_exactly_when_its_rules_say():
    for *_, before, game in games():
        counted = sum(not isinstance(hand.moves[-1].action, Redeal) for hand in game.hands)
        if game.rules.hands:
            assert counted == game.rules.hands
        else:
            assert max(before.score) < game.rules.points <= max(game.score)


def test_one_seat_always_has_a_legal_move_until_the_hand_is_over():
    for game in states():
        able = [seat for seat in SEATS if game.hand.legal(seat)]
        assert able == ([] if game.hand.public.result else [game.turn])


def test_the_simple_player_always_finds_a_legal_move():
    for game in states()[::3]:
        if game.turn is not None:
            view = game.seat_view(game.turn)
            assert simple.choose(view) in view.legal


def test_every_card_is_always_in_exactly_one_place():
    for game in states():
        hand, public = game.hand, game.hand.public
        if public.upcard:
            cards = [card for held in hand.held for card in held] + list(hand.buried)
            cards += [card for trick in (*public.tricks, public.trick) for _, card in trick]
            cards += [hand.discard] * bool(hand.discard) + [public.upcard] * (not public.picked_up)
            assert sorted(cards) == sorted(PACK)


def score_from_the_log(hand):
    """The hand's points, from the text of its moves and none of the engine's logic."""
    rules, log = hand.public.rules, [(seat, str(action).split()) for seat, action in hand.moves]
    last, points = log[-1][0], [0, 0]
    misplayed = hand.public.result.outcome in (Outcome.RENEGE, Outcome.OUT_OF_TURN)
    bids = [move for move in log[: len(log) - misplayed] if move[1][0] in ("order", "call")]
    if not bids:
        points[1 - last % 2] = 2 * misplayed
        return points
    ((maker, words),) = bids
    makers, alone = maker % 2, "alone" in words
    lone_defence = any(words[0] == "defend" for _, words in log)
    euchre = 4 if lone_defence else rules.euchred_loner if alone else 2
    if misplayed:
        points[1 - last % 2] = euchre if last % 2 == makers else 2 + 2 * alone
        return points
    trump = words[1][0] if words[0] == "call" else hand.public.upcard.code[1]
    ladder = ["J" + trump, "J" + dict(zip("shcd", "cdsh", strict=True))[trump]]
    ladder += [rank + trump for rank in "AKQT9"]
    plays = [(seat, words[1]) for seat, words in log if words[0] == "play"]
    size, taken = 4 - alone - lone_defence, 0
    assert len(plays) == 5 * size
    for start in range(0, len(plays), size):
        players = {card: seat for seat, card in plays[start : start + size]}
        order = ladder + [rank + plays[start][1][1] for rank in "AKQJT9"]
        taken += next(players[card] for card in order if card in players) % 2 == makers
    if taken < 3:
        points[1 - makers] = euchre
    else:
        points[makers] = 1 if taken < 5 else 2 + 2 * alone
    return points


def test_the_score_agrees_with_an_independent_count():
    for *_, game in games():
        by_hand = [score_from_the_log(hand) for hand in game.hands]
        assert [list(hand.public.result.added_to((0, 0))) for hand in game.hands] == by_hand
        assert game.score == tuple(map(sum, zip(*by_hand, strict=True)))


def answer(game, seat, action):
    """All that this seat learns by trying a move."""
    try:
        after = game.after(seat, action)
    except IllegalMove as refusal:
        return type(refusal), str(refusal)
    return after.public_view(), after.seat_view(seat)


@pytest.mark.slow
def test_reshuffling_unseen_cards_changes_no_view_narration_or_refusal():
    rng = Random(0)
    for game in rng.sample([game for game in states() if game.hand.public.upcard], 1200):
        spectated = with_unseen_cards_reshuffled(game, None, rng)
        assert spectated.public_view() == game.public_view()
        assert NARRATOR.story(spectated.hand.public) == NARRATOR.story(game.hand.public)
        assert repr(spectated) == repr(game)

        seat = rng.choice([*SEATS, *[game.turn or 0] * 4])
        other = with_unseen_cards_reshuffled(game, seat, rng)
        assert other.seat_view(seat) == game.seat_view(seat)
        cards = [*game.hand.held[seat][:2], *rng.sample(PACK, 2)]
        tries = [Pass(), Order(), Call(rng.choice(SUITS)), Redeal(), Discard(cards[-1])]
        for action in (*tries, *map(Play, cards)):
            assert answer(other, seat, action) == answer(game, seat, action)


def test_the_narration_names_no_card_that_was_not_shown():
    for hand in hands():
        public, named = hand.public, set()
        Narrator("ABCD", lambda card, named=named: str(named.add(card))).story(public)
        shown = {public.upcard, *(m.action.card for m in hand.moves if isinstance(m.action, Play))}
        bowers = (
            {f"J{suit.letter}" for suit in (public.trump, public.trump.next)}
            if public.trump
            else set()
        )
        assert {card.code for card in named - shown} <= bowers


def test_a_game_stored_as_text_replays_to_the_same_state():
    for *_, game in games():
        log = [
            [hand.shuffle.as_text(), [[seat, str(action)] for seat, action in hand.moves]]
            for hand in game.hands
        ]
        rules, dealer, log = json.loads(json.dumps([game.rules.as_dict(), game.first_dealer, log]))
        restored = Game(HouseRules(**rules), dealer)
        for shuffle, moves in log:
            restored = restored.deal(Shuffle.from_text(shuffle))
            for seat, text in moves:
                restored = restored.after(seat, read_action(text))
        assert restored == game


def test_a_finished_game_gives_back_the_state_before_each_decision():
    for game in games()[:20]:
        final = game[-1]
        revisited = [state for n in range(len(final.hands)) for state, _ in final.decisions(n)]
        assert revisited == [state for state in game if state.turn is not None]
