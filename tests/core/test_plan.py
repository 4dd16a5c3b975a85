"""The next request of a live message, for each way that it can differ from what is wanted."""

from dataclasses import replace

import pytest
from discord.utils import DISCORD_EPOCH

from bot.core.messages.plan import (
    EDITABLE_SECONDS,
    TOKEN_SECONDS,
    Answer,
    Request,
    Verb,
    Wanted,
    after_answer,
    next_request,
)
from bot.core.screens.screen import Screen
from storage.core.posts import Post

NOW = 1_800_000_000
MESSAGE = (NOW * 1000 - DISCORD_EPOCH) << 22
OLD, NEW = Screen(text="old"), Screen(text="new")
POSTED = Post(page=0, message_id=MESSAGE)
TAPPED = replace(POSTED, token="t", token_message_id=MESSAGE, token_expires=NOW + TOKEN_SECONDS)


def page(number):
    return Screen(text=f"page {number}")


def test_a_message_that_is_right_needs_nothing():
    assert next_request(POSTED, NEW, Wanted(NEW), NOW) is None


@pytest.mark.parametrize("shown", [OLD, None])
def test_one_that_differs_or_is_unknown_is_edited(shown):
    assert next_request(POSTED, shown, Wanted(NEW), NOW) == Request(Verb.EDIT, 0, NEW)


def test_an_edit_goes_by_token_only_while_the_token_lasts():
    assert next_request(TAPPED, OLD, Wanted(NEW), NOW + TOKEN_SECONDS - 1).by_token
    assert not next_request(TAPPED, OLD, Wanted(NEW), NOW + TOKEN_SECONDS).by_token


@pytest.mark.parametrize(
    ("post", "wanted", "now"),
    [
        (Post(page=0), Wanted(NEW), NOW),
        (POSTED, Wanted(NEW), NOW + EDITABLE_SECONDS),
        (TAPPED, Wanted(NEW, buried=True), NOW),
        (TAPPED, Wanted(NEW, renewal=1), NOW),
    ],
    ids=["gone", "old", "buried", "asked for"],
)
def test_a_replacement_is_a_silent_ordinary_message(post, wanted, now):
    assert next_request(post, OLD, wanted, now) == Request(Verb.SEND, 0, NEW, silent=True)


def test_an_old_message_that_is_right_is_left_alone():
    assert next_request(POSTED, NEW, Wanted(NEW), NOW + 2 * EDITABLE_SECONDS) is None


def test_a_renewal_is_served_once():
    assert next_request(replace(POSTED, renewed=3), NEW, Wanted(NEW, renewal=3), NOW) is None


@pytest.mark.parametrize("number", [0, 1])
def test_an_alert_is_an_ordinary_message_even_with_a_token(number):
    wanted = Wanted(NEW, number, earlier=lambda _: OLD, renewal=1, renewal_alerts=True)
    assert next_request(TAPPED, OLD, wanted, NOW) == Request(Verb.SEND, number, NEW, silent=False)


def test_a_page_is_finished_before_the_next_which_may_go_by_token():
    wanted = Wanted(page(3), 3, earlier=page)
    assert next_request(TAPPED, OLD, wanted, NOW) == Request(Verb.EDIT, 0, page(0), by_token=True)
    sent = Request(Verb.SEND, 3, page(3), by_token=True, silent=False)
    assert next_request(TAPPED, page(0), wanted, NOW) == sent


def test_missed_pages_are_posted_in_order_where_every_page_counts():
    wanted = Wanted(page(3), 3, earlier=page, every_page=True, page_alerts=False, renewal=9)
    assert next_request(POSTED, page(0), wanted, NOW) == Request(Verb.SEND, 1, page(1))
    assert next_request(Post(page=2), None, wanted, NOW) == Request(Verb.SEND, 2, page(2))


def test_a_private_message_is_reached_by_token_or_not_at_all():
    wanted = Wanted(NEW, private=True, buried=True)
    assert next_request(TAPPED, NEW, wanted, NOW) == Request(Verb.SEND, 0, NEW, by_token=True)
    assert next_request(TAPPED, OLD, wanted, NOW + TOKEN_SECONDS) is None


def test_a_message_that_may_not_be_sent_is_still_edited():
    assert next_request(Post(page=0), None, Wanted(NEW, may_send=False), NOW) is None
    assert next_request(POSTED, OLD, Wanted(NEW, may_send=False), NOW).verb is Verb.EDIT


def test_an_unwanted_message_is_deleted_once():
    assert next_request(POSTED, OLD, Wanted(None), NOW) == Request(Verb.DELETE, 0)
    assert next_request(Post(page=0), None, Wanted(None), NOW) is None


def answer(message_id, token):
    return Answer(message_id=message_id, page=0, renewal=4, screen=NEW, token=token, asked_at=NOW)


def test_a_token_is_never_kept_for_a_message_that_it_did_not_send():
    post = after_answer(TAPPED, answer(MESSAGE + 1, token=None))
    assert (post.message_id, post.token) == (MESSAGE + 1, None)
    assert not next_request(post, OLD, Wanted(NEW), NOW).by_token


def test_a_tap_on_an_older_message_changes_nothing():
    assert after_answer(TAPPED, answer(MESSAGE - 1, "other")) == TAPPED
