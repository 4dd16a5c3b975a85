"""What is typed in the DM is understood, and leaves the hand at the bottom."""

import pytest

from bot.demo.simulator import words_of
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
    Phrase.DEALER: ["who dealt", "Who's the dealer?", "whose deal is it", "who is dealing"],
    Phrase.LAST_TRICK: ["last trick", "what was the last trick?", "who took that"],
    Phrase.LEAD: ["what was led", "What suit was lead?", "what's the lead", "who led"],
    Phrase.REVIEW: ["review", "review the last hand"],
    Phrase.STATS: ["stats", "show me my stats"],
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
        "who dealt": "Adi (partner) dealt, and turned up 9♥",
        "what was led?": "Barbara (opponent) led A♥",
        "last trick": "No trick has been taken",
        "review": "No hand of game 1 has finished yet",
        "hint": "Best:",
        "what's a bower?": "The jack of trump, the *right bower*",
        "why can't I play my ace?": "must follow the suit",
        "undo": "only in a practice game",
        "nice weather": "I did not understand",
        "Kd": "Hearts were led",
        "rules": "",
        "help": "",
    }
    for typed, words in answers.items():
        await chi.user.send_dm(typed)
        hand = club.dms(chi)[-1]
        assert words in hand.content and "Your turn" in hand.content and labels(hand), typed
    assert sum(bool(message.components) for message in club.dms(chi)) == 1
    assert "win three tricks" in club.dms(chi)[-3].content


async def test_a_rank_is_enough_from_someone_who_holds_one_such_card(hearts_led):
    club = await hearts_led()
    _, barbara, chi, dabbala = club.members
    await chi.user.send_dm("jack")
    await dabbala.user.send_dm("jack")
    assert "Do you mean the jack of" in club.hand(dabbala).content
    await dabbala.user.send_dm("my ace")
    await club.play(until=lambda table: table.game.hand.public.tricks)
    await barbara.user.send_dm("last trick")
    trick = "> You A♥ hearts · Chi-Chih J♦ diamonds👑 · Partner A♣ clubs · Adi 9♥ hearts."
    assert f"{trick} Chi-Chih takes it with the left bower" in club.hand(barbara).content


@pytest.mark.slow
async def test_review_and_stats_are_answered_in_a_game_and_after_it(stacked_club):
    club, adi = stacked_club, stacked_club.members[0]
    await club.seat(points=3)
    await club.play(until=lambda table: len(table.game.hands) == 2)
    await adi.user.send_dm("review")
    review, hand = club.dms(adi)[-2:]
    assert "(right bower)" in words_of(review) and "takes it with" in words_of(review)
    assert review.attachments and hand == club.hand(adi)
    table = await club.play()
    await adi.user.send_dm("review")
    assert f"hand {table.game.hands_played}" in words_of(club.dms(adi)[-1])
    await adi.user.send_dm("stats")
    await club.tap(adi, club.dms(adi)[-1], "My stats")
    assert "Stats · Adi" in words_of(club.dms(adi)[-1])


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
