-- A dump of a database that the second release made.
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
CREATE TABLE contests (
    id text NOT NULL,
    group_id text,
    maker_id bigint,
    game text NOT NULL,
    deals integer NOT NULL,
    winnable boolean NOT NULL,
    opens_at double precision NOT NULL,
    closes_at double precision NOT NULL,
    replays boolean NOT NULL
);
CREATE TABLE deals (
    contest_id text NOT NULL,
    deal integer NOT NULL,
    cards text NOT NULL,
    coach_won boolean,
    coach_count integer,
    coach_moves text
);
CREATE TABLE entrants (
    contest_id text NOT NULL,
    player_id bigint NOT NULL,
    finished integer NOT NULL,
    wins integer NOT NULL,
    moves integer NOT NULL,
    ms bigint NOT NULL,
    entered_at double precision NOT NULL
);
CREATE TABLE entries (
    player_id bigint NOT NULL,
    board text NOT NULL,
    sort_key bigint NOT NULL,
    result_id bigint NOT NULL
);
CREATE TABLE groups (
    id text NOT NULL,
    name text NOT NULL,
    owner_id bigint NOT NULL,
    invite text NOT NULL,
    zone text NOT NULL,
    games text NOT NULL,
    created_at double precision NOT NULL
);
CREATE TABLE members (
    group_id text NOT NULL,
    player_id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    joined_at double precision NOT NULL
);
CREATE TABLE players (
    id bigint NOT NULL,
    name text NOT NULL,
    hidden boolean NOT NULL,
    recovery_hash bytea,
    created_at double precision NOT NULL,
    named boolean DEFAULT false NOT NULL,
    stored_bytes bigint DEFAULT '0'::bigint NOT NULL
);
CREATE SEQUENCE players_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE players_id_seq OWNED BY players.id;
CREATE TABLE removals (
    group_id text NOT NULL,
    player_id bigint NOT NULL
);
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
    events bytea NOT NULL,
    undos integer DEFAULT 0 NOT NULL
);
CREATE SEQUENCE results_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE results_id_seq OWNED BY results.id;
CREATE TABLE sealed_games (
    id text NOT NULL,
    contest_id text NOT NULL,
    player_id bigint NOT NULL,
    deal integer NOT NULL,
    status text NOT NULL,
    count integer NOT NULL,
    moves text NOT NULL,
    draft text NOT NULL,
    started_at double precision NOT NULL,
    finished_at double precision
);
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
INSERT INTO alembic_version VALUES ('0002');
INSERT INTO attempts VALUES ('O3jUUaDbd81_K22Kls0ypg', 2, 'pyramid', '2026-03-10', 2236, false, 1773144390);
INSERT INTO contests VALUES ('k9rdm2639ryx0jyz', 'ev5sskcdh8t7hb93', 1, 'golf', 1, false, 1772193730, 1772197330, false);
INSERT INTO contests VALUES ('q9kmq57hpgxz6n86', 'ev5sskcdh8t7hb93', 2, 'tripeaks', 2, false, 1773144325, 1773147925, true);
INSERT INTO contests VALUES ('8vtby7cd8xr34z35', 'ev5sskcdh8t7hb93', 1, 'freecell', 1, false, 1773144390, 1773147990, true);
INSERT INTO contests VALUES ('2a274rpnspra046j', NULL, 1, 'golf', 2, false, 1773144390, 1773504390, true);
INSERT INTO contests VALUES ('6m8y7q4nza1rsdpq', 'ev5sskcdh8t7hb93', 2, 'freecell', 1, false, 1773144390, 1773504390, true);
INSERT INTO deals VALUES ('k9rdm2639ryx0jyz', 1, '4D 4S QD KH QS AD JS 7H 8C 3H KS TD 2D QC 2C 3S TH 7D 6S JH AC 9D AS 7S 2S 8S 6C QH 3C JD 6D 5H 5S 9C 5D 9H KD 6H 5C 4C TS 8H 9S AH JC KC 7C 2H 4H 8D TC 3D', false, 1, NULL);
INSERT INTO deals VALUES ('q9kmq57hpgxz6n86', 1, '5S 3C 5C 9D 6C JS 6S 5H QS 3H 5D 7D AH 4H TC 8H 9C 8D AD 4D QC 4C TH 9S KC KD 6H QH 3S JH 2D 2H TS 2C 7H KS 8S KH TD 7C 6D 4S JD AC AS 7S 2S 3D 8C JC 9H QD', true, 41, '20-w s 28-w 26-w 21-w s 19-w s 10-w 22-w 11-w 27-w s 17-w 23-w s s 18-w s 13-w 25-w 9-w s 24-w 15-w 4-w 16-w 12-w 5-w 8-w 14-w 3-w 7-w 1-w s s 6-w s s s 2-w');
INSERT INTO deals VALUES ('q9kmq57hpgxz6n86', 2, '7S 9C 4C 8S 6D KD 2S JD 7D 8C 5H AH KC 9S TD 7H 5S 8H 3S AD TC 4H KH 7C QC QD 6H 8D 9H 3C 2D 4D 5C AC 2H 9D 6C 2C TH AS JS 4S 6S QS KS JC 3H 3D TS QH JH 5D', false, 2, 's s');
INSERT INTO deals VALUES ('8vtby7cd8xr34z35', 1, 'JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H', NULL, NULL, NULL);
INSERT INTO deals VALUES ('2a274rpnspra046j', 2, 'TD JD AS 8H 9C 4H TH 6H AC 2D QD AH 3S 5S 8S TC 3D QS 6S 2S 5C JS JC 8D 4D 7C QC 9D 8C 6D 5H KD TS 2C 3H 7H 4C 7S 2H JH 3C 9S 5D KC KH KS QH 7D 4S AD 6C 9H', NULL, NULL, NULL);
INSERT INTO deals VALUES ('2a274rpnspra046j', 1, '5S 3C 5C 9D 6C JS 6S 5H QS 3H 5D 7D AH 4H TC 8H 9C 8D AD 4D QC 4C TH 9S KC KD 6H QH 3S JH 2D 2H TS 2C 7H KS 8S KH TD 7C 6D 4S JD AC AS 7S 2S 3D 8C JC 9H QD', false, 1, 's');
INSERT INTO deals VALUES ('6m8y7q4nza1rsdpq', 1, 'JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H', NULL, NULL, NULL);
INSERT INTO entrants VALUES ('k9rdm2639ryx0jyz', 1, 1, 0, 0, 0, 1772193730);
INSERT INTO entrants VALUES ('k9rdm2639ryx0jyz', 2, 0, 0, 0, 0, 1772193730);
INSERT INTO entrants VALUES ('q9kmq57hpgxz6n86', 2, 1, 1, 41, 30000, 1773144355);
INSERT INTO entrants VALUES ('q9kmq57hpgxz6n86', 1, 2, 1, 41, 30000, 1773144325);
INSERT INTO entrants VALUES ('q9kmq57hpgxz6n86', 4, 0, 0, 0, 0, 1773144390);
INSERT INTO entrants VALUES ('q9kmq57hpgxz6n86', 5, 0, 0, 0, 0, 1773144390);
INSERT INTO entrants VALUES ('8vtby7cd8xr34z35', 3, 0, 0, 0, 0, 1773144390);
INSERT INTO entrants VALUES ('2a274rpnspra046j', 1, 1, 0, 0, 0, 1773144390);
INSERT INTO entrants VALUES ('6m8y7q4nza1rsdpq', 1, 0, 0, 0, 0, 1773144390);
INSERT INTO entries VALUES (1, '2026-02-27/tripeaks', 163208817248, 1);
INSERT INTO entries VALUES (1, '2026-02-27/tripeaks/first', 163208817248, 1);
INSERT INTO entries VALUES (1, '2026-02-27/tripeaks/no-undo', 163208817248, 1);
INSERT INTO entries VALUES (2, '2026-02-27/pyramid', 163208827248, 2);
INSERT INTO entries VALUES (2, '2026-02-27/pyramid/first', 163208827248, 2);
INSERT INTO entries VALUES (2, '2026-02-27/pyramid/no-undo', 163208827248, 2);
INSERT INTO entries VALUES (2, '2026-03-08/tripeaks', 176093709136, 3);
INSERT INTO entries VALUES (2, '2026-03-08/tripeaks/first', 176093709136, 3);
INSERT INTO entries VALUES (2, '2026-03-08/tripeaks/no-undo', 176093709136, 3);
INSERT INTO entries VALUES (1, '2026-03-08/tripeaks', 176093739136, 4);
INSERT INTO entries VALUES (1, '2026-03-08/tripeaks/first', 176093739136, 4);
INSERT INTO entries VALUES (1, '2026-03-08/tripeaks/no-undo', 176093739136, 4);
INSERT INTO entries VALUES (1, '2026-03-10/tripeaks/first', 188978621024, 5);
INSERT INTO entries VALUES (1, '2026-03-10/tripeaks', 188978601024, 6);
INSERT INTO entries VALUES (1, '2026-03-10/tripeaks/no-undo', 188978601024, 6);
INSERT INTO entries VALUES (2, '2026-03-10/tripeaks', 188978606024, 7);
INSERT INTO entries VALUES (2, '2026-03-10/tripeaks/first', 188978606024, 7);
INSERT INTO entries VALUES (2, '2026-03-10/tripeaks/no-undo', 188978606024, 7);
INSERT INTO entries VALUES (2, '2026-03-10/pyramid', 171798751840, 8);
INSERT INTO entries VALUES (2, '2026-03-10/pyramid/first', 171798751840, 8);
INSERT INTO entries VALUES (2, '2026-03-10/pyramid/no-undo', 171798751840, 8);
INSERT INTO groups VALUES ('ev5sskcdh8t7hb93', 'Club', 1, '7BFSJ1V9DE9R0RS3', 'America/New_York', 'tripeaks spider-1 spider-2 spider-4 klondike-1 klondike-3 freecell pyramid', 1772193600);
INSERT INTO members VALUES ('ev5sskcdh8t7hb93', 1, 'Ada', 'ada', 1772193600);
INSERT INTO members VALUES ('ev5sskcdh8t7hb93', 2, 'Бо', 'бо', 1772193600);
INSERT INTO members VALUES ('ev5sskcdh8t7hb93', 3, 'Cy', 'cy', 1772193600);
INSERT INTO players VALUES (4, 'Left', false, NULL, 1772193600, true, 18400);
INSERT INTO players VALUES (5, 'Removed', false, NULL, 1772193600, true, 18400);
INSERT INTO players VALUES (3, 'Cy', false, NULL, 1772193600, true, 19014);
INSERT INTO players VALUES (1, 'Ada', false, NULL, 1772193600, true, 47498);
INSERT INTO players VALUES (2, 'Бо', false, NULL, 1772193600, true, 26417);
INSERT INTO removals VALUES ('ev5sskcdh8t7hb93', 5);
INSERT INTO results VALUES (1, 'm5tcQ4o_TG6ke57rmgkfew', 1, 'tripeaks', '2026-02-27', 557, true, 38, NULL, 60000, 1772193660, NULL, 1, 1, true, '\x', 0);
INSERT INTO results VALUES (2, 'yQpbkaBShpvU5A5F5GIwaQ', 2, 'pyramid', '2026-02-27', 1075, true, 38, NULL, 70000, 1772193730, NULL, 1, 1, true, '\x', 0);
INSERT INTO results VALUES (3, 'inWecyrkQ577UWoy8Nz_wg', 2, 'tripeaks', '2026-03-08', 182, true, 41, NULL, 50000, 1772971250, NULL, 1, 1, true, '\x01789c3d914b0e03310843ef32eba91420e47396514fd145af5f5b31cd8a273e06e779cc6ddf97dbeb7bbdefc77b803e0c63e452d8d744e8ebd48cb627a81d9a6153652b6320d14f62cf24c521435302530855a20ba35bbf2fd316d647102b9b982c0d9b6d22ae31cbb7a3700b771a51ab394a4d7dd4fbc758b9558c83119b067ae2ba4a0d4cc78e43a9d53a5c309d07e1019c870239d8a01ce79729c142b4c9071e4ad4d08065f04177d3f2acbe093da897c06e4e4b841d549670e23fe6d2f7a59fe26df4a310eec00349d3e372a4e3afe0826ce47783b471363c2c427aff00a9b48047', 0);
INSERT INTO results VALUES (4, 'WMU4EAtPvFYE3lBsVIEwtw', 1, 'tripeaks', '2026-03-08', 182, true, 41, NULL, 80000, 1772971330, NULL, 2, 2, true, '\x01789c359141ae04210844efd2eb9e445050cfd29953fcc5bffe3cd2a52b2b20af0a9fc776d87db97dfeafeffdf4ddfcbefeea1a2bbaae73b541cf7a7bf68c44b55799cd36d5673d63511a2a45b68dec92bc6bc890040ccbfd956e23e1998c781f06d34e35182d8acf6e1035c6b7274cdb0a606e304dee3aad4def3a3c3b774c9f7495b9501a381a01551a351d8fa9d258b358ca377239ac29450d946ac1fc030b1c92d4b4872068f13434d8193ce5aeada7de6563267401d247af6847a24eb464e2a1952968faac49b65aeb916c0798d0931d1fd8e4af80698df5e32495e3d5381829f5fd0100ac8116', 0);
INSERT INTO results VALUES (5, 'gqpLpErME_UTtZmsKnZRiw', 1, 'tripeaks', '2026-03-10', 7774, true, 44, NULL, 60000, 1773144060, NULL, 1, 1, true, '\x01789c4d923b8ec3300c44efa25a0b88a43ed6598c74a9b3c522c8f577ec190249c5672943f2d9e769d17a2d7fe5514f9feda8e5fd7afe5e14db4207c36dd5e2ebe773d104ea601d3e71103cc01f1a6892acf540b237a1add8c021445bc49b320d7797426da043d6738f99359ab5acf178e4d8ed983b6b4c9a533b22b18f6db6701062fd106259245b22a6c356de858844be699768f8d5a2a4a033d366416f77cff8b216d266ba466fee42ba53fba03bd3dd4e771aa653dd1ddae54d299dde4c563bd525519e650cfdc978ff323868d0f41e07252651232fd2216b0a644d7bb235244f9f0bdddd033ffe0131068fb7', 1);
INSERT INTO results VALUES (6, 'kf_pORk7eiGrx7jLp9QFPw', 1, 'tripeaks', '2026-03-10', 7774, false, 44, NULL, 40000, 1773144100, NULL, 1, 1, true, '\x01789c4dd24b0ec3200c04d0bbb0a61263433e6789728a2c7afdba997142571e81ec17d3e3d8db5ecb55ce7a60c3568bad9fef3fd96aab0e7cf1250e9c077df41169618ad02335a6b8e891065374b05aa086d11d6a18335b0e6df17bea09430debc902625893829d0320cba6480c3252635d911ce83340923a195168195f974d2ea3cba06bda932952a7f1461cf22e71fdddb56553c1b20b61d04a9db227dd30a88dd3a67dfbfc82a4414fe8a46522ed796acf7a523955da960ba53f044d37f8fc01e5e187cd', 0);
INSERT INTO results VALUES (7, 'UH8SQLWWcBgw4xkKJxIMgA', 2, 'tripeaks', '2026-03-10', 7774, true, 44, NULL, 45000, 1773144145, NULL, 2, 2, true, '\x01789c45914192c4300803ff9273b6ca0263c35b52f38a39ecf757ac61e686822344f33c1822f7f5be5ef72363da7dc9fef94da5637935e688c1869e86014ab58e5ad045358edab0a0b2a31c8efb421906fdcb3087eeae2136bae6e74e0395b0aea7a2c3c0747ede2f5dcc823813b0d5338c97740667b765d085dd79646ecb3ca83d0473335239093371086a2d51fb52e26f9d4bcc1292a09e2dfb072525f74a52355e7c2529f4db58896a7e61a34c153b41a15c9448180cc5547527ae560ccd60681bdbc9ac2f48cfa6a6db931aea86ea9ee05a8527b7cfada36b8476aac96b3055d19a1a49ab769984957ba77afd01a02f885a', 0);
INSERT INTO results VALUES (8, 'ukZBOxLLSvOl54SREhrL-A', 2, 'pyramid', '2026-03-10', 2236, true, 40, NULL, 60000, 1773144205, NULL, 1, 1, true, '\x01789c4d903912c4200c04ffe2d8aa4217c75b5cce37df60bfbf85463664b40621d4d7c55eca797c8ffbbcb4bc475bd5baaa6d554754a55110974844492c5856136b64fc5c75747a6245da497a7047cc190f8ca4cf24618415a1087a07fd020d43937c7d565a24acd9d7f1db42efda33350c511811c954f7571562b826420e3f7737410a439c8b180ca504dbfc98ee2b9a6f49ba495506353d09668cc6248719272e81302378d36dbde99b168796b4e9b0a2d8aca69449f71f5b9e7bc7', 0);
INSERT INTO results VALUES (9, 'fNlX_nD7-vNqDHYplBhCxg', 1, 'tripeaks', '2026-03-01', 398, true, 41, NULL, 60000, 1773144265, 'past-day', NULL, NULL, false, '\x01789c4592c90dc3300c047bd15b01c44b472d46aac823ed67192f13bfb8d8114f5f97f8b4de743fdeedd92f3d3a7b7b65e876466f726e2376188d65b2f0c26e63af0d4cf55632d4c1094d9135925d94789939592c4b3bdc4139c759ac212b6692651de40529ec72f82e52e584802ccb5c92744a80bb4854938ad1b5578c998bb181e92aced44835ef5466337e588802639134000aa734a406285c89a13f8524ec18326ac558d64185a0858d27593290b8b752732b588ee91040d99a23659d2d3b4b8e5660362d0bab01c6ed07360c904d070e95ffc1ffda2079fb39f0f5f6bde9f3036b0080bc', 0);
INSERT INTO results VALUES (10, 'f5slmpZab_q75ve0rXAepA', 3, 'tripeaks', '2026-03-10', 7774, true, 44, NULL, 60000, 1773144325, 'coached', NULL, NULL, false, '\x01789c4d91cb0d03210c447bd9f34662fc81a59655aac821ed8778ec909b9f40e3e171dfd0aee7f13a9ee72d43c679c878bcbf646db63c70735b07ca837ee15ad4490bb0a891e6babac8495811f33c908990b52123bf6b7bcdde5aad42df7d30a210e7b9eb488b3e9c116d30b9429475ae448b3e28f4e8239638a20ff2257245a54cd216a5900fd33f4f2abb97529320afa52a49a4ab5caf7485ba4b59b675cf0c358a42a6185d21ad1a751551182a86ceea0fffac39ad217fd129ae88de7ebfed35fb6ee5d495b69cb6f22d9db6a2f0f303d77e88c3', 0);
INSERT INTO sealed_games VALUES ('crbzwbp7jsa81xkx', 'k9rdm2639ryx0jyz', 1, 1, 'resigned', 2, '', '', 1772193730, 1772193730);
INSERT INTO sealed_games VALUES ('cxsjre2c5jmyszg5', 'k9rdm2639ryx0jyz', 2, 1, 'playing', 1, '', '', 1772193730, NULL);
INSERT INTO sealed_games VALUES ('2rdwvfffsstfdjq1', '2a274rpnspra046j', 1, 1, 'stuck', 18, 's s s s s s s s s s s s s s s s 2-w 2-w', '', 1773144390, 1773144390);
INSERT INTO sealed_games VALUES ('afgbt71wcwwmx3qa', '2a274rpnspra046j', 1, 2, 'playing', 1, 's', '', 1773144390, NULL);
INSERT INTO sealed_games VALUES ('vhhg35f2w5kgqp3q', '6m8y7q4nza1rsdpq', 1, 1, 'playing', 0, '', '4-a 7-b 7-4 7-c', 1773144390, NULL);
INSERT INTO sealed_games VALUES ('vmm6w19hnfvxv7ex', 'q9kmq57hpgxz6n86', 2, 1, 'won', 41, '20-w s 28-w 26-w 21-w s 19-w s 10-w 22-w 11-w 27-w s 17-w 23-w s s 18-w s 13-w 25-w 9-w s 24-w 15-w 4-w 16-w 12-w 5-w 8-w 14-w 3-w 7-w 1-w s s 6-w s s s 2-w', '', 1773144355, 1773144385);
INSERT INTO sealed_games VALUES ('pgbm7caz61bfk52x', 'q9kmq57hpgxz6n86', 1, 2, 'resigned', 1, 's', '', 1773144385, 1773144390);
INSERT INTO sealed_games VALUES ('era9zbw0gkzac8z9', 'q9kmq57hpgxz6n86', 2, 2, 'playing', 3, 's s s', '', 1773144390, NULL);
INSERT INTO sealed_games VALUES ('cyy8tqfyvr1z80bf', 'q9kmq57hpgxz6n86', 1, 1, 'won', 41, '20-w s 28-w 26-w 21-w s 19-w s 10-w 22-w 11-w 27-w s 17-w 23-w s s 18-w s 13-w 25-w 9-w s 24-w 15-w 4-w 16-w 12-w 5-w 8-w 14-w 3-w 7-w 1-w s s 6-w s s s 2-w', '', 1773144325, 1773144355);
INSERT INTO sealed_games VALUES ('d4s1td3wjfe8a3n5', 'q9kmq57hpgxz6n86', 4, 1, 'playing', 1, 's', '', 1773144390, NULL);
INSERT INTO sealed_games VALUES ('bmpx3yqzj57xqfs7', 'q9kmq57hpgxz6n86', 5, 1, 'playing', 1, 's', '', 1773144390, NULL);
INSERT INTO sealed_games VALUES ('b1ktk4z2bkdmwesg', '8vtby7cd8xr34z35', 3, 1, 'playing', 1, '1-a', '2-b 3-c', 1773144390, NULL);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks', 8, 637534442, 1);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks', 16, 2490368, 1);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks', 32, 38, 1);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks/first', 8, 637534442, 1);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks/first', 16, 2490368, 1);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks/first', 32, 38, 1);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks/no-undo', 8, 637534442, 1);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks/no-undo', 16, 2490368, 1);
INSERT INTO tallies VALUES ('2026-02-27/tripeaks/no-undo', 32, 38, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid', 8, 637534481, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid', 16, 2490369, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid', 32, 38, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid/first', 8, 637534481, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid/first', 16, 2490369, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid/first', 32, 38, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid/no-undo', 8, 637534481, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid/no-undo', 16, 2490369, 1);
INSERT INTO tallies VALUES ('2026-02-27/pyramid/no-undo', 32, 38, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks', 8, 687866051, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks', 16, 2686976, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/first', 8, 687866051, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/first', 16, 2686976, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/no-undo', 8, 687866051, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/no-undo', 16, 2686976, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks', 8, 687866168, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks', 16, 2686977, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks', 32, 41, 2);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/first', 8, 687866168, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/first', 16, 2686977, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/first', 32, 41, 2);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/no-undo', 8, 687866168, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/no-undo', 16, 2686977, 1);
INSERT INTO tallies VALUES ('2026-03-08/tripeaks/no-undo', 32, 41, 2);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 8, 738197738, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 8, 738197660, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 8, 738197738, 0);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/no-undo', 8, 738197660, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 8, 738197679, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 16, 2883584, 2);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks', 32, 44, 2);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 8, 738197679, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 16, 2883584, 2);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/first', 32, 44, 2);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/no-undo', 8, 738197679, 1);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/no-undo', 16, 2883584, 2);
INSERT INTO tallies VALUES ('2026-03-10/tripeaks/no-undo', 32, 44, 2);
INSERT INTO tallies VALUES ('2026-03-10/pyramid', 8, 671088874, 1);
INSERT INTO tallies VALUES ('2026-03-10/pyramid', 16, 2621440, 1);
INSERT INTO tallies VALUES ('2026-03-10/pyramid', 32, 40, 1);
INSERT INTO tallies VALUES ('2026-03-10/pyramid/first', 8, 671088874, 1);
INSERT INTO tallies VALUES ('2026-03-10/pyramid/first', 16, 2621440, 1);
INSERT INTO tallies VALUES ('2026-03-10/pyramid/first', 32, 40, 1);
INSERT INTO tallies VALUES ('2026-03-10/pyramid/no-undo', 8, 671088874, 1);
INSERT INTO tallies VALUES ('2026-03-10/pyramid/no-undo', 16, 2621440, 1);
INSERT INTO tallies VALUES ('2026-03-10/pyramid/no-undo', 32, 40, 1);
INSERT INTO tokens VALUES ('\xbbd18e2737b2e1c91df962731325b01f55a83ec98ccd1f102bc9f75ad8593cc2', 1);
INSERT INTO tokens VALUES ('\xb9a164d9b4cba887942491275a8f945f68f36e4d233ae14d5bf40df123de9d92', 2);
INSERT INTO tokens VALUES ('\xac1e6f4b2ee2eefcddc9a088bb39bc103360c65f9731d22fb01ca6568e34d404', 3);
INSERT INTO tokens VALUES ('\xd2ba9f5b93a88d05cb4c4b0f3745ef4619f1ea6bc5b52678a8939974171c3c68', 4);
INSERT INTO tokens VALUES ('\xccade8aad6fb7714e24c4be1444c76d2c96a2b1572cce82c6f4a5134adbbddba', 5);
INSERT INTO visits VALUES (1, 'tripeaks', '2026-02-27', true, false);
INSERT INTO visits VALUES (2, 'pyramid', '2026-02-27', true, false);
INSERT INTO visits VALUES (2, 'tripeaks', '2026-03-08', true, false);
INSERT INTO visits VALUES (1, 'tripeaks', '2026-03-08', true, false);
INSERT INTO visits VALUES (1, 'tripeaks', '2026-03-10', true, false);
INSERT INTO visits VALUES (2, 'tripeaks', '2026-03-10', true, false);
INSERT INTO visits VALUES (1, 'tripeaks', '2026-03-01', true, false);
INSERT INTO visits VALUES (3, 'tripeaks', '2026-03-10', true, true);
INSERT INTO visits VALUES (2, 'pyramid', '2026-03-10', true, false);
SELECT pg_catalog.setval('players_id_seq', 5, true);
SELECT pg_catalog.setval('results_id_seq', 10, true);
ALTER TABLE ONLY alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY contests
    ADD CONSTRAINT contests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY deals
    ADD CONSTRAINT deals_pkey PRIMARY KEY (contest_id, deal);
