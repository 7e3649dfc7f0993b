-- +goose Up

-- A guest whose progress has gone to an account.
CREATE TABLE links (
    guest   TEXT NOT NULL PRIMARY KEY,
    account TEXT NOT NULL
);
CREATE INDEX links_by_account ON links (account);

-- The SHA-256 of an account that was erased lately.
CREATE TABLE erasures (
    digest    BYTEA  NOT NULL PRIMARY KEY,
    erased_ms BIGINT NOT NULL
);

-- Saved data. The body is JSON. A deleted document has an empty body, so that its version goes on rising.
CREATE TABLE documents (
    account    TEXT   NOT NULL,
    game       TEXT   NOT NULL,
    name       TEXT   NOT NULL,
    version    BIGINT NOT NULL,
    body       TEXT   NOT NULL,
    updated_ms BIGINT NOT NULL,
    PRIMARY KEY (account, game, name)
);

-- The outcome of each recent change to saved data, by the SHA-256 of its key, so that a repeat has no effect.
-- The refusal is empty for one that took effect.
CREATE TABLE receipts (
    digest     BYTEA  NOT NULL PRIMARY KEY,
    refusal    TEXT   NOT NULL,
    created_ms BIGINT NOT NULL
);
CREATE INDEX receipts_by_age ON receipts (created_ms);

INSERT INTO links VALUES ('guest:first', 'ann');
INSERT INTO documents VALUES ('ann', 'game', 'n', 7, '41', 1798372800000), ('ann', 'game', 'deleted', 2, '', 1798372800000);
-- $1 stands for the SHA-256 of "a key", and $2 for that of "bob", as the two databases write bytes differently.
INSERT INTO receipts VALUES ($1, 'too poor', 1798372800000);
INSERT INTO erasures VALUES ($2, 1798372800000);
