"""The manual and the code say the same."""

import re
from dataclasses import fields
from importlib import import_module

import pytest
from discord import app_commands

from bot.cli.main import COMMANDS
from bot.settings import Settings, parse
from tests.support.shared import ROOT

REFERENCE = (ROOT / "docs" / "commands.md").read_text("utf-8")
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
TERMS = re.compile(
    r"\[preset] \[rules]( \[players])? \[points] \[hands] "
    r"\[turn_seconds] \[best_of] \[quick_finish]"
)


async def test_the_reference_has_each_slash_command_with_its_options_and_places(club):
    tree, actual = club.bot.tree, set()
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            names = {option.display_name: option.required for option in command.parameters}
            options = [name if required else f"[{name}]" for name, required in names.items()]
            usage = TERMS.sub("[terms]", " ".join([command.qualified_name, *options]))
            in_dm = 1 in (command.root_parent or command).to_dict(tree)["contexts"]
            actual.add((usage, "yes " * in_dm))
    assert set(re.findall(r"^\| `/(.*?)` \| (yes )?\|", REFERENCE, re.MULTILINE)) == actual


def test_the_reference_has_each_subcommand_with_its_flags(capsys):
    usages = re.findall(r"^\| `euchre ([a-z ]*[a-z])(.*?)` \|", REFERENCE, re.MULTILINE)
    assert {words.split()[0] for words, _ in usages} == COMMANDS.keys()
    for words, rest in usages:
        name, *job = words.split()
        if name != "classic":  # its arguments are the course's
            with pytest.raises(SystemExit):
                import_module(f"bot.cli.{name}").main([*job, "--help"])
            usage = capsys.readouterr().out.partition("\n\n")[0]
            assert set(re.findall(r"--\w+", usage)) == set(re.findall(r"--\w+", rest)), words


def test_the_example_env_has_each_setting_with_its_default():
    example = dict(re.findall(r"^#?([A-Z_]+)=(.*)", (ROOT / ".env.example").read_text(), re.M))
    assert example.keys() == {setting.name.upper() for setting in fields(Settings)}
    assert parse(example) == Settings()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\(([^):]+)\)", text) + re.findall(r'src="(.*?)"', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in readme] == []
