import json
from pathlib import Path

import pytest

from euchre.refusal import Refusal
from tests.game.positions import MIXED, TWO_POOR
from tests.records.notation import TRICKS, deal, final_game, only, record, saved
from tests.support.shared import SHARED, needs_shared

EGN = SHARED / "egn"
PASSES = "Pass Pass Pass Pass"


@pytest.fixture
def replay(euchre):
    def run(document, *options):
        Path("game.egn").write_bytes(saved(document))
        return euchre("replay", "game.egn", *options)

    return run


@needs_shared
def test_every_published_game_reaches_its_score(euchre):
    reached = {}
    for path in (EGN / "games").iterdir():
        summary = json.loads(euchre("replay", path, "--json").out)
        reached[path.name] = {"deals": summary["deals"], "score": summary["score"]}
        assert summary["warnings"] == []
    assert reached == json.loads((EGN / "expected.json").read_text())


@needs_shared
def test_the_published_renege_is_refused_with_deal_trick_and_card(euchre):
    status, out, err = euchre("replay", EGN / "illegal" / "renege.egn")
    assert (status, out) == (1, "")
    assert err.startswith('euchre: Deal 1 (dealNumber 0), trick 1: p3 may not "play Qd". Clubs')
    assert 'trick 3: p4 may not "play Qs"' in err


def test_a_record_of_only_the_cards_played_is_narrated(replay):
    status, out, _ = replay(record(deal(), title="Final", initialScore=[3, 9]))
    assert status == 0
    assert out.startswith(
        "Final\nHouse rules: standard.\nScore at the start: Ann & Cy 3, Bo & Di 9.\n\nDeal 1\n"
        "Ann deals and turns up 9♥ hearts.\nBo orders up hearts.\n"
    )
    assert out.endswith("1 point to Bo & Di.\nScore: Ann & Cy 3, Bo & Di 10.\n\nBo & Di win.\n")


