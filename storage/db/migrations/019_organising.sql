-- Who opened it, and is mentioned when something waits for an organiser.
ALTER TABLE competitions ADD COLUMN organiser_id BIGINT;
CREATE INDEX competitions_of_organiser ON competitions (organiser_id);
-- Where winners move up: the side that had won when the next round was paired, or 2 for neither.
ALTER TABLE matches ADD COLUMN paired_on BIGINT;
-- 1 for a substitute from outside the team, who may play for another team later.
ALTER TABLE attendees ADD COLUMN spare BIGINT NOT NULL DEFAULT 0;
-- Among teams level for the last qualifying place, the lowest goes on first. 0 until it is chosen.
ALTER TABLE teams ADD COLUMN precedence BIGINT NOT NULL DEFAULT 0;
-- 1 if the team left a round robin, so that its matches may all count as forfeits.
ALTER TABLE teams ADD COLUMN struck_out BIGINT NOT NULL DEFAULT 0;

-- A bracket that is drawn, and a title that is given, stay as they are.
UPDATE teams SET precedence = seed WHERE competition_id IN (
    SELECT competition_id FROM matches WHERE knockout = 1
    UNION SELECT id FROM competitions WHERE closed_at IS NOT NULL
);
UPDATE teams SET struck_out = 1 WHERE withdrawn > 0 AND left_knockout = 0 AND precedence = 0;
