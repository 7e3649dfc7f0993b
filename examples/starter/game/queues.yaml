queues:
  # Eight players, each for themselves. After ten seconds, two will do.
  default:
    teams: 8
    team_size: 1
    smaller: {after: 10s, teams: 2}
