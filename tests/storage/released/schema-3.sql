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

CREATE TABLE schema_versions (version BIGINT PRIMARY KEY);
INSERT INTO schema_versions VALUES (1);
INSERT INTO schema_versions VALUES (2);
INSERT INTO schema_versions VALUES (3);
INSERT INTO counters VALUES ('tables', 3);
INSERT INTO counters VALUES ('nights', 1);
INSERT INTO notes VALUES ('commands', '1f5680ad54e906cc1269f3bb6a6c0fe81f1d155b942d6116394ecf557cc40b18');
INSERT INTO servers VALUES (1456074443980800028, '{"points": 2, "hands": 0, "stick_the_dealer": true, "misplays": "block", "penalise_bids": false, "offer_cut": false, "canadian_loner": false, "loner_lead": "left of dealer", "euchred_loner": 3, "must_hold_trump": false, "defend_alone": false, "farmers_hand": false, "go_under": false, "ace_no_face": false}', 180, NULL, NULL);
INSERT INTO people VALUES (1456074443980800032, 'always', 1456074443980800053);
INSERT INTO people VALUES (1456074443980800033, NULL, 1456074443980800052);
INSERT INTO people VALUES (1456074443980800035, NULL, 1456074443980800054);
INSERT INTO people VALUES (1456074443980800034, NULL, 1456074443980800055);
INSERT INTO tables VALUES (1, 1456074443980800028, 1456074443980800031, NULL, 1, '{"points": 2, "hands": 0, "stick_the_dealer": true, "misplays": "block", "penalise_bids": false, "offer_cut": false, "canadian_loner": false, "loner_lead": "left of dealer", "euchred_loner": 3, "must_hold_trump": false, "defend_alone": false, "farmers_hand": false, "go_under": false, "ace_no_face": false}', 180, 0, 1767225600.0, 'finished', NULL, 'expert', 0, 50, 1767225603.0, NULL, 0, 0, 0, NULL, 0, NULL, NULL, 0.0, 1767225603.0, 50, 1456074456563712032);
INSERT INTO tables VALUES (2, 1456074443980800028, 1456074506895360002, 1, 1, '{"points": 10, "hands": 1, "stick_the_dealer": true, "misplays": "block", "penalise_bids": false, "offer_cut": false, "canadian_loner": false, "loner_lead": "left of dealer", "euchred_loner": 3, "must_hold_trump": false, "defend_alone": false, "farmers_hand": false, "go_under": false, "ace_no_face": false}', 180, 0, 1767225615.0, 'finished', NULL, 'expert', 0, 23, 1767225621.0, NULL, 0, 0, 0, 1, 0, NULL, NULL, 0.0, 1767225621.0, 23, 1456074532061184049);
INSERT INTO tables VALUES (3, 1456074443980800028, 1456074443980800031, NULL, 1, '{"points": 2, "hands": 0, "stick_the_dealer": true, "misplays": "block", "penalise_bids": false, "offer_cut": false, "canadian_loner": false, "loner_lead": "left of dealer", "euchred_loner": 3, "must_hold_trump": false, "defend_alone": false, "farmers_hand": false, "go_under": false, "ace_no_face": false}', 180, 0, 1767225621.0, 'playing', NULL, 'expert', 0, 9, 1767225621.0, 1767225801.0, 5, 0, 0, NULL, 0, NULL, NULL, 0.0, NULL, 8, NULL);
INSERT INTO seats VALUES (1, 1456074443980800032, 'Adi', 0, 'here', 1, 0, 0);
INSERT INTO seats VALUES (1, 1456074443980800033, 'Barbara', 1, 'here', 1, 0, 0);
INSERT INTO seats VALUES (1, 1456074443980800034, 'Chi-Chih', 2, 'here', 1, 0, 0);
INSERT INTO seats VALUES (1, 1456074443980800035, 'Dabbala', 3, 'here', 1, 0, 0);
INSERT INTO seats VALUES (2, 1456074443980800034, 'Chi-Chih', 0, 'here', 1, 0, 0);
INSERT INTO seats VALUES (2, 1456074443980800035, 'Dabbala', 1, 'here', 1, 0, 0);
INSERT INTO seats VALUES (2, 1456074443980800033, 'Barbara', 2, 'here', 1, 0, 0);
INSERT INTO seats VALUES (2, 1456074443980800032, 'Adi', 3, 'here', 1, 0, 0);
INSERT INTO seats VALUES (3, 1456074443980800032, 'Adi', 0, 'here', 1, 0, 1);
INSERT INTO seats VALUES (3, 1456074443980800033, 'Barbara', 1, 'here', 1, 0, 1);
INSERT INTO seats VALUES (3, 1456074443980800034, 'Chi-Chih', 2, 'here', 1, 0, 1);
INSERT INTO seats VALUES (3, 1456074443980800035, 'Dabbala', 3, 'here', 1, 0, 1);
INSERT INTO log VALUES (1, 1, 4, NULL, 'deal 9c Tc Ts Jh Kc Qc Ad Qh 9d As Td Qs Jd Js Ks Kh Qd Kd Ah 9h Th Ac 9s Jc cut 14', NULL);
INSERT INTO log VALUES (1, 2, 5, 1, 'pass', 1456074443980800060);
INSERT INTO log VALUES (1, 3, 6, 2, 'order', 1456074443980800061);
INSERT INTO log VALUES (1, 4, 7, 0, 'discard 9s', 1456074443980800063);
INSERT INTO log VALUES (1, 5, 8, 1, 'play Kh', 1456074443980800064);
INSERT INTO log VALUES (1, 6, 9, 2, 'play Ah', 1456074443980800065);
INSERT INTO log VALUES (1, 7, 10, 3, 'play Th', 1456074443980800066);
INSERT INTO log VALUES (1, 8, 11, 0, 'play Qh', 1456074443980800068);
INSERT INTO log VALUES (1, 9, 12, 2, 'play Kc', 1456074443980800069);
INSERT INTO log VALUES (1, 10, 13, 3, 'play Ac', 1456074443980800070);
INSERT INTO log VALUES (1, 11, 14, 0, 'play Jc', 1456074443980800072);
INSERT INTO log VALUES (1, 12, 15, 1, 'play Tc', 1456074443980800073);
INSERT INTO log VALUES (1, 13, 16, 3, 'play Qc', 1456074443980800074);
INSERT INTO log VALUES (1, 14, 17, 0, 'play As', 1456074443980800076);
INSERT INTO log VALUES (1, 15, 18, 1, 'play 9c', 1456074443980800077);
INSERT INTO log VALUES (1, 16, 19, 2, 'play Ts', 1456074443980800078);
INSERT INTO log VALUES (1, 17, 20, 3, 'play 9h', 1456074443980800079);
INSERT INTO log VALUES (1, 18, 21, 0, 'play 9d', 1456074443980800081);
INSERT INTO log VALUES (1, 19, 22, 1, 'play Ks', 1456074443980800082);
INSERT INTO log VALUES (1, 20, 23, 2, 'play Kd', 1456074443980800083);
INSERT INTO log VALUES (1, 21, 24, 2, 'play Jh', 1456074443980800084);
INSERT INTO log VALUES (1, 22, 25, 3, 'play Ad', 1456074443980800085);
INSERT INTO log VALUES (1, 23, 26, 0, 'play Td', 1456074443980800087);
INSERT INTO log VALUES (1, 24, 27, 1, 'play Qd', 1456074443980800088);
INSERT INTO log VALUES (1, 25, 28, NULL, 'deal Qc Ac Qs Ah Tc Kh 9h Ad Jc Td Jh Ks 9s Kc Jd Ts Kd As Th Qh Qd 9d 9c Js cut 6', NULL);
INSERT INTO log VALUES (1, 26, 29, 2, 'order', 1456074456563712005);
INSERT INTO log VALUES (1, 27, 30, 1, 'discard Jd', 1456074456563712006);
INSERT INTO log VALUES (1, 28, 31, 2, 'play Ad', 1456074456563712007);
INSERT INTO log VALUES (1, 29, 32, 3, 'play Qd', 1456074456563712008);
INSERT INTO log VALUES (1, 30, 33, 0, 'play 9d', 1456074456563712010);
INSERT INTO log VALUES (1, 31, 34, 1, 'play Qc', 1456074456563712011);
INSERT INTO log VALUES (1, 32, 35, 2, 'play Kd', 1456074456563712012);
INSERT INTO log VALUES (1, 33, 36, 3, 'play Td', 1456074456563712013);
INSERT INTO log VALUES (1, 34, 37, 0, 'play 9c', 1456074456563712015);
INSERT INTO log VALUES (1, 35, 38, 1, 'play Ac', 1456074456563712016);
INSERT INTO log VALUES (1, 36, 39, 2, 'play 9h', 1456074456563712017);
INSERT INTO log VALUES (1, 37, 40, 3, 'play Qh', 1456074456563712018);
INSERT INTO log VALUES (1, 38, 41, 0, 'play Kc', 1456074456563712020);
INSERT INTO log VALUES (1, 39, 42, 1, 'play Ts', 1456074456563712021);
INSERT INTO log VALUES (1, 40, 43, 1, 'play Js', 1456074456563712022);
INSERT INTO log VALUES (1, 41, 44, 2, 'play Jc', 1456074456563712023);
INSERT INTO log VALUES (1, 42, 45, 3, 'play Th', 1456074456563712024);
INSERT INTO log VALUES (1, 43, 46, 0, 'play Ks', 1456074456563712026);
INSERT INTO log VALUES (1, 44, 47, 1, 'play Qs', 1456074456563712027);
INSERT INTO log VALUES (1, 45, 48, 2, 'play As', 1456074456563712028);
INSERT INTO log VALUES (1, 46, 49, 3, 'play Jh', 1456074456563712029);
INSERT INTO log VALUES (1, 47, 50, 0, 'play 9s', 1456074456563712031);
INSERT INTO log VALUES (2, 1, 1, NULL, 'deal 9h 9d Th Qd Ks Ac Jc Js Kc As Jh Jd Ts Td Tc Kh Ah Qh Qc Ad 9c Kd Qs 9s cut 6', NULL);
INSERT INTO log VALUES (2, 2, 2, 1, 'order', 1456074532061184000);
INSERT INTO log VALUES (2, 3, 3, 0, 'discard 9s', 1456074532061184002);
INSERT INTO log VALUES (2, 4, 4, 1, 'play Kc', 1456074532061184004);
INSERT INTO log VALUES (2, 5, 5, 2, 'play Qc', 1456074532061184006);
INSERT INTO log VALUES (2, 6, 6, 3, 'play Ts', 1456074532061184009);
INSERT INTO log VALUES (2, 7, 7, 0, 'play Tc', 1456074532061184011);
INSERT INTO log VALUES (2, 8, 8, 1, 'play Jc', 1456074532061184013);
INSERT INTO log VALUES (2, 9, 9, 2, 'play 9c', 1456074532061184015);
INSERT INTO log VALUES (2, 10, 10, 3, 'play Td', 1456074532061184018);
INSERT INTO log VALUES (2, 11, 11, 0, 'play 9d', 1456074532061184020);
INSERT INTO log VALUES (2, 12, 12, 1, 'play Js', 1456074532061184022);
INSERT INTO log VALUES (2, 13, 13, 2, 'play As', 1456074532061184024);
INSERT INTO log VALUES (2, 14, 14, 3, 'play Qs', 1456074532061184027);
INSERT INTO log VALUES (2, 15, 15, 0, 'play 9h', 1456074532061184029);
INSERT INTO log VALUES (2, 16, 16, 0, 'play Kh', 1456074532061184031);
INSERT INTO log VALUES (2, 17, 17, 1, 'play Ah', 1456074532061184033);
INSERT INTO log VALUES (2, 18, 18, 2, 'play Jh', 1456074532061184035);
INSERT INTO log VALUES (2, 19, 19, 3, 'play Jd', 1456074532061184038);
INSERT INTO log VALUES (2, 20, 20, 2, 'play Ad', 1456074532061184040);
INSERT INTO log VALUES (2, 21, 21, 3, 'play Kd', 1456074532061184043);
INSERT INTO log VALUES (2, 22, 22, 0, 'play Th', 1456074532061184045);
INSERT INTO log VALUES (2, 23, 23, 1, 'play Qh', 1456074532061184047);
INSERT INTO log VALUES (3, 1, 4, NULL, 'deal Td 9c Kh 9d Th Qh As 9h Ac 9s Jd Qd Ks Ad Ts Tc Js Jh Jc Qc Qs Kd Kc Ah cut 10', NULL);
INSERT INTO log VALUES (3, 2, 5, 1, 'order', 1456074532061184064);
INSERT INTO log VALUES (3, 3, 6, 0, 'discard 9d', 1456074532061184066);
INSERT INTO log VALUES (3, 4, 7, 1, 'play Kd', 1456074532061184067);
INSERT INTO log VALUES (3, 5, 8, 2, 'play Ad', 1456074532061184068);
INSERT INTO posts VALUES (3, 'board', 0, 0, 1456074532061184059, 2, 0, NULL, NULL, 0.0, 0);
INSERT INTO posts VALUES (3, 'dm', 1456074443980800033, 0, 1456074532061184060, 1, 0, 'simcord_interaction_1456074532061184067', 1456074532061184060, 1767226461.0, 0);
INSERT INTO posts VALUES (3, 'dm', 1456074443980800032, 0, 1456074532061184065, 2, 4, 'simcord_interaction_1456074532061184066', 1456074532061184065, 1767226461.0, 0);
INSERT INTO posts VALUES (3, 'dm', 1456074443980800035, 0, 1456074720804864000, 2, 11, NULL, NULL, 0.0, 0);
INSERT INTO posts VALUES (3, 'dm', 1456074443980800034, 0, 1456074532061184063, 1, 0, 'simcord_interaction_1456074532061184068', 1456074532061184063, 1767226461.0, 0);
INSERT INTO heartbeats VALUES (0, 1767225660.0);
INSERT INTO leagues VALUES (1456074443980800028, 1, 5, 2, 0, 0, 0);
INSERT INTO league_seasons VALUES (1456074443980800028, 1, 'Season 1', 'AVERAGE', 1, 1, 0, NULL);
INSERT INTO league_players VALUES (1456074443980800028, 1, 'Adi', 'adi', 1456074443980800032, NULL, 0);
INSERT INTO league_players VALUES (1456074443980800028, 2, 'Barbara', 'barbara', 1456074443980800033, NULL, 0);
INSERT INTO league_players VALUES (1456074443980800028, 3, 'Chi-Chih', 'chi-chih', 1456074443980800034, NULL, 0);
INSERT INTO league_players VALUES (1456074443980800028, 4, 'Dabbala', 'dabbala', 1456074443980800035, NULL, 0);
INSERT INTO league_players VALUES (1456074443980800028, 5, 'Olive', 'olive', 1456074443980800037, NULL, 0);
INSERT INTO league_results VALUES (1, 1456074443980800028, 1, 1, 1, 2, 3, 4, 9, 0, 1, 0, 'eddd75e5721a38aa3020c025-1', 1767225603.0, NULL, NULL, '0/0/0/0', '2 0 0 0 0 0 0/2 0 0 0 0 0 1/2 2 2 0 0 0 2/2 0 0 0 0 0 0');
INSERT INTO league_results VALUES (2, 1456074443980800028, 1, 2, 3, 4, 2, 1, 0, 1, 1, 0, '350e3273f6993f163e9808b3-1', 1767225621.0, NULL, 1, '0/0/0/0', '1 0 0 0 0 0 0/1 1 1 0 0 0 0/1 0 0 0 0 0 1/1 0 0 0 0 0 1');
INSERT INTO league_amendments VALUES (1456074443980800028, 1, 1, 5, 1767225603.0, 'A slip', '[[1, 2, 3, 4], [2, 0], false]');
INSERT INTO nights VALUES (1, 1456074443980800028, 1456074443980800031, 1, 0, 1767225603.0, 1767225615.0, NULL, 1, 1, 6, 1, 1456074519478272000, 2, 1, 0);
INSERT INTO night_players VALUES (1, 1456074443980800032, 'Adi', 0);
INSERT INTO night_players VALUES (1, 1456074443980800033, 'Barbara', 0);
INSERT INTO night_players VALUES (1, 1456074443980800034, 'Chi-Chih', 0);
INSERT INTO night_players VALUES (1, 1456074443980800035, 'Dabbala', 0);
INSERT INTO night_tables VALUES (1, 1, 1, 1456074506895360002);
INSERT INTO night_places VALUES (1, 1, 1456074443980800032, 'Adi', 1, 3, 0);
INSERT INTO night_places VALUES (1, 1, 1456074443980800033, 'Barbara', 1, 2, 0);
INSERT INTO night_places VALUES (1, 1, 1456074443980800034, 'Chi-Chih', 1, 0, 0);
INSERT INTO night_places VALUES (1, 1, 1456074443980800035, 'Dabbala', 1, 1, 0);
