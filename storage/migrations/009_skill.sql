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
