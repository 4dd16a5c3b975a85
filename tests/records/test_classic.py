from hashlib import sha256
from itertools import islice
from pathlib import Path

import pytest

from euchre.cards import pack_of
from euchre.records.classic_pack import shuffles
from tests.support.shared import SHARED, needs_shared

PACK = "".join(
    f"{rank} of {suit}\n"
    for suit in ("Spades", "Hearts", "Clubs", "Diamonds")
    for rank in ("Nine", "Ten", "Jack", "Queen", "King", "Ace")
)
TEST_00 = "pack.in noshuffle 1 Adi Simple Barbara Simple Chi-Chih Simple Dabbala Simple"
TEST_01 = "pack.in shuffle 10 Edsger Simple Fran Simple Gabriel Simple Herb Simple"
TEST_50 = "pack.in noshuffle 3 Ivan Human Judea Human Kunle Human Liskov Human"
HASHES = {
    TEST_00: "0641e9ce1400019a010d192d6ea49d6753ffba2fb6f962afd2de90b0942d0a41",
    TEST_01: "83fa65633a2ce37e1fbadfecf7417c56c8f0c4e9d96b0e1eb4207f6ba6a8061e",
}
HUMANS = "pack.in noshuffle 1 A Human B Human C Human D Human"


@pytest.fixture
def classic(euchre):
    def run(arguments, typed="", pack=None):
        Path("pack.in").write_bytes(PACK.encode() if pack is None else pack)
        return euchre("classic", *arguments.split(), stdin=typed.encode())

    return run


def digest(text):
    return sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("arguments", HASHES)
def test_the_published_simple_games_are_reproduced_byte_for_byte(classic, arguments):
    status, out, err = classic(arguments)
    assert (status, digest(out), err) == (0, HASHES[arguments], "")


@needs_shared
def test_the_published_human_game_is_reproduced_byte_for_byte(classic):
    folder = SHARED / "classic"
    typed, pack = (folder / "euchre_test50.in").read_text(), (folder / "pack.in").read_bytes()
    expected = (folder / "euchre_test50.out.correct").read_bytes().decode()
    assert classic(TEST_50, typed, pack) == (0, expected, "")


def test_a_game_to_100_has_the_known_length_and_score(classic):
    lines = classic(TEST_01.replace("10", "100")).out.splitlines()
    assert len(lines) == 5504
    assert lines[-4:-2] == ["Edsger and Gabriel have 91 points", "Fran and Herb have 101 points"]


def test_the_shuffle_comes_round_after_twenty_hands_and_noshuffle_leaves_the_pack():
    packs = [shuffle.pack for shuffle in islice(shuffles(), 20)]
    assert packs.index(pack_of(24)) == 19
    assert {shuffle.pack for shuffle in islice(shuffles(shuffle=False), 3)} == {pack_of(24)}


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        f"{TEST_00} more",
        TEST_00.removesuffix(" Simple"),
        TEST_00.replace("noshuffle", "Shuffle"),
        TEST_00.replace("Adi Simple", "Adi simple"),
        TEST_00.replace("pack.in noshuffle", "absent.in sometimes"),
        *(TEST_00.replace("1", points) for points in ("0", "101", "-1", "3x", "abc", "٣")),
    ],
)
def test_bad_arguments_print_the_usage_line_alone(classic, arguments):
    assert classic(arguments) == (
        1,
        "Usage: euchre.exe PACK_FILENAME [shuffle|noshuffle] POINTS_TO_WIN "
        "NAME1 TYPE1 NAME2 TYPE2 NAME3 TYPE3 NAME4 TYPE4\n",
        "",
    )


@pytest.mark.parametrize("path", ["absent.in", "."])
def test_a_pack_that_cannot_be_opened_is_named(classic, path):
    assert classic(TEST_00.replace("pack.in", path)) == (1, f"Error opening {path}\n", "")


def test_names_may_repeat_or_look_like_options(classic):
    out = classic("pack.in noshuffle 1 -h Simple -h Simple --help Simple -h Simple").out
    assert out.endswith("\n-h and --help win!\n")


