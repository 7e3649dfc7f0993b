version: 1
queues:
  dungeon:
    teams: 1
    team_size: 4
    roles: {tank: 1, healer: 1, damage: 2}
  arena:
    teams: 2
    team_size: 4
    roles:
      tank: 1
      healer: 1
      damage: 2
