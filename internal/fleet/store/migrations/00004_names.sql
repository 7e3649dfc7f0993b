-- +goose Up

-- Lets an operator find a player who is away by the name that they played under.
CREATE INDEX participants_by_name ON participants (lower(display_name), ended_ms);