@pytest.mark.parametrize(
    "pack",
    [
        PACK.replace("\n", "\r\n").encode("utf-8-sig"),
        PACK.replace("\n", "\r").encode(),
        PACK.replace("\n", " \n\n").replace(" of ", "\tof\xa0").encode(),
        PACK.replace("\n", " ").strip().encode(),
        PACK.upper().encode("utf-16"),
        PACK.lower().encode() + b"\x1a",
    ],
    ids=["notepad", "old mac", "spaced out", "one line", "utf-16 capitals", "dos"],
)
def test_a_pack_reads_the_same_however_it_was_saved(classic, pack):
    assert digest(classic(TEST_00, pack=pack).out) == HASHES[TEST_00]


@pytest.mark.parametrize(
    ("pack", "complaint"),
    [
        (PACK.replace("Jack of Spades", "Jak of Spades"), 'Line 3 of the pack: "Jak of Spades"'),
        ("\n" + PACK.replace("Jack of Spades", "Jack Spades"), 'Line 4 of the pack: "Jack Spades"'),
        (PACK + "Ten of Spades", "Line 25 of the pack: the Ten of Spades is already on line 2"),
        (PACK.replace("Ten of Clubs\n", ""), "line 23 with 23 of the 24 cards. Add: Ten of Clubs"),
        ("", "The pack is empty"),
        (PACK * 200, "at most 64,000 bytes"),
    ],
    ids=["misspelt", "a word short", "repeated", "missing", "empty", "huge"],
)
def test_a_bad_pack_names_its_line(classic, pack, complaint):
    status, out, err = classic(TEST_00, pack=pack.encode())
    assert (status, out) == (1, "")
    assert complaint in err


@pytest.mark.parametrize(("answer", "kept"), [("-1", False), ("0", True)])
def test_a_human_dealer_discards_the_upcard_with_minus_one(classic, answer, kept):
    before, after = classic(HUMANS, f"Diamonds {answer} 0 3 4").out.split("to discard:\n\n")
    assert before.endswith(
        "[4] Ace of Clubs\nDiscard upcard: [-1]\nHuman player A, please select a card "
    )
    assert ("Jack of Diamonds" in after, "Nine of Diamonds" in after) == (kept, not kept)


@pytest.mark.parametrize(
    ("before", "wrong", "right", "reason"),
    [
        ("", "maybe", "PASS", '"maybe" is not one of the answers: pass, spades, hearts'),
        ("", "Clubs", "Diamonds", "This is the first round of bidding"),
        ("pass " * 4, "Diamonds", "Hearts", "Diamonds were turned down"),
        ("pass " * 7, "pass", "Hearts", "The dealer is stuck"),
        ("Diamonds", "5", "4", '"5" is not one of the answers: 0, 1, 2, 3, 4, -1.'),
        ("Diamonds 0", "-1", "0", '"-1" is not one of the answers: 0, 1, 2, 3, 4.'),
        ("Diamonds 0 0", "0", "3", "Spades were led and you must follow suit."),
    ],
)
def test_a_human_is_told_why_and_asked_again(classic, before, wrong, right, reason):
    def moves(out):
        return [line for line in out.splitlines() if not line.startswith(("Human", "Discard"))]

    lines = moves(classic(HUMANS, f"{before} {wrong} {right}").out)
    lines.remove(next(line for line in lines if line.startswith(reason)))
    assert lines == moves(classic(HUMANS, f"{before} {right}").out)


def test_input_that_ends_early_is_one_line(classic):
    status, _, err = classic(HUMANS, "pass")
    assert (status, err) == (1, "euchre: The input ended while C still had to answer.\n")


def test_a_prompt_reaches_a_pipe_before_its_answer_is_read(piped, tmp_path):
    (tmp_path / "pack.in").write_text(PACK)
    arguments = [str(tmp_path / "pack.in"), *HUMANS.split()[1:]]
    with piped("classic", *arguments) as program:
        assert any(line.endswith('or "pass":\n') for line in program.stdout)
        assert program.communicate("pass\n")[0].startswith("B passes\n")
