format: 1
name: Lobby
duration: 2 min # short
world:
  walkable: { rect: [0, 0, 8, 5] }
