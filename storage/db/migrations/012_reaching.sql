-- An invitation is to a table or to a team. The other id is 0.
ALTER TABLE invitations ADD COLUMN team_id BIGINT NOT NULL DEFAULT 0;

-- 1 for someone who gets no DM until they use the bot, such as one whom an organiser signed up.
ALTER TABLE people ADD COLUMN dms_withheld BIGINT NOT NULL DEFAULT 0;