ALTER TABLE ONLY entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (contest_id, player_id);
ALTER TABLE ONLY entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (player_id, board);
ALTER TABLE ONLY groups
    ADD CONSTRAINT groups_invite_key UNIQUE (invite);
ALTER TABLE ONLY groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY members
    ADD CONSTRAINT members_group_id_name_key_key UNIQUE (group_id, name_key);
ALTER TABLE ONLY members
    ADD CONSTRAINT members_pkey PRIMARY KEY (group_id, player_id);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_recovery_hash_key UNIQUE (recovery_hash);
ALTER TABLE ONLY removals
    ADD CONSTRAINT removals_pkey PRIMARY KEY (group_id, player_id);
ALTER TABLE ONLY results
    ADD CONSTRAINT results_attempt_id_key UNIQUE (attempt_id);
ALTER TABLE ONLY results
    ADD CONSTRAINT results_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sealed_games
    ADD CONSTRAINT sealed_games_contest_id_player_id_deal_key UNIQUE (contest_id, player_id, deal);
ALTER TABLE ONLY sealed_games
    ADD CONSTRAINT sealed_games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (board, shift, bucket);
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY visits
    ADD CONSTRAINT visits_pkey PRIMARY KEY (player_id, game, day);
CREATE INDEX ix_attempts_player_id ON attempts USING btree (player_id);
CREATE INDEX ix_attempts_started_at ON attempts USING btree (started_at);
CREATE INDEX ix_contests_group_id ON contests USING btree (group_id);
CREATE INDEX ix_contests_maker_id ON contests USING btree (maker_id);
CREATE INDEX ix_entrants_player_id ON entrants USING btree (player_id);
CREATE INDEX ix_entries_order ON entries USING btree (board, sort_key, result_id) WHERE (result_id > 0);
CREATE INDEX ix_groups_owner_id ON groups USING btree (owner_id);
CREATE INDEX ix_members_player_id ON members USING btree (player_id);
CREATE INDEX ix_removals_player_id ON removals USING btree (player_id);
CREATE INDEX ix_results_player_daily ON results USING btree (player_id, day, game);
CREATE INDEX ix_sealed_games_player_id ON sealed_games USING btree (player_id);
CREATE INDEX ix_tokens_player_id ON tokens USING btree (player_id);
ALTER TABLE ONLY attempts
    ADD CONSTRAINT attempts_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY contests
    ADD CONSTRAINT contests_group_id_fkey FOREIGN KEY (group_id) REFERENCES groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY contests
    ADD CONSTRAINT contests_maker_id_fkey FOREIGN KEY (maker_id) REFERENCES players(id) ON DELETE SET NULL;
