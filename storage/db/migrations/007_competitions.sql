-- The match that a table's game is part of, when its round's time is up, and whether a tie plays on.
ALTER TABLE tables ADD COLUMN match_id BIGINT;
ALTER TABLE tables ADD COLUMN stop_at DOUBLE PRECISION;
ALTER TABLE tables ADD COLUMN play_off BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tables_of_match ON tables (match_id) WHERE match_id IS NOT NULL;

-- A night or a tournament. Its id is what tables and results know as `night_id`.
CREATE TABLE competitions (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    -- JSON: the organiser's choices.
    terms TEXT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    active_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION,
    -- A night's latest round. For a tournament, 1 once it has started.
    round BIGINT NOT NULL DEFAULT 0,
    -- The season of the latest round, whose later nights remember this one's byes.
    season BIGINT NOT NULL DEFAULT 0,
    -- Rises with every change, which is how another process learns of one.
    revision BIGINT NOT NULL DEFAULT 0,
    -- How often the overview has been asked for again.
    reposts BIGINT NOT NULL DEFAULT 0,
    -- 1 once the results are posted and nothing more is owed.
    settled BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_open_of_a_kind ON competitions (guild_id, kind) WHERE closed_at IS NULL;
CREATE INDEX competitions_of_server ON competitions (guild_id, season);
CREATE INDEX competitions_unsettled ON competitions (id) WHERE settled = 0;

CREATE TABLE teams (
    id BIGINT PRIMARY KEY,
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- The partner whose consent it waits for.
    invited BIGINT,
    seed BIGINT NOT NULL DEFAULT 0,
    -- 0, or its place in the order of leaving; and 1 if the bracket was drawn by then.
    withdrawn BIGINT NOT NULL DEFAULT 0,
    left_knockout BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX teams_of_competition ON teams (competition_id);

-- Who is checked in to a night, or in a team. A guest's id is minus their id in the league.
CREATE TABLE attendees (
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    -- The night's latest round when they last checked in.
    round BIGINT NOT NULL,
    -- Who brought this guest.
    host_id BIGINT,
    team_id BIGINT REFERENCES teams (id) ON DELETE CASCADE,
    -- 0 and 1 play. The others have given way to substitutes.
    position BIGINT NOT NULL DEFAULT 0,
    -- The match that they are ready to play now.
    ready_for BIGINT,
    PRIMARY KEY (competition_id, user_id)
);
CREATE INDEX attendees_of_person ON attendees (user_id);

-- A table of a night's round, or a meeting of two teams. It is stored before any of it is opened.
CREATE TABLE matches (
    id BIGINT PRIMARY KEY,
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    number BIGINT NOT NULL,
    knockout BIGINT NOT NULL DEFAULT 0,
    first_team BIGINT,
    second_team BIGINT,
    -- A bit for each side.
    forfeits BIGINT NOT NULL DEFAULT 0,
    -- A due date, or the end of a timed round.
    due_at DOUBLE PRECISION,
    -- When the first of its players said that they were ready.
    called_at DOUBLE PRECISION,
    -- How many games the bot has been asked to deal.
    deals BIGINT NOT NULL DEFAULT 0,
    thread_id BIGINT,
    -- 1 if the results do not wait for its score.
    given_up BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX matches_in_order ON matches (competition_id, round, number);

-- Each person's place in a night's round. Someone left over has a bye, or a seat among computers.
CREATE TABLE round_places (
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    number BIGINT,
    seat BIGINT,
    left_over BIGINT NOT NULL,
    PRIMARY KEY (competition_id, round, user_id)
);
CREATE INDEX round_places_of_person ON round_places (user_id);

-- The score of a game played in person. Once it stands, the league's result is the truth.
CREATE TABLE reports (
    id BIGINT PRIMARY KEY,
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    game BIGINT NOT NULL,
    -- The side that reported it. Nobody is named.
    side BIGINT,
    north_south BIGINT NOT NULL,
    east_west BIGINT NOT NULL,
    loners TEXT,
    stopped BIGINT NOT NULL,
    reported_at DOUBLE PRECISION NOT NULL,
    -- NULL if it stands only when confirmed.
    stands_at DOUBLE PRECISION,
    disputed BIGINT NOT NULL,
    result_id BIGINT
);
CREATE UNIQUE INDEX one_report_a_game ON reports (match_id, game);
CREATE INDEX reports_of_result ON reports (result_id);

-- The messages that are posted once, and have been.
CREATE TABLE announcements (
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (competition_id, name)
);

INSERT INTO competitions (
    id, guild_id, channel_id, kind, terms, opened_at, active_at, closed_at,
    round, season, revision, reposts, settled
)
SELECT id, guild_id, channel_id, 'night',
    '{"hands": ' || hands || ', "computers": '
        || CASE WHEN computers = 0 THEN 'false' ELSE 'true' END || '}',
    opened_at, active_at, closed_at, round, season, revision, reposts, settled
FROM nights;

INSERT INTO attendees (competition_id, user_id, name, round)
SELECT night_id, user_id, name, round FROM night_players;

INSERT INTO round_places SELECT * FROM night_places;

INSERT INTO matches (id, competition_id, round, number, deals, thread_id)
SELECT ROW_NUMBER() OVER (ORDER BY night_id, round, number), night_id, round, number, 1, thread_id
FROM night_tables;
INSERT INTO counters (name, value) SELECT 'matches', id FROM matches ORDER BY id DESC LIMIT 1;

UPDATE tables SET match_id = (
    SELECT MAX(id) FROM matches
    WHERE competition_id = tables.night_id AND thread_id = tables.channel_id
) WHERE night_id IS NOT NULL;

DROP TABLE night_places;
DROP TABLE night_tables;
DROP TABLE night_players;
DROP TABLE nights;
