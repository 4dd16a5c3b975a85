"""Everything that is an organiser's refuses a plain member, and changes nothing."""

import discord
from discord import AppCommandOptionType as Option

from tests.league.leagues import dump
from tests.support.club import text

COMMANDS = {"night open", "night round", "night close", "tournament open", "tournament close"}
COMMANDS |= {
    f"league {name}"
    for name in [
        "season",
        "ranking",
        "record",
        "correct",
        "void",
        "link",
        "unlink",
        "import",
        "undo",
        "export",
    ]
}
BUTTONS = {
    *("match-stop", "match-forfeit", "match-extend", "match-extend-in", "game-form"),
    *("game-in", "match-correct", "match-correct-in", "score-stop", "score-out"),
    *("night-round", "night-end", "night-stop", "tournament-start", "tournament-close"),
    *("team-remove", "team-add", "team-add-in", "team-sub", "team-sub-in", "team-out"),
    *("move-here", "nostandings", "season", "nochange", "recordagain", "rescore"),
    *("rescore-in", "undo", "import", "noimport", "sheetanswer", "sheetchange", "sheetseason"),
}


def is_marked(handler):
    return getattr(handler, "organisers_only", False)


def any_value(option):
    if option.choices:
        return option.choices[0].value
    if option.type is Option.attachment:
        return "sheet.csv", b""
    return {Option.integer: option.min_value or 1, Option.string: "x"}[option.type]


async def test_every_organisers_command_refuses_a_plain_member(club):
    commands = {
        command.qualified_name: command
        for command in club.bot.tree.walk_commands()
        if isinstance(command, discord.app_commands.Command) and is_marked(command.callback)
    }
    assert commands.keys() >= COMMANDS
    for name, command in commands.items():
        await club.wait(2)  # or the flood is turned away
        options = {
            each.display_name: any_value(each) for each in command.parameters if each.required
        }
        assert "for organisers" in await club.say(club.members[0], name, **options), name
    assert not club.posts() and await dump(club.db) == ""


async def test_every_organisers_button_and_form_refuses_a_plain_member(club):
    await club.say(club.organiser, "night open")
    [overview] = club.posts()
    routes = club.bot._buttons._routes
    counts = {
        verb: len(readers) for verb, (handler, readers, _) in routes.items() if is_marked(handler)
    }
    assert counts.keys() >= BUTTONS
    for verb, count in counts.items():
        await club.wait(2)  # or the flood is turned away
        answer = await club.forge(club.members[0], overview, f"e1:{verb}" + ":1" * count)
        assert "for organisers" in text(answer), verb
    assert [
        tuple(row) for row in await club.db.fetch("SELECT round, closed_at FROM competitions")
    ] == [(0, None)]