ALTER TABLE ONLY deals
    ADD CONSTRAINT deals_contest_id_fkey FOREIGN KEY (contest_id) REFERENCES contests(id) ON DELETE CASCADE;
ALTER TABLE ONLY entrants
    ADD CONSTRAINT entrants_contest_id_fkey FOREIGN KEY (contest_id) REFERENCES contests(id) ON DELETE CASCADE;
ALTER TABLE ONLY entrants
    ADD CONSTRAINT entrants_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY entries
    ADD CONSTRAINT entries_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id);
ALTER TABLE ONLY groups
    ADD CONSTRAINT groups_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES players(id);
ALTER TABLE ONLY members
    ADD CONSTRAINT members_group_id_fkey FOREIGN KEY (group_id) REFERENCES groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY members
    ADD CONSTRAINT members_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY removals
    ADD CONSTRAINT removals_group_id_fkey FOREIGN KEY (group_id) REFERENCES groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY removals
    ADD CONSTRAINT removals_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY results
    ADD CONSTRAINT results_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY sealed_games
    ADD CONSTRAINT sealed_games_contest_id_fkey FOREIGN KEY (contest_id) REFERENCES contests(id) ON DELETE CASCADE;
ALTER TABLE ONLY sealed_games
    ADD CONSTRAINT sealed_games_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY visits
    ADD CONSTRAINT visits_player_id_fkey FOREIGN KEY (player_id) REFERENCES players(id) ON DELETE CASCADE;
