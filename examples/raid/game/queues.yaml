# The settings are level, which names a file in levels; mission, the level to which a camp sends its parties; and guards, which may be off.
queues:
  # A persistent world, with another copy for each 16 players.
  camp:
    teams: 1
    team_size: 16
    room: {persistent: true}
    settings: {level: camp, mission: depot}
  # The same with the shortest of missions, to try the way there and back.
  tour:
    teams: 1
    team_size: 16
    room: {persistent: true}
    settings: {level: camp, mission: shed}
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
