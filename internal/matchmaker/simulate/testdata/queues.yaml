queues:
  ranked:
    teams: 2
    team_size: 2
    skill: {window: 100, widen_per_second: 10, max_window: 400}
    ping: {limit: 60, widen_per_second: 5, max_limit: 120}
    attributes: [mode]
