"""Entering a tournament: its forms, a partner's invitation, and each team's card."""

from collections.abc import Mapping

from bot.competitions.guests import LONGEST_NAME
from bot.competitions.model import Competition, Team
from bot.competitions.roster import LikeKnownGuest
from bot.competitions.screens.match.words import (
    in_rows,
    in_text,
    name_of,
    names_of,
    page_of,
    page_turners,
)
from bot.competitions.screens.tournament.notices import deadlock_menu
from bot.competitions.teams import may_take_start_back
from bot.competitions.tournament import Tournament
from bot.core.screens.form import ChoiceInput, Form, MemberInput, TextInput
from bot.core.screens.names import escaped, plain
from bot.core.screens.screen import Button, Menu, Screen, Style, button_id
from euchre.narration import counted

MEMBER_KEYS, GUEST_KEYS = ("member1", "member2"), ("guest1", "guest2")

_NAME = TextInput("name", "Team name", LONGEST_NAME)


def team_name(team: Team) -> str:
    return escaped(team.name, LONGEST_NAME)


def team_line(competition: Competition, team: Team) -> str:
    """`**Aces** · Ann & Bo`"""
    line = f"**{team_name(team)}** · {' & '.join(names_of(competition, team.players[:2]))}"
    return line + (", waiting for a partner" if team.invited else "")


def entry_form(competition: Competition) -> Form:
    partner = MemberInput("partner", "Your partner", "I ask them, and you are in once they accept.")
    return Form("Enter a team", button_id("team-enter-in", competition.id), (_NAME, partner))


def organisers_entry_form(competition: Competition) -> Form:
    inputs = (
        _NAME,
        MemberInput("member1", "A member", "Fill in any two of these four.", required=False),
        MemberInput("member2", "Another member", required=False),
        TextInput("guest1", "A guest's name", LONGEST_NAME, required=False),
        TextInput("guest2", "Another guest's name", LONGEST_NAME, required=False),
    )
    return Form("Add a team", button_id("team-add-in", competition.id), inputs)


def renaming_form(competition: Competition, team: Team) -> Form:
    route = button_id("team-name-in", competition.id, team.id)
    return Form("Rename the team", route, (_NAME._replace(value=team.name),))


def substitute_form(competition: Competition, team: Team) -> Form:
    names = [*(plain(name_of(competition, player)) for player in team.players), "Nobody", "Nobody"]
    inputs = (
        ChoiceInput("position", "In place of", (("0", names[0]), ("1", names[1]))),
        MemberInput("member1", "A member", "Fill in one of these two.", required=False),
        TextInput("guest1", "Or a guest's name", LONGEST_NAME, required=False),
    )
    return Form("Substitute", button_id("team-sub-in", competition.id, team.id), inputs)


def invitation(competition: Competition, team: Team) -> Screen:
    assert team.invited
    captain = "".join(names_of(competition, team.players))
    yes, no = (button_id("team-answer", competition.id, team.id, word) for word in (1, 0))
    never = Button("Never invite me", button_id("team-never", competition.id, team.id))
    return Screen(
        text=f"<@{team.invited}> {captain} asks you to be their partner "
        f"in the tournament, as **{team_name(team)}**.",
        rows=((Button("Accept", yes, Style.GOOD), Button("Decline", no), never),),
        pings=(team.invited,),
    )


def team_list(competition: Competition, page: int, *, organiser: bool) -> Screen:
    teams = competition.teams
    shown = page_of(len(teams), page)
    buttons = [
        Button(plain(team.name, LONGEST_NAME), button_id("team", competition.id, team.id))
        for team in teams[shown]
    ]
    last_row = page_turners(len(teams), shown, "teams", competition.id)
    if organiser and not competition.round:
        last_row += (Button("Add a team", button_id("team-add", competition.id), Style.GOOD),)
    if organiser and may_take_start_back(competition):
        undo = button_id("tournament-unstart", competition.id)
        last_row += (Button("Take Start back", undo, Style.RISKY),)
    heading = f"{counted(len(teams), 'team')}."
    lines = [team_line(competition, team) for team in teams[shown]]
    return in_text(heading, lines, (*in_rows(buttons), last_row))


def new_names(doubts: Mapping[str, LikeKnownGuest]) -> str:
    """A warning for each guest who has just been entered under a name like a known one."""
    return "\n".join(
        f"⚠️ {escaped(name, LONGEST_NAME)} is a new guest. If you meant "
        f"{escaped(doubt.known[0], LONGEST_NAME)}, remove the team and add it again."
        for name, doubt in doubts.items()
    )


def team_card(competition: Competition, team: Team, *, organiser: bool) -> Screen:
    def action(label: str, verb: str, *more: int, style: Style = Style.PLAIN) -> Button:
        return Button(label, button_id(verb, competition.id, team.id, *more), style)

    lines = [team_line(competition, team)]
    if competition.round:
        lines.append(f"Seed {team.seed}" + (", withdrawn" if team.withdrawn else ""))
    if bench := team.players[2:]:
        lines.append(f"Also in the team: {', '.join(names_of(competition, bench))}")
    buttons = [action("Its matches", "matches", 0)] if competition.round else []
    if organiser and not (competition.round or competition.closed):
        buttons.append(action("Remove", "team-remove", style=Style.RISKY))
    elif organiser and not competition.closed:
        buttons.append(action("Substitute", "team-sub"))
        label = "Put back" if team.withdrawn else "Withdraw"
        buttons.append(action(label, "team-out", int(not team.withdrawn), 0, style=Style.RISKY))
    rows: list[tuple[Button | Menu, ...]] = [tuple(buttons)]
    if organiser and not competition.closed:
        rows[0] += (action("Rename", "team-name"),)
        level = Tournament(competition).draw.deadlock if competition.round else None
        if level and team.id in level.teams:
            rows.append((deadlock_menu(Tournament(competition), level),))
    return Screen(text="\n".join(lines), rows=tuple(rows))
