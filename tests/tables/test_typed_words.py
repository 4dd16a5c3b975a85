"""What is typed in the DM is understood, and leaves the hand at the bottom."""

import pytest

from bot.tables.requests.phrases import Phrase, phrase_in, plainer
from euchre.actions import Move, Order, Pass
from euchre.game import Game
from euchre.refusal import Refusal
from euchre.spelling import read_move
from tests.support.club import labels
from tests.support.stacked_club import DEAL

PHRASES = {
    Phrase.HINT: ["hint", "Hint please", "what should I play?"],
    Phrase.RULES: ["rules", "how do I play"],
    Phrase.SCORE: ["score", "What's the score?", "who is winning"],
    Phrase.TRUMP: ["what's trump", "What’s trump again?", "trump?", "what are trumps"],
    Phrase.TURN: ["whose turn", "who's turn is it?", "is it my turn"],
    Phrase.PRACTICE: ["practice", "let's practise"],
    Phrase.QUIT: ["quit", "I want to leave", "I have to go"],
    Phrase.ALONE: ["alone", "Loner!"],
    None: ["go alone", "that's trump", "hearts is trump", "left", "pass", "ace of trump"],
}
VIEW = Game().deal(DEAL).seat_view(1)


def test_each_phrase_is_known_in_its_usual_forms():
    for phrase, texts in PHRASES.items():
        assert [phrase_in(text) for text in texts] == [phrase] * len(texts)


def test_bids_are_understood_as_people_say_them():
    said = [
        "order me up",
        "pick it up partner",
        "OK, pick her up",
        "order him up alone",
        "I pass it",
    ]
    bids = [Order(), Order(), Order(), Order(alone=True), Pass()]
    assert [read_move(plainer(text), VIEW) for text in said] == bids


@pytest.mark.parametrize("text", ["order me up?", "ok ♥", "♥ thanks"])
def test_a_question_or_a_heart_is_never_a_bid(text):
    with pytest.raises(Refusal):
        read_move(plainer(text), VIEW)


async def test_every_answer_leaves_one_live_hand_at_the_bottom(hearts_led):
    club = await hearts_led(casual=True)
    chi = club.members[2]
    answers = {
        "what's trump": "Barbara (opponent) made hearts trump. The bowers are J♥ hearts and",
        "score": "Tied 0–0 (first to 10). Tricks: us 0, them 0.",
        "whose turn": "It is your turn.",
        "hint": "Best:",
        "what's a bower?": "The jack of trump, the *right bower*",
        "why can't I play my ace?": "must follow the suit",
        "undo": "cannot be taken back",
        "nice weather": "I did not understand",
        "Kd": "Hearts were led",
        "rules": "",
        "help": "",
    }
    for text, words in answers.items():
        await chi.user.send_dm(text)
        hand = club.dms(chi)[-1]
        assert words in hand.content and "Your turn" in hand.content and labels(hand), text
    assert sum(bool(message.components) for message in club.dms(chi)) == 1
    assert "win three tricks" in club.dms(chi)[-3].content


async def test_alone_and_quit_ask_first(stacked_club):
    club, barbara = stacked_club, stacked_club.members[1]
    await club.seat()
    await club.members[2].user.send_dm("alone")
    assert "not yours to make" in club.hand(club.members[2]).content
    await barbara.user.send_dm("alone")
    assert "without your partner?" in club.hand(barbara).content
    assert (await club.table()).decision == 1
    await club.by_button(barbara, Order(alone=True))
    assert (await club.table()).game.hand.moves == (Move(1, Order(alone=True)),)
    for choice, seated in (("Keep playing", True), ("Leave the game", False)):
        await barbara.user.send_dm("quit")
        await club.tap(barbara, club.dms(barbara)[-1], choice)
        assert (await club.table()).seated(barbara.id) == seated


async def test_practice_starts_a_game(club):
    adi = club.members[0]
    await adi.user.send_dm("practice")
    [game] = await club.tables.games_of(adi.id)
    assert game.channel_id is None and f"Game {game.id}" in club.hand(adi).content
