-- The version of the judge that last went through a finished game, and what it made of the cards:
-- the net points that they promised North and South.
ALTER TABLE tables ADD COLUMN judge_version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN par DOUBLE PRECISION;
CREATE INDEX tables_to_judge ON tables (judge_version, closed_at DESC) WHERE status = 'finished';

ALTER TABLE people ADD COLUMN hides_average BIGINT;

-- The points that a person lost in a game, over the hands in which they made a move themselves.
CREATE TABLE judged_players (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    bidding DOUBLE PRECISION NOT NULL,
    play DOUBLE PRECISION NOT NULL,
    -- The sum of the square of each hand's loss, from which an average gets its margin.
    squares DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, table_id)
);
CREATE INDEX judged_players_of_table ON judged_players (table_id);

-- Each choice that a person made, sound or not. `storage.reports.JudgedChoice` names the columns.
CREATE TABLE judged_choices (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    hand BIGINT NOT NULL,
    move BIGINT NOT NULL,
    number BIGINT NOT NULL,
    trick BIGINT NOT NULL,
    made TEXT NOT NULL,
    other TEXT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    gain DOUBLE PRECISION NOT NULL,
    occasion TEXT NOT NULL,
    lapse TEXT,
    PRIMARY KEY (table_id, hand, move)
);
CREATE INDEX judged_choices_of_person ON judged_choices (user_id, table_id);

-- A server's deals for one day: four shuffles, a line each, and the expert's net points on them.
CREATE TABLE dailies (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    -- The date in the server's time zone, as days from 1 January of the year 1, which is 1.
    day BIGINT NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    deals TEXT NOT NULL,
    expert TEXT
);
CREATE UNIQUE INDEX one_daily_a_day ON dailies (guild_id, day);
CREATE INDEX dailies_ending ON dailies (ends_at);

-- Such a table has no server or channel, like practice, and so no result in any league.
ALTER TABLE tables ADD COLUMN daily_id BIGINT;
CREATE INDEX tables_of_daily ON tables (daily_id) WHERE daily_id IS NOT NULL;

-- Each person's one try, with their net points on each deal once they have finished.
CREATE TABLE daily_tries (
    daily_id BIGINT NOT NULL REFERENCES dailies (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    points TEXT,
    PRIMARY KEY (daily_id, user_id)
);
CREATE INDEX daily_tries_of_person ON daily_tries (user_id);
CREATE INDEX daily_tries_of_table ON daily_tries (table_id);

-- Until the day ends, a short hash of whoever tried and then had themselves erased.
CREATE TABLE daily_erasures (
    daily_id BIGINT NOT NULL REFERENCES dailies (id) ON DELETE CASCADE,
    mark BIGINT NOT NULL,
    PRIMARY KEY (daily_id, mark)
);
