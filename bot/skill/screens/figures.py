"""Points lost in `/stats` and in the standings."""

from dataclasses import replace

from bot.core.fitting import listed
from bot.core.screens.names import in_title
from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.league.screens.columns import figure_lines, page_of
from bot.league.screens.words import page_buttons, shown, size_note, sized
from bot.skill.figures import RANKED_HANDS, PlayerSkill, SkillRow, SkillTable, Trend
from bot.skill.model import Loss
from bot.skill.screens.report import mostly
from euchre.narration import counted

SKILL = "skill"  # the value of `sort`, and the verb of its page buttons
RULES = (
    "Lost is the points a hand that a player's choices give up, next to the expert computer's. "
    f"Lower is better. A rank takes {RANKED_HANDS} hands of ranked games or online nights."
)
_NAME_LENGTH = 16  # so that a row fits a phone's line


def with_skill(stats: Screen, skill: PlayerSkill) -> Screen:
    """A player's statistics as others see them, with their play once it can be rated."""
    if skill.league.hands < RANKED_HANDS:
        return stats
    words = "\n".join(play_lines(skill.league, skill.trend, "their"))
    return replace(stats, fields=(*stats.fields, Field("Play", words)))


def play_lines(loss: Loss, trend: Trend | None, whose: str) -> list[str]:
    """How well someone plays, and whether that is changing."""
    if loss.hands < RANKED_HANDS:
        return [f"Too few hands to rate {whose} play yet: {loss.hands} of {RANKED_HANDS}."]
    lines = [
        f"Next to the expert computer, {whose} choices lose {average_words(loss)}{mostly(loss)}."
    ]
    if trend and trend.change:
        word, way = ("📈 **Improving**", "down") if trend.change < 0 else ("📉 **Slipping**", "up")
        lines.append(
            f"{word}: {trend.recent.average:.2f} in the last {trend.recent.hands} hands, "
            f"{way} from {trend.earlier.average:.2f}."
        )
    elif trend:
        lines.append("**Steady**: no clear change lately.")
    return lines


def average_words(loss: Loss) -> str:
    return f"**{loss.average:.2f}** points a hand"


def skill_standings(
    table: SkillTable, guild_id: int, viewer: int | None, page: int = 0, *, share: bool = False
) -> Screen:
    """One page, with the viewer's own row under it if that is on another."""
    rows, page, pages = page_of(table.rows, page)
    rows += [row for row in table.rows if row.player.user_id == viewer and row not in rows]
    names = [row.player.name for row in table.rows]
    buttons = page_buttons(page, pages, SKILL, guild_id, table.season.number, size=table.size)
    if share and rows:
        route = sized(button_id("shareskill", table.season.number, page), table.size)
        buttons += ((Button("Share", route),),)
    return Screen(
        text=_gist(table, names),
        title=f"Skill · {in_title(table.season.name, 50)}{size_note(table.size)}",
        body="\n".join(_lines(rows, names, viewer))
        + f"\nPage {page + 1} of {pages} · {counted(len(names), 'player')}" * (pages > 1),
        footer=RULES,
        rows=buttons,
    )


def _gist(table: SkillTable, names: list[str]) -> str:
    if not table.rows:
        return "No ranked game of this season has been judged yet."
    first = [shown(row.player.name, among=names) for row in table.rows if row.rank == 1]
    return f"Most accurate: {listed(first)}." if first else f"Nobody has {RANKED_HANDS} hands yet."


def _lines(rows: list[SkillRow], names: list[str], viewer: int | None) -> list[str]:
    """An average is left out until it has earned a rank."""
    figures = [
        (str(rank or "–"), f"{loss.average:.2f}" if rank else "–", str(loss.hands))
        for rank, (_, _, loss) in rows
    ]
    heading, *lines = figure_lines(("#", "Lost", "Hands"), figures)
    return [heading] * bool(rows) + [
        f"{line} {shown(name, _NAME_LENGTH, names)}{' 👈' * (user_id == viewer)}"
        for line, (_, (user_id, name, _)) in zip(lines, rows, strict=True)
    ]
