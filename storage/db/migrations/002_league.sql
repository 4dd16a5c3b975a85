-- Every change to a league locks its row here first, which puts the changes in one order.
CREATE TABLE leagues (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL DEFAULT 1,
    last_player BIGINT NOT NULL DEFAULT 0,
    last_position BIGINT NOT NULL DEFAULT 0,
    -- An import writes its results a few at a time, under these ids, which nobody reads meanwhile.
    staged_from BIGINT NOT NULL DEFAULT 0,
    staged_to BIGINT NOT NULL DEFAULT 0,
    -- The one import that may write. Changing it stops that import.
    importer BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE league_seasons (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    measure TEXT NOT NULL,
    minimum_games BIGINT NOT NULL,
    -- A checkpoint: everyone's totals up to a position. It can always be thrown away, and is
    -- whenever the past changes, which also raises the revision.
    revision BIGINT NOT NULL DEFAULT 0,
    counted_to BIGINT NOT NULL DEFAULT 0,
    tallies TEXT,
    PRIMARY KEY (guild_id, number)
);

-- A member has a user id. A guest has none, and may be linked to a member's row.
CREATE TABLE league_players (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    user_id BIGINT,
    linked_to BIGINT,
    -- 1 for a guest whom only an unfinished import has named.
    staged BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, id)
);
CREATE INDEX league_players_by_name ON league_players (guild_id, name_key);
CREATE UNIQUE INDEX one_player_a_member ON league_players (user_id, guild_id)
    WHERE user_id IS NOT NULL;

-- Ids are shared with tables, so that a game has one number. A seat is NULL for a computer.
CREATE TABLE league_results (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    -- The order in which the server's results came in, and in which they are rated.
    position BIGINT NOT NULL,
    north BIGINT,
    east BIGINT,
    south BIGINT,
    west BIGINT,
    north_south BIGINT NOT NULL,
    east_west BIGINT NOT NULL,
    ranked BIGINT NOT NULL,
    voided BIGINT NOT NULL DEFAULT 0,
    -- How a score sheet knows the game. Corrections leave it alone.
    sheet_key TEXT NOT NULL,
    played_at DOUBLE PRECISION,
    round TEXT,
    night_id BIGINT,
    -- Four seats, parted by slashes: loners made, and if the bot dealt, the counts of a `Play`.
    loners TEXT,
    plays TEXT
);
-- No index begins with the server. Until PostgreSQL has counted a big import it takes the server for
-- a small one, and would read all its results through whichever such index came to hand.
CREATE INDEX league_results_in_order ON league_results (season, guild_id, position);
CREATE INDEX league_results_of_night ON league_results (night_id) WHERE night_id IS NOT NULL;
CREATE INDEX league_results_of_north ON league_results (north, guild_id);
CREATE INDEX league_results_of_east ON league_results (east, guild_id);
CREATE INDEX league_results_of_south ON league_results (south, guild_id);
CREATE INDEX league_results_of_west ON league_results (west, guild_id);

-- The trail: who changed a result, why, and what it said before. People are named only by id.
CREATE TABLE league_amendments (
    guild_id BIGINT NOT NULL,
    result_id BIGINT NOT NULL,
    serial BIGINT NOT NULL,
    organiser BIGINT NOT NULL,
    amended_at DOUBLE PRECISION NOT NULL,
    reason TEXT NOT NULL,
    was TEXT NOT NULL,
    PRIMARY KEY (guild_id, result_id, serial)
);
