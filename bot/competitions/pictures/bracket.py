"""A knockout's bracket, as a picture and in words."""

from collections.abc import Mapping

from bot.core.drawing.picture import Picture, alt_text, in_alt, png_of
from bot.core.drawing.shapes import (
    BRIGHT,
    FELT,
    GOLD,
    MARGIN,
    MUTED,
    PANEL,
    WIDTH,
    Area,
    Box,
    Drawing,
    Stroke,
    Text,
)
from euchre.league.teams.knockout import Bracket, BracketSlot
from euchre.league.teams.match import Match, TeamId
from euchre.seats import SIDES, Score

_SLOT_WIDTH, _SLOT_HEIGHT = 340, 84
_ACROSS, _DOWN = 36, 14  # between slots
_LINE = "#566273"


def bracket_lines(bracket: Bracket, names: Mapping[TeamId, str]) -> dict[str, list[str]]:
    """By each round's name, a line for every slot that has a team."""
    return {
        bracket.round_name(number): lines
        for number, slots in enumerate(bracket.rounds, 1)
        if (lines := [_line(slot, names) for slot in slots if slot.teams != (None, None)])
    }


def draw_bracket(title: str, bracket: Bracket, names: Mapping[TeamId, str]) -> Picture:
    """The rounds from left to right. The alt text begins with the latest, in case it is cut."""
    short = {team: in_alt(name, 32) for team, name in names.items()}
    sentences = [f"{in_alt(title)}: knockout bracket."]
    if bracket.champion is not None:
        sentences.append(f"Champions: {short[bracket.champion]}.")
    for name, lines in reversed(bracket_lines(bracket, short).items()):
        sentences += [f"{name}:", *(f"{line}." for line in lines)]
    return Picture(png_of(lay_out(title, bracket, names)), "bracket.png", alt_text(sentences))


def lay_out(title: str, bracket: Bracket, names: Mapping[TeamId, str]) -> Drawing:
    """The picture's shapes."""
    step = _SLOT_WIDTH + _ACROSS
    width = len(bracket.rounds) * step - _ACROSS
    drawing = Drawing(max(WIDTH, width + 2 * MARGIN))
    drawing.add(Text(drawing.band(64, gap=12), title, 40, align="centre", stand_in="Knockout"))
    if bracket.champion is not None:
        words = f"Champions: {names[bracket.champion]}"
        drawing.add(Text(drawing.band(48), words, 32, GOLD, "centre", stand_in="Finished"))
    headings = drawing.band(40, gap=8)
    field = drawing.band(len(bracket.rounds[0]) * (_SLOT_HEIGHT + _DOWN))
    for column, slots in enumerate(bracket.rounds):
        x, pitch = (drawing.width - width) / 2 + column * step, field.height / len(slots)
        heading = headings._replace(x=x, width=_SLOT_WIDTH)
        drawing.add(Text(heading, bracket.round_name(column + 1), 24, MUTED, "centre"))
        for row, slot in enumerate(slots):
            middle = field.y + (row + 0.5) * pitch
            area = Area(x, middle - _SLOT_HEIGHT / 2, _SLOT_WIDTH, _SLOT_HEIGHT)
            if len(slots) > 1:
                turn, onward = area.right + _ACROSS / 2, middle + (0.5 - row % 2) * pitch
                path = (area.right, middle), (turn, middle), (turn, onward), (x + step, onward)
                drawing.add(Stroke(path, _LINE, 3))
            _slot(drawing, area, slot, bracket, names)
    drawing.band(MARGIN)
    return drawing


def _slot(
    drawing: Drawing, area: Area, slot: BracketSlot, bracket: Bracket, names: Mapping[TeamId, str]
) -> None:
    """Each team's seed, name and score, with the winner's marked."""
    drawing.add(Box(area, PANEL, 10))
    for side, team in zip(SIDES, slot.teams, strict=True):
        half = area.part(0, side / 2, 1, 0.5)
        name = half.part(0.12, 0, 0.74, 1)
        if team is None:
            if slot.bye and slot.winner is not None:
                drawing.add(Text(name, "Bye", 22, MUTED))
            continue
        seed, match = bracket.seeds.index(team) + 1, slot.match
        colour = MUTED if match and match.over and team != slot.winner else BRIGHT
        if match and team == slot.winner:
            drawing.add(Box(half, FELT, 10))
        drawing.add(
            Text(half.part(0, 0, 0.11, 1), str(seed), 22, MUTED, "centre"),
            Text(name, names[team], 26, colour, stand_in=f"Seed {seed}"),
        )
        if match and (team in match.forfeited or match.scores):
            figure = "F" if team in match.forfeited else str(_shown_score(match)[side])
            drawing.add(Text(half.part(0.86, 0, 0.14, 1), figure, 26, colour, "centre"))


def _shown_score(match: Match) -> Score:
    """The points of a single game, or else the games won."""
    return match.points if match.best_of == len(match.counted) == 1 else match.games_won


def _line(slot: BracketSlot, names: Mapping[TeamId, str]) -> str:
    match, known = slot.match, [names[team] for team in slot.teams if team is not None]
    if match is None:
        return f"{known[0]} {'has a bye' if slot.bye else 'awaits an opponent'}"
    (one, other), (first, second) = known, _shown_score(match)
    if match.winner == match.teams[1]:
        one, other, first, second = other, one, second, first
    if match.forfeited:
        both = match.winner is None
        return f"{one} and {other} both forfeited" if both else f"{one} beat {other} by forfeit"
    if match.over:
        return f"{one} beat {other} {first}–{second}"
    return f"{one} v {other}" + (f", {first}–{second} so far" if match.scores else "")
