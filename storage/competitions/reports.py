"""Reported scores. Those who write here hold `competitions.lock`."""

from bot.competitions.model import ScoreReport
from storage.db.database import SqlRow, Transaction, next_id


def read(row: SqlRow) -> ScoreReport:
    return ScoreReport(
        row["game"],
        (row["north_south"], row["east_west"]),
        row["loners"] and tuple(map(int, row["loners"].split("/"))),
        bool(row["stopped"]),
        row["side"],
        row["reported_at"],
        row["stands_at"],
        bool(row["disputed"]),
        row["id"],
    )


async def save(tx: Transaction, match_id: int, report: ScoreReport) -> ScoreReport:
    """Replace the game's report, if it has one. The new id keeps old buttons from confirming it."""
    report = report._replace(id=await next_id(tx, "reports"))
    sql = "DELETE FROM reports WHERE match_id = $1 AND game = $2 AND result_id IS NULL"
    await tx.execute(sql, match_id, report.game)
    await tx.execute(
        "INSERT INTO reports (id, match_id, game, north_south, east_west, loners, stopped, side,"
        " reported_at, stands_at, disputed) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        *(report.id, match_id, report.game, *report.score),
        *(report.loners and "/".join(map(str, report.loners)), int(report.stopped), report.side),
        *(report.reported_at, report.stands_at, int(report.disputed)),
    )
    return report


async def dispute(tx: Transaction, report_id: int) -> None:
    await tx.execute("UPDATE reports SET disputed = 1, stands_at = NULL WHERE id = $1", report_id)


async def set_result(tx: Transaction, report_id: int, result_id: int) -> None:
    await tx.execute("UPDATE reports SET result_id = $2 WHERE id = $1", report_id, result_id)


async def discard(tx: Transaction, match_id: int, from_game: int = 1) -> None:
    """Drop the reports of this game and later ones, unless they stand."""
    sql = "DELETE FROM reports WHERE match_id = $1 AND game >= $2 AND result_id IS NULL"
    await tx.execute(sql, match_id, from_game)
