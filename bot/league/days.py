"""Score sheets know days, and results know moments."""

from datetime import UTC, date, datetime, time, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def moment_of(day: date) -> float:
    """Noon in UTC, which is on that same day nearly everywhere."""
    return datetime.combine(day, time(12), UTC).timestamp()


def day_of(moment: float | None) -> date | None:
    """The day in UTC."""
    # Not `fromtimestamp`, which on Windows refuses days before 1970.
    return None if moment is None else (_EPOCH + timedelta(seconds=moment)).date()
