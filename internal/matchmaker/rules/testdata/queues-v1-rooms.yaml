version: 1
queues:
  town:
    teams: 1
    team_size: 50
    room: {persistent: true, save_every: 5s, linger: 1m, copies: 3}
    spectators: {limit: 4, delay: 30s}
  tables:
    teams: 1
    team_size: 6
    room: true
    spectators: true
  ranked:
    teams: 2
    team_size: 1
    rating: {season: spring, placement: 3}
  ladder:
    teams: 2
    team_size: 1
    rating: true
