-- What a table is for: see `bot.tables.kinds`. It takes the place of `guided`, which is now unread.
ALTER TABLE tables ADD COLUMN kind TEXT NOT NULL DEFAULT 'pick-up';
UPDATE tables SET kind = CASE
    WHEN night_id IS NOT NULL THEN 'night'
    WHEN match_id IS NOT NULL THEN 'tournament'
    WHEN daily_id IS NOT NULL THEN 'daily'
    WHEN guided = 1 THEN 'guided'
    ELSE 'practice'
END WHERE night_id IS NOT NULL OR match_id IS NOT NULL OR channel_id IS NULL;

-- Shuffles, a line each, that are dealt in place of random ones, and a time when the table closes
-- however far the game has got.
ALTER TABLE tables ADD COLUMN set_deals TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN closes_at DOUBLE PRECISION;
UPDATE tables SET
    set_deals = (SELECT deals FROM dailies WHERE dailies.id = daily_id),
    closes_at = (SELECT ends_at + 3600 + given_back FROM dailies WHERE dailies.id = daily_id)
WHERE daily_id IN (SELECT id FROM dailies);
UPDATE tables SET set_deals =
'Jh Ah As Ks Qd Ts Qs Jd 9s Js Kd 9c Ac Qc 9d Td Qh Jc Kc Tc 9h Th Kh Ad cut 0
Th Td 9c Js As Ah Qd Tc Kh Qh Kc Qs Ks Ac 9h Qc Ts Ad 9s Jc 9d Jh Jd Kd cut 0
Jc Js Ac As Ks Qs Ts Kd Ad Jd Kc Ah Td 9d Th Qd 9h Kh Qh Tc 9c 9s Jh Qc cut 0'
WHERE kind = 'guided';
