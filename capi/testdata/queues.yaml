queues:
  default: {teams: 2, team_size: 1, settings: {map: pit, seconds: "6", turrets: "off"}}
  practice: {teams: 1, team_size: 1, settings: {map: foundry}}
  pair: {teams: 1, team_size: 2, settings: {map: pit, turrets: "off"}}
