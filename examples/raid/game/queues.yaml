# The one setting is guards, which may be off.
queues:
  # A squad of four. After ten seconds, it leaves with whoever has come.
  default:
    teams: 1
    team_size: 4
    smaller: {after: 10s, team_size: 1}
  solo:
    teams: 1
    team_size: 1
  practice:
    teams: 1
    team_size: 1
    settings: {guards: "off"}
