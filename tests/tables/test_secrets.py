"""Changing the cards that someone cannot see changes nothing that they are sent."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.core.runtime.timing import DAY, HOUR
from bot.core.screens.faces import EMOJI_NAMES, Faces, Look
from bot.demo.simulator import buttons_of, words_of
from bot.tables import ahead
from bot.tables.model import Sitter, Status, Table
from bot.tables.pace import Pace
from bot.tables.screens import questions, suggestions
from bot.tables.screens.advice import review_page
from bot.tables.screens.board import board_page
from bot.tables.screens.hand import hand_page
from bot.tables.screens.pages import last_hand_page, public_page
from euchre.cards import PACK, suit_of
from euchre.dealing import Shuffle
from euchre.game import Game
from euchre.house_rules import PRESETS, STANDARD
from euchre.players import simple
from euchre.seats import SEAT_NAMES, SEATS
from euchre.views import Phase
from tests.support.club import open_club
from tests.support.games import any_rules, eventful_states, stacked, with_unseen_cards_reshuffled

LONGEST_NAME = "*_" * 16
# Some rules, and the phases that a game under them must go through to be worth checking.
GAMES = [
    ({"players": 2, "joker": True}, {Phase.BLIND_CALL}),
    ({"players": 3, "no_trump": True}, {Phase.ROUND_TWO}),
    ({"players": 3, "joker": True}, {Phase.PLAY}),
    ({"players": 4, "joker": False}, {Phase.PLAY}),
    ({"players": 4, "partners_best": True, "defend_any": True}, {Phase.GIVE, Phase.DEFEND}),
    ({"players": 4, "joker": True, "partners_best": True}, {Phase.ALONE, Phase.GIVE}),
    ({"players": 6, "joker": True}, {Phase.ALONE}),
]
QUESTIONS = (
    questions.score,
    questions.trump,
    questions.turn,
    questions.dealer,
    questions.last_trick,
    questions.lead,
)
SUGGESTIONS = (suggestions.plays, suggestions.discards, suggestions.calls)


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


def shown_to(viewer, table, faces, look):
    """The viewer's screen (None: the board), and every answer that they could ask for."""
    public = public_page(table)
    if viewer is None:
        return board_page(public, faces, look), []
    view = table.game.seat_view(viewer)
    answers = [ask(public, view, faces) for ask in QUESTIONS]
    answers += [find(view, "") for find in SUGGESTIONS]
    return hand_page(table, public_page(table), 100 + viewer, faces, look), answers


def with_choices_made(table, viewer, rng):
    """The table once everyone else who may has chosen a card ahead."""
    for sitter in table.sitters:
        if sitter.seat != viewer and ahead.may_choose(table, sitter.user_id):
            play = rng.choice(ahead.on_its_turn(table.game.seat_view(sitter.seat)).legal)
            table = ahead.with_choice(table, sitter.seat, play.card, sitter.user_id)
            table = replace(table, sequence=table.sequence + 1, due_at=rng.random())
    return table


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES * 2)))
def test_no_screen_depends_on_a_hidden_card_or_outgrows_discord(seed, game):
    rng, faces = Random(seed), Faces()
    look = list(Look)[seed % 3]
    if seed % 2:
        faces.emojis = {key: f"<:{name}:{10**19}>" for key, name in EMOJI_NAMES.items()}
    fixed, rare_phases = game
    rules = any_rules(rng, hands=2, **fixed)
    seats = rules.variant.seats
    sitters = tuple(Sitter(100 + seat, LONGEST_NAME, seat, began=True) for seat in seats)
    table = Table(id=10**9, guild_id=1, channel_id=2, sitters=sitters, status=Status.PLAYING)
    states = []
    while not rare_phases <= {state.hand.public.phase for state in states}:
        states = list(eventful_states(rng, rules))
    for state in states:
        table = replace(table, game=state)
        for viewer in (None, *seats):
            other = replace(table, game=with_unseen_cards_reshuffled(state, viewer, rng))
            other = with_choices_made(other, viewer, rng)
            assert public_page(other) == public_page(table)
            (one, answers), (two, same) = (shown_to(viewer, t, faces, look) for t in (table, other))
            assert one == two and answers == same and fits_discord(one)
            if one.picture and rng.random() < (0.1 if state.hand.public.tricks else 0.3):
                assert one.picture.drawn() == two.picture.drawn()
        if state.turn is None:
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


def messages_of(club, member):
    """All that a member can read, tap or look at."""
    for message in (*club.channel.history(viewer=member), *club.dms(member)):
        buttons = [(b.label, b.custom_id, b.disabled) for b in buttons_of(message)]
        cdn = club.env.backend.cdn
        files = [(file.description, cdn.get(file.url)) for file in message.attachments]
        yield re.sub(r"<#\d+>", "", words_of(message)), buttons, files


