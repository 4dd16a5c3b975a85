-- The cards chosen ahead for the trick in play, a line each: the seat, the card and the interaction.
ALTER TABLE tables ADD COLUMN ahead TEXT NOT NULL DEFAULT '';
-- How many of the latest changes did nothing else, so that nobody's messages need looking at.
ALTER TABLE tables ADD COLUMN secret_changes BIGINT NOT NULL DEFAULT 0;
-- The decisions at which a player claimed the rest of a hand.
ALTER TABLE tables ADD COLUMN claims TEXT NOT NULL DEFAULT '';
-- How often a practice game's log has been cut back.
ALTER TABLE tables ADD COLUMN undos BIGINT NOT NULL DEFAULT 0;
