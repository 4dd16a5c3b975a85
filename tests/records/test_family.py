"""How the other games are written in a record, and what the commands make of them."""

import json

import pytest

from euchre.records.egn_writer import write_records
from euchre.refusal import Refusal
from tests.game.positions import MIXED, SIX, STRONG, TRIO, at, blind, played_out
from tests.records.notation import deal, final_game, only, record, saved

BEST = {"partners_best": True}


def written(game):
    names = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")[: game.rules.players]
    return json.loads(*write_records(played_out(game), names, title=""))


def bidding(document):
    return document["deals"][0]["phases"][0]


def over_the_benny(calls, hands=None, **more):
    turned = deal(calls, "", hands, **more)
    turned["initialState"]["upCard"] = "B"
    return record(turned, ruleset={"joker": True})


def gave(*cards, tricks="", hands=MIXED, **more):
    """Bo orders alone, Di gives the first of these cards, and Bo discards any second."""
    exchanges = [
        {"sender": sender, "receiver": 1, "cards": [card]}
        for sender, card in zip((3, 1), cards, strict=False)
    ]
    lone = deal("Order", tricks, hands, isAlone=True, cardExchanges=exchanges, **more)
    return record(lone, ruleset=BEST)


def test_six_handed_rules_are_written_in_the_ruleset():
    ruleset = written(at(SIX, "order", players=6, joker=True, points=1))["metadata"]["ruleset"]
    expected = {"num_players": 6, "min_rank": 7, "joker": True, "loner_march_score": 5}
    assert ruleset.items() >= expected.items()


def test_a_blind_call_is_the_only_call():
    document = written(blind(STRONG, "call clubs, alone", points=1))
    assert document["deals"][0]["initialState"]["upCard"] == "B"
    assert (bidding(document)["calls"], bidding(document)["isAlone"]) == (["c"], True)


def test_no_trump_is_the_call_n():
    game = at(MIXED, "pass, " * 4 + "call no trump", no_trump=True, points=1)
    assert bidding(written(game))["calls"][-1] == "n"


def test_partners_best_is_two_exchanges():
    game = at(MIXED, "order alone, discard 9c, give Jh, discard Th", points=1, **BEST)
    assert bidding(written(game))["cardExchanges"] == [
        {"sender": 3, "receiver": 1, "cards": ["Jh"]},
        {"sender": 1, "receiver": 1, "cards": ["Th"]},
    ]


def test_three_scores_go_in_the_description_and_come_out_of_replay(euchre):
    document = written(at(TRIO, "order", players=3, score=(4, 8, 1)))
    metadata = document["metadata"]
    assert (metadata["initialScore"], "finalScore" in metadata) == ([0, 0], False)
    assert metadata["description"] == "The three scores: initialScore=4-8-1, finalScore=4-11-1."
    summary = json.loads(euchre("replay", "-", "--json", stdin=saved(document)).out)
    assert (summary["score"], summary["winner"], summary["warnings"]) == ([4, 11, 1], 1, [])
    told = euchre("replay", "-", stdin=saved(document)).out
    assert told.endswith("Score: Ann 4, Bo 11, Cy 1.\n\nBo wins.\n")


def test_an_unrecorded_gift_is_whatever_makes_the_makers_play_legal():
    assert final_game(gave(tricks="Kh Jd Qh")).hand.given.code == "Kh"


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (gave("Ks"), "Ks cannot be given. It is not among the cards of Di."),
        (gave("Js"), "Js cannot be given"),
        (gave("Jh", "Kh"), "Di holds it"),
        (gave("Jh", "Ah", tricks="Ah"), "already been discarded"),
        (gave(tricks="Jh Jd Qh / Kh Ks 9h"), 'Bo may not "play Kh"'),
        (over_the_benny("Pass"), "You turned up the Benny"),
        (over_the_benny("c", aloneDefender=1), "cannot defend alone"),
        (
            record(deal(tricks="", isAlone=True), players=[], ruleset={"num_players": 2}),
            "nobody has a partner",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_breaks_their_rules_is_refused(document, words):
    with pytest.raises(Refusal) as refused:
        final_game(document)
    assert words in str(refused.value)


@pytest.fixture
def advise(euchre):
    return lambda position, player="simple": json.loads(
        euchre("advise", "--player", player, stdin=saved(position)).out
    )


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (over_the_benny(""), "call diamonds"),
        (over_the_benny("c", only(0, STRONG)), "alone"),
        (over_the_benny("c", only(0, STRONG), isAlone=False), "discard B"),
        (gave(hands=only(3, MIXED)), "give Jh"),
        (gave("Jh", hands=only(1, MIXED)), "discard Jh"),
        (
            record(deal("Pass " * 4, "", only(1, MIXED)), ruleset={"allow_no_trump": True}),
            "call no trump alone",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_advise_offers_the_moves_of_every_game(advise, position, move):
    answer = advise(position)
    moves = [option["move"] for option in answer["options"]]
    assert move in moves and moves[0] == answer["move"]


def test_a_maker_is_not_advised_on_a_gift_that_had_to_be_guessed(advise):
    assert "any cards it exchanged" in advise(gave(hands=only(1, MIXED)))["error"]


def test_the_expert_advises_on_other_games(advise):
    assert "not seen your cards" in advise(over_the_benny(""), "expert")["reason"]
    assert advise(gave(hands=only(3, MIXED)), "expert")["move"].startswith("give")
