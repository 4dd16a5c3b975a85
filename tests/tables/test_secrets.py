"""Changing the cards that someone cannot see changes nothing that they are sent."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.core.screens.faces import EMOJI_NAMES, Faces, Look
from bot.demo.simulator import buttons_of, words_of
from bot.tables.model import Sitter, Status, Table
from bot.tables.screens.advice import review_page
from bot.tables.screens.board import board_page
from bot.tables.screens.hand import hand_page
from bot.tables.screens.pages import last_hand_page, public_page
from euchre.cards import PACK, suit_of
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.players import simple
from euchre.seats import SEATS
from tests.support.club import open_club
from tests.support.games import eventful_states, random_rules, with_unseen_cards_reshuffled

LONGEST_NAME = "*_" * 16


def fits_discord(screen):
    buttons = [button for row in screen.rows for button in row]
    embed = [screen.title, screen.body, screen.footer, *(n + v for n, v in screen.fields)]
    return (
        len(screen.text) <= 2000
        and len(screen.body) <= 4096
        and sum(map(len, embed)) <= 6000
        and all(0 < len(value) <= 1024 for _, value in screen.fields)
        and sum(map(bool, screen.rows)) <= 5
        and all(len(row) <= 5 for row in screen.rows)
        and all(len(button.label) <= (34 if button.emoji else 38) for button in buttons)
        and all(len(button.custom_id) <= 100 for button in buttons)
        and len({button.custom_id for button in buttons}) == len(buttons)
    )


@pytest.mark.parametrize("seed", range(12))
def test_no_screen_depends_on_a_hidden_card_or_outgrows_discord(seed):
    rng, faces = Random(seed), Faces()
    look = list(Look)[seed % 3]
    if seed % 2:
        faces.emojis = {key: f"<:{name}:{10**19}>" for key, name in EMOJI_NAMES.items()}
    sitters = tuple(Sitter(100 + seat, LONGEST_NAME, seat, began=True) for seat in SEATS)
    table = Table(
        id=10**9,
        guild_id=1,
        channel_id=2,
        sitters=sitters,
        status=Status.PLAYING,
    )
    for game in eventful_states(rng, random_rules(rng, hands=3)):
        table = replace(table, game=game)
        for viewer in (None, *SEATS):
            other = replace(table, game=with_unseen_cards_reshuffled(game, viewer, rng))
            one, two = (
                board_page(public_page(each), faces, look)
                if viewer is None
                else hand_page(each, 100 + viewer, last_hand_page(each), faces, look)
                for each in (table, other)
            )
            assert one == two and fits_discord(one)
            if one.picture and rng.random() < 0.1:
                assert one.picture.drawn() == two.picture.drawn()
        if game.turn is None:
            assert fits_discord(review_page(table, last_hand_page(table), None, None, faces))


def twin_deals(rng, viewer, moves):
    """Two deals that allow the same moves, and differ only where the viewer cannot see."""
    shuffle = Shuffle.random(rng)
    game = Game().deal(shuffle)
    for _ in range(moves):
        game = game.after(game.turn, simple.choose(game.seat_view(game.turn)))
    hand = game.hand
    hidden = [card for seat in SEATS if seat != viewer for card in hand.held[seat]]
    hidden = [card for card in (*hidden, *hand.buried) if card != hand.public.upcard]
    swap = {card: card for card in PACK}
    for suit in {suit_of(card, hand.public.trump) for card in hidden}:
        # Within a suit, so that nobody's past play becomes a renege.
        cards = [card for card in hidden if suit_of(card, hand.public.trump) is suit]
        swap |= zip(cards, cards[1:] + cards[:1], strict=True)
    twin = replace(shuffle, pack=tuple(swap[card] for card in shuffle.pack))
    assert twin != shuffle
    return (shuffle, twin), hand.moves


async def seen_by(viewer, shuffle, moves, url):
    seen = []
    async with open_club(url, shuffles=[shuffle]) as club:
        me = club.members[viewer]
        await club.seat()
        for seat, action in moves:
            await club.by_button(club.members[seat], action)
            await me.slash(club.channel, "review")
            await me.slash(club.channel, "discard", card="ace")
            seen.append(await me.autocomplete(club.channel, "play", "card", ""))
            for message in (*club.channel.history(viewer=me), *club.dms(me)):
                buttons = [(b.label, b.custom_id, b.disabled) for b in buttons_of(message)]
                cdn = club.env.backend.cdn
                files = [(file.description, cdn.get(file.url)) for file in message.attachments]
                seen.append((re.sub(r"<#\d+>", "", words_of(message)), buttons, files))
    return seen


@pytest.mark.parametrize("viewer", SEATS)
async def test_nothing_sent_through_discord_depends_on_a_hidden_card(viewer, tmp_path):
    shuffles, moves = twin_deals(Random(viewer), viewer, moves=11)
    first, second = [
        await seen_by(viewer, shuffle, moves, f"sqlite:///{tmp_path}/{n}.db")
        for n, shuffle in enumerate(shuffles)
    ]
    assert first == second
    assert b"PNG" in first[-1][-1][0][1]
