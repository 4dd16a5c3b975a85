"""What holds in every game, over seeded random play of every game in the family."""

import json
from functools import cache
from itertools import islice
from random import Random

import pytest

from euchre.actions import Call, Discard, Give, GoAlone, Order, Pass, Play, Redeal, read_action
from euchre.cards import ALL_CARDS, BENNY, NO_TRUMP, Suit
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.legality import IllegalMove
from euchre.narration import Narrator
from euchre.players import simple
from euchre.scoring import Outcome
from euchre.views import Phase
from tests.support.games import any_rules, eventful_states, with_unseen_cards_reshuffled


def story(game, **more):
    return Narrator("ABCDEF"[: game.rules.players], **more).story(game.hand.public)


@cache
def games():
    """Every state of each game. One that would never end is cut short, and fails below."""
    rngs = map(Random, range(300))
    return [list(islice(eventful_states(rng, any_rules(rng)), 2000)) for rng in rngs]


def states():
    return [state for game in games() for state in game]


def hands():
    return [hand for game in games() for hand in game[-1].hands]


def test_the_random_games_reach_every_kind_of_hand():
    public = [hand.public for hand in hands()]
    assert {hand.result.outcome for hand in public} == set(Outcome)
    made = [hand for hand in public if hand.contract]
    assert {(hand.rules.players, hand.contract.players) for hand in made} == {
        *((2, 2), (3, 3), (4, 2), (4, 3), (4, 4), (6, 4), (6, 6))
    }
    assert {hand.trump for hand in made} == set(Suit)
    assert {hand.rules.players for hand in made if hand.benny_turned_up} == {2, 3, 4, 6}
    assert {hand.went_under for hand in public} == {None, 0, 1, 2, 3}
    assert {hand.cut for hand in public} == {None, True, False}
    assert {game.hand.public.phase for game in states()} == set(Phase)


def test_every_hand_ends():
    assert all(game[-1].over for game in games())
    # The longest: a cut, twelve bids and thirty cards.
    assert all(hand.public.result and len(hand.moves) <= 43 for hand in hands())


def test_every_game_ends_exactly_when_its_rules_say():
    def decided(game):
        leader, runner_up, *_ = sorted(game.score, reverse=True)
        return leader >= game.rules.points and leader > runner_up + game.rules.win_by_two

    for *earlier, game in games():
        counted = sum(not isinstance(hand.moves[-1].action, Redeal) for hand in game.hands)
        if game.rules.hands:
            assert counted == game.rules.hands
        else:
            assert decided(game) and not any(map(decided, earlier[::4] + earlier[-1:]))
            assert game.score[game.winner] == max(game.score)


def test_one_seat_always_has_a_legal_move_until_the_hand_is_over():
    for game in states():
        able = [seat for seat in game.variant.seats if game.hand.legal(seat)]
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
            cards += [*hand.face_down, *filter(None, (hand.discard, hand.makers_discard))]
            cards += [public.upcard] * (not public.picked_up)
            assert sorted(cards) == sorted(game.variant.cards)


def score_from_the_log(rules, hand):
    """The hand's points, from the text of its moves and none of the engine's logic."""
    log = [(seat, str(action).split()) for seat, action in hand.moves]
    players, sides = rules.players, 3 if rules.players == 3 else 2

    def to_all_but(seat, points):
        return [points * (side != seat % sides) for side in range(sides)]

    misplayed = hand.public.result.outcome in (Outcome.RENEGE, Outcome.OUT_OF_TURN)
    last, log = log[-1][0], log[: len(log) - misplayed]
    bids = [move for move in log if move[1][0] in ("order", "call")]
    if not bids:
        return to_all_but(last, 2 * misplayed)
    ((maker, words),) = bids

    def to_makers(points):
        return [points * (side == maker % sides) for side in range(sides)]

    alone = "alone" in words or (maker, ["alone"]) in log
    lone_defence = any(words[0] == "defend" for _, words in log)
    euchre = 4 if lone_defence else rules.euchred_loner if alone else 2
    march = {2: 2, 3: 3, 4: 4 if alone else 2, 6: 5 if alone else 2}[players]
    if misplayed:
        return to_all_but(maker, euchre) if (last - maker) % sides == 0 else to_makers(march)
    trump = words[1][0] if words[0] == "call" else hand.public.upcard.code[1]
    ladder = ["B", "J" + trump, "J" + dict(zip("shcdn", "cdshn", strict=True))[trump]]
    ladder += [rank + trump for rank in "AKQT987"]
    plays = [(seat, words[1]) for seat, words in log if words[0] == "play"]
    size, taken = players - alone * (2 if players == 6 else 1) - lone_defence, 0
    assert len(plays) == 5 * size
    for start in range(0, len(plays), size):
        trick = {card: seat for seat, card in plays[start : start + size]}
        order = ladder + [rank + plays[start][1][-1] for rank in "AKQJT987"]
        taken += (next(trick[card] for card in order if card in trick) - maker) % sides == 0
    return to_all_but(maker, euchre) if taken < 3 else to_makers(1 if taken < 5 else march)


def test_the_score_agrees_with_an_independent_count():
    for *_, game in games():
        by_hand = [score_from_the_log(game.rules, hand) for hand in game.hands]
        results, nil = [hand.public.result for hand in game.hands], game.variant.no_score
        assert [list(result.added_to(nil)) for result in results] == by_hand
        assert game.score == tuple(map(sum, zip(*by_hand, strict=True)))


def answer(game, seat, action):
    """All that this seat learns by trying a move, other than cards that the move earns it."""
    try:
        after = game.after(seat, action)
    except IllegalMove as refusal:
        return type(refusal), str(refusal)
    blind = game.hand.public.phase is Phase.BLIND_CALL
    return after.public_view(), None if blind else after.seat_view(seat)


@pytest.mark.slow
def test_reshuffling_unseen_cards_changes_no_view_narration_or_refusal():
    rng, dealt = Random(0), [game for game in states() if game.hand.public.upcard]
    secretive = [
        game
        for game in dealt
        if game.hand.face_down or (game.hand.given and not game.hand.public.tricks)
    ]
    for game in (*rng.sample(dealt, 900), *secretive):
        spectated = with_unseen_cards_reshuffled(game, None, rng)
        assert spectated.public_view() == game.public_view()
        assert story(spectated) == story(game)
        assert repr(spectated) == repr(game)

        seat = rng.choice([*game.variant.seats, *[game.turn or 0] * 4])
        other = with_unseen_cards_reshuffled(game, seat, rng)
        assert other.seat_view(seat) == game.seat_view(seat)
        cards = [*(game.hand.held[seat] or game.hand.face_down)[:2], *rng.sample(ALL_CARDS, 2)]
        tries = [Pass(), Order(), Call(rng.choice(list(Suit))), Redeal(), GoAlone()]
        for action in (*tries, Discard(cards[0]), Give(cards[0]), *map(Play, cards)):
            assert answer(other, seat, action) == answer(game, seat, action)


def test_the_narration_names_no_card_that_was_not_shown():
    for game in states():
        hand, public, named = game.hand, game.hand.public, set()
        if public.result or not public.tricks:
            story(game, show=lambda card, named=named: str(named.add(card)))
        shown = {public.upcard, *(m.action.card for m in hand.moves if isinstance(m.action, Play))}
        ranking = set()
        if public.trump not in (None, NO_TRUMP):
            ranking = {BENNY.code, f"J{public.trump.letter}", f"J{public.trump.next.letter}"}
        assert {card.code for card in named - shown} <= ranking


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
