"""What the judge made of one finished game: its public report, and each player's own part."""

from collections.abc import Iterable

from bot.skill.model import Accuracy, GameReport, JudgedChoice, Loss
from storage.db.database import Reader
from storage.db.rows import columns, from_row

SHOWN = "user_id NOT IN (SELECT user_id FROM people WHERE hides_average = 1)"


CHOICE = columns(JudgedChoice)


async def report_of(db: Reader, table_id: int) -> GameReport | None:
    """None until the game has been judged."""
    judged = await db.fetch("SELECT par FROM tables WHERE id = $1 AND par IS NOT NULL", table_id)
    if not judged:
        return None
    best = await db.fetch(
        f"SELECT {CHOICE} FROM judged_choices WHERE table_id = $1 AND gain > 0 AND {SHOWN}"
        " ORDER BY gain DESC, hand, move LIMIT 1",
        table_id,
    )
    players = await db.fetch(
        "SELECT user_id, name, hands, bidding, play, squares"
        " FROM judged_players JOIN seats USING (table_id, user_id)"
        f" WHERE table_id = $1 AND {SHOWN} ORDER BY seat, since",
        table_id,
    )
    return GameReport(
        judged[0][0], from_row(JudgedChoice, best[0]) if best else None, accuracies(players)
    )


def accuracies(rows: Iterable[tuple[int, str, int, float, float, float]]) -> tuple[Accuracy, ...]:
    return tuple(
        Accuracy(user_id, name, Loss(int(hands), *points)) for user_id, name, hands, *points in rows
    )


async def loss_in(db: Reader, table_id: int, user_id: int) -> Loss | None:
    """None if the game has not been judged, or this person made no move in it."""
    rows = await db.fetch(
        "SELECT hands, bidding, play, squares FROM judged_players"
        " WHERE table_id = $1 AND user_id = $2",
        table_id,
        user_id,
    )
    return from_row(Loss, rows[0]) if rows else None


async def costliest(db: Reader, table_id: int, user_id: int, most: int) -> list[JudgedChoice]:
    rows = await db.fetch(
        f"SELECT {CHOICE} FROM judged_choices WHERE table_id = $1 AND user_id = $2 AND cost > 0"
        " ORDER BY cost DESC, hand, move LIMIT $3",
        *(table_id, user_id, most),
    )
    return [from_row(JudgedChoice, row) for row in rows]
