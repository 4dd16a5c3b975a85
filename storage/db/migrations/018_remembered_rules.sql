-- A channel's next table starts with the rules of its last, if that one's id is above this.
ALTER TABLE servers ADD COLUMN rules_since BIGINT NOT NULL DEFAULT 0;
UPDATE servers SET rules_since = (SELECT COALESCE(MAX(id), 0) FROM tables);
CREATE INDEX tables_of_channel ON tables ((COALESCE(parent_id, channel_id)), id)
WHERE kind = 'pick-up';
