"""What we write, over seeded random games of every game in the family."""

import json
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from random import Random

import pytest
from jsonschema import Draft7Validator

from euchre.actions import Redeal
from euchre.house_rules import HouseRules
from euchre.records.egn_reader import read_record
from euchre.records.egn_writer import write_records
from euchre.records.referee import position, replay
from euchre.refusal import Refusal
from euchre.scoring import Outcome
from euchre.views import Phase
from tests.game.positions import MIXED, at, by
from tests.records.notation import final_game, record, saved
from tests.support.games import any_rules, eventful_states
from tests.support.shared import SHARED, needs_shared

NAMES = ("Ann", 'B "o"\n', "🃏" * 70, "\ud800", "Ed", "Flo")


def random_game(seed, rules=None):
    rng = Random(seed)
    *_, game = eventful_states(rng, rules or any_rules(rng))
    return game


@cache
def written():
    games = map(random_game, range(200))
    date = datetime(2026, 1, 2, 3, 4, tzinfo=UTC)
    return [
        (game, *write_records(game, NAMES[: game.rules.players], title="T" * 200, date=date))
        for game in games
    ]


@cache
def long_game():
    game = random_game(1, HouseRules(hands=100, farmers_hand=True, ace_no_face=True))
    return game, write_records(game, NAMES[:4], title="")


def facts(hand):
    """All but the cut and the order of the pack, which a record does not hold."""
    public = replace(hand.public, rules=None, cut=None)
    moves = hand.moves[hand.public.cut is not None :]
    return public, moves, [set(cards) for cards in (*hand.dealt.hands, *hand.held, hand.buried)]


def test_the_games_written_hold_everything_that_the_format_finds_hard():
    hands = [hand.public for game, _ in written() for hand in game.hands]
    assert {hand.result.outcome for hand in hands} == set(Outcome)
    assert {hand.contract.players for hand in hands if hand.contract} == {2, 3, 4, 6}
    assert {hand.rules.players for hand in hands if hand.benny_turned_up} == {2, 3, 4, 6}
    assert any(hand.partner_gave and hand.went_under is not None for hand in hands)
    assert {hand.went_under for hand in hands} == {None, 0, 1, 2, 3}
    assert any(hand.result.outcome is Outcome.OUT_OF_TURN and not hand.contract for hand in hands)


@needs_shared
@pytest.mark.slow
def test_records_pass_the_published_schema():
    schema = Draft7Validator(json.loads((SHARED / "egn" / "egn-schema-v1.json").read_text()))
    for text in (*(text for _, text in written()), *long_game()[1]):
        schema.validate(json.loads(text))


@pytest.mark.slow
def test_a_record_replays_to_the_same_hands_rules_and_score():
    for game, text in written():
        record = read_record(text.encode())
        again = replay(record)[-1].game
        assert list(map(facts, again.hands)) == list(map(facts, game.hands))
        assert (again.score, record.final_score, again.over) == (game.score, game.score, True)
        points = 10 if game.rules.hands else game.rules.points
        assert again.rules == replace(game.rules.in_force, offer_cut=False, points=points)


@pytest.mark.slow
def test_a_record_replays_to_the_same_score_with_its_hidden_cards_left_out():
    rng = Random(0)
    for game, text in written():
        document = json.loads(text)
        for hand, deal in zip(game.hands, document["deals"], strict=True):
            bidding = deal["phases"][0]
            if hand.public.result.cause is None:
                hands = deal["initialState"]["playerCards"]
                hands[:] = [rng.sample(cards, rng.choice((0, 0, 2, 5))) for cards in hands]
                bidding.pop("discard", None)
                for exchange in bidding.get("cardExchanges", []):
                    exchange["cards"] = exchange["cards"][: rng.choice((0, 3))]
        assert final_game(document).score == game.score


