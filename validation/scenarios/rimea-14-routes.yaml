# After RiMEA test 14: the short way to the exit leads up one stair and down another; the level way goes round a wall.
format: 1
name: Stairs or a detour
duration: 5 min
world:
  floors:
    ground: { walkable: { rect: [0, 0, 30, 20] }, obstacles: [{ rect: [14, 0, 2, 17] }] }
    bridge: { elevation: 3, walkable: { rect: [6, 0, 18, 4] } }
  stairs:
    - { from: { floor: ground, at: [6, 2] }, to: { floor: bridge, at: [12, 2] }, width: 2 }
    - { from: { floor: ground, at: [24, 2] }, to: { floor: bridge, at: [18, 2] }, width: 2 }
  objects:
    - { name: out, kind: exit, floor: ground, shape: { rect: [29, 1, 1, 2] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { floor: ground, area: { rect: [0, 0, 3, 4] }, count: 10 }
measures:
  lines:
    bridge: { from: [15, 0], to: [15, 4], floor: bridge }
