CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

-- What the bot remembers about itself, such as which commands it last synced.
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    rules TEXT,
    turn_seconds BIGINT,
    organiser_role_id BIGINT,
    removed_at DOUBLE PRECISION
);

CREATE TABLE people (
    user_id BIGINT PRIMARY KEY,
    notify TEXT,
    dm_channel_id BIGINT
);

CREATE TABLE tables (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT,
    channel_id BIGINT,
    night_id BIGINT,
    rules_version BIGINT NOT NULL,
    rules TEXT NOT NULL,
    turn_seconds BIGINT NOT NULL,
    casual BIGINT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    level TEXT NOT NULL,
    first_dealer BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    waiting_since DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION,
    nudged BIGINT NOT NULL,
    returned BIGINT NOT NULL,
    extended BIGINT NOT NULL,
    typist BIGINT,
    reposts BIGINT NOT NULL,
    motion TEXT,
    motion_side BIGINT,
    motion_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION,
    -- The sequence that every message in Discord has caught up with.
    delivered BIGINT NOT NULL DEFAULT 0,
    -- The channel's last message, once the table has closed: somewhere to link to.
    message_id BIGINT
);
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id) WHERE closed_at IS NULL;
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_undelivered ON tables (id) WHERE delivered < sequence;
CREATE INDEX tables_of_server ON tables (guild_id);
CREATE INDEX tables_of_night ON tables (night_id) WHERE night_id IS NOT NULL;

-- One row for each person who has sat at a table, so that nobody sits twice in one game.
CREATE TABLE seats (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    seat BIGINT NOT NULL,
    presence TEXT NOT NULL,
    began BIGINT NOT NULL,
    since BIGINT NOT NULL,
    live BIGINT NOT NULL,
    PRIMARY KEY (user_id, table_id)
);
CREATE UNIQUE INDEX one_live_seat_a_person ON seats (user_id) WHERE live = 1;
CREATE INDEX seats_of_table ON seats (table_id);

-- Every deal and move. A deal has no seat; a computer's move has no interaction.
CREATE TABLE log (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    decision BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    seat BIGINT,
    entry TEXT NOT NULL,
    interaction_id BIGINT,
    PRIMARY KEY (table_id, decision)
);
CREATE UNIQUE INDEX one_move_an_interaction ON log (interaction_id) WHERE interaction_id IS NOT NULL;

-- The message that each reader of a table is now being kept up to date through.
CREATE TABLE posts (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    place TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    page BIGINT NOT NULL,
    message_id BIGINT,
    serial BIGINT NOT NULL,
    renewed BIGINT NOT NULL,
    token TEXT,
    token_message_id BIGINT,
    token_expires DOUBLE PRECISION NOT NULL,
    refused BIGINT NOT NULL,
    PRIMARY KEY (table_id, place, user_id)
);

-- When each shard could last hear its players. A gap is given back to their clocks.
CREATE TABLE heartbeats (
    shard BIGINT PRIMARY KEY,
    heard_at DOUBLE PRECISION NOT NULL
);

-- Recent events, so that two processes on one shard do not both answer.
CREATE TABLE claims (
    event_id BIGINT PRIMARY KEY,
    claimed_at DOUBLE PRECISION NOT NULL
);

-- Every change to a league locks its row here first, which puts the changes in one order.
CREATE TABLE leagues (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL DEFAULT 1,
    last_player BIGINT NOT NULL DEFAULT 0,
    last_position BIGINT NOT NULL DEFAULT 0,
    -- An import writes its results a few at a time, under these ids, which nobody reads meanwhile.
    staged_from BIGINT NOT NULL DEFAULT 0,
    staged_to BIGINT NOT NULL DEFAULT 0,
    -- The one import that may write. Changing it stops that import.
    importer BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE league_seasons (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    measure TEXT NOT NULL,
    minimum_games BIGINT NOT NULL,
    -- A checkpoint: everyone's totals up to a position. It can always be thrown away, and is
    -- whenever the past changes, which also raises the revision.
    revision BIGINT NOT NULL DEFAULT 0,
    counted_to BIGINT NOT NULL DEFAULT 0,
    tallies TEXT,
    PRIMARY KEY (guild_id, number)
);

-- A member has a user id. A guest has none, and may be linked to a member's row.
CREATE TABLE league_players (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    user_id BIGINT,
    linked_to BIGINT,
    -- 1 for a guest whom only an unfinished import has named.
    staged BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, id)
);
CREATE INDEX league_players_by_name ON league_players (guild_id, name_key);
CREATE UNIQUE INDEX one_player_a_member ON league_players (user_id, guild_id)
    WHERE user_id IS NOT NULL;

-- Ids are shared with tables, so that a game has one number. A seat is NULL for a computer.
CREATE TABLE league_results (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    -- The order in which the server's results came in, and in which they are rated.
    position BIGINT NOT NULL,
    north BIGINT,
    east BIGINT,
    south BIGINT,
    west BIGINT,
    north_south BIGINT NOT NULL,
    east_west BIGINT NOT NULL,
    ranked BIGINT NOT NULL,
    voided BIGINT NOT NULL DEFAULT 0,
    -- How a score sheet knows the game. Corrections leave it alone.
    sheet_key TEXT NOT NULL,
    played_at DOUBLE PRECISION,
    round TEXT,
    night_id BIGINT,
    -- Four seats, parted by slashes: loners made, and if the bot dealt, the counts of a `Play`.
    loners TEXT,
    plays TEXT
);
-- No index begins with the server. Until PostgreSQL has counted a big import it takes the server for
-- a small one, and would read all its results through whichever such index came to hand.
CREATE INDEX league_results_in_order ON league_results (season, guild_id, position);
CREATE INDEX league_results_of_night ON league_results (night_id) WHERE night_id IS NOT NULL;
CREATE INDEX league_results_of_north ON league_results (north, guild_id);
CREATE INDEX league_results_of_east ON league_results (east, guild_id);
CREATE INDEX league_results_of_south ON league_results (south, guild_id);
CREATE INDEX league_results_of_west ON league_results (west, guild_id);

-- The trail: who changed a result, why, and what it said before. People are named only by id.
CREATE TABLE league_amendments (
    guild_id BIGINT NOT NULL,
    result_id BIGINT NOT NULL,
    serial BIGINT NOT NULL,
    organiser BIGINT NOT NULL,
    amended_at DOUBLE PRECISION NOT NULL,
    reason TEXT NOT NULL,
    was TEXT NOT NULL,
    PRIMARY KEY (guild_id, result_id, serial)
);

