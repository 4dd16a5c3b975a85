"""Choosing rules by list, preset and form, and finding them again at the next table."""

from random import Random

from bot.core.api.form_payloads import form_json
from bot.core.screens.faces import Faces
from bot.tables.screens.rules import rules_page
from bot.tables.screens.rules_form import read_form, rules_form
from bot.tables.terms import Setup, Terms
from euchre.house_rules import PRESETS, STANDARD, HouseRules
from tests.support.club import text
from tests.support.games import any_rules
from tests.support.message_limits import assert_fits
from tests.tables.gathering.steps import choose, fill_form, private, set_rules


async def next_rules(club, channel=None):
    """Close the channel's table if it has one, and open another with no options."""
    channel = channel or club.channel
    await club.organiser.slash(channel, "table end")
    return (await club.seat(club.members[:1], channel)).rules


async def test_one_option_lists_any_rules_and_a_slip_is_named(club):
    adi = club.members[0]
    assert "Did you mean `joker`" in await club.say(adi, "table new", rules="jokr")
    assert "cannot be played with no trump" in await club.say(
        adi, "table new", rules="joker, no trump"
    )
    await club.say(adi, "table new", preset="british", rules="pack 32, no joker", points=15)
    assert (await club.table()).rules == PRESETS["british"].changed(
        {"pack": 32, "joker": False, "points": 15}
    )


async def test_the_list_is_completed_with_changes_to_the_rules_that_are_usual_here(club):
    async def offered(command, typed):
        choices = await club.organiser.autocomplete(club.channel, command, "rules", typed)
        return [choice["value"] for choice in choices]

    assert await offered("table new", "joker, pack 3") == ["joker, pack 32"]
    await club.say(club.organiser, "settings", rules="joker")
    assert await offered("settings", "benny") == await offered("table new", "jo") == ["no joker"]
    assert await offered("practice", "jo") == ["joker"]
    assert 15 < len(await offered("settings", "")) <= 25 and not await offered(
        "settings", "players"
    )
    assert not await offered("table new", "go under, " * 10 + "off"), "too long for a suggestion"


async def test_one_form_sets_several_rules_and_terms(club):
    adi = club.members[0]
    await club.say(adi, "table new", points=13)
    assert "not both" in text(await set_rules(club, adi, rules=["pack=28", "pack=32"]))
    ticked = ["joker=True", "pack=32", "casual=True"]
    await set_rules(club, adi, players=["players=3"], rules=ticked, best_of=["best_of=3"])
    assert (await club.table()).setup == Setup(
        HouseRules(players=3, points=13, joker=True, pack=32, stick_the_dealer=False),
        Terms(casual=True, best_of=3, quick_finish=False),
    )
    await choose(adi, private(club, adi), "preset", "quick")
    assert (await club.table()).rules == HouseRules(players=3, points=5)


def test_any_setup_fits_the_form_and_comes_back_unchanged():
    for seed in range(60):
        rng = Random(seed)
        setup = Setup(any_rules(rng), Terms(turn_seconds=rng.choice((0, 45, 60)), casual=seed < 9))
        if setup.rules.hands:
            setup = setup.changed({"hands": setup.rules.hands})
        form = rules_form(setup, "id")
        options = [item["component"]["options"] for item in form_json(form)["components"]]
        assert len(options) <= 5 and max(map(len, options)) <= 25
        assert all(len(str(word)) <= 100 for each in options for o in each for word in o.values())
        filled = {item.key: list(item.chosen) for item in form.inputs}
        changes = read_form(lambda key, filled=filled: filled.get(key, []), setup.rules.players)
        assert setup.changed(changes) == setup
        assert_fits(rules_page(setup.rules, "here", Faces()))


async def test_a_channel_remembers_its_last_rules_but_not_its_players_or_terms(club):
    adi, other = club.members[0], club.guild.create_text_channel("other")
    await club.say(adi, "table new", preset="british", players=3, casual=True)
    await club.restart()
    assert await next_rules(club) == PRESETS["british"]
    assert not (await club.table()).terms.casual
    await club.say(adi, "leave")
    assert "Benny" in await club.say(adi, "rules")
    assert await next_rules(club, other) == STANDARD


async def test_a_channel_forgets_them_when_settings_chooses_rules(club):
    await club.say(club.members[0], "table new", rules="joker")
    await club.say(club.organiser, "settings", turn_seconds=60)
    assert (await next_rules(club)).joker
    await club.say(club.organiser, "settings", preset="standard")
    assert await next_rules(club) == STANDARD


async def test_an_organiser_sets_the_servers_rules_by_preset_and_form(club):
    adi, olive = club.members[0], club.organiser
    assert "starts with four seats" in await club.say(olive, "settings", rules="three-handed")
    await olive.slash(club.channel, "settings")
    page = private(club, olive)
    await choose(olive, page, "server-preset", "british")
    await fill_form(olive, await club.tap(olive, page, "Rules and clock"), length=["hands=8"])
    assert await next_rules(club) == PRESETS["british"].changed({"hands": 8})
    for forged in ("e1:server-preset:quick", "e1:server-form", "e1:server-set"):
        assert "for organisers" in text(await club.forge(adi, club.board(), forged))


async def test_rules_describes_the_game_at_this_table(club):
    adi = club.members[0]
    await club.say(adi, "table new", players=3, rules="canadian loner, pack 28")
    words = await club.say(adi, "rules")
    assert "28 cards: 8 to ace" in words and "**2** to each defender" in words
    assert "partner" not in words and "Canadian" not in words


async def test_a_rule_that_is_asked_for_displaces_a_remembered_one_that_excludes_it(club):
    adi = club.members[0]
    await club.say(adi, "table new", rules="benny, no stick the dealer")
    assert "dealer may not pass" not in await club.say(adi, "rules")
    await club.say(adi, "leave")
    await club.say(adi, "table new", rules="no trump")
    rules = (await club.table()).rules
    assert (rules.joker, rules.no_trump, rules.stick_the_dealer) == (False, True, False)
