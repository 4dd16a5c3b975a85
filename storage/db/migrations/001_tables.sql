CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

-- What the bot remembers about itself, such as which commands it last synced.
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    rules TEXT,
    turn_seconds BIGINT,
    organiser_role_id BIGINT,
    removed_at DOUBLE PRECISION
);

CREATE TABLE people (
    user_id BIGINT PRIMARY KEY,
    notify TEXT,
    dm_channel_id BIGINT
);

CREATE TABLE tables (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT,
    channel_id BIGINT,
    night_id BIGINT,
    rules_version BIGINT NOT NULL,
    rules TEXT NOT NULL,
    turn_seconds BIGINT NOT NULL,
    casual BIGINT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    level TEXT NOT NULL,
    first_dealer BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    waiting_since DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION,
    nudged BIGINT NOT NULL,
    returned BIGINT NOT NULL,
    extended BIGINT NOT NULL,
    typist BIGINT,
    reposts BIGINT NOT NULL,
    motion TEXT,
    motion_side BIGINT,
    motion_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION,
    -- The sequence that every message in Discord has caught up with.
    delivered BIGINT NOT NULL DEFAULT 0,
    -- The channel's last message, once the table has closed: somewhere to link to.
    message_id BIGINT
);
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id) WHERE closed_at IS NULL;
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_undelivered ON tables (id) WHERE delivered < sequence;
CREATE INDEX tables_of_server ON tables (guild_id);
CREATE INDEX tables_of_night ON tables (night_id) WHERE night_id IS NOT NULL;

-- One row for each person who has sat at a table, so that nobody sits twice in one game.
CREATE TABLE seats (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    seat BIGINT NOT NULL,
    presence TEXT NOT NULL,
    began BIGINT NOT NULL,
    since BIGINT NOT NULL,
    live BIGINT NOT NULL,
    PRIMARY KEY (user_id, table_id)
);
CREATE UNIQUE INDEX one_live_seat_a_person ON seats (user_id) WHERE live = 1;
CREATE INDEX seats_of_table ON seats (table_id);

-- Every deal and move. A deal has no seat; a computer's move has no interaction.
CREATE TABLE log (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    decision BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    seat BIGINT,
    entry TEXT NOT NULL,
    interaction_id BIGINT,
    PRIMARY KEY (table_id, decision)
);
CREATE UNIQUE INDEX one_move_an_interaction ON log (interaction_id) WHERE interaction_id IS NOT NULL;

-- The message that each reader of a table is now being kept up to date through.
CREATE TABLE posts (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    place TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    page BIGINT NOT NULL,
    message_id BIGINT,
    serial BIGINT NOT NULL,
    renewed BIGINT NOT NULL,
    token TEXT,
    token_message_id BIGINT,
    token_expires DOUBLE PRECISION NOT NULL,
    refused BIGINT NOT NULL,
    PRIMARY KEY (table_id, place, user_id)
);

-- When each shard could last hear its players. A gap is given back to their clocks.
CREATE TABLE heartbeats (
    shard BIGINT PRIMARY KEY,
    heard_at DOUBLE PRECISION NOT NULL
);

-- Recent events, so that two processes on one shard do not both answer.
CREATE TABLE claims (
    event_id BIGINT PRIMARY KEY,
    claimed_at DOUBLE PRECISION NOT NULL
);
