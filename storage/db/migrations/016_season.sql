-- Points for a night that come from no game. Of a player's rows for one night, the last one holds.
CREATE TABLE league_totals (
    guild_id BIGINT NOT NULL,
    -- Counted together with the positions of results.
    position BIGINT NOT NULL,
    season BIGINT NOT NULL,
    -- The night: one that the bot ran, or else a day since 1 January 1970, a name, or both.
    night_id BIGINT,
    played_on BIGINT,
    night_name TEXT,
    player BIGINT NOT NULL,
    -- NULL takes back what earlier rows gave.
    points BIGINT,
    loners BIGINT,
    -- 1 if the points are added to those of the player's games, and 0 if they are the whole total.
    extra BIGINT NOT NULL,
    import_number BIGINT,
    PRIMARY KEY (guild_id, position)
);

-- How many totals an import stored. One without games has a last game before its first.
ALTER TABLE league_imports ADD COLUMN totals BIGINT NOT NULL DEFAULT 0;
-- How many of a player's nights count, or 0 for all.
ALTER TABLE league_seasons ADD COLUMN best_nights BIGINT NOT NULL DEFAULT 0;

-- What organisers have answered about their score sheets. Both texts are digests.
CREATE TABLE league_answers (
    guild_id BIGINT NOT NULL,
    topic TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (guild_id, topic)
);

-- A night's games now keep their round. Only a night that is still open knows those of its own.
UPDATE league_results SET round = (
    SELECT CAST(matches.round AS TEXT) FROM matches WHERE matches.id IN (
        SELECT match_id FROM tables WHERE tables.id = league_results.id
        UNION SELECT match_id FROM reports WHERE result_id = league_results.id
    ) AND competition_id = league_results.night_id
) WHERE night_id IN (SELECT id FROM competitions WHERE settled = 0);
