-- The name of a zone in the IANA database, such as America/Toronto.
ALTER TABLE servers ADD COLUMN time_zone TEXT;
ALTER TABLE servers ADD COLUMN standings_channel_id BIGINT;
-- The state of the league that the message in that channel shows.
ALTER TABLE servers ADD COLUMN standings_shown TEXT;

-- A score sheet gives a day, not a moment. Days count from 1 January 1970.
ALTER TABLE league_results ADD COLUMN played_on BIGINT;
-- Schema 3 stored a sheet's day as exactly noon in UTC.
UPDATE league_results
SET played_on = (CAST(played_at AS BIGINT) - 43200) / 86400, played_at = NULL
WHERE plays IS NULL AND played_at = CAST(played_at AS BIGINT)
    AND (CAST(played_at AS BIGINT) - 43200) % 86400 = 0;

-- Whom an organiser linked this guest to. `linked_to` is the end of a chain of such links.
ALTER TABLE league_players ADD COLUMN same_as BIGINT;
UPDATE league_players SET same_as = linked_to WHERE linked_to IS NOT NULL;

-- Season 0 holds the checkpoint of the all-time table, and no result.
INSERT INTO league_seasons (guild_id, number, name, measure, minimum_games)
SELECT guild_id, 0, 'All time', 'AVERAGE', 1 FROM leagues;

-- The results that each import stored, which have consecutive ids.
CREATE TABLE league_imports (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    season BIGINT NOT NULL,
    first_game BIGINT NOT NULL,
    last_game BIGINT NOT NULL,
    imported_at DOUBLE PRECISION NOT NULL,
    undone BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, number)
);
