"""Every game of the family, played through the real client."""

from random import Random

import pytest

from bot.demo.simulator import buttons_of, words_of
from bot.tables.model import Presence, Status
from bot.tables.moves import may_claim
from bot.tables.timekeeper import seed_of
from euchre.actions import Call, DefendAlone, Give, GoAlone, Order, Pass, Play
from euchre.cards import NO_TRUMP, Suit, card_from_code
from euchre.coach.advice import advise
from euchre.house_rules import PRESETS, STANDARD
from euchre.records.egn_reader import read_record
from euchre.records.referee import replay
from tests.support.club import labels
from tests.support.games import stacked

GAMES = {name: PRESETS[name] for name in ("two-handed", "three-handed", "six-handed", "british")}
GAMES["every extra"] = STANDARD.changed(
    {"pack": 32, "no_trump": True, "partners_best": True, "defend_any": True, "offer_cut": True}
    | {"go_under": True, "farmers_hand": True, "must_hold_trump": True, "win_by_two": True}
)
HANDS = ["9s Ts Qs Ks 9c", "Jh Ah Kh As Tc", "Jd Td Qd Kd Ad", "Js Jc Qc Kc Ac"]


async def dealt(new_club, upcard="9h", **changes):
    """Adi deals the hands above, and each seat has a member."""
    rules = STANDARD.changed(changes)
    deal = stacked("/".join(HANDS[: rules.players]), upcard, variant=rules.variant)
    club = await new_club(shuffles=[deal])
    await club.deal(rules=rules, casual=True)
    return club


async def by_taps(club, member, action):
    """Through the menu, for a choice that takes two taps."""
    ids = [button.custom_id for button in buttons_of(club.hand(member))]
    if not any(each.endswith(f":{action}") and ":move:" in each for each in ids):
        menu = "under" if str(action).startswith("under") else "alone"
        await club.tap(member, club.hand(member), menu)
    await club.by_button(member, action)


async def by_commands(club, member, action):
    await club.by_command(member, action)


async def by_words(club, member, action):
    await club.by_text(member, action)


