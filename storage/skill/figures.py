"""Points lost over many games. Only the present judge's figures count, and no set deals."""

from bot.league.model import ALL_TIME
from bot.skill.model import Accuracy, JudgedChoice, Loss
from euchre.narration import counted
from euchre.players.judge import JUDGE_VERSION
from storage.db.database import Reader, Transaction
from storage.db.rows import from_row
from storage.league.skill_totals import CONTESTED
from storage.skill.judging import night_awaits
from storage.skill.reports import CHOICE, SHOWN, accuracies

_CURRENT = (
    "JOIN tables ON tables.id = table_id AND judge_version = $1 AND kind NOT IN ('daily', 'guided')"
)
_IN_LEAGUE = (
    f"{_CURRENT} JOIN league_results results ON results.id = table_id"
    f" AND results.guild_id = $2 AND {CONTESTED}"
)
_LOSS = "judged_players.hands, bidding, play, squares"
# A substitute may have no name in the league.
_NAME = (
    "COALESCE((SELECT name FROM league_players known"
    " WHERE known.guild_id = $2 AND known.user_id = sums.user_id),"
    " (SELECT name FROM judged_players judged JOIN seats USING (table_id, user_id)"
    " WHERE judged.user_id = sums.user_id"
    " AND (SELECT guild_id FROM tables WHERE id = table_id) = $2 ORDER BY table_id DESC LIMIT 1))"
)


async def of_season(
    db: Reader, guild_id: int, season: int, players: int = 4
) -> tuple[Accuracy, ...]:
    """Everyone who shows their average, over a season's ranked games and online nights."""
    source = (
        "SELECT user_id, hands, bidding, play, squares FROM skill_totals WHERE judge_version = $1"
        f" AND guild_id = $2 AND players = {players:d} AND hands > 0"
        f" AND (season = $3 OR $3 = {ALL_TIME})"
    )
    return await _totals(db, source, guild_id, season)


async def hands_by_size(
    db: Reader, guild_id: int, season: int, user_id: int | None = None
) -> dict[int, int]:
    """How many of a season's hands count with each number of players: one person's, or anyone's."""
    rows = await db.fetch(
        "SELECT players, SUM(hands) FROM skill_totals WHERE judge_version = $1 AND guild_id = $2"
        f" AND hands > 0 AND (season = $3 OR $3 = {ALL_TIME}) AND user_id = COALESCE($4, user_id)"
        " GROUP BY players",
        *(JUDGE_VERSION, guild_id, season, user_id),
    )
    return {players: int(hands) for players, hands in rows}


async def of_night(db: Reader, guild_id: int, night_id: int) -> tuple[Accuracy, ...]:
    """Everyone who shows their average, over one night. Nobody, until all of it is judged."""
    if await night_awaits(db, night_id, since=0):
        return ()
    source = f"SELECT user_id, {_LOSS} FROM judged_players {_IN_LEAGUE} WHERE results.night_id = $3"
    return await _totals(db, source, guild_id, night_id)


async def _totals(db: Reader, source: str, guild_id: int, key: int) -> tuple[Accuracy, ...]:
    # Taking a game out of a running sum can leave it a hair under zero.
    return accuracies(
        await db.fetch(
            f"SELECT user_id, {_NAME}, SUM(hands), ABS(SUM(bidding)), ABS(SUM(play)),"
            f" ABS(SUM(squares)) FROM ({source}) sums WHERE {SHOWN} GROUP BY user_id",
            *(JUDGE_VERSION, guild_id, key),
        )
    )


async def in_league(db: Reader, guild_id: int, user_id: int, players: int = 4) -> list[Loss]:
    """A person's ranked games and online nights in a server, of every season, the latest first."""
    rows = await db.fetch(
        f"SELECT {_LOSS} FROM judged_players {_IN_LEAGUE}"
        " WHERE user_id = $3 AND results.players = $4 ORDER BY closed_at DESC",
        *(JUDGE_VERSION, guild_id, user_id, players),
    )
    return [from_row(Loss, row) for row in rows]


async def of_person(db: Reader, user_id: int) -> dict[int, Loss]:
    """What a person lost in each of their games, anywhere, by its id."""
    rows = await db.fetch(
        f"SELECT table_id, {_LOSS} FROM judged_players {_CURRENT} WHERE user_id = $2",
        JUDGE_VERSION,
        user_id,
    )
    return {row["table_id"]: from_row(Loss, row) for row in rows}


async def latest_choices(db: Reader, user_id: int, most: int) -> list[JudgedChoice]:
    """A person's own decisions, from games of any kind."""
    rows = await db.fetch(
        f"SELECT {CHOICE} FROM judged_choices {_CURRENT}"
        " WHERE user_id = $2 ORDER BY table_id DESC LIMIT $3",
        *(JUDGE_VERSION, user_id, most),
    )
    return [from_row(JudgedChoice, row) for row in rows]


async def about_person(db: Reader, user_id: int) -> list[str]:
    """Sentences for `/privacy`."""
    [(games,)] = await db.fetch("SELECT COUNT(*) FROM judged_players WHERE user_id = $1", user_id)
    hidden = await db.fetch(f"SELECT 1 FROM people WHERE user_id = $1 AND NOT {SHOWN}", user_id)
    facts = (
        (games, f"What each of your decisions cost, in {counted(games, 'game')}."),
        (hidden, "Your choice to hide your points lost."),
    )
    return [sentence for held, sentence in facts if held]


async def erase_person(tx: Transaction, user_id: int) -> None:
    for name in ("judged_players", "judged_choices", "skill_totals", "drills"):
        await tx.execute(f"DELETE FROM {name} WHERE user_id = $1", user_id)