CREATE TABLE nights (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    -- 1 if those left over play with computers rather than sit out.
    computers BIGINT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    active_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION,
    round BIGINT NOT NULL DEFAULT 0,
    -- The season of the latest round, whose later nights remember this one's byes.
    season BIGINT NOT NULL DEFAULT 0,
    -- Rises with every change, which is how another process learns of one.
    revision BIGINT NOT NULL DEFAULT 0,
    -- How often the overview has been asked for again.
    reposts BIGINT NOT NULL DEFAULT 0,
    -- The overview: its message, the number in its next nonce, and the repost that it answers.
    message_id BIGINT,
    serial BIGINT NOT NULL DEFAULT 0,
    renewed BIGINT NOT NULL DEFAULT 0,
    -- 1 once the results are posted and nothing more is owed.
    settled BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_open_night_a_server ON nights (guild_id) WHERE closed_at IS NULL;
CREATE INDEX nights_of_server ON nights (guild_id, season);
CREATE INDEX nights_unsettled ON nights (id) WHERE settled = 0;

-- Who is checked in, and during which round they last said so.
CREATE TABLE night_players (
    night_id BIGINT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    round BIGINT NOT NULL,
    PRIMARY KEY (night_id, user_id)
);

-- A round is stored whole before any of it is opened. A table's game is the night's one in its thread.
CREATE TABLE night_tables (
    night_id BIGINT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    number BIGINT NOT NULL,
    thread_id BIGINT,
    PRIMARY KEY (night_id, round, number)
);

-- Each person's place in a round. Someone left over has a bye, or a seat among computers.
CREATE TABLE night_places (
    night_id BIGINT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    number BIGINT,
    seat BIGINT,
    left_over BIGINT NOT NULL,
    PRIMARY KEY (night_id, round, user_id)
);
CREATE INDEX night_places_of_person ON night_places (user_id);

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

-- 1 if the end of a hand plays itself. A game under way goes on as it began.
ALTER TABLE tables ADD COLUMN quick_finish BIGINT NOT NULL DEFAULT 0;
UPDATE tables SET quick_finish = 1 WHERE status NOT IN ('playing', 'paused');
ALTER TABLE servers ADD COLUMN quick_finish BIGINT NOT NULL DEFAULT 1;

-- 1 for a person who wants their hand in words, with no picture.
ALTER TABLE people ADD COLUMN full_text BIGINT NOT NULL DEFAULT 0;

-- A person has one quick game, and may have several that can wait.
ALTER TABLE seats ADD COLUMN can_wait BIGINT NOT NULL DEFAULT 0;
UPDATE seats SET can_wait = 1 WHERE live = 1 AND table_id IN (
    SELECT id FROM tables WHERE night_id IS NULL
    AND (channel_id IS NULL OR turn_seconds = 0 OR turn_seconds >= 3600)
);
DROP INDEX one_live_seat_a_person;
CREATE UNIQUE INDEX one_quick_seat_a_person ON seats (user_id) WHERE live = 1 AND can_wait = 0;
CREATE INDEX live_seats ON seats (user_id, table_id) WHERE live = 1;

ALTER TABLE seats ADD COLUMN host BIGINT NOT NULL DEFAULT 0;
UPDATE seats SET host = 1 WHERE live = 1 AND began = 0 AND since = 0 AND seat = (
    SELECT MIN(seat) FROM seats AS others WHERE others.table_id = seats.table_id
);
ALTER TABLE seats ADD COLUMN agreed BIGINT NOT NULL DEFAULT 1;
ALTER TABLE seats ADD COLUMN timed_out BIGINT NOT NULL DEFAULT 0;

ALTER TABLE tables ADD COLUMN parent_id BIGINT;
ALTER TABLE tables ADD COLUMN follows BIGINT;
ALTER TABLE tables ADD COLUMN best_of BIGINT NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN north_south_wins BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN east_west_wins BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN deals_at BIGINT NOT NULL DEFAULT 4;
ALTER TABLE tables ADD COLUMN open_seats BIGINT NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN guided BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN notice TEXT;
ALTER TABLE tables ADD COLUMN notices BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tables_in_threads ON tables (parent_id) WHERE closed_at IS NULL;
CREATE INDEX tables_of_series ON tables (channel_id, closed_at) WHERE best_of > 1;
CREATE INDEX tables_following ON tables (follows) WHERE follows IS NOT NULL;

-- People who wait on a table: for each a seat is held, or else a place in its queue.
CREATE TABLE waiting (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    position BIGINT NOT NULL,
    name TEXT NOT NULL,
    seat BIGINT,
    notice BIGINT,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX waiting_people ON waiting (user_id);

-- The last day's invitations, by which they are rationed.
CREATE TABLE invitations (
    table_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    sender_id BIGINT NOT NULL,
    invitee_id BIGINT NOT NULL,
    sent_at DOUBLE PRECISION NOT NULL,
    declined_at DOUBLE PRECISION
);
CREATE INDEX invitations_sent ON invitations (sender_id);
CREATE INDEX invitations_received ON invitations (invitee_id);

ALTER TABLE people ADD COLUMN no_invitations BIGINT NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN best_of BIGINT NOT NULL DEFAULT 1;
ALTER TABLE servers ADD COLUMN players_role_id BIGINT;
ALTER TABLE servers ADD COLUMN players_called_at DOUBLE PRECISION;
ALTER TABLE servers ADD COLUMN greeted BIGINT NOT NULL DEFAULT 0;
UPDATE servers SET greeted = 1;

-- The match that a table's game is part of, when its round's time is up, and whether a tie plays on.
ALTER TABLE tables ADD COLUMN match_id BIGINT;
ALTER TABLE tables ADD COLUMN stop_at DOUBLE PRECISION;
ALTER TABLE tables ADD COLUMN play_off BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tables_of_match ON tables (match_id) WHERE match_id IS NOT NULL;

-- A night or a tournament. Its id is what tables and results know as `night_id`.
CREATE TABLE competitions (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    -- JSON: the organiser's choices.
    terms TEXT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    active_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION,
    -- A night's latest round. For a tournament, 1 once it has started.
    round BIGINT NOT NULL DEFAULT 0,
    -- The season of the latest round, whose later nights remember this one's byes.
    season BIGINT NOT NULL DEFAULT 0,
    -- Rises with every change, which is how another process learns of one.
    revision BIGINT NOT NULL DEFAULT 0,
    -- How often the overview has been asked for again.
    reposts BIGINT NOT NULL DEFAULT 0,
    -- 1 once the results are posted and nothing more is owed.
    settled BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_open_of_a_kind ON competitions (guild_id, kind) WHERE closed_at IS NULL;
CREATE INDEX competitions_of_server ON competitions (guild_id, season);
CREATE INDEX competitions_unsettled ON competitions (id) WHERE settled = 0;

CREATE TABLE teams (
    id BIGINT PRIMARY KEY,
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- The partner whose consent it waits for.
    invited BIGINT,
    seed BIGINT NOT NULL DEFAULT 0,
    -- 0, or its place in the order of leaving; and 1 if the bracket was drawn by then.
    withdrawn BIGINT NOT NULL DEFAULT 0,
    left_knockout BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX teams_of_competition ON teams (competition_id);

-- Who is checked in to a night, or in a team. A guest's id is minus their id in the league.
CREATE TABLE attendees (
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    -- The night's latest round when they last checked in.
    round BIGINT NOT NULL,
    -- Who brought this guest.
    host_id BIGINT,
    team_id BIGINT REFERENCES teams (id) ON DELETE CASCADE,
    -- 0 and 1 play. The others have given way to substitutes.
    position BIGINT NOT NULL DEFAULT 0,
    -- The match that they are ready to play now.
    ready_for BIGINT,
    PRIMARY KEY (competition_id, user_id)
);
CREATE INDEX attendees_of_person ON attendees (user_id);

-- A table of a night's round, or a meeting of two teams. It is stored before any of it is opened.
CREATE TABLE matches (
    id BIGINT PRIMARY KEY,
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    number BIGINT NOT NULL,
    knockout BIGINT NOT NULL DEFAULT 0,
    first_team BIGINT,
    second_team BIGINT,
    -- A bit for each side.
    forfeits BIGINT NOT NULL DEFAULT 0,
    -- A due date, or the end of a timed round.
    due_at DOUBLE PRECISION,
    -- When the first of its players said that they were ready.
    called_at DOUBLE PRECISION,
    -- How many games the bot has been asked to deal.
    deals BIGINT NOT NULL DEFAULT 0,
    thread_id BIGINT,
    -- 1 if the results do not wait for its score.
    given_up BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX matches_in_order ON matches (competition_id, round, number);

-- Each person's place in a night's round. Someone left over has a bye, or a seat among computers.
CREATE TABLE round_places (
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    number BIGINT,
    seat BIGINT,
    left_over BIGINT NOT NULL,
    PRIMARY KEY (competition_id, round, user_id)
);
CREATE INDEX round_places_of_person ON round_places (user_id);

-- The score of a game played in person. Once it stands, the league's result is the truth.
CREATE TABLE reports (
    id BIGINT PRIMARY KEY,
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    game BIGINT NOT NULL,
    -- The side that reported it. Nobody is named.
    side BIGINT,
    north_south BIGINT NOT NULL,
    east_west BIGINT NOT NULL,
    loners TEXT,
    stopped BIGINT NOT NULL,
    reported_at DOUBLE PRECISION NOT NULL,
    -- NULL if it stands only when confirmed.
    stands_at DOUBLE PRECISION,
    disputed BIGINT NOT NULL,
    result_id BIGINT
);
CREATE UNIQUE INDEX one_report_a_game ON reports (match_id, game);
CREATE INDEX reports_of_result ON reports (result_id);

-- The messages that are posted once, and have been.
CREATE TABLE announcements (
    competition_id BIGINT NOT NULL REFERENCES competitions (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (competition_id, name)
);

INSERT INTO competitions (
    id, guild_id, channel_id, kind, terms, opened_at, active_at, closed_at,
    round, season, revision, reposts, settled
)
SELECT id, guild_id, channel_id, 'night',
    '{"hands": ' || hands || ', "computers": '
        || CASE WHEN computers = 0 THEN 'false' ELSE 'true' END || '}',
    opened_at, active_at, closed_at, round, season, revision, reposts, settled
FROM nights;

INSERT INTO attendees (competition_id, user_id, name, round)
SELECT night_id, user_id, name, round FROM night_players;

INSERT INTO round_places SELECT * FROM night_places;

INSERT INTO matches (id, competition_id, round, number, deals, thread_id)
SELECT ROW_NUMBER() OVER (ORDER BY night_id, round, number), night_id, round, number, 1, thread_id
FROM night_tables;
INSERT INTO counters (name, value) SELECT 'matches', id FROM matches ORDER BY id DESC LIMIT 1;

UPDATE tables SET match_id = (
    SELECT MAX(id) FROM matches
    WHERE competition_id = tables.night_id AND thread_id = tables.channel_id
) WHERE night_id IS NOT NULL;

DROP TABLE night_places;
DROP TABLE night_tables;
DROP TABLE night_players;
DROP TABLE nights;

-- The name of a zone in the IANA database, such as America/Toronto.
ALTER TABLE servers ADD COLUMN time_zone TEXT;
ALTER TABLE servers ADD COLUMN standings_channel_id BIGINT;
-- The state of the league that the message in that channel shows.
ALTER TABLE servers ADD COLUMN standings_shown TEXT;

-- A score sheet gives a day, not a moment. Days count from 1 January 1970.
ALTER TABLE league_results ADD COLUMN played_on BIGINT;
-- Schema 3 stored a sheet's day as exactly noon in UTC.
UPDATE league_results
SET played_on = (CAST(played_at AS BIGINT) - 43200) / 86400, played_at = NULL
WHERE plays IS NULL AND played_at = CAST(played_at AS BIGINT)
    AND (CAST(played_at AS BIGINT) - 43200) % 86400 = 0;

-- Whom an organiser linked this guest to. `linked_to` is the end of a chain of such links.
ALTER TABLE league_players ADD COLUMN same_as BIGINT;
UPDATE league_players SET same_as = linked_to WHERE linked_to IS NOT NULL;

-- Season 0 holds the checkpoint of the all-time table, and no result.
INSERT INTO league_seasons (guild_id, number, name, measure, minimum_games)
SELECT guild_id, 0, 'All time', 'AVERAGE', 1 FROM leagues;

-- The results that each import stored, which have consecutive ids.
CREATE TABLE league_imports (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    season BIGINT NOT NULL,
    first_game BIGINT NOT NULL,
    last_game BIGINT NOT NULL,
    imported_at DOUBLE PRECISION NOT NULL,
    undone BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, number)
);

-- The version of the judge that last went through a finished game, and what it made of the cards:
-- the net points that they promised North and South.
ALTER TABLE tables ADD COLUMN judge_version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN par DOUBLE PRECISION;
CREATE INDEX tables_to_judge ON tables (judge_version, closed_at DESC) WHERE status = 'finished';

ALTER TABLE people ADD COLUMN hides_average BIGINT;

-- The points that a person lost in a game, over the hands in which they made a move themselves.
CREATE TABLE judged_players (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    bidding DOUBLE PRECISION NOT NULL,
    play DOUBLE PRECISION NOT NULL,
    -- The sum of the square of each hand's loss, from which an average gets its margin.
    squares DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, table_id)
);
CREATE INDEX judged_players_of_table ON judged_players (table_id);

-- Each choice that a person made, sound or not. `storage.reports.JudgedChoice` names the columns.
CREATE TABLE judged_choices (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    hand BIGINT NOT NULL,
    move BIGINT NOT NULL,
    number BIGINT NOT NULL,
    trick BIGINT NOT NULL,
    made TEXT NOT NULL,
    other TEXT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    gain DOUBLE PRECISION NOT NULL,
    occasion TEXT NOT NULL,
    lapse TEXT,
    PRIMARY KEY (table_id, hand, move)
);
CREATE INDEX judged_choices_of_person ON judged_choices (user_id, table_id);

-- A server's deals for one day: four shuffles, a line each, and the expert's net points on them.
CREATE TABLE dailies (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    -- The date in the server's time zone, as days from 1 January of the year 1, which is 1.
    day BIGINT NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    deals TEXT NOT NULL,
    expert TEXT
);
CREATE UNIQUE INDEX one_daily_a_day ON dailies (guild_id, day);
CREATE INDEX dailies_ending ON dailies (ends_at);

-- Such a table has no server or channel, like practice, and so no result in any league.
ALTER TABLE tables ADD COLUMN daily_id BIGINT;
CREATE INDEX tables_of_daily ON tables (daily_id) WHERE daily_id IS NOT NULL;

-- Each person's one try, with their net points on each deal once they have finished.
CREATE TABLE daily_tries (
    daily_id BIGINT NOT NULL REFERENCES dailies (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    points TEXT,
    PRIMARY KEY (daily_id, user_id)
);
CREATE INDEX daily_tries_of_person ON daily_tries (user_id);
CREATE INDEX daily_tries_of_table ON daily_tries (table_id);

-- Until the day ends, a short hash of whoever tried and then had themselves erased.
CREATE TABLE daily_erasures (
    daily_id BIGINT NOT NULL REFERENCES dailies (id) ON DELETE CASCADE,
    mark BIGINT NOT NULL,
    PRIMARY KEY (daily_id, mark)
);

-- 1 for a pick-up game that was longer or shorter than its server's usual one.
ALTER TABLE league_results ADD COLUMN odd_length BIGINT NOT NULL DEFAULT 0;
-- Archived seasons keep their final tables. Stored rules begin with the points and the hands, and
-- their first 30 characters hold those and no other rule's value.
UPDATE league_results SET odd_length = 1 WHERE id IN (
    SELECT result.id FROM league_results result
    JOIN leagues ON leagues.guild_id = result.guild_id AND leagues.season = result.season
    JOIN tables ON tables.id = result.id AND tables.night_id IS NULL AND match_id IS NULL
    LEFT JOIN servers ON servers.guild_id = result.guild_id
    WHERE SUBSTR(tables.rules, 1, 30)
        <> SUBSTR(COALESCE(servers.rules, '{"points": 10, "hands": 0, "stick_the_dealer"'), 1, 30)
);

-- A current season of pick-up games alone, on the old default, moves to the new one.
-- A minimum of 0 grows with the season.
UPDATE league_seasons SET measure = 'RATING', minimum_games = 0
WHERE measure = 'AVERAGE' AND minimum_games = 1
    AND number = (SELECT season FROM leagues WHERE leagues.guild_id = league_seasons.guild_id)
    AND NOT EXISTS (
        SELECT 1 FROM league_results result LEFT JOIN tables ON tables.id = result.id
        WHERE result.season = league_seasons.number AND result.guild_id = league_seasons.guild_id
            AND voided = 0
            AND (plays IS NULL OR result.night_id IS NOT NULL OR match_id IS NOT NULL)
    );

-- When the last game of a checkpoint was played. Earlier checkpoints were in the order of entry.
ALTER TABLE league_seasons ADD COLUMN played_to DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE league_seasons SET revision = revision + 1, counted_to = 0, tallies = NULL;

-- The sums of `judged_players` over the games that count in each season and size, by each judge.
CREATE TABLE skill_totals (
    guild_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    players BIGINT NOT NULL,
    judge_version BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    bidding DOUBLE PRECISION NOT NULL,
    play DOUBLE PRECISION NOT NULL,
    squares DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guild_id, season, players, judge_version, user_id)
);
CREATE INDEX skill_totals_of_person ON skill_totals (user_id);

INSERT INTO skill_totals
SELECT result.guild_id, season, 4, judge_version, user_id,
    SUM(judged_players.hands), SUM(bidding), SUM(play), SUM(squares)
FROM judged_players
JOIN tables ON tables.id = table_id AND guided = 0
JOIN league_results result ON result.id = table_id
WHERE voided = 0 AND (ranked = 1 OR result.night_id IS NOT NULL)
GROUP BY result.guild_id, season, judge_version, user_id;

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

-- An invitation is to a table or to a team. The other id is 0.
ALTER TABLE invitations ADD COLUMN team_id BIGINT NOT NULL DEFAULT 0;

-- 1 for someone who gets no DM until they use the bot, such as one whom an organiser signed up.
ALTER TABLE people ADD COLUMN dms_withheld BIGINT NOT NULL DEFAULT 0;

-- When a ready check ends, which an outage moves. `called_at` stays, and says which check it is.
ALTER TABLE matches ADD COLUMN call_ends_at DOUBLE PRECISION;
UPDATE matches SET call_ends_at = called_at + 1800;

-- The seconds of outage by which the tries under way may run past the day's usual close.
ALTER TABLE dailies ADD COLUMN given_back DOUBLE PRECISION NOT NULL DEFAULT 0;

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

-- A table may have any number of seats, and three sides. These take the place of `deals_at`,
-- `north_south_wins`, `east_west_wins` and `motion_side`, which are now unread.
ALTER TABLE tables ADD COLUMN computer_seats BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN series_wins TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN motion_sides TEXT NOT NULL DEFAULT '';
UPDATE tables SET computer_seats = 4 - deals_at WHERE deals_at < 4;
UPDATE tables SET series_wins = north_south_wins || ' ' || east_west_wins
WHERE north_south_wins + east_west_wins > 0;
UPDATE tables SET motion_sides = CAST(motion_side AS TEXT) WHERE motion_side IS NOT NULL;

-- Points for a night that come from no game. Of a player's rows for one night, the last one holds.
CREATE TABLE league_totals (
    guild_id BIGINT NOT NULL,
    -- Counted together with the positions of results.
    position BIGINT NOT NULL,
    season BIGINT NOT NULL,
    -- The night: one that the bot ran, or else a day since 1 January 1970, a name, or both.
    night_id BIGINT,
    played_on BIGINT,
    night_name TEXT,
    player BIGINT NOT NULL,
    -- NULL takes back what earlier rows gave.
    points BIGINT,
    loners BIGINT,
    -- 1 if the points are added to those of the player's games, and 0 if they are the whole total.
    extra BIGINT NOT NULL,
    import_number BIGINT,
    PRIMARY KEY (guild_id, position)
);

-- How many totals an import stored. One without games has a last game before its first.
ALTER TABLE league_imports ADD COLUMN totals BIGINT NOT NULL DEFAULT 0;
-- How many of a player's nights count, or 0 for all.
ALTER TABLE league_seasons ADD COLUMN best_nights BIGINT NOT NULL DEFAULT 0;

-- What organisers have answered about their score sheets. Both texts are digests.
CREATE TABLE league_answers (
    guild_id BIGINT NOT NULL,
    topic TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (guild_id, topic)
);

-- A night's games now keep their round. Only a night that is still open knows those of its own.
UPDATE league_results SET round = (
    SELECT CAST(matches.round AS TEXT) FROM matches WHERE matches.id IN (
        SELECT match_id FROM tables WHERE tables.id = league_results.id
        UNION SELECT match_id FROM reports WHERE result_id = league_results.id
    ) AND competition_id = league_results.night_id
) WHERE night_id IN (SELECT id FROM competitions WHERE settled = 0);

-- A result may have any number of seats, where it had a column for each of four.
ALTER TABLE league_results RENAME TO four_seat_results;

-- Ids are shared with tables, so that a game has one number.
CREATE TABLE league_results (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    -- The order in which the server's results came in.
    position BIGINT NOT NULL,
    players BIGINT NOT NULL,
    -- JSON lists: each seat's player (null for a computer or an unnamed guest), each side's points.
    seats TEXT NOT NULL,
    score TEXT NOT NULL,
    ranked BIGINT NOT NULL,
    voided BIGINT NOT NULL DEFAULT 0,
    -- How a score sheet knows the game. Corrections leave it alone.
    sheet_key TEXT NOT NULL,
    played_at DOUBLE PRECISION,
    round TEXT,
    night_id BIGINT,
    -- By seat, parted by slashes: loners made, and if the bot dealt, each `HandCounts`.
    loners TEXT,
    plays TEXT,
    played_on BIGINT,
    odd_length BIGINT NOT NULL DEFAULT 0
);
INSERT INTO league_results
SELECT id, guild_id, season, position, 4,
    '[' || COALESCE(CAST(north AS TEXT), 'null') || ', ' || COALESCE(CAST(east AS TEXT), 'null')
        || ', ' || COALESCE(CAST(south AS TEXT), 'null')
        || ', ' || COALESCE(CAST(west AS TEXT), 'null') || ']',
    '[' || north_south || ', ' || east_west || ']',
    ranked, voided, sheet_key, played_at, round, night_id, loners, plays, played_on, odd_length
FROM four_seat_results;

-- A row for each player in a result's `seats`, by which their games are found.
CREATE TABLE league_participants (
    result_id BIGINT NOT NULL REFERENCES league_results (id) ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    player BIGINT NOT NULL,
    PRIMARY KEY (result_id, seat)
);
INSERT INTO league_participants
SELECT id, 0, guild_id, north FROM four_seat_results WHERE north IS NOT NULL
UNION ALL SELECT id, 1, guild_id, east FROM four_seat_results WHERE east IS NOT NULL
UNION ALL SELECT id, 2, guild_id, south FROM four_seat_results WHERE south IS NOT NULL
UNION ALL SELECT id, 3, guild_id, west FROM four_seat_results WHERE west IS NOT NULL;

DROP TABLE four_seat_results;
-- No index begins with the server, for the reason given with the first such indexes.
CREATE INDEX league_results_in_order ON league_results (season, guild_id, position);
CREATE INDEX league_results_of_night ON league_results (night_id) WHERE night_id IS NOT NULL;
CREATE INDEX league_participants_by_player ON league_participants (player, guild_id, result_id);

-- A checkpoint now holds totals for each number of players.
UPDATE league_seasons SET revision = revision + 1, counted_to = 0, tallies = NULL, played_to = 0;

-- A channel's next table starts with the rules of its last, if that one's id is above this.
ALTER TABLE servers ADD COLUMN rules_since BIGINT NOT NULL DEFAULT 0;
UPDATE servers SET rules_since = (SELECT COALESCE(MAX(id), 0) FROM tables);
CREATE INDEX tables_of_channel ON tables ((COALESCE(parent_id, channel_id)), id)
WHERE kind = 'pick-up';

-- Who opened it, and is mentioned when something waits for an organiser.
ALTER TABLE competitions ADD COLUMN organiser_id BIGINT;
CREATE INDEX competitions_of_organiser ON competitions (organiser_id);
-- Where winners move up: the side that had won when the next round was paired, or 2 for neither.
ALTER TABLE matches ADD COLUMN paired_on BIGINT;
-- 1 for a substitute from outside the team, who may play for another team later.
ALTER TABLE attendees ADD COLUMN spare BIGINT NOT NULL DEFAULT 0;
-- Among teams level for the last qualifying place, the lowest goes on first. 0 until it is chosen.
ALTER TABLE teams ADD COLUMN precedence BIGINT NOT NULL DEFAULT 0;
-- 1 if the team left a round robin, so that its matches may all count as forfeits.
ALTER TABLE teams ADD COLUMN struck_out BIGINT NOT NULL DEFAULT 0;

-- A bracket that is drawn, and a title that is given, stay as they are.
UPDATE teams SET precedence = seed WHERE competition_id IN (
    SELECT competition_id FROM matches WHERE knockout = 1
    UNION SELECT id FROM competitions WHERE closed_at IS NOT NULL
);
UPDATE teams SET struck_out = 1 WHERE withdrawn > 0 AND left_knockout = 0 AND precedence = 0;

-- The final score, as a JSON list, of a game that is in no league. It is NULL for a game that ended
-- before this column, until its player first asks for their record and its log is replayed.
ALTER TABLE tables ADD COLUMN final_score TEXT;

-- Whether the bot is not in a table's channel, so that its messages ride on interaction tokens.
-- A chat that is in no server has its own id in `guild_id`, here and in every league table.
ALTER TABLE tables ADD COLUMN in_chat BIGINT NOT NULL DEFAULT 0;
-- When the bot was last used in a chat or a server that it is not in.
ALTER TABLE servers ADD COLUMN visited_at DOUBLE PRECISION;

-- The cards chosen ahead for the trick in play, a line each: the seat, the card and the interaction.
ALTER TABLE tables ADD COLUMN ahead TEXT NOT NULL DEFAULT '';
-- How many of the latest changes did nothing else, so that nobody's messages need looking at.
ALTER TABLE tables ADD COLUMN secret_changes BIGINT NOT NULL DEFAULT 0;
-- The decisions at which a player claimed the rest of a hand.
ALTER TABLE tables ADD COLUMN claims TEXT NOT NULL DEFAULT '';
-- How often a practice game's log has been cut back.
ALTER TABLE tables ADD COLUMN undos BIGINT NOT NULL DEFAULT 0;

-- A position that is put to one person: from a game of theirs, or else one of the stored drills.
CREATE TABLE drills (
    user_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    text TEXT NOT NULL,
    table_id BIGINT REFERENCES tables (id) ON DELETE CASCADE,
    answers BIGINT NOT NULL,
    -- How many more right answers it takes, and when it may next be asked.
    owed BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, id)
);
CREATE INDEX drills_of_table ON drills (table_id);

-- The row that holds the deals. Every place shares one for a date, whose guild_id is 0. Until now
-- each server had its own.
ALTER TABLE dailies ADD COLUMN source BIGINT NOT NULL DEFAULT 0;
UPDATE dailies SET source = id;
ALTER TABLE daily_tries ADD COLUMN source BIGINT NOT NULL DEFAULT 0;
UPDATE daily_tries SET source = daily_id;
CREATE UNIQUE INDEX one_try_at_a_days_deals ON daily_tries (source, user_id);

-- Who is on a place's table for the day, under the name that they have there.
CREATE TABLE daily_players (
    daily_id BIGINT NOT NULL REFERENCES dailies (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (daily_id, user_id)
);
CREATE INDEX daily_players_of_person ON daily_players (user_id);
INSERT INTO daily_players
    SELECT daily_id, user_id, name FROM daily_tries JOIN seats USING (table_id, user_id);

-- When to remind someone of the daily deals next, if they have asked for that.
ALTER TABLE people ADD COLUMN remind_at DOUBLE PRECISION;
CREATE INDEX people_to_remind ON people (remind_at) WHERE remind_at IS NOT NULL;

CREATE TABLE schema_versions (version BIGINT PRIMARY KEY);
INSERT INTO schema_versions VALUES (1);
INSERT INTO schema_versions VALUES (2);
INSERT INTO schema_versions VALUES (3);
INSERT INTO schema_versions VALUES (4);
INSERT INTO schema_versions VALUES (5);
INSERT INTO schema_versions VALUES (6);
INSERT INTO schema_versions VALUES (7);
INSERT INTO schema_versions VALUES (8);
INSERT INTO schema_versions VALUES (9);
INSERT INTO schema_versions VALUES (10);
INSERT INTO schema_versions VALUES (11);
INSERT INTO schema_versions VALUES (12);
INSERT INTO schema_versions VALUES (13);
INSERT INTO schema_versions VALUES (14);
INSERT INTO schema_versions VALUES (15);
INSERT INTO schema_versions VALUES (16);
INSERT INTO schema_versions VALUES (17);
INSERT INTO schema_versions VALUES (18);
INSERT INTO schema_versions VALUES (19);
INSERT INTO schema_versions VALUES (20);
INSERT INTO schema_versions VALUES (21);
INSERT INTO schema_versions VALUES (22);
INSERT INTO schema_versions VALUES (23);
INSERT INTO counters VALUES ('tables', 3);
INSERT INTO counters VALUES ('nights', 1);
INSERT INTO counters VALUES ('matches', 1);
INSERT INTO notes VALUES ('commands', 'c8d6d127cc6f28090d13aa3e916dca53cadb6c84929cda5ce2945202a2e956bf');
INSERT INTO servers VALUES (1456074443980800028, '{"players": 4, "points": 2, "hands": 0, "stick_the_dealer": true, "misplays": "block", "penalise_bids": false, "offer_cut": false, "canadian_loner": false, "loner_lead": "left of dealer", "euchred_loner": 3, "must_hold_trump": false, "defend_alone": false, "farmers_hand": false, "go_under": false, "ace_no_face": false, "pack": 24, "joker": false, "no_trump": false, "partners_best": false, "defend_any": false, "win_by_two": false}', 180, NULL, NULL, 1, 1, NULL, NULL, 0, NULL, NULL, NULL, 0, NULL);
INSERT INTO people VALUES (1456074443980800032, 'always', 1456074443980800045, 1, 0, NULL, 0, NULL);
INSERT INTO people VALUES (1456074443980800033, NULL, 1456074443980800047, 1, 0, NULL, 0, NULL);
INSERT INTO people VALUES (1456074443980800034, NULL, 1456074443980800050, 1, 0, NULL, 0, NULL);
INSERT INTO people VALUES (1456074443980800035, NULL, 1456074443980800061, 1, 0, NULL, 0, NULL);
INSERT INTO tables VALUES (1, 1456074443980800028, 1456074443980800031, NULL, 1, '{"players": 4, "points": 2, "hands": 0, "stick_the_dealer": true, "misplays": "block", "penalise_bids": false, "offer_cut": false, "canadian_loner": false, "loner_lead": "left of dealer", "euchred_loner": 3, "must_hold_trump": false, "defend_alone": false, "farmers_hand": false, "go_under": false, "ace_no_face": false, "pack": 24, "joker": false, "no_trump": false, "partners_best": false, "defend_any": false, "win_by_two": false}', 180, 0, 1767225600.0, 'finished', NULL, 'expert', 0, 50, 1767225610.5, NULL, 0, 0, 0, NULL, 0, NULL, NULL, 0.0, 1767225611.25, 50, 1456074491166720000, 1, NULL, NULL, 1, 0, 0, 4, 1, 0, NULL, 0, NULL, NULL, 0, 0, NULL, NULL, 'pick-up', '', NULL, 0, '', '', NULL, 0, '', 0, '', 0);
INSERT INTO tables VALUES (2, 1456074443980800028, 1456075047960576002, 1, 1, '{"players": 4, "points": 10, "hands": 1, "stick_the_dealer": true, "misplays": "block", "penalise_bids": false, "offer_cut": false, "canadian_loner": false, "loner_lead": "left of dealer", "euchred_loner": 3, "must_hold_trump": false, "defend_alone": false, "farmers_hand": false, "go_under": false, "ace_no_face": false, "pack": 24, "joker": false, "no_trump": false, "partners_best": false, "defend_any": false, "win_by_two": false}', 180, 0, 1767225744.0, 'finished', NULL, 'expert', 0, 23, 1767225753.0, NULL, 0, 0, 0, 3, 0, NULL, NULL, 0.0, 1767225753.75, 23, 1456075088855040000, 1, NULL, NULL, 1, 0, 0, 4, 1, 0, NULL, 0, 1, NULL, 0, 0, NULL, NULL, 'night', '', NULL, 0, '', '', NULL, 0, '', 0, '', 0);
INSERT INTO tables VALUES (3, 1456074443980800028, 1456074443980800031, NULL, 1, '{"players": 4, "points": 2, "hands": 0, "stick_the_dealer": true, "misplays": "block", "penalise_bids": false, "offer_cut": false, "canadian_loner": false, "loner_lead": "left of dealer", "euchred_loner": 3, "must_hold_trump": false, "defend_alone": false, "farmers_hand": false, "go_under": false, "ace_no_face": false, "pack": 24, "joker": false, "no_trump": false, "partners_best": false, "defend_any": false, "win_by_two": false}', 180, 0, 1767225754.5, 'playing', NULL, 'expert', 0, 9, 1767225754.5, 1767225934.5, 5, 0, 0, NULL, 0, NULL, NULL, 0.0, NULL, 9, NULL, 1, NULL, NULL, 1, 0, 0, 4, 1, 0, NULL, 0, NULL, NULL, 0, 0, NULL, NULL, 'pick-up', '', NULL, 0, '', '', NULL, 0, '', 0, '', 0);
INSERT INTO seats VALUES (1, 1456074443980800032, 'Adi', 0, 'here', 1, 0, 0, 0, 0, 1, 0);
INSERT INTO seats VALUES (1, 1456074443980800033, 'Barbara', 1, 'here', 1, 0, 0, 0, 0, 1, 0);
INSERT INTO seats VALUES (1, 1456074443980800034, 'Chi-Chih', 2, 'here', 1, 0, 0, 0, 0, 1, 0);
INSERT INTO seats VALUES (1, 1456074443980800035, 'Dabbala', 3, 'here', 1, 0, 0, 0, 0, 1, 0);
INSERT INTO seats VALUES (2, 1456074443980800034, 'Chi-Chih', 0, 'here', 1, 0, 0, 0, 0, 1, 0);
INSERT INTO seats VALUES (2, 1456074443980800035, 'Dabbala', 1, 'here', 1, 0, 0, 0, 0, 1, 0);
INSERT INTO seats VALUES (2, 1456074443980800033, 'Barbara', 2, 'here', 1, 0, 0, 0, 0, 1, 0);
INSERT INTO seats VALUES (2, 1456074443980800032, 'Adi', 3, 'here', 1, 0, 0, 0, 0, 1, 0);
INSERT INTO seats VALUES (3, 1456074443980800032, 'Adi', 0, 'here', 1, 0, 1, 0, 0, 1, 0);
INSERT INTO seats VALUES (3, 1456074443980800033, 'Barbara', 1, 'here', 1, 0, 1, 0, 0, 1, 0);
INSERT INTO seats VALUES (3, 1456074443980800034, 'Chi-Chih', 2, 'here', 1, 0, 1, 0, 0, 1, 0);
INSERT INTO seats VALUES (3, 1456074443980800035, 'Dabbala', 3, 'here', 1, 0, 1, 0, 0, 1, 0);
INSERT INTO log VALUES (1, 1, 4, NULL, 'deal 9c Tc Ts Jh Kc Qc Ad Qh 9d As Td Qs Jd Js Ks Kh Qd Kd Ah 9h Th Ac 9s Jc cut 14', NULL);
INSERT INTO log VALUES (1, 2, 5, 1, 'pass', 1456074443980800065);
INSERT INTO log VALUES (1, 3, 6, 2, 'order', 1456074443980800071);
INSERT INTO log VALUES (1, 4, 7, 0, 'discard 9s', 1456074443980800078);
INSERT INTO log VALUES (1, 5, 8, 1, 'play Kh', 1456074443980800084);
INSERT INTO log VALUES (1, 6, 9, 2, 'play Ah', 1456074443980800090);
INSERT INTO log VALUES (1, 7, 10, 3, 'play Th', 1456074443980800096);
INSERT INTO log VALUES (1, 8, 11, 0, 'play Qh', 1456074443980800103);
INSERT INTO log VALUES (1, 9, 12, 2, 'play Kc', 1456074443980800109);
INSERT INTO log VALUES (1, 10, 13, 3, 'play Ac', 1456074443980800115);
INSERT INTO log VALUES (1, 11, 14, 0, 'play Jc', 1456074443980800122);
INSERT INTO log VALUES (1, 12, 15, 1, 'play Tc', 1456074443980800128);
INSERT INTO log VALUES (1, 13, 16, 3, 'play Qc', 1456074443980800134);
INSERT INTO log VALUES (1, 14, 17, 0, 'play As', 1456074443980800141);
INSERT INTO log VALUES (1, 15, 18, 1, 'play 9c', 1456074443980800147);
INSERT INTO log VALUES (1, 16, 19, 2, 'play Ts', 1456074443980800153);
INSERT INTO log VALUES (1, 17, 20, 3, 'play 9h', 1456074443980800159);
INSERT INTO log VALUES (1, 18, 21, 0, 'play 9d', 1456074443980800166);
INSERT INTO log VALUES (1, 19, 22, 1, 'play Ks', 1456074443980800172);
INSERT INTO log VALUES (1, 20, 23, 2, 'play Kd', 1456074443980800178);
INSERT INTO log VALUES (1, 21, 24, 2, 'play Jh', NULL);
INSERT INTO log VALUES (1, 22, 25, 3, 'play Ad', NULL);
INSERT INTO log VALUES (1, 23, 26, 0, 'play Td', NULL);
INSERT INTO log VALUES (1, 24, 27, 1, 'play Qd', NULL);
INSERT INTO log VALUES (1, 25, 28, NULL, 'deal Qc Ac Qs Ah Tc Kh 9h Ad Jc Td Jh Ks 9s Kc Jd Ts Kd As Th Qh Qd 9d 9c Js cut 6', NULL);
INSERT INTO log VALUES (1, 26, 29, 2, 'order', 1456074475438080000);
INSERT INTO log VALUES (1, 27, 30, 1, 'discard Jd', 1456074475438080006);
INSERT INTO log VALUES (1, 28, 31, 2, 'play Ad', 1456074475438080012);
INSERT INTO log VALUES (1, 29, 32, 3, 'play Qd', 1456074475438080018);
INSERT INTO log VALUES (1, 30, 33, 0, 'play 9d', 1456074475438080025);
INSERT INTO log VALUES (1, 31, 34, 1, 'play Qc', 1456074475438080031);
INSERT INTO log VALUES (1, 32, 35, 2, 'play Kd', 1456074475438080037);
INSERT INTO log VALUES (1, 33, 36, 3, 'play Td', 1456074475438080043);
INSERT INTO log VALUES (1, 34, 37, 0, 'play 9c', 1456074475438080050);
INSERT INTO log VALUES (1, 35, 38, 1, 'play Ac', 1456074475438080056);
INSERT INTO log VALUES (1, 36, 39, 2, 'play 9h', 1456074475438080062);
INSERT INTO log VALUES (1, 37, 40, 3, 'play Qh', 1456074475438080068);
INSERT INTO log VALUES (1, 38, 41, 0, 'play Kc', 1456074475438080075);
INSERT INTO log VALUES (1, 39, 42, 1, 'play Ts', 1456074475438080081);
INSERT INTO log VALUES (1, 40, 43, 1, 'play Js', 1456074475438080087);
INSERT INTO log VALUES (1, 41, 44, 2, 'play Jc', 1456074475438080093);
INSERT INTO log VALUES (1, 42, 45, 3, 'play Th', 1456074475438080099);
INSERT INTO log VALUES (1, 43, 46, 0, 'play Ks', 1456074475438080106);
INSERT INTO log VALUES (1, 44, 47, 1, 'play Qs', NULL);
INSERT INTO log VALUES (1, 45, 48, 2, 'play As', NULL);
INSERT INTO log VALUES (1, 46, 49, 3, 'play Jh', NULL);
INSERT INTO log VALUES (1, 47, 50, 0, 'play 9s', NULL);
INSERT INTO log VALUES (2, 1, 1, NULL, 'deal 9h 9d Th Qd Ks Ac Jc Js Kc As Jh Jd Ts Td Tc Kh Ah Qh Qc Ad 9c Kd Qs 9s cut 6', NULL);
INSERT INTO log VALUES (2, 2, 2, 1, 'order', 1456075073126400000);
INSERT INTO log VALUES (2, 3, 3, 0, 'discard 9s', 1456075073126400003);
INSERT INTO log VALUES (2, 4, 4, 1, 'play Kc', 1456075073126400006);
INSERT INTO log VALUES (2, 5, 5, 2, 'play Qc', 1456075073126400009);
INSERT INTO log VALUES (2, 6, 6, 3, 'play Ts', 1456075073126400013);
INSERT INTO log VALUES (2, 7, 7, 0, 'play Tc', 1456075073126400016);
INSERT INTO log VALUES (2, 8, 8, 1, 'play Jc', 1456075073126400019);
INSERT INTO log VALUES (2, 9, 9, 2, 'play 9c', 1456075073126400022);
INSERT INTO log VALUES (2, 10, 10, 3, 'play Td', 1456075073126400026);
INSERT INTO log VALUES (2, 11, 11, 0, 'play 9d', 1456075073126400029);
INSERT INTO log VALUES (2, 12, 12, 1, 'play Js', 1456075073126400032);
INSERT INTO log VALUES (2, 13, 13, 2, 'play As', 1456075073126400035);
INSERT INTO log VALUES (2, 14, 14, 3, 'play Qs', 1456075073126400039);
INSERT INTO log VALUES (2, 15, 15, 0, 'play 9h', 1456075073126400042);
INSERT INTO log VALUES (2, 16, 16, 0, 'play Kh', 1456075073126400045);
INSERT INTO log VALUES (2, 17, 17, 1, 'play Ah', 1456075073126400048);
INSERT INTO log VALUES (2, 18, 18, 2, 'play Jh', 1456075073126400051);
INSERT INTO log VALUES (2, 19, 19, 3, 'play Jd', 1456075073126400055);
INSERT INTO log VALUES (2, 20, 20, 2, 'play Ad', NULL);
INSERT INTO log VALUES (2, 21, 21, 3, 'play Kd', NULL);
INSERT INTO log VALUES (2, 22, 22, 0, 'play Th', NULL);
INSERT INTO log VALUES (2, 23, 23, 1, 'play Qh', NULL);
INSERT INTO log VALUES (3, 1, 4, NULL, 'deal Td 9c Kh 9d Th Qh As 9h Ac 9s Jd Qd Ks Ad Ts Tc Js Jh Jc Qc Qs Kd Kc Ah cut 10', NULL);
INSERT INTO log VALUES (3, 2, 5, 1, 'order', 1456075092000768015);
INSERT INTO log VALUES (3, 3, 6, 0, 'discard 9d', 1456075092000768018);
INSERT INTO log VALUES (3, 4, 7, 1, 'play Kd', 1456075092000768020);
INSERT INTO log VALUES (3, 5, 8, 2, 'play Ad', 1456075092000768022);
INSERT INTO posts VALUES (3, 'board', 0, 0, 1456075092000768008, 2, 0, NULL, NULL, 0.0, 0);
INSERT INTO posts VALUES (3, 'dm', 1456074443980800032, 0, 1456075092000768017, 2, 4, 'simcord_interaction_1456075092000768018', 1456075092000768017, 1767226594.5, 0);
INSERT INTO posts VALUES (3, 'dm', 1456074443980800033, 0, 1456075092000768011, 1, 0, 'simcord_interaction_1456075092000768020', 1456075092000768011, 1767226594.5, 0);
INSERT INTO posts VALUES (3, 'dm', 1456074443980800034, 0, 1456075092000768012, 1, 0, 'simcord_interaction_1456075092000768022', 1456075092000768012, 1767226594.5, 0);
INSERT INTO posts VALUES (3, 'dm', 1456074443980800035, 0, 1456075175886848000, 2, 11, NULL, NULL, 0.0, 0);
INSERT INTO heartbeats VALUES (0, 1767225780.0);
INSERT INTO leagues VALUES (1456074443980800028, 1, 5, 2, 0, 0, 0);
INSERT INTO league_seasons VALUES (1456074443980800028, 0, 'All time', 'RATING', 0, 1, 0, NULL, 0.0, 0);
INSERT INTO league_seasons VALUES (1456074443980800028, 1, 'Season 1', 'RATING', 0, 1, 0, NULL, 0.0, 0);
INSERT INTO league_players VALUES (1456074443980800028, 1, 'Adi', 'adi', 1456074443980800032, NULL, 0, NULL);
INSERT INTO league_players VALUES (1456074443980800028, 2, 'Barbara', 'barbara', 1456074443980800033, NULL, 0, NULL);
INSERT INTO league_players VALUES (1456074443980800028, 3, 'Chi-Chih', 'chi-chih', 1456074443980800034, NULL, 0, NULL);
INSERT INTO league_players VALUES (1456074443980800028, 4, 'Dabbala', 'dabbala', 1456074443980800035, NULL, 0, NULL);
INSERT INTO league_players VALUES (1456074443980800028, 5, 'Olive', 'olive', 1456074443980800037, NULL, 0, NULL);
INSERT INTO league_results VALUES (1, 1456074443980800028, 1, 1, 4, '[1, 2, 3, 4]', '[0, 2]', 1, 0, '677b205be6a7dfe00246c9f0-1', 1767225611.25, NULL, NULL, '0/0/0/0', '2 0 0 0 0 0 0 0/2 0 0 0 0 0 1 0/2 2 2 0 0 0 2 0/2 0 0 0 0 0 0 0', NULL, 0);
INSERT INTO league_results VALUES (2, 1456074443980800028, 1, 2, 4, '[3, 4, 2, 1]', '[0, 1]', 1, 0, '6b161d7da3731cb54800dc45-1', 1767225753.75, '1', 1, '0/0/0/0', '1 0 0 0 0 0 0 0/1 1 1 0 0 0 0 0/1 0 0 0 0 0 1 0/1 0 0 0 0 0 1 0', NULL, 0);
INSERT INTO league_amendments VALUES (1456074443980800028, 1, 1, 5, 1767225612.0, 'A slip', '[[1, 2, 3, 4], [2, 0], false]');
INSERT INTO messages VALUES ('night 1', 1456074443980800028, 1456074443980800031, 0, 1456075060543488000, 2, 1);
INSERT INTO competitions VALUES (1, 1456074443980800028, 1456074443980800031, 'night', '{"in_person": false, "hands": 1, "points": 0, "computers": false, "pairing": "rotate", "measure": "points a game", "minutes": 0, "bye": 0, "format": "round robin", "round_robin_best_of": 1, "knockout_best_of": 1, "qualifiers": 0, "days": 0}', 1767225732.0, 1767225744.0, NULL, 1, 1, 6, 1, 0, 1456074443980800037);
INSERT INTO attendees VALUES (1, 1456074443980800032, 'Adi', 0, NULL, NULL, 0, NULL, 0);
INSERT INTO attendees VALUES (1, 1456074443980800033, 'Barbara', 0, NULL, NULL, 0, NULL, 0);
INSERT INTO attendees VALUES (1, 1456074443980800034, 'Chi-Chih', 0, NULL, NULL, 0, NULL, 0);
INSERT INTO attendees VALUES (1, 1456074443980800035, 'Dabbala', 0, NULL, NULL, 0, NULL, 0);
INSERT INTO matches VALUES (1, 1, 1, 1, 0, NULL, NULL, 0, NULL, NULL, 1, 1456075047960576002, 0, NULL, NULL);
INSERT INTO round_places VALUES (1, 1, 1456074443980800032, 'Adi', 1, 3, 0);
INSERT INTO round_places VALUES (1, 1, 1456074443980800033, 'Barbara', 1, 2, 0);
INSERT INTO round_places VALUES (1, 1, 1456074443980800034, 'Chi-Chih', 1, 0, 0);
INSERT INTO round_places VALUES (1, 1, 1456074443980800035, 'Dabbala', 1, 1, 0);
INSERT INTO league_participants VALUES (1, 0, 1456074443980800028, 1);
INSERT INTO league_participants VALUES (1, 1, 1456074443980800028, 2);
INSERT INTO league_participants VALUES (1, 2, 1456074443980800028, 3);
INSERT INTO league_participants VALUES (1, 3, 1456074443980800028, 4);
INSERT INTO league_participants VALUES (2, 0, 1456074443980800028, 3);
INSERT INTO league_participants VALUES (2, 1, 1456074443980800028, 4);
INSERT INTO league_participants VALUES (2, 2, 1456074443980800028, 2);
INSERT INTO league_participants VALUES (2, 3, 1456074443980800028, 1);
