-- A result may have any number of seats, where it had a column for each of four.
ALTER TABLE league_results RENAME TO four_seat_results;

-- Ids are shared with tables, so that a game has one number.
CREATE TABLE league_results (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    -- The order in which the server's results came in.
    position BIGINT NOT NULL,
    players BIGINT NOT NULL,
    -- JSON lists: each seat's player (null for a computer or an unnamed guest), each side's points.
    seats TEXT NOT NULL,
    score TEXT NOT NULL,
    ranked BIGINT NOT NULL,
    voided BIGINT NOT NULL DEFAULT 0,
    -- How a score sheet knows the game. Corrections leave it alone.
    sheet_key TEXT NOT NULL,
    played_at DOUBLE PRECISION,
    round TEXT,
    night_id BIGINT,
    -- By seat, parted by slashes: loners made, and if the bot dealt, each `HandCounts`.
    loners TEXT,
    plays TEXT,
    played_on BIGINT,
    odd_length BIGINT NOT NULL DEFAULT 0
);
INSERT INTO league_results
SELECT id, guild_id, season, position, 4,
    '[' || COALESCE(CAST(north AS TEXT), 'null') || ', ' || COALESCE(CAST(east AS TEXT), 'null')
        || ', ' || COALESCE(CAST(south AS TEXT), 'null')
        || ', ' || COALESCE(CAST(west AS TEXT), 'null') || ']',
    '[' || north_south || ', ' || east_west || ']',
    ranked, voided, sheet_key, played_at, round, night_id, loners, plays, played_on, odd_length
FROM four_seat_results;

-- A row for each player in a result's `seats`, by which their games are found.
CREATE TABLE league_participants (
    result_id BIGINT NOT NULL REFERENCES league_results (id) ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    player BIGINT NOT NULL,
    PRIMARY KEY (result_id, seat)
);
INSERT INTO league_participants
SELECT id, 0, guild_id, north FROM four_seat_results WHERE north IS NOT NULL
UNION ALL SELECT id, 1, guild_id, east FROM four_seat_results WHERE east IS NOT NULL
UNION ALL SELECT id, 2, guild_id, south FROM four_seat_results WHERE south IS NOT NULL
UNION ALL SELECT id, 3, guild_id, west FROM four_seat_results WHERE west IS NOT NULL;

DROP TABLE four_seat_results;
-- No index begins with the server, for the reason given with the first such indexes.
CREATE INDEX league_results_in_order ON league_results (season, guild_id, position);
CREATE INDEX league_results_of_night ON league_results (night_id) WHERE night_id IS NOT NULL;
CREATE INDEX league_participants_by_player ON league_participants (player, guild_id, result_id);

-- A checkpoint now holds totals for each number of players.
UPDATE league_seasons SET revision = revision + 1, counted_to = 0, tallies = NULL, played_to = 0;
