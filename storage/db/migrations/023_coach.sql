-- A position that is put to one person: from a game of theirs, or else one of the stored drills.
CREATE TABLE drills (
    user_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    text TEXT NOT NULL,
    table_id BIGINT REFERENCES tables (id) ON DELETE CASCADE,
    answers BIGINT NOT NULL,
    -- How many more right answers it takes, and when it may next be asked.
    owed BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, id)
);
CREATE INDEX drills_of_table ON drills (table_id);

-- The row that holds the deals. Every place shares one for a date, whose guild_id is 0. Until now
-- each server had its own.
ALTER TABLE dailies ADD COLUMN source BIGINT NOT NULL DEFAULT 0;
UPDATE dailies SET source = id;
ALTER TABLE daily_tries ADD COLUMN source BIGINT NOT NULL DEFAULT 0;
UPDATE daily_tries SET source = daily_id;
CREATE UNIQUE INDEX one_try_at_a_days_deals ON daily_tries (source, user_id);

-- Who is on a place's table for the day, under the name that they have there.
CREATE TABLE daily_players (
    daily_id BIGINT NOT NULL REFERENCES dailies (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (daily_id, user_id)
);
CREATE INDEX daily_players_of_person ON daily_players (user_id);
INSERT INTO daily_players
    SELECT daily_id, user_id, name FROM daily_tries JOIN seats USING (table_id, user_id);

-- When to remind someone of the daily deals next, if they have asked for that.
ALTER TABLE people ADD COLUMN remind_at DOUBLE PRECISION;
CREATE INDEX people_to_remind ON people (remind_at) WHERE remind_at IS NOT NULL;
