"""A message in a chat keeps within the follow-ups that its tokens have."""

from bot.core.messages.plan import Request, Verb, Wanted, next_request_in_chat
from bot.core.messages.tokens import SpareToken, SpareTokens
from bot.core.screens.screen import Screen
from storage.core.posts import Post

OLD, NEW = Screen(text="hand 1"), Screen(text="hand 2")
BOARD = Post(page=0, message_id=1, token="t", token_expires=100)
NEXT_HAND = Wanted(NEW, 1, earlier=lambda page: OLD, every_page=True)


def test_with_no_follow_up_left_the_next_hand_takes_the_place_of_the_last():
    request = next_request_in_chat(BOARD, OLD, NEXT_HAND, 0, may_post=False)
    assert request == Request(Verb.EDIT, 1, NEW, by_token=True)


def test_with_no_token_at_all_nothing_is_asked_of_discord():
    assert next_request_in_chat(BOARD, OLD, NEXT_HAND, 101, may_post=False) is None


def test_an_expired_board_is_told_again_only_if_it_was_left_unfinished():
    for shown, page in (OLD, 1), (Screen(text="in mid-trick"), 0):
        request = next_request_in_chat(BOARD, shown, NEXT_HAND, 101, may_post=True)
        assert (request.verb, request.page, request.by_token) == (Verb.SEND, page, True)


def test_the_newest_token_that_can_still_post_is_used_and_only_in_its_own_chat():
    tokens = SpareTokens(lambda: 50)
    for spare in (("old", 100, 1), ("good", 100, 1), ("expired", 50, 5), ("spent", 100, 0)):
        tokens.add(7, SpareToken(*spare))
    assert tokens.newest(7).token == "good"
    assert tokens.newest(8) is None and tokens.find(7, "spent") is None
