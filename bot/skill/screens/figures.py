"""Points lost in `/stats` and in the standings."""

from dataclasses import replace

from bot.core.fitting import listed
from bot.core.screens.names import in_title
from bot.core.screens.screen import Button, Field, Screen, button_id
from bot.league.screens.words import page_buttons, shown, size_note, sized
from bot.skill.figures import RANKED_HANDS, PlayerSkill, SkillRow, SkillTable, Trend
from bot.skill.model import Loss
from bot.skill.screens.report import MEANING, hiding_button
from euchre.narration import counted

_ROWS_A_PAGE = 10
SKILL = "skill"  # the value of `sort`, and the verb of its page buttons
RULES = f"{MEANING} A rank takes {RANKED_HANDS} hands of ranked games or online nights."
_MARGIN_HANDS = 10  # with fewer, the margin is itself a guess


def with_skill(stats: Screen, skill: PlayerSkill) -> Screen:
    """A player's statistics, with their points lost if any of their games has been judged."""
    lines = []
    if skill.league.hands:
        loss = skill.league
        lines.append(f"{average_of(loss)} in {counted(loss.hands, 'hand')}")
        lines.append(f"Bidding {loss.bidding / loss.hands:.2f} · play {loss.play / loss.hands:.2f}")
        lines.append(_trend(skill.trend))
    if (loss := skill.with_hints or Loss()).hands:
        lines.append(f"Practice and casual: {average_of(loss)} in {counted(loss.hands, 'hand')}")
    if habit := skill.habit:
        lines.append(f"💡 **{habit.sentence}** ({habit.times} times in {habit.chances})")
    if skill.hidden:
        lines.append("Only you see this." if skill.own else "This player keeps it private.")
    if not lines:
        return stats
    return replace(
        stats,
        fields=(*stats.fields, Field("Points lost a hand", "\n".join([*lines, f"*{MEANING}*"]))),
        rows=(*stats.rows, (hiding_button(skill.hidden),) if skill.own else ()),
    )


def average_of(loss: Loss) -> str:
    """`**0.21** ± 0.04`"""
    return f"**{loss.average:.2f}**" + f" ± {loss.margin:.2f}" * (loss.hands >= _MARGIN_HANDS)


def _trend(trend: Trend | None) -> str:
    if trend is None:
        return "Too few hands for a trend"
    word = "Improving" if trend.change < 0 else "Slipping" if trend.change else "Steady"
    return (
        f"{word}: {trend.recent.average:.2f} in the last {trend.recent.hands} hands, "
        f"{trend.earlier.average:.2f} before"
    )


def skill_standings(
    table: SkillTable, guild_id: int, viewer: int | None, page: int = 0, *, share: bool = False
) -> Screen:
    """One page, with the viewer's own row under it if that is on another."""
    pages = max(1, -(-len(table.rows) // _ROWS_A_PAGE))
    page = max(0, min(page, pages - 1))
    rows = table.rows[page * _ROWS_A_PAGE :][:_ROWS_A_PAGE]
    rows += [row for row in table.rows if row.player.user_id == viewer and row not in rows]
    names = [row.player.name for row in table.rows]
    buttons = page_buttons(page, pages, SKILL, guild_id, table.season.number, size=table.size)
    if share and rows:
        route = sized(button_id("shareskill", table.season.number, page), table.size)
        buttons += ((Button("Share", route),),)
    return Screen(
        text=_gist(table, names),
        title=f"Skill · {in_title(table.season.name, 50)}{size_note(table.size)}",
        body=f"Page {page + 1} of {pages} · {counted(len(names), 'player')}" * (pages > 1),
        fields=tuple(_entry(row, names, viewer) for row in rows),
        footer=RULES,
        rows=buttons,
    )


def _gist(table: SkillTable, names: list[str]) -> str:
    if not table.rows:
        return "No ranked game of this season has been judged yet."
    first = [shown(row.player.name, among=names) for row in table.rows if row.rank == 1]
    return f"Most accurate: {listed(first)}." if first else f"Nobody has {RANKED_HANDS} hands yet."


def _entry(row: SkillRow, names: list[str], viewer: int | None) -> Field:
    user_id, name, loss = row.player
    place = f"{'👉 ' * (user_id == viewer)}{f'{row.rank}.' if row.rank else '–'}"
    if row.rank:
        line = f"{average_of(loss)} lost a hand · {counted(loss.hands, 'hand')}"
    else:
        needed = counted(RANKED_HANDS - loss.hands, "more hand")
        line = f"{average_of(loss)} lost a hand so far\nRanked after {needed}"
    return Field(f"{place} {shown(name, among=names)}", line)
