import json

import pytest

from euchre.house_rules import HouseRules
from euchre.records.egn_reader import read_record
from euchre.refusal import Refusal
from tests.records.notation import TRICKS, deal, final_game, record, saved

PLAIN = record(deal())
THREE_HANDED = {"players": [], "ruleset": {"num_players": 3}}


def complaint(data):
    with pytest.raises(Refusal) as refused:
        read_record(data if isinstance(data, bytes) else saved(data))
    return str(refused.value)


def reworded(old, new):
    assert old.encode() in saved(PLAIN)
    return saved(PLAIN).replace(old.encode(), new.encode())


@pytest.mark.parametrize("version", ["1.0.0", "1.1", "1.2", "1.3.2", "1.4", "1.5", "1.6.1"])
def test_versions_1_0_to_1_6_are_read(version):
    assert final_game(record(deal(), version=version)).score == (0, 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"upCard": "9h"', '"upCard": "NH", "kitty": ["", ""], "player_cards": [[], [], [], []]'),
        ('"upCard": "9h"', '"upCard": "9h", "playerCards": [["Xx", "Jx", "Xc", ""]]'),
        ('"phaseNumber": 1,', '"initialLead": 1, "playAnnotations": {"0": ["[?] Hm"]},'),
        ('"phaseNumber": 0,', '"discard": "Xx",'),
        ('"Order"', '"o"'),
        ('"Jh"', '"R"'),
        ('"Jd"', '"L"'),
        ('"Td"', '"10d"'),
        ('"Ann"', '{"name": "Ann", "playerIds": [{"id": "1", "source": "chat"}]}'),
        ('"initialScore": [0, 0]', '"date": "", "teamNames": ["Us", "Them"]'),
    ],
)
def test_every_spelling_that_the_format_allows_reads_alike(old, new):
    assert read_record(reworded(old, new)) == read_record(saved(PLAIN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_record_reads_the_same_however_it_was_saved(encoding):
    document = record(deal(), players=["Zoë®"])
    text = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)).names == ("Zoë®", "East", "South", "West")


def test_names_cannot_command_a_terminal():
    names = read_record(saved(record(players=["A\x1b[2J\nB", "\ud800", "C" * 99, "👩‍🎨"]))).names
    assert names == ("A [2J B", "East", "C" * 64, "👩‍🎨")


@pytest.mark.parametrize(
    ("ruleset", "rules"),
    [
        ({"std": False, "canadian": True}, {"stick_the_dealer": False, "canadian_loner": True}),
        ({"winning_score": 7, "num_deals": 0}, {"points": 7}),
        ({"winning_score": 0, "num_deals": 8}, {"hands": 8}),
        ({"loner_lead": "LEFT_OF_LONER"}, {"loner_lead": "left of loner"}),
        ({"loner_euchred_score": 3, "farmers": True}, {"euchred_loner": 3, "farmers_hand": True}),
        ({"joker": False, "min_rank": 9, "num_players": 4, "loner_march_score": 4}, {}),
        ({"joker": True, "min_rank": 8}, {"joker": True, "pack": 28}),
        (
            {"allow_no_trump": True, "partners_best": True},
            {"no_trump": True, "partners_best": True},
        ),
        ({"num_players": 6, "min_rank": 7, "loner_march_score": 5}, {"players": 6}),
        ({"num_players": 6, "go_under": True}, {"players": 6}),
    ],
)
def test_the_ruleset_becomes_house_rules(ruleset, rules):
    assert read_record(saved(record(ruleset=ruleset))).rules == HouseRules(**rules)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("fast_break", True),
        ("four_trick_tokens", True),
        ("min_rank", 6),
        ("loner_march_score", 5),
        ("shoot_the_moon", True),
    ],
)
def test_a_variant_that_we_do_not_play_is_refused_by_name(key, value):
    assert f"metadata.ruleset.{key}" in complaint(record(deal(), ruleset={key: value}))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (record(deal(), "EggDaCZzxAdkGIoJFA"), "Deal 2 is a packed deal"),
        (b"\x01\n\x14Euchre Game Notation", "binary EGN"),
        ({"fileType": "Euchre Match Notation"}, "a match (.emn)"),
        ({"name": "x"}, 'fileType is missing. It must be "Euchre Game Notation"'),
        ([1], "The record is [1]. It must be an object"),
        (b"", "not valid JSON at line 1, column 1"),
        (saved(PLAIN)[:-9], "not valid JSON at line 1"),
        (record(version="2.0"), 'version is "2.0". It must be from 1.0 to 1.6'),
        (record(initialScore=[3]), "metadata.initialScore is [3]. It must be two scores"),
        (record(ruleset={"std": "yes"}), "Stick the dealer must be true or false"),
        (record(ruleset={"winning_score": 5, "num_deals": 8}), "Choose one of them"),
        (reworded('"dealer": 0', '"dealer": 4'), "deals[0].initialState.dealer is 4"),
        (reworded("TRICK_PLAY", "EUCHRE_BIDDING"), "each at most once"),
        (record(ruleset={"num_players": 5}), "Players must be 2, 3, 4 or 6"),
        (record(ruleset={"num_players": 3}), "players has 4 entries. The most is 3"),
        (record(ruleset={"joker": True, "allow_no_trump": True}), "Choose one of them"),
        (record(**THREE_HANDED, initialScore=[3, 1]), "must be three scores, or [0, 0]"),
        (
            record(**THREE_HANDED, description="The three scores: initialScore=3-1."),
            "written with three scores",
        ),
        (record(deal("Pass Pass Pass Pass x")), 'calls[4] is "x"'),
        (record(deal(tricks=TRICKS.replace("Ks", "B"))), "the Benny, which is not in this game"),
        (record(deal(tricks=TRICKS.replace("Ks", "7s"))), "Check min_rank in the ruleset"),
        (record(deal(tricks=TRICKS.replace("Ks", "Xx"))), 'tricks[0][1] is "Xx"'),
        (record(deal(cardExchanges=[{"sender": 2, "receiver": 0}] * 2)), "Only the maker's"),
        (record(deal(cardExchanges=[{"receiver": 2}, {"receiver": 0}])), "Only one player"),
        (record(*[deal()] * 501), "deals has 501 entries. The most is 500"),
        (saved(PLAIN) + b" " * 5_000_000, "over 5 MB"),
        (b"[" * 1_000_000, "nested more than 32 deep"),
        (reworded('"Bo"', "[" * 40 + "]" * 40), "nested more than 32 deep"),
        (reworded('"Bo"', "9" * 5000), "thousands of digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_place_and_cause(data, words):
    assert words in complaint(data)
