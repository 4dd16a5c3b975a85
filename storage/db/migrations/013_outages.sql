-- When a ready check ends, which an outage moves. `called_at` stays, and says which check it is.
ALTER TABLE matches ADD COLUMN call_ends_at DOUBLE PRECISION;
UPDATE matches SET call_ends_at = called_at + 1800;

-- The seconds of outage by which the tries under way may run past the day's usual close.
ALTER TABLE dailies ADD COLUMN given_back DOUBLE PRECISION NOT NULL DEFAULT 0;
