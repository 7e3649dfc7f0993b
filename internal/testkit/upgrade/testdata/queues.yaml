# Every release must read this file, so it uses only what the first one knows.
queues:
  # For bots. A match lasts until the test ends it.
  duel: {teams: 2, team_size: 1, settings: {map: pit, seconds: "3600"}}
  # For tickets that are left waiting.
  pairs: {teams: 2, team_size: 2, timeout: 10m, settings: {map: pit, seconds: "3600"}}
  # For a result by the game's own rules.
  brief: {teams: 1, team_size: 1, settings: {map: pit, seconds: "1"}}
