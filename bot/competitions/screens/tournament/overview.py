"""A tournament's overview: its entries, and then its table, its bracket and what is next."""

from bot.competitions.guests import LONGEST_NAME
from bot.competitions.model import Competition
from bot.competitions.pictures.bracket import bracket_lines
from bot.competitions.screens.match.cards import match_state
from bot.competitions.screens.match.words import BODY_ROOM, called, in_text, versus
from bot.competitions.screens.tournament.entries import team_line
from bot.competitions.screens.tournament.notices import deadlock_menu, deadlock_words
from bot.competitions.tournament import Tournament, qualifiers
from bot.core.fitting import fitting, listed
from bot.core.screens.names import escaped_names
from bot.core.screens.screen import Button, Colour, Field, Menu, Screen, Style, button_id
from bot.league.screens.words import page_buttons
from euchre.league.teams.draw import TournamentFormat
from euchre.league.teams.table import TEAM_RANKING_RULES, TeamStanding
from euchre.narration import counted

# Shares of the 6,000 characters in an embed. A field holds 1,024.
_TABLE_ROOM, _BRACKET_ROOM, _FIELD_ROOM, _NOTE_ROOM = 2300, 1800, 1000, 100
_ENTRIES_A_PAGE = 16


def entries_overview(competition: Competition) -> Screen:
    """Before the start."""
    if competition.closed:
        return Screen(text="The tournament was closed before it started.")
    entered = sum(not team.invited for team in competition.teams)
    enter = Button("Enter a team", button_id("team-enter", competition.id), Style.GOOD)
    leave = Button("Leave", button_id("team-leave", competition.id))
    start = Button("Start", button_id("tournament-start", competition.id), Style.PRIMARY)
    return Screen(
        text=f"A tournament is open, with {counted(entered, 'team')} so far. "
        "Tap **Enter a team** and pick your partner.",
        title="Tournament: entries",
        body=listed([team_line(competition, team) for team in competition.teams], BODY_ROOM, "\n"),
        footer=_terms(competition),
        colour=Colour.YOUR_TURN,
        rows=((enter, leave), (_teams_button(competition), start)),
    )


def overview(tournament: Tournament) -> Screen:
    """As much as fits. **Full draw** has the rest."""
    competition, draw = tournament.competition, tournament.draw
    upcoming = [
        f"**{called(competition, booking)}** · {versus(competition, booking, 20)}\n"
        + match_state(competition, booking, tournament.match(booking))
        for booking in (competition.outstanding if competition.closed else tournament.next_up)
    ]
    next_up = [Field("Next up", listed(upcoming, _FIELD_ROOM, "\n"))] if upcoming else []
    matches = Button("Matches", button_id("matches", competition.id, 0, 0))
    everything = Button("Full draw", button_id("tournament-draw", competition.id, 0))
    mine = Button("My match", button_id("match-mine", competition.id), Style.PRIMARY)
    report = Button("Report score", button_id("report", competition.id))
    playing: tuple[Button | Menu, ...] = () if draw.over or competition.closed else (mine, report)
    if draw.deadlock and draw.waits_for_choice and playing:
        playing = (deadlock_menu(tournament, draw.deadlock),)
    return Screen(
        text=_gist(tournament),
        title="Tournament results" if competition.closed else "Tournament",
        body=listed(_table_rows(tournament), _TABLE_ROOM, "\n"),
        fields=(*_notes(tournament), *_bracket_fields(tournament), *next_up),
        footer=_terms(competition) + (f".\n{TEAM_RANKING_RULES}" if draw.table else ""),
        colour=Colour.FELT if playing else Colour.YOUR_TURN,
        rows=(playing, (matches, _teams_button(competition), everything)),
    )


