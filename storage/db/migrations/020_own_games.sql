-- The final score, as a JSON list, of a game that is in no league. It is NULL for a game that ended
-- before this column, until its player first asks for their record and its log is replayed.
ALTER TABLE tables ADD COLUMN final_score TEXT;
