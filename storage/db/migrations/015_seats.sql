-- A table may have any number of seats, and three sides. These take the place of `deals_at`,
-- `north_south_wins`, `east_west_wins` and `motion_side`, which are now unread.
ALTER TABLE tables ADD COLUMN computer_seats BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN series_wins TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN motion_sides TEXT NOT NULL DEFAULT '';
UPDATE tables SET computer_seats = 4 - deals_at WHERE deals_at < 4;
UPDATE tables SET series_wins = north_south_wins || ' ' || east_west_wins
WHERE north_south_wins + east_west_wins > 0;
UPDATE tables SET motion_sides = CAST(motion_side AS TEXT) WHERE motion_side IS NOT NULL;
