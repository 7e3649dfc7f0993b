-- +goose Up

-- A persistent world. Its attributes and settings are JSON. Only the match named as its holder may save it, and only at a
-- later epoch and tick than these.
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

-- A world's last two saves, and the last that another version of the game made. It wakes from the highest number.
CREATE TABLE world_saves (
    world    TEXT   NOT NULL,
    number   BIGINT NOT NULL,
    version  TEXT   NOT NULL,
    saved_ms BIGINT NOT NULL,
    body     BYTEA  NOT NULL,
    PRIMARY KEY (world, number)
);

-- The changes that are under way in a world's last save. Their receipts are kept however long it sleeps.
CREATE TABLE held_receipts (
    world  TEXT  NOT NULL,
    digest BYTEA NOT NULL,
    PRIMARY KEY (world, digest)
);
CREATE INDEX held_receipts_by_digest ON held_receipts (digest);
