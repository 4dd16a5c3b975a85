import json

import pytest

from euchre.players.levels import LEVELS
from tests.game.positions import FARMER, MIXED, STRONG
from tests.records.notation import deal, only, record, saved

OPENING = record(deal("", "", only(1, STRONG)))
FORCED = record(deal(tricks="Ah", hands=only(2, MIXED)))


@pytest.fixture
def advise(euchre):
    def run(*lines, options=("--player", "simple")):
        typed = b"\r\n".join(line if isinstance(line, bytes) else saved(line) for line in lines)
        status, out, _ = euchre("advise", *options, stdin=typed)
        return status, [json.loads(line) for line in out.splitlines()]

    return run


def test_the_expert_goes_alone_on_five_sure_tricks(advise):
    status, (answer,) = advise(OPENING, options=())
    assert (status, answer["move"]) == (0, "order alone")
    assert answer["options"][0] == {"move": "order alone", "points": 4, "error": 0}
    assert answer["reason"]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_follows_trump_with_the_left_bower(advise, level):
    assert advise(FORCED, options=("--player", level))[1][0]["move"] == "play Jd"


def test_the_same_position_and_seed_give_the_same_answer_anywhere_in_the_stream(advise):
    position = record(deal(tricks="As", hands=only(2, MIXED)))
    _, (first, _, again) = advise(position, OPENING, position, options=("--seed", "7"))
    assert first == again != advise(position, options=("--seed", "8"))[1][0]


@pytest.mark.parametrize(
    ("position", "ruleset", "kinds"),
    [
        (deal("Pass Pass Pass Pass", "", only(1, MIXED)), {}, {"pass", "call"}),
        (deal("Order", "", only(0, MIXED), aloneDefender=-1), {}, {"discard"}),
        (deal("Order", "", only(1, MIXED)), {}, {"play"}),
        (
            deal("Order", "", only(2, MIXED), isAlone=True),
            {"defend_alone": True},
            {"pass", "defend"},
        ),
        (deal("", "", only(1, FARMER)), {"farmers": True}, {"pass", "order", "redeal"}),
        (deal("", "", only(1, FARMER)), {"go_under": True}, {"pass", "order", "under"}),
    ],
)
def test_the_decision_is_that_of_the_seat_whose_cards_are_given(advise, position, ruleset, kinds):
    _, (answer,) = advise(record(position, ruleset=ruleset))
    assert {option["move"].split()[0] for option in answer["options"]} == kinds


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"{oops", "not valid JSON"),
        (b"x" * 11_000_000, "over 5 MB"),
        (record(), "no deals"),
        (record(deal()), "The last deal is over"),
        (record(deal("Pass", "", only(1, MIXED))), "Seat 2 (Cy) is to decide: give its five"),
        (record(deal(tricks="As Ks Tc", hands=only(0, MIXED))), "give its discard"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_answered_with_an_error_and_the_stream_goes_on(advise, line, words):
    status, (error, answer) = advise(b"", line, FORCED)
    assert (status, error["line"], answer["move"]) == (1, 2, "play Jd")
    assert words in error["error"]


def test_each_answer_is_flushed_before_the_next_line_is_read(piped):
    with piped("advise") as program:
        for _ in range(2):
            print(json.dumps(FORCED), file=program.stdin, flush=True)
            assert json.loads(program.stdout.readline())["move"] == "play Jd"
