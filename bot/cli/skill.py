"""`euchre league standings --sort skill`: a season's points lost, as text or JSON."""

import json

from bot.skill.figures import SkillTable
from bot.skill.screens.figures import RULES
from euchre.look_alikes import told_apart


def skill_json(table: SkillTable) -> str:
    return json.dumps(
        [
            {
                "rank": rank,
                "name": name,
                "hands": loss.hands,
                "points_lost_a_hand": round(loss.average, 3),
                "margin": round(loss.margin, 3),
            }
            for rank, (_, name, loss) in table.rows
        ]
    )


def skill_text(table: SkillTable) -> str:
    line = "{:>4} {:>6} {:>6} {:>6}  {}".format
    names = told_apart({row.player.name: row.player.name for row in table.rows})
    rows = [
        line(rank or "-", loss.hands, f"{loss.average:.2f}", f"{loss.margin:.2f}", names[name])
        for rank, (_, name, loss) in table.rows
    ]
    return "\n".join(
        [table.season.name, line("Rank", "Hands", "Lost", "Margin", "Name"), *rows, RULES]
    )
