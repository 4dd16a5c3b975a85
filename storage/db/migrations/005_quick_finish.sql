-- 1 if the end of a hand plays itself. A game under way goes on as it began.
ALTER TABLE tables ADD COLUMN quick_finish BIGINT NOT NULL DEFAULT 0;
UPDATE tables SET quick_finish = 1 WHERE status NOT IN ('playing', 'paused');
ALTER TABLE servers ADD COLUMN quick_finish BIGINT NOT NULL DEFAULT 1;

-- 1 for a person who wants their hand in words, with no picture.
ALTER TABLE people ADD COLUMN full_text BIGINT NOT NULL DEFAULT 0;
