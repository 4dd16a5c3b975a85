ALTER TABLE announcements ADD COLUMN channel_id BIGINT NOT NULL DEFAULT 0;
UPDATE announcements
SET channel_id = (SELECT channel_id FROM competitions WHERE id = announcements.competition_id);
-- The message that an announcement is, so that it can be kept true. NULL if it is gone or unknown.
ALTER TABLE announcements ADD COLUMN message_id BIGINT;
-- A digest of what it shows, for as long as it has buttons.
ALTER TABLE announcements ADD COLUMN shown TEXT;
-- The game whose reported score it tells of, if it does.
ALTER TABLE announcements ADD COLUMN match_id BIGINT;
ALTER TABLE announcements ADD COLUMN game BIGINT;