def test_the_narration_is_utf_8_whatever_the_locale(piped, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    with piped("replay", "-") as program:
        assert "9♥ hearts" in program.communicate(json.dumps(record(deal())))[0]


def test_a_tie_is_told(replay):
    out = replay(record(deal(), initialScore=[1, 0], ruleset={"num_deals": 1})).out
    assert out.endswith("The game is tied.\n")


def test_the_json_says_what_was_reached_and_what_is_doubtful(euchre):
    document = record(deal(tricks="As Ks"), deal(), finalScore=[2, 1])
    assert json.loads(euchre("replay", "-", "--json", stdin=saved(document)).out) == {
        "deals": 2,
        "score": [0, 1],
        "players": ["Ann", "Bo", "Cy", "Di"],
        "over": False,
        "winner": None,
        "warnings": [
            "Deal 1 (dealNumber 0) is unfinished and scores nothing.",
            "The record's finalScore is 2-1, but its play gives 0-1.",
        ],
    }


@pytest.mark.parametrize("deals", [[], [{**deal(), "phases": []}], [deal("Pass", "")]])
def test_a_record_may_stop_before_any_card_is_played(replay, deals):
    assert replay(record(*deals)).out.endswith("The record stops before the game ends.\n")


def test_a_file_that_cannot_be_read_is_one_line(euchre):
    assert euchre("replay", "no.egn").err.startswith("euchre: Cannot read no.egn: No such file")


def test_a_discard_by_a_dealer_who_sits_out_is_passed_over():
    game = final_game(record(deal("Pass Order", "As Ks Tc", isAlone=True, discard="9c")))
    assert len(game.hand.public.tricks) == 1


def test_the_unrecorded_discard_is_whatever_makes_the_dealers_play_legal():
    assert final_game(record(deal(hands=MIXED, tricks="Ac Qc Tc 9s"))).hand.discard.code == "9c"


def ended(seat, move):
    return {"callAnnotations": {"0": [f"The deal ends here: seat {seat}, {move}"]}}


@pytest.mark.parametrize(
    ("illegal", "words"),
    [
        (
            deal(tricks="Ah Ks Jh Qh / Td 9s As Jd"),
            'trick 1: Cy may not "play Ks". Hearts were led',
        ),
        (deal(tricks="Ah Ks", hands=MIXED), "your J♦ is a heart: it is the left bower"),
        (deal(tricks="As Ks Tc Qd", hands=MIXED), 'trick 1: Ann may not "play Qd". Spades were'),
        (deal(tricks="Ac Qc Tc 9s / As Kc", hands=MIXED), 'trick 2: Cy may not "play Kc"'),
        (deal(tricks="As Ks Tc 9s / As"), 'trick 2: Bo may not "play As". It has already been'),
        (deal(tricks="Ks", hands=MIXED), 'Bo may not "play Ks". Cy holds it.'),
        (deal(tricks="Js", hands=MIXED), "It is not among the cards of Bo."),
        (deal(tricks="9h"), 'Bo may not "play 9h". Ann holds it.'),
        (deal(f"{PASSES} s", "9h"), "It is the upcard, and was not picked up."),
        (deal(discard="9s"), 'trick 1: Ann may not "play 9s". It has already been discarded.'),
        (deal(discard="As", hands=MIXED), "As cannot be discarded. Bo holds it."),
        (deal(f"{PASSES} s", "", discard="9c"), "the upcard was not ordered up"),
        (deal(hands="9h"), "9h is dealt twice"),
        (deal(tricks="As Ks Tc / Ac"), "trick 1: 4 cards are due, not 3"),
        (deal(isAlone=True), "trick 1: 3 cards are due, not 4"),
        (deal(tricks=f"{TRICKS} / Js"), "trick 6: no cards can be played, since the hand is over"),
        (deal("Pass"), "trick 1: no cards can be played, since nobody has made trump"),
        (deal(f"{PASSES} n"), 'call 5: Bo may not "call no trump". This table does not play no'),
        (deal(cardExchanges=[{"sender": 3, "receiver": 1}]), "Di cannot give Bo a card"),
        (deal("Order Pass"), "call 2: the bidding is already over"),
        (deal(f"{PASSES} h"), 'call 5: Bo may not "call hearts". Hearts were turned down'),
        (deal(f"{PASSES} {PASSES}", ""), 'call 8: Ann may not "pass". The dealer is stuck'),
        (deal(tricks="", isAlone=True, aloneDefender=2), "seat 2 cannot defend alone"),
        (deal(cardExchanges=[{"receiver": 2}]), "Cy goes under with no turn to bid"),
        (deal("", "", TWO_POOR, cardExchanges=[{"receiver": 1}]), "does not play go under"),
        (deal("", "", **ended(1, "redeal")), "without that seat's playerCards"),
        (deal("", "", MIXED, **ended(1, "redeal")), "This table has no redeals"),
        (deal("", "", MIXED, **ended(1, "pass")), "neither a misplay nor a claim"),
        (
            deal(tricks="As 9c 9d Td / Ah Tc Qd Kd / Kh Qc Ad Kc", discard="Ac"),
            "however the cards that are not shown were dealt, somebody broke a rule",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_illegal_play_is_refused_where_it_happens(replay, illegal, words):
    status, out, err = replay(record(deal(), {**illegal, "dealNumber": 1}), "--json")
    assert (status, out) == (1, "")
    assert err.startswith("euchre: Deal 2 (dealNumber 1)")
    assert words in err


def test_a_renege_among_the_tricks_is_refused_even_where_misplays_are_penalised():
    description = "House rules beyond the ruleset: misplays=penalise."
    with pytest.raises(Refusal, match="Hearts were led"):
        final_game(record(deal(tricks="Ah Ks", hands=MIXED), description=description))


def test_the_house_rules_of_a_record_bind_its_bids():
    with pytest.raises(Refusal, match="Canadian loner"):
        final_game(record(deal("Pass Order"), ruleset={"canadian": True}))
    description = "House rules beyond the ruleset: must_hold_trump=true."
    with pytest.raises(Refusal, match="must hold a heart"):
        final_game(record(deal("Pass Order", "", only(2, MIXED)), description=description))


def test_a_deal_after_the_game_is_over_is_refused():
    with pytest.raises(Refusal, match=r"Deal 2 .*already over, at 0-10"):
        final_game(record(deal(), deal(), initialScore=[0, 9]))


# Bo holds the five best trumps, and passes.
BLUNDER = deal(
    f"{PASSES} Pass c",
    "Jh 9d Th 9s / Jd Qc Td Tc / As Ac Ts Ah / Kd 9c Kh Kc / Ks Qd Qs Qh",
)


def test_a_review_points_out_a_plain_mistake(replay):
    lines = replay(record(BLUNDER), "--review").out.splitlines()
    assert any(
        line.startswith('  First round of bidding: Bo chose "pass", and "order') for line in lines
    )


def test_a_review_judges_only_choices_made_from_cards_that_the_record_shows(replay):
    lone = deal(isAlone=True, tricks="As Ks 9s / Ad Qs Qd / Ac Qc 9c / Ah Jd 9h / Kc Qh Th")
    verdicts = json.loads(replay(record(lone, deal(tricks="As")), "--review", "--json").out)[
        "review"
    ]
    judged = {(each["deal"], each["seat"], each["made"].split()[0]) for each in verdicts}
    assert judged == {(1, 0, "play"), (1, 1, "order"), (1, 1, "play"), (1, 2, "play")}


def test_points_lost_are_the_sum_of_each_seats_costs(replay):
    summary = json.loads(replay(record(BLUNDER), "--review", "--json").out)
    costs = [[each["cost"] for each in summary["review"] if each["seat"] == s] for s in range(4)]
    assert summary["points_lost"] == pytest.approx(list(map(sum, costs)), abs=0.01)
    assert summary["points_lost"][1] > 1
