"""One player's figures: this season's standing, and their play and company over all seasons."""

import asyncio
from dataclasses import dataclass

from bot.league.model import LeaguePlayer
from bot.league.standings import Standings, standings, usual_size
from euchre.league.company import Company
from euchre.league.play import HandCounts, total
from euchre.league.standings import Standing
from euchre.league.tally import PlayerId
from storage.db.database import Database
from storage.league import players, results


@dataclass(frozen=True, slots=True)
class Career:
    """Ranked games of one size. `play` is of those that the bot dealt, `sheet_loners` of others."""

    player: LeaguePlayer
    standings: Standings
    row: Standing | None
    games: int
    play: HandCounts
    sheet_loners: int
    company: Company
    sizes: list[int]  # each number of players that they have such games with


async def career(
    db: Database, guild_id: int, player_id: PlayerId, size: int | None = None
) -> Career:
    """Read the player's games and their row of the standings, by default in their usual size."""
    player = await players.get(db, guild_id, player_id)
    links = await players.links(db, guild_id)
    ids = await players.ids_of(db, guild_id, player)
    played = await results.sizes_played(db, guild_id, ids)
    size = size or usual_size(played)
    company, play, games, sheet_loners = Company(), HandCounts(), 0, 0
    for page in await results.sittings(db, guild_id, ids, size):
        for seats, seat, score in page.games:
            company.add([each and links.get(each, each) for each in seats], seat, score)
        play = total([play, page.play])
        sheet_loners += page.sheet_loners
        games += len(page.games)
        await asyncio.sleep(0)
    table = await standings(db, guild_id, size=size)
    row = next((row for row in table.rows if row.player == player.id), None)
    return Career(player, table, row, games, play, sheet_loners, company, sorted(played))
