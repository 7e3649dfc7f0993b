-- A database after migrations 1 to 4, with rows in every table. Do not edit it: a later schema gets a file of its own.
-- SHA256(text) stands for the bytes of that digest, which the two databases write differently.

CREATE TABLE links (
    guest   TEXT NOT NULL PRIMARY KEY,
    account TEXT NOT NULL
);
CREATE INDEX links_by_account ON links (account);

CREATE TABLE erasures (
    digest    BYTEA  NOT NULL PRIMARY KEY,
    erased_ms BIGINT NOT NULL
);

CREATE TABLE documents (
    account    TEXT   NOT NULL,
    game       TEXT   NOT NULL,
    name       TEXT   NOT NULL,
    version    BIGINT NOT NULL,
    body       TEXT   NOT NULL,
    updated_ms BIGINT NOT NULL,
    PRIMARY KEY (account, game, name)
);

CREATE TABLE receipts (
    digest     BYTEA  NOT NULL PRIMARY KEY,
    refusal    TEXT   NOT NULL,
    created_ms BIGINT NOT NULL
);
CREATE INDEX receipts_by_age ON receipts (created_ms);

CREATE TABLE seasons (
    id    BIGINT NOT NULL PRIMARY KEY,
    game  TEXT   NOT NULL,
    queue TEXT   NOT NULL,
    name  TEXT   NOT NULL,
    UNIQUE (game, queue, name)
);

CREATE TABLE ratings (
    account      TEXT             NOT NULL,
    season       BIGINT           NOT NULL,
    display_name TEXT             NOT NULL,
    mean         DOUBLE PRECISION NOT NULL,
    deviation    DOUBLE PRECISION NOT NULL,
    matches      BIGINT           NOT NULL,
    wins         BIGINT           NOT NULL,
    listed       BOOLEAN          NOT NULL,
    tiebreak     BIGINT           NOT NULL,
    updated_ms   BIGINT           NOT NULL,
    PRIMARY KEY (account, season)
);
CREATE INDEX ratings_by_place ON ratings (season, mean, tiebreak) WHERE listed;

CREATE TABLE rating_counts (
    season  BIGINT NOT NULL,
    points  BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (season, points)
);

CREATE TABLE past_matches (
    id         TEXT   NOT NULL PRIMARY KEY,
    queue      TEXT   NOT NULL,
    season     TEXT   NOT NULL,
    outcome    BIGINT NOT NULL,
    created_ms BIGINT NOT NULL
);

CREATE TABLE participants (
    match_id      TEXT    NOT NULL,
    account       TEXT    NOT NULL,
    game          TEXT    NOT NULL,
    ended_ms      BIGINT  NOT NULL,
    player        BIGINT  NOT NULL,
    display_name  TEXT    NOT NULL,
    team          BIGINT  NOT NULL,
    rank          BIGINT  NOT NULL,
    score         BIGINT  NOT NULL,
    late          BOOLEAN NOT NULL,
    rating_before BIGINT,
    rating_after  BIGINT,
    PRIMARY KEY (match_id, account)
);
CREATE INDEX participants_by_account ON participants (account, game, ended_ms, match_id);

CREATE TABLE worlds (
    id         TEXT    NOT NULL PRIMARY KEY,
    game       TEXT    NOT NULL,
    queue      TEXT    NOT NULL,
    code       TEXT    NOT NULL,
    unlisted   BOOLEAN NOT NULL,
    attributes TEXT    NOT NULL,
    settings   TEXT    NOT NULL,
    creator    TEXT    NOT NULL,
    holder     TEXT    NOT NULL,
    epoch      BIGINT  NOT NULL,
    tick       BIGINT  NOT NULL
);
CREATE INDEX worlds_by_creator ON worlds (creator);

CREATE TABLE world_saves (
    world    TEXT   NOT NULL,
    number   BIGINT NOT NULL,
    version  TEXT   NOT NULL,
    saved_ms BIGINT NOT NULL,
    body     BYTEA  NOT NULL,
    PRIMARY KEY (world, number)
);

CREATE TABLE held_receipts (
    world  TEXT  NOT NULL,
    digest BYTEA NOT NULL,
    PRIMARY KEY (world, digest)
);
CREATE INDEX held_receipts_by_digest ON held_receipts (digest);

CREATE INDEX participants_by_name ON participants (lower(display_name), ended_ms);

INSERT INTO links VALUES ('guest:first', 'ann');
INSERT INTO erasures VALUES (SHA256(bob), 1798372800000);
INSERT INTO documents VALUES ('ann', 'game', 'n', 7, '41', 1798372800000), ('ann', 'game', 'deleted', 2, '', 1798372800000);
INSERT INTO receipts VALUES (SHA256(a key), 'too poor', 1798372800000), (SHA256(a held key), '', 1798372800000);

INSERT INTO seasons VALUES (1, 'arena', 'ranked', '1');
INSERT INTO ratings VALUES
    ('ann', 1, 'Ann', 1689.35, 294.36, 1, 1, TRUE, 7, 1767225660000),
    ('dee', 1, 'Dee', 1310.65, 294.36, 1, 0, TRUE, 8, 1767225660000);
INSERT INTO rating_counts VALUES (1, 1689, 1), (1, 1311, 1);
INSERT INTO past_matches VALUES ('old', 'ranked', '1', 1, 1767225600000);
INSERT INTO participants VALUES
    ('old', 'ann', 'arena', 1767225660000, 1, 'Ann', 0, 1, 5, FALSE, 1500, 1689),
    ('old', 'dee', 'arena', 1767225660000, 2, 'Dee', 1, 0, 0, FALSE, 1500, 1311),
    ('old', 'eve', 'arena', 1767225660000, 3, 'Eve', 1, 2, 1, TRUE, NULL, NULL);

INSERT INTO worlds VALUES ('w', 'town', 'homes', 'ABCD2345', TRUE, '{"map":"hill"}', '{"pvp":"off"}', 'ann', 'm', 2, 600);
INSERT INTO world_saves VALUES ('w', 3, '1', 1798372700000, SHA256(an old save)), ('w', 5, '2', 1798372800000, SHA256(the last save));
INSERT INTO held_receipts VALUES ('w', SHA256(a held key));