async def seen_by(viewer, shuffle, moves, url):
    seen = []
    async with open_club(url, shuffles=[shuffle]) as club:
        me = club.members[viewer]
        # The answer to whoever opens a table may come before its lobby or after it.
        for seat in (1, 0, 2, 3) if viewer == 0 else SEATS:
            await club.members[seat].slash(club.channel, "join", seat=SEAT_NAMES[seat])
        for seat, action in moves:
            await club.by_button(club.members[seat], action)
            await me.slash(club.channel, "review")
            if (await club.table()).game.turn != viewer:  # or it might be a legal move
                await me.slash(club.channel, "discard", card="ace")
            seen.append(await me.autocomplete(club.channel, "play", "card", ""))
            seen += messages_of(club, me)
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


@pytest.mark.parametrize("since_the_lead", ["a moment", "hours", "a restart"])
async def test_choosing_ahead_sends_nobody_else_anything(new_club, since_the_lead):
    deal = stacked("9s Ts Qs Ks 9c/Jh Ah Kh As Tc/Jd Td Qd Kd Ad/Js Jc Qc Kc Ac", "9h")
    club = await new_club(shuffles=[deal], pace=Pace(board=0, sweep=HOUR))
    *others, dabbala = club.members
    await club.deal(turn_seconds=DAY)
    await club.play(until=lambda table: table.game.hand.public.phase is Phase.PLAY)
    await club.say(others[1], "play", card="Tc")
    if since_the_lead != "a moment":
        await club.wait(3 * HOUR)  # by when any message that is looked at again is posted afresh
    if since_the_lead == "a restart":
        await club.restart()
    before = await club.table()

    def seen_by_others():
        messages = [*club.posts(), *(dm for member in others for dm in club.dms(member))]
        return [(message.id, message.edited_at, words_of(message)) for message in messages]

    seen = seen_by_others()
    for button in ("Ac", "Take back", "Kc"):
        await club.tap(dabbala, club.hand(dabbala), button)
        await club.wait(10)
        assert seen_by_others() == seen
        assert public_page(await club.table()) == public_page(before)
    assert (await club.table()).chosen(3).card.code == "Kc"


async def pried_out(club, member):
    """What a member learns by every request that is not a legal move."""
    seen = []
    for words in ("hand", "hint", "score", "trump", "alone", "ace", "9", "Ks", "left", "under"):
        await member.user.send_dm(words)
        seen += messages_of(club, member)
    for command, option in (("play", "card"), ("discard", "card"), ("call", "suit")):
        for typed in ("", "k", "king"):
            seen.append(await member.autocomplete(club.channel, command, option, typed))
        for typed in ("Ks", "king", "redeal", "give Ks"):
            seen.append(await club.say(member, command, **{option: typed}))
    for command, options in (("review", {}), ("hint", {}), ("hand", {"style": "text"})):
        seen.append(await club.say(member, command, **options))
    return [*seen, *messages_of(club, member)]


@pytest.mark.slow
async def test_a_dealer_who_turns_up_the_benny_learns_nothing_before_calling(tmp_path):
    rules = PRESETS["british"].changed(
        {"must_hold_trump": True, "farmers_hand": True, "go_under": True, "misplays": "penalise"}
    )
    hands = ["9s Ts 9c Tc 9d", "Jh Ah Kh As Ks", "Jd Td Qd Kd Ad", "Js Jc Qc Kc Ac"]
    before, after = [], []
    for dealt in (hands, [hands[1], hands[0], *hands[2:]]):
        deal = stacked("/".join(dealt), "B", variant=rules.variant)
        async with open_club(f"sqlite:///{tmp_path}/{len(before)}.db", shuffles=[deal]) as club:
            adi = club.members[0]
            await club.deal(rules=rules, casual=True)
            before.append(await pried_out(club, adi))
            assert (await club.table()).decision == 1
            after.append(await club.say(adi, "call", suit="hearts"))
    assert before[0] == before[1] and after[0] != after[1]


@pytest.mark.slow
@pytest.mark.parametrize(("viewer", "sees_it"), [(0, False), (1, True)])
async def test_only_the_loner_is_shown_partners_best(viewer, sees_it, tmp_path):
    deal = stacked("9s Ts Qs Ks 9c/Jh Ah Kh As Tc/Jd Td Qd Kd Ad/Js Jc Qc Kc Ac", "9h")
    seen = []
    for card in ("Ac", "Js"):
        async with open_club(f"sqlite:///{tmp_path}/{card}.db", shuffles=[deal]) as club:
            adi, barbara, _, dabbala = club.members
            await club.deal(rules=STANDARD.changed({"partners_best": True}), casual=True)
            await club.say(barbara, "order", alone=True)
            await club.say(adi, "discard", card="9c")
            await club.say(dabbala, "play", card=card)
            await club.say(barbara, "discard", card="Tc")
            await club.say(club.members[viewer], "hand")
            seen.append(list(messages_of(club, club.members[viewer])))
    assert (seen[0] != seen[1]) == sees_it
