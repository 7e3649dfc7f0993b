-- +goose Up

-- A season of a rated queue. A later one has a higher id.
CREATE TABLE seasons (
    id    BIGINT NOT NULL PRIMARY KEY,
    game  TEXT   NOT NULL,
    queue TEXT   NOT NULL,
    name  TEXT   NOT NULL,
    UNIQUE (game, queue, name)
);

-- A player's rating in a season. The tiebreak is random, so that a page token can name a place without an account.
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

-- How many listed players have each rating, rounded. A rank is a sum over these few thousand rows, however many play.
CREATE TABLE rating_counts (
    season  BIGINT NOT NULL,
    points  BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (season, points)
);

-- A match that has been recorded, and so must not be rated again. The outcome is a tickhall.v1.Outcome.
CREATE TABLE past_matches (
    id         TEXT   NOT NULL PRIMARY KEY,
    queue      TEXT   NOT NULL,
    season     TEXT   NOT NULL,
    outcome    BIGINT NOT NULL,
    created_ms BIGINT NOT NULL
);

-- A player's part in a match. The ratings are null if it did not count for theirs.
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
