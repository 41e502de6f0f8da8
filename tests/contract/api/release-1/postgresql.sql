-- A dump of a database that the first release made.
CREATE TABLE alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE attempts (
    id text NOT NULL,
    player_id bigint NOT NULL,
    game text NOT NULL,
    day date NOT NULL,
    number bigint NOT NULL,
    first_try boolean NOT NULL,
    started_at double precision NOT NULL
);
CREATE TABLE entries (
    player_id bigint NOT NULL,
    board text NOT NULL,
    sort_key bigint NOT NULL,
    result_id bigint NOT NULL
);
CREATE TABLE players (
    id bigint NOT NULL,
    name text NOT NULL,
    hidden boolean NOT NULL,
    recovery_hash bytea,
    created_at double precision NOT NULL
);
CREATE SEQUENCE players_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE players_id_seq OWNED BY players.id;
CREATE TABLE results (
    id bigint NOT NULL,
    attempt_id text NOT NULL,
    player_id bigint NOT NULL,
    game text NOT NULL,
    day date NOT NULL,
    number bigint NOT NULL,
    first_try boolean NOT NULL,
    moves integer NOT NULL,
    score integer,
    ms bigint NOT NULL,
    finished_at double precision NOT NULL,
    unranked text,
    rank integer,
    total integer,
    improved boolean NOT NULL,
    events bytea NOT NULL
);
CREATE SEQUENCE results_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE results_id_seq OWNED BY results.id;
CREATE TABLE tallies (
    board text NOT NULL,
    shift smallint NOT NULL,
    bucket bigint NOT NULL,
    size integer NOT NULL
);
CREATE TABLE tokens (
    hash bytea NOT NULL,
    player_id bigint NOT NULL
);
CREATE TABLE visits (
    player_id bigint NOT NULL,
    game text NOT NULL,
    day date NOT NULL,
    tried boolean NOT NULL,
    coached boolean NOT NULL
);
ALTER TABLE ONLY players ALTER COLUMN id SET DEFAULT nextval('players_id_seq'::regclass);
ALTER TABLE ONLY results ALTER COLUMN id SET DEFAULT nextval('results_id_seq'::regclass);
INSERT INTO alembic_version VALUES ('0001');
INSERT INTO attempts VALUES ('-H1_iVrX1UwQuA8-mOg59g', 2, 'tripeaks', '2026-03-10', 7774, false, 1773144330);
INSERT INTO entries VALUES (1, '2026-03-10/tripeaks', 188978591024, 1);
INSERT INTO entries VALUES (1, '2026-03-10/tripeaks/first', 188978591024, 1);
INSERT INTO entries VALUES (2, '2026-03-10/tripeaks', 188978611024, 4);
INSERT INTO entries VALUES (2, '2026-03-10/tripeaks/first', 188978611024, 4);
INSERT INTO entries VALUES (4, '2026-03-10/tripeaks', 188978601024, 5);
INSERT INTO entries VALUES (4, '2026-03-10/tripeaks/first', 188978601024, 5);
INSERT INTO players VALUES (2, 'Bo', false, NULL, 1773144000);
INSERT INTO players VALUES (4, 'Silver Stoat', false, NULL, 1773144250);
INSERT INTO players VALUES (3, 'hidden', true, NULL, 1773144000);
INSERT INTO players VALUES (1, 'Ada', false, '\x84026e13d8e3184fa9ca22f1158f8663aaf97126488e400d4e427a94ad79acd4', 1773144000);
INSERT INTO results VALUES (1, 'EdbtrbfR6SEjLeYN5Nxqhg', 1, 'tripeaks', '2026-03-10', 7774, true, 44, NULL, 30000, 1773144030, NULL, 1, 1, true, '\x01789c4d924b0e83300c44efc29a4af1847c380b62d775bba8aa5ebfe0997c7679187bf20cc79191d6e5b39ceb6148615dbeafe7dba99656b89e4f8568bd2396bb03e5f1bb698bbde36ab80b9185e419c8a4ec3108228f4122154f320dac23a97a921ff71163c173749e4ca8a2f310319ad8cef94615d4861e620de9834d4827cb0d3dae4da294858653269d78a6114cafd10a10d24cf1a09b5943cfd36530098282a62990a3360a3a76a2621b4345ad1b696c13d4337d41d0afd3f46f4c7a983e18e8a66d816a728954f30b9f7fdc229408');
INSERT INTO results VALUES (2, 'aYJxSgX8p18iBFONP2ewOg', 1, 'tripeaks', '2026-03-10', 7774, false, 44, NULL, 80000, 1773144110, NULL, 1, 1, false, '\x01789c4dd1410e03210805d0bbb8b68920a09e65d25374d1eb97e9ffb6ce8a1f0d3c99eb9229b3965779d6ab478f5a743cde777273e3c1d0a179d071b0da6a99024932ad8c8d31af8e8cce984dbc16614fc9099d4defc1c25a5b7ebb3e440a12ea03a410a186471646747a26233cb2233c6a8cf008dfd2416227034af8323b5c76b80c2e155ee3b294113a8e77e084771d38fb2fdcd9d4096317074cb8d5806c27c0846d02366e3c8ead0568c2ff18a0310dd07eff7becfa500da8b8ad4114d284e90b7e7e00e2e48947');
INSERT INTO results VALUES (3, 'j9Dyk7yu7Q_l1DSR5FY7kw', 1, 'tripeaks', '2026-03-10', 7774, false, 44, NULL, 90000, 1773144200, NULL, 1, 1, false, '\x01789c4d914bb203210845f7d2e34e157f702d5d5945066ffb0f114d661cb5e0727c1e02d1fbfa5ceffb1118705fe4afbf49866c7d11189817bc2e10883cd11a9328111a853112b5d1d8f8beb09b62e490ee3a27cbae4901769dc73b12998e731e761231d88cb4ea9c9f7970ac112c5e79a2311f661edc1831f3902c9c2b671eec5d84c68cd49d2433e570eccdc47f540d38b914cb14e17aa6bc6c51a396ad1eaf5eb270bf1d254bbec6b99b1a9728ec2ea6e50adbaa79e9da344a18761bc772d6c69dbfd65ccb1af647ba97b84da3bc9d0f8f5d739c54a1a5ab6d8597adde6540d9aac0ef7f525689a4');
INSERT INTO results VALUES (4, 'kGZxalo1K2hOv_xmOP_zGw', 2, 'tripeaks', '2026-03-10', 7774, true, 44, NULL, 50000, 1773144250, NULL, 2, 2, true, '\x01789c4d914b8e03310844efd2eb8ec4d7366769e514b398eb073038d951c62a8ac7f320f2b8afbfeb7d3f4493ee8be6eb3f140b58354445bdc1bba163a1abb1958be50ab69aa6e24ab73230b82f2c43041f508e3195bb2605e8da9f3b0eca8c3cbb563b697042c4d9b54ff7306835c238d3ac2dc93f7a1c6c192ede9592beaee7c15a847845a4728a4c91bdf6a2f18369d2c9452b2911d637dba4a81042a2aaf18c890aeb2f53b2922fed86c09aa0b05d46b2c282ca3371b55a090cdbc69259110fcf73434a6a5847144e70ad24b99d634bd7434faab886a72a5ab29256ed12b0826ca8f7075693888a');
INSERT INTO results VALUES (5, '1D17QikRDqoqLmtaG3oniA', 4, 'tripeaks', '2026-03-10', 7774, true, 44, NULL, 40000, 1773144290, NULL, 2, 3, true, '\x01789c4d92c11282300c44ff8533ce3409a5f45b186e9ef5e038febe5b76837ada476a923ed8f76dedf3f49a8e79b71688efc7fd39c8d7b2a9104b43f476fb0c5a802a5437440f16f08715b48a7a1d54486df341958499759e4c0d71b0e60a05dd335b942b635064c6e35fee76656ce999d112d93a2718c8307e13e2a2404bc46e05d545889640d33dbce0374f3de9f465ba96d3d939d3ff8cb994998ed199bb90de34dee9cdf22cc56919a7383695b6ec426f26a741754994676a13f427e1f1673068d0f40e831293a89107e990990299694fb642f2f4a9d0ddb9f0f105f5818e98');
INSERT INTO results VALUES (6, 'i1aS1juCeJVqYptzBV0JpQ', 3, 'tripeaks', '2026-03-10', 7774, true, 44, NULL, 20000, 1773144310, NULL, 1, 4, true, '\x01789c4d914b0ec3200c05ef923595fcccff2c514fd145af5fea6743760c206732dc77a9255d9feb9dee29335dda5fdf3f20b7ecfb1818eb20f340b5eba2e6d4b52f12525e571755a7965bbae0038b4cf181eb93d597552476eb31a9a662cb763c9a79d8b29b042647774a0cd2300904998416d23409b8fc340f1f02311548e0d1811c1f308cc2af791c75649d11646288bbcc534ee016431907318581e01dc1489b4c0c3186ade2d51eb9c05ef077039b6d32b5fdbed8eb87156b792cb096ff8bb29609bf7f26718569');
INSERT INTO results VALUES (7, 'RiEcGjULd6yISpCj6cVGiQ', 2, 'tripeaks', '2026-03-01', 398, true, 41, NULL, 20000, 1773144330, 'past-day', NULL, NULL, false, '\x01789c45914b12c3300843efe2b53b03f87f964c4ed145afdfe71ad2ac50849110d755e7c8c9e6eb93ee7cadd1727aef4a6b2f39e93aff753575c26a593c2887b0651d640795aa9547ce952506370ee299c0b910aa134e0e6aa5876e9b6deb3ad199489b3a9ab6bc6d14c5b63a31a6a06bf520baccdb50112f313aa31cadc79ac23e4fcd54c674df594d434e75087a2eb009fcea088831a087a058db9b4633bbcd27546245a13945c63baf808dc1393da80bf2bea1023010d618f91c0a673bb1a0d82d56566241da235792453c4c739c9dd9ffbeace0d736e1cbe977c6fb0b5dbf7d68');
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 8, 738197621, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 8, 738197621, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 8, 738197699, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 8, 738197699, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 8, 738197660, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 8, 738197660, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 8, 738197582, 0);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 16, 2883584, 3);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 32, 44, 3);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 8, 738197582, 0);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 16, 2883584, 3);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 32, 44, 3);
INSERT INTO tokens VALUES ('\x9b35045fe521b2c5750aad4a281286db282ada285e3ccc7ccae208f8d5f3beef', 1);
INSERT INTO tokens VALUES ('\xf09ef5afe9008b63abe45af130678a037c5a9a864ffad3a57096cf253e899127', 2);
INSERT INTO tokens VALUES ('\xf01cb6f427ac00896e6369b10c5c4af50a5de5eaccd57a098b360cdbd8822580', 3);
INSERT INTO tokens VALUES ('\xbb053a3744ee052a2835c66b4caa4244e5040a6e9ffcfd1652cca48d0e74297e', 4);
INSERT INTO visits VALUES (1, 'tripeaks', '2026-03-10', true, false);
INSERT INTO visits VALUES (4, 'tripeaks', '2026-03-10', true, false);
INSERT INTO visits VALUES (3, 'tripeaks', '2026-03-10', true, false);
INSERT INTO visits VALUES (2, 'tripeaks', '2026-03-01', true, false);
INSERT INTO visits VALUES (2, 'tripeaks', '2026-03-10', true, false);
SELECT pg_catalog.setval('players_id_seq', 4, true);
SELECT pg_catalog.setval('results_id_seq', 7, true);
ALTER TABLE ONLY alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (player_id, board);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_recovery_hash_key UNIQUE (recovery_hash);
ALTER TABLE ONLY results
    ADD CONSTRAINT results_attempt_id_key UNIQUE (attempt_id);
ALTER TABLE ONLY results
    ADD CONSTRAINT results_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (board, shift, bucket);
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY visits
    ADD CONSTRAINT visits_pkey PRIMARY KEY (player_id, game, day);
CREATE INDEX ix_attempts_player_id ON attempts USING btree (player_id);
CREATE INDEX ix_attempts_started_at ON attempts USING btree (started_at);
CREATE INDEX ix_entries_order ON entries USING btree (board, sort_key, result_id) WHERE (result_id > 0);
CREATE INDEX ix_results_player_daily ON results USING btree (player_id, day, game);
CREATE INDEX ix_tokens_player_id ON tokens USING btree (player_id);
ALTER TABLE ONLY attempts
    ADD CONSTRAINT attempts_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY entries
    ADD CONSTRAINT entries_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id);
ALTER TABLE ONLY results
    ADD CONSTRAINT results_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY visits
    ADD CONSTRAINT visits_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
