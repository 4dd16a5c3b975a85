-- 1 for a pick-up game that was longer or shorter than its server's usual one.
ALTER TABLE league_results ADD COLUMN odd_length BIGINT NOT NULL DEFAULT 0;
-- Archived seasons keep their final tables. Stored rules begin with the points and the hands, and
-- their first 30 characters hold those and no other rule's value.
UPDATE league_results SET odd_length = 1 WHERE id IN (
    SELECT result.id FROM league_results result
    JOIN leagues ON leagues.guild_id = result.guild_id AND leagues.season = result.season
    JOIN tables ON tables.id = result.id AND tables.night_id IS NULL AND match_id IS NULL
    LEFT JOIN servers ON servers.guild_id = result.guild_id
    WHERE SUBSTR(tables.rules, 1, 30)
        <> SUBSTR(COALESCE(servers.rules, '{"points": 10, "hands": 0, "stick_the_dealer"'), 1, 30)
);

-- A current season of pick-up games alone, on the old default, moves to the new one.
-- A minimum of 0 grows with the season.
UPDATE league_seasons SET measure = 'RATING', minimum_games = 0
WHERE measure = 'AVERAGE' AND minimum_games = 1
    AND number = (SELECT season FROM leagues WHERE leagues.guild_id = league_seasons.guild_id)
    AND NOT EXISTS (
        SELECT 1 FROM league_results result LEFT JOIN tables ON tables.id = result.id
        WHERE result.season = league_seasons.number AND result.guild_id = league_seasons.guild_id
            AND voided = 0
            AND (plays IS NULL OR result.night_id IS NOT NULL OR match_id IS NOT NULL)
    );

-- When the last game of a checkpoint was played. Earlier checkpoints were in the order of entry.
ALTER TABLE league_seasons ADD COLUMN played_to DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE league_seasons SET revision = revision + 1, counted_to = 0, tallies = NULL;

-- The sums of `judged_players` over the games that count in each season and size, by each judge.
CREATE TABLE skill_totals (
    guild_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    players BIGINT NOT NULL,
    judge_version BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    bidding DOUBLE PRECISION NOT NULL,
    play DOUBLE PRECISION NOT NULL,
    squares DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guild_id, season, players, judge_version, user_id)
);
CREATE INDEX skill_totals_of_person ON skill_totals (user_id);

INSERT INTO skill_totals
SELECT result.guild_id, season, 4, judge_version, user_id,
    SUM(judged_players.hands), SUM(bidding), SUM(play), SUM(squares)
FROM judged_players
JOIN tables ON tables.id = table_id AND guided = 0
JOIN league_results result ON result.id = table_id
WHERE voided = 0 AND (ranked = 1 OR result.night_id IS NOT NULL)
GROUP BY result.guild_id, season, judge_version, user_id;
