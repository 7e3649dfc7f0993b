# The one setting is seconds.
queues:
  default:
    teams: 2
    team_size: 2
    smaller: {after: 15s, team_size: 1}
    private: true
  duel:
    teams: 2
    team_size: 1
