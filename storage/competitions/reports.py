"""Reported scores. Those who write here hold `competitions.lock`."""

from bot.competitions.model import ScoreReport
from storage.db.database import SqlRow, Transaction, next_id
from storage.db.rows import from_row, insert_rows, to_row


def read(row: SqlRow) -> ScoreReport:
    loners = row["loners"] and tuple(map(int, row["loners"].split("/")))
    return from_row(ScoreReport, row, score=(row["north_south"], row["east_west"]), loners=loners)


async def save(tx: Transaction, match_id: int, report: ScoreReport) -> ScoreReport:
    """Replace the game's report, if it has one. The new id keeps old buttons from confirming it."""
    report = report._replace(id=await next_id(tx, "reports"))
    sql = "DELETE FROM reports WHERE match_id = $1 AND game = $2 AND result_id IS NULL"
    await tx.execute(sql, match_id, report.game)
    loners = report.loners and "/".join(map(str, report.loners))
    row = to_row(report, match_id=match_id, loners=loners)
    del row["score"]
    row["north_south"], row["east_west"] = report.score
    await insert_rows(tx, "reports", row)
    return report


async def dispute(tx: Transaction, report_id: int) -> None:
    await tx.execute("UPDATE reports SET disputed = 1, stands_at = NULL WHERE id = $1", report_id)


async def set_result(tx: Transaction, report_id: int, result_id: int) -> None:
    await tx.execute("UPDATE reports SET result_id = $2 WHERE id = $1", report_id, result_id)


async def discard(tx: Transaction, match_id: int, from_game: int = 1) -> None:
    """Drop the reports of this game and later ones, unless they stand."""
    sql = "DELETE FROM reports WHERE match_id = $1 AND game >= $2 AND result_id IS NULL"
    await tx.execute(sql, match_id, from_game)