async def suggested(club, member, command="play", option="card", typed=""):
    return [
        each["value"] for each in await member.autocomplete(club.channel, command, option, typed)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("way", [by_taps, by_commands, by_words])
@pytest.mark.parametrize("game", GAMES)
async def test_a_game_is_played_to_its_end_across_a_restart_and_its_record_replays(club, game, way):
    rng, rules = Random(f"{game} {way.__name__}"), GAMES[game].changed({"points": 2})
    club.members += [club.add_member(name) for name in ("Edsger", "Frances")]

    async def any_move(member, _action, _channel):
        before = await club.table()
        action = rng.choice(before.game.hand.legal(before.game.turn))
        await way(club, member, action)
        assert (await club.tables.get(before.id)).game.hand.moves[-1].action == action

    await club.deal(rules=rules)
    await club.play(any_move, until=lambda table: table.decision >= 4)
    await club.restart()
    table = await club.play(any_move)
    assert table.status is Status.FINISHED
    figures = "–".join(map(str, sorted(table.game.score, reverse=True)))
    assert f" {figures}!" in club.board().content
    for seat, member in enumerate(club.members[: rules.players]):
        won = table.variant.side_of(seat) == table.game.winner
        assert ("Won " if won else "Lost ") in club.hand(member).content
    adi = club.members[0]
    assert "Game 1, hand 1" in await club.say(adi, "review", hand=1)
    answer = await club.tap(adi, club.board(), "Download record")
    [file] = answer.response.message.attachments
    assert (
        replay(read_record(club.env.backend.cdn.get(file.url)))[-1].game.score == table.game.score
    )


async def test_the_dealer_calls_over_the_benny_and_then_says_whether_to_go_alone(new_club):
    club = await dealt(new_club, "B", joker=True)
    adi, barbara, *_ = club.members
    assert labels(club.hand(adi)) == ["♠ Spades", "♥ Hearts", "♣ Clubs", "♦ Diamonds", "Hint"]
    assert "nobody bids" in club.hand(adi).content
    assert "**Adi** to call trump without looking" in club.board().content
    assert "nobody bids" in await club.say(barbara, "pass")
    await adi.user.send_dm("spades")
    assert "Benny · K♠" in club.hand(adi).content
    assert labels(club.hand(adi)) == ["Keep my partner", "Go alone…", "Hint"]
    assert await suggested(club, adi) == ["keep my partner", "alone"]
    await by_taps(club, adi, GoAlone())
    await adi.user.send_dm("benny")
    hand = (await club.table()).game.hand
    assert hand.public.contract.alone and hand.discard == card_from_code("B")


async def test_keep_my_partner_is_understood_in_the_dm(new_club):
    club = await dealt(new_club, defend_any=True)
    adi, barbara, chi, _ = club.members
    await club.say(barbara, "order")
    await club.say(adi, "discard", card="9c")
    await chi.user.send_dm("keep my partner")
    await club.tap(adi, club.hand(adi), "Defend alone…")
    assert "A euchre is then worth 4" in club.hand(adi).content
    await club.by_button(adi, DefendAlone())
    moves = (await club.table()).game.hand.moves
    assert moves[-2:] == ((2, Pass()), (0, DefendAlone()))
    assert "you sit out" in club.hand(chi).content


async def test_partners_best_is_named_to_its_giver_and_its_taker(new_club):
    club = await dealt(new_club, partners_best=True)
    adi, barbara, chi, dabbala = club.members
    await club.say(barbara, "order", alone=True)
    assert "you will give them a card" in club.hand(dabbala).content
    await club.say(adi, "discard", card="9c")
    assert await suggested(club, dabbala, typed="ace") == ["give Ac"]
    await club.say(dabbala, "play", card="Ac")
    assert (await club.table()).game.hand.moves[-1].action == Give(card_from_code("Ac"))
    assert "You gave them A♣" in club.hand(dabbala).content and not labels(club.hand(dabbala))
    assert "Your partner gave you A♣" in club.hand(barbara).content
    assert "took partner's best" in club.hand(chi).content


async def test_no_trump_is_offered_suggested_and_explained(new_club):
    club = await dealt(new_club, no_trump=True, players=2)
    adi, barbara, *_ = club.members
    for member in (barbara, adi):
        await club.say(member, "pass")
    assert labels(club.hand(barbara)) == [
        "Pass",
        "♠ Spades",
        "♣ Clubs",
        "♦ Diamonds",
        "No trump",
        "Hint",
    ]
    assert await suggested(club, barbara, "call", "suit", "no") == ["no trump"]
    await barbara.user.send_dm("alone")
    assert "nobody has a partner" in club.hand(barbara).content
    await club.by_button(barbara, Call(NO_TRUMP))
    await adi.user.send_dm("what's trump")
    assert "Barbara called no trump. There are no bowers." in club.hand(adi).content
    assert "No trump, and no bowers" in club.board().content


async def test_with_three_the_defenders_count_tricks_together_and_score_apart(new_club):
    club = await dealt(new_club, players=3, misplays="penalise")
    adi, barbara, chi, _ = club.members
    for member, action in ((barbara, Pass()), (chi, Order())):
        await club.by_button(member, action)
    await club.say(adi, "discard", card="9c")
    for member, card in ((barbara, "Jh"), (chi, "Jd"), (adi, "9h")):
        await club.by_button(member, Play(card_from_code(card)))
    hand = club.hand(adi).content
    assert "Last trick ours: Partner J♥ hearts👑 · Chi-Chih J♦" in hand
    assert (
        "called, Barbara defends with you · Tricks 1–0 · Tied 0–0–0 (you, Barbara, Chi-Chih)"
        in hand
    )
    await club.say(chi, "play", card="Ad")
    assert "2 points each to Adi and Barbara" in words_of(club.board())
    assert "Tied 2–2–0" in club.hand(adi).content and "Behind 0–2–2" in club.hand(chi).content


async def test_play_never_bids_or_discards(new_club):
    club = await dealt(new_club, misplays="penalise", penalise_bids=True)
    before = await club.table()
    for member in club.members[1:3]:
        assert await suggested(club, member) == []
        for words in ("pass", "order", "alone", "hearts", "turn it down"):
            await club.say(member, "play", card=words)
    assert await club.table() == before
    await club.say(club.members[1], "order")
    assert "discard one" in await club.say(club.members[0], "play", card="9c")


async def test_in_a_slow_game_a_stand_in_calls_over_the_benny(new_club):
    rules = PRESETS["two-handed"].changed({"joker": True})
    club = await new_club(shuffles=[stacked("/".join(HANDS[:2]), "B", variant=rules.variant)])
    await club.deal(rules=rules, turn_seconds=3600)
    await club.wait(3600 + 5)
    table = await club.table()
    assert table.holder(0).presence is Presence.AWAY
    assert table.game.hand.moves[0] == (0, Call(Suit.SPADES))
    assert "A stand-in plays for Adi" in club.board().content


async def test_a_rule_that_takes_a_bid_away_is_named_on_that_turn(new_club):
    club = await dealt(new_club, "9d", canadian_loner=True, must_hold_trump=True)
    _, barbara, chi, _ = club.members
    assert "Must hold trump: you have no diamonds" in club.hand(barbara).content
    await club.by_button(barbara, Pass())
    assert "Must hold trump" not in club.hand(barbara).content
    assert "diamonds trump and go alone, or pass.**\n-# Canadian loner" in club.hand(chi).content
    await club.play(
        lambda member, *_: club.by_button(member, Pass()), until=lambda table: table.decision == 6
    )
    assert "you have no spades, hearts or clubs" in club.hand(chi).content


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_against_computers_every_choice_has_a_hint_that_can_be_tapped(club, game):
    adi = club.members[0]

    async def take_the_hint(member, action, _channel):
        table = await club.table()
        view = table.game.seat_view(0)
        if len(view.legal) > 1 and not may_claim(view):  # whose button takes the place of Hint
            await club.tap(member, club.hand(member), "Hint")
            assert "💡 **Best: " in club.hand(member).content
            action = advise(view, seed_of(table)).best
        await by_taps(club, member, action)

    await club.deal([adi], GAMES[game].changed({"points": 2}), level="expert")
    assert (await club.play(take_the_hint)).status is Status.FINISHED
    assert "Your play" in await club.say(adi, "review")
