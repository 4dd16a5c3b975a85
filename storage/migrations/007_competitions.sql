-- The match that a table's game is part of, when its round's time is up, and whether a tie plays on.
ALTER TABLE tables ADD COLUMN match_id BIGINT;
ALTER TABLE tables ADD COLUMN stop_at DOUBLE PRECISION;
ALTER TABLE tables ADD COLUMN play_off BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tables_of_match ON tables (match_id) WHERE match_id IS NOT NULL;
