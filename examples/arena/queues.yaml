# The settings are map (foundry or pit), seconds, and turrets (on or off).
queues:
  default:
    teams: 2
    team_size: 4
    settings: {map: foundry, seconds: "180"}
    private: true
    private_settings: {map: [foundry, pit], turrets: ["on", "off"]}
  duel:
    teams: 2
    team_size: 1
    settings: {map: pit, seconds: "120"}
    rating: true
    private: true
  practice:
    teams: 1
    team_size: 1
    settings: {map: foundry, seconds: "180", turrets: "off"}
