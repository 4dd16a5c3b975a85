-- Live messages that belong to no table, such as a night's overview.
CREATE TABLE messages (
    name TEXT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    page BIGINT NOT NULL,
    message_id BIGINT,
    serial BIGINT NOT NULL,
    renewed BIGINT NOT NULL
);
CREATE INDEX messages_of_server ON messages (guild_id);

-- The nights' own three columns stay, unread, for an older process that is still shutting down.
INSERT INTO messages (name, guild_id, channel_id, page, message_id, serial, renewed)
SELECT 'night ' || id, guild_id, channel_id, 0, message_id, serial, renewed FROM nights
WHERE settled = 0 AND message_id IS NOT NULL;

-- One private message shows every hand of a game.
UPDATE posts SET page = 0 WHERE place = 'aside';
