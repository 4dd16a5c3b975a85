-- A person has one quick game, and may have several that can wait.
ALTER TABLE seats ADD COLUMN can_wait BIGINT NOT NULL DEFAULT 0;
UPDATE seats SET can_wait = 1 WHERE live = 1 AND table_id IN (
    SELECT id FROM tables WHERE night_id IS NULL
    AND (channel_id IS NULL OR turn_seconds = 0 OR turn_seconds >= 3600)
);
DROP INDEX one_live_seat_a_person;
CREATE UNIQUE INDEX one_quick_seat_a_person ON seats (user_id) WHERE live = 1 AND can_wait = 0;
CREATE INDEX live_seats ON seats (user_id, table_id) WHERE live = 1;

ALTER TABLE seats ADD COLUMN host BIGINT NOT NULL DEFAULT 0;
UPDATE seats SET host = 1 WHERE live = 1 AND began = 0 AND since = 0 AND seat = (
    SELECT MIN(seat) FROM seats AS others WHERE others.table_id = seats.table_id
);
ALTER TABLE seats ADD COLUMN agreed BIGINT NOT NULL DEFAULT 1;
ALTER TABLE seats ADD COLUMN timed_out BIGINT NOT NULL DEFAULT 0;

ALTER TABLE tables ADD COLUMN parent_id BIGINT;
ALTER TABLE tables ADD COLUMN follows BIGINT;
ALTER TABLE tables ADD COLUMN best_of BIGINT NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN north_south_wins BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN east_west_wins BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN deals_at BIGINT NOT NULL DEFAULT 4;
ALTER TABLE tables ADD COLUMN open_seats BIGINT NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN guided BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN notice TEXT;
ALTER TABLE tables ADD COLUMN notices BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tables_in_threads ON tables (parent_id) WHERE closed_at IS NULL;
CREATE INDEX tables_of_series ON tables (channel_id, closed_at) WHERE best_of > 1;
CREATE INDEX tables_following ON tables (follows) WHERE follows IS NOT NULL;

-- People who wait on a table: for each a seat is held, or else a place in its queue.
CREATE TABLE waiting (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    position BIGINT NOT NULL,
    name TEXT NOT NULL,
    seat BIGINT,
    notice BIGINT,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX waiting_people ON waiting (user_id);

-- The last day's invitations, by which they are rationed.
CREATE TABLE invitations (
    table_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    sender_id BIGINT NOT NULL,
    invitee_id BIGINT NOT NULL,
    sent_at DOUBLE PRECISION NOT NULL,
    declined_at DOUBLE PRECISION
);
CREATE INDEX invitations_sent ON invitations (sender_id);
CREATE INDEX invitations_received ON invitations (invitee_id);

ALTER TABLE people ADD COLUMN no_invitations BIGINT NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN best_of BIGINT NOT NULL DEFAULT 1;
ALTER TABLE servers ADD COLUMN players_role_id BIGINT;
ALTER TABLE servers ADD COLUMN players_called_at DOUBLE PRECISION;
ALTER TABLE servers ADD COLUMN greeted BIGINT NOT NULL DEFAULT 0;
UPDATE servers SET greeted = 1;