def full_draw(tournament: Tournament, page: int) -> Screen:
    """One page of the whole table and the whole bracket."""
    entries = _table_rows(tournament)
    for name, lines in _bracket(tournament).items():
        entries += [f"**{name}**\n{lines[0]}", *lines[1:]]
    pages = max(1, -(-len(entries) // _ENTRIES_A_PAGE))
    page = max(0, min(page, pages - 1))
    shown = entries[page * _ENTRIES_A_PAGE :][:_ENTRIES_A_PAGE]
    rules = [f"-# {TEAM_RANKING_RULES}"] if tournament.draw.table else []
    turners = page_buttons(page, pages, "tournament-draw", tournament.competition.id)
    return in_text(_gist(tournament), [*shown, *rules], turners)


def _teams_button(competition: Competition) -> Button:
    return Button("Teams", button_id("teams", competition.id, 0))


def _names(tournament: Tournament) -> dict[int, str]:
    shown = escaped_names(list(tournament.names.values()), LONGEST_NAME)
    return dict(zip(tournament.names, shown, strict=True))


def _gist(tournament: Tournament) -> str:
    draw, names = tournament.draw, _names(tournament)
    if draw.over and draw.champions:
        champions = f"🏆 Champions: **{listed([names[team] for team in draw.champions])}**"
        ending = "\nAn organiser's `/tournament close` posts the results."
        return champions if tournament.competition.closed else champions + ending
    if draw.over or tournament.competition.closed:
        return "The tournament has ended without champions."
    if draw.deadlock and draw.waits_for_choice:
        return deadlock_words(tournament, draw.deadlock)
    unplayed = tournament.unplayed
    stage = f" · {tournament.stage(unplayed[0])}" if unplayed else ""
    played = len(draw.matches) - len(unplayed)
    lines = [f"Tournament{stage}", f"Matches: {played} played, {len(unplayed)} to play."]
    if unplayed and not unplayed[0].knockout:
        if leaders := [names[row.team] for row in draw.table if row.rank == 1 and row.match_points]:
            lines.append(f"Top of the table: **{listed(leaders)}**")
        if resting := _without_a_match(tournament.competition, unplayed[0].round):
            lines.append(f"Bye this round: {listed([names[team] for team in resting])}")
    return "\n".join(lines)


def _notes(tournament: Tournament) -> list[Field]:
    """What the table's figures alone would leave a reader puzzled by."""
    draw, names, notes = tournament.draw, _names(tournament), []
    forfeiting = {team for match in draw.matches for team in match.forfeited} if draw.table else ()
    gone = [
        names[t.id] for t in tournament.competition.teams if t.struck_out and t.id in forfeiting
    ]
    if gone:
        notes.append(
            f"Every match of {listed(gone, _NOTE_ROOM)} counts as a forfeit, played or not."
        )
    if draw.deadlock and draw.deadlock.settled:
        through = [names[team] for team in draw.deadlock.teams[: draw.deadlock.places]]
        notes.append(f"Sent through from among level teams: {listed(through, _NOTE_ROOM)}.")
    return [Field("Notes", "\n".join(notes))] if notes else []


def _without_a_match(competition: Competition, number: int) -> list[int]:
    """The teams that sit out a round of the round robin."""
    drawn = {team for b in competition.bookings if b.round == number for team in b.teams or ()}
    return [team.id for team in competition.teams if team.id not in drawn and not team.withdrawn]


def _table_rows(tournament: Tournament) -> list[str]:
    names = _names(tournament)
    return [_table_row(row, names[row.team]) for row in tournament.draw.table]


def _table_row(row: TeamStanding, name: str) -> str:
    place = f"{row.rank}. {name}" if row.rank else f"– {name} (withdrawn)"
    ties = f", {row.ties} tied" if row.ties else ""
    return (
        f"**{place}** · {counted(row.match_points, 'match point')}\n"
        f"{row.wins} won, {row.losses} lost{ties} · points {row.points}–{row.conceded}"
    )


def _bracket(tournament: Tournament) -> dict[str, list[str]]:
    bracket = tournament.draw.bracket
    return bracket_lines(bracket, _names(tournament)) if bracket else {}


def _bracket_fields(tournament: Tournament) -> list[Field]:
    """The latest rounds that there is room for."""
    rounds = {
        name: listed(lines, _FIELD_ROOM, "\n") for name, lines in _bracket(tournament).items()
    }
    kept = len(fitting(reversed(rounds.values()), _BRACKET_ROOM, ""))
    return [Field(*item) for item in rounds.items()][len(rounds) - kept :]


def _terms(competition: Competition) -> str:
    terms = competition.terms
    stages = []
    if terms.format is not TournamentFormat.KNOCKOUT:
        stages.append(f"round robin, best of {terms.round_robin_best_of}")
    if terms.format is not TournamentFormat.ROUND_ROBIN:
        known = terms.qualifiers and not competition.round
        top = terms.qualifiers if known else qualifiers(competition)
        whose = f" of the top {top}" if stages else ""
        stages.append(f"knockout{whose}, best of {terms.knockout_best_of}")
    parts = [
        ", then ".join(stages).capitalize(),
        terms.hands and f"games of {counted(terms.hands, 'hand')}",
        terms.points and f"games to {terms.points}",
        "in person" if terms.in_person else "online",
        f"{counted(terms.days, 'day')} for each round" if terms.days else "in one sitting",
    ]
    return " · ".join(part for part in parts if part)
