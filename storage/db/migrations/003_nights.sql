CREATE TABLE nights (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    -- 1 if those left over play with computers rather than sit out.
    computers BIGINT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    active_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION,
    round BIGINT NOT NULL DEFAULT 0,
    -- The season of the latest round, whose later nights remember this one's byes.
    season BIGINT NOT NULL DEFAULT 0,
    -- Rises with every change, which is how another process learns of one.
    revision BIGINT NOT NULL DEFAULT 0,
    -- How often the overview has been asked for again.
    reposts BIGINT NOT NULL DEFAULT 0,
    -- The overview: its message, the number in its next nonce, and the repost that it answers.
    message_id BIGINT,
    serial BIGINT NOT NULL DEFAULT 0,
    renewed BIGINT NOT NULL DEFAULT 0,
    -- 1 once the results are posted and nothing more is owed.
    settled BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_open_night_a_server ON nights (guild_id) WHERE closed_at IS NULL;
CREATE INDEX nights_of_server ON nights (guild_id, season);
CREATE INDEX nights_unsettled ON nights (id) WHERE settled = 0;

-- Who is checked in, and during which round they last said so.
CREATE TABLE night_players (
    night_id BIGINT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    round BIGINT NOT NULL,
    PRIMARY KEY (night_id, user_id)
);

-- A round is stored whole before any of it is opened. A table's game is the night's one in its thread.
CREATE TABLE night_tables (
    night_id BIGINT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    number BIGINT NOT NULL,
    thread_id BIGINT,
    PRIMARY KEY (night_id, round, number)
);

-- Each person's place in a round. Someone left over has a bye, or a seat among computers.
CREATE TABLE night_places (
    night_id BIGINT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    number BIGINT,
    seat BIGINT,
    left_over BIGINT NOT NULL,
    PRIMARY KEY (night_id, round, user_id)
);
CREATE INDEX night_places_of_person ON night_places (user_id);
