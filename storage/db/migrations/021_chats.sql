-- Whether the bot is not in a table's channel, so that its messages ride on interaction tokens.
-- A chat that is in no server has its own id in `guild_id`, here and in every league table.
ALTER TABLE tables ADD COLUMN in_chat BIGINT NOT NULL DEFAULT 0;
-- When the bot was last used in a chat or a server that it is not in.
ALTER TABLE servers ADD COLUMN visited_at DOUBLE PRECISION;