def stopped_at(deal, view):
    """The deal as far as this view has seen it, with nothing that its seat does not know."""
    deal, hand = deepcopy(deal), view.hand
    state, whole = deal["initialState"], deal["phases"][0]
    state["playerCards"] = [
        cards * (n == view.seat) for n, cards in enumerate(state["playerCards"])
    ]
    bidding = {"type": whole["type"], "calls": whole["calls"][: len(hand.bids)]}
    if hand.phase is not Phase.ALONE:
        bidding["isAlone"] = bool(hand.contract and hand.contract.alone)
    exchanges = whole.get("cardExchanges", [])
    made = exchanges[:2] * (hand.went_under is not None)
    if hand.partner_gave:
        made += exchanges[-2 : -1 if hand.phase is Phase.DISCARD else None]
    bidding["cardExchanges"] = [
        {**each, "cards": each["cards"] * (view.seat in (each.get("sender"), each["receiver"]))}
        for each in made
    ]
    if view.seat == hand.dealer and hand.dealer_discarded:
        bidding["discard"] = whole["discard"]
    if (hand.phase in (Phase.GIVE, Phase.PLAY) or hand.partner_gave) and "aloneDefender" in whole:
        bidding["aloneDefender"] = whole["aloneDefender"]
    tricks = [[card.code for _, card in trick] for trick in (*hand.tricks, hand.trick)]
    return {**deal, "phases": [bidding, {"type": "TRICK_PLAY", "tricks": tricks}]}


@pytest.mark.slow
def test_a_record_that_stops_at_a_decision_gives_exactly_that_seats_view():
    rng, phases, claims = Random(0), set(), 0
    for game, text in written()[:80]:
        document = json.loads(text)
        for before, _ in game.decisions(0):
            view = before.seat_view(before.turn)
            if view.hand.phase is Phase.CUT or (view.hand.tricks and rng.random() < 0.9):
                continue
            stopped = record(stopped_at(document["deals"][0], view), **document["metadata"])
            found = position(read_record(saved(stopped)))
            assert found == replace(view, hand=replace(view.hand, rules=found.hand.rules, cut=None))
            phases.add(view.hand.phase)
            claims += Redeal() in view.legal
    assert claims and phases == set(Phase) - {Phase.CUT, Phase.OVER}


def test_a_game_of_over_a_hundred_deals_is_written_in_parts_that_join_up():
    game, texts = long_game()
    first, second = (read_record(text.encode()) for text in texts)
    assert (len(first.deals), len(second.deals)) == (100, len(game.hands) - 100)
    assert replay(first)[-1].game.score == first.final_score == second.opening_score
    ending = replay(second)[-1].game
    assert (ending.score, ending.over) == (game.score, True)


def test_a_misplay_is_a_comment_on_a_deal_that_other_readers_find_legal_and_unfinished():
    game = by(at(MIXED, "order, discard 9c, Ah", misplays="penalise", points=2), 2, "play Ks")
    document = json.loads(*write_records(game, "ABCD", title="Renege"))
    assert (
        document["metadata"]["description"] == "House rules beyond the ruleset: misplays=penalise."
    )
    assert document["metadata"]["finalScore"] == [0, 2]
    play = document["deals"][0]["phases"][1]
    assert play["tricks"] == [["Ah"]]
    assert play["playAnnotations"] == {
        "1": [
            "The deal ends here: seat 2, play Ks",
            "Renege! C played Ks while able to follow hearts. 2 points to B & D.",
        ]
    }


@pytest.mark.parametrize("moves", ["", "pass, " * 8])
def test_a_live_game_is_never_written(moves):
    with pytest.raises(Refusal, match="not over"):
        write_records(at(MIXED, moves, stick_the_dealer=False), NAMES[:4], title="")


def places(node):
    """Each container in a document with each of its keys."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


@pytest.mark.slow
def test_a_damaged_record_is_read_or_refused_and_never_a_fault():
    rng, refused = Random(0), 0
    junk = [None, "", [], {}, True, -1, 0, 1, 2, 3, 2.5, "Pass", "Order", "s", "Xx", "R", ["9s"]]
    junk += ["B", "n", "7s", 5, 6, {"sender": 0, "receiver": 2}]
    for _ in range(1000):
        document = json.loads(rng.choice(written())[1])
        document["deals"] = [rng.choice(document["deals"])]
        for _ in range(rng.randint(1, 3)):
            everywhere = list(places(document))
            (node, key), (other, other_key) = rng.sample(everywhere, 2)
            if rng.random() < 0.4 and node is not document:
                del node[key]
            elif node is not document:
                node[key] = deepcopy(rng.choice([other[other_key], rng.choice(junk)]))
        try:
            replay(read_record(saved(document)))
        except Refusal:
            refused += 1
    assert 300 < refused < 900
