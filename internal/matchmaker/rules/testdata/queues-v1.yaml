version: 1
queues:
  ranked: &ranked
    teams: 2
    team_size: 5
    smaller: {after: 1m, teams: 2, team_size: 3}
    skill: {window: 100, widen_per_second: 10, max_window: 400, default: 1200}
    ping: {limit: 60, widen_per_second: 2.5, max_limit: 150}
    attributes: {mode: [flag, hill], map: }
    accept: 15
    timeout: 5m
    settings: {rounds: 3, turrets: off}
    private: true
    private_settings: [rounds]
    recovery: false
  casual:
    <<: *ranked
    accept: 0s
